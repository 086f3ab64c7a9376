/* The ends of many lines at once, in one sweep from the weakest holding to the strongest.
 *
 * Running sums hold the other's range so far: all of it, and the part that has each set of cards.
 * Inclusion and exclusion then give the part that can be dealt against a holding of ours.
 *
 * A sweep takes as many sheets as the registers hold, since each step waits on the sums of the one
 * before, and the lengths of its loops are hard to predict. A holding then has `width` vectors. */

#define LINES(sheet, index) ((PF_FLOATS *)&(sheet)[index])
#define SHEETS_SWEPT (PARTS < MOST_SHEETS_SWEPT ? MOST_SHEETS_SWEPT / PARTS : 1)
#define IN_SHEETS(sheets, holding, v) LINES(sheets, (holding) * pitch)[v]
#define SUM(subset, v) (sums + (size_t)(subset) * width)[v]

PF_HELPER void PF_VERSION(add_entrants)(const pf_solve_entrant *entrant,
                                        const pf_solve_entrant *end, const pf_solve_lines *reach,
                                        size_t pitch, PF_FLOATS *all, PF_FLOATS *sums,
                                        unsigned width, int three_cards) {
    for (; entrant < end; entrant++) {
        pf_solve_entrant one = *entrant;
        size_t later = entrant[PF_SOLVE_AHEAD].holding;
        if (three_cards)
            PF_PREFETCH(&SUM(entrant[PF_SOLVE_AHEAD].subsets[6], 0));
        PF_UNROLLED(v, width) {
            if (three_cards && v == 0)
                PF_PREFETCH(&IN_SHEETS(reach, later, v));
            PF_FLOATS weight = IN_SHEETS(reach, one.holding, v);
            all[v] += weight;
            PF_UNROLLED(i, 7) {
                if (three_cards || i < 2)
                    SUM(one.subsets[i], v) += weight;
            }
        }
    }
}

/* With two cards this takes the very same holding off twice, and the caller puts it back once. */
PF_HELPER PF_FLOATS PF_VERSION(unblocked)(const pf_solve_entrant *ours, unsigned v,
                                          const PF_FLOATS *all, const PF_FLOATS *sums,
                                          unsigned width, int three_cards) {
#define WITH(i) SUM(ours->subsets[i], v)
    if (!three_cards)
        return all[v] - (WITH(0) + WITH(1));
    return all[v] - (((WITH(0) - WITH(3)) + (WITH(1) - WITH(4))) + ((WITH(2) - WITH(5)) + WITH(6)));
#undef WITH
}

/* A value is `lose` against all, the step up to `tie` against those that are no stronger, and the
 * step up to `win` against the weaker. */
PF_HELPER void PF_VERSION(sweep)(const visit *at, const pf_solve_payoffs *payoffs,
                                 const pf_solve_lines *reach, pf_solve_lines *values, size_t pitch,
                                 int showdown, unsigned width, int three_cards) {
#define ADD_ENTRANTS(from, to)                                                                     \
    PF_VERSION(add_entrants)(theirs + (from), theirs + (to), reach, pitch, all, sums, width,       \
                             three_cards)
#define UNBLOCKED PF_VERSION(unblocked)(&one, v, all, sums, width, three_cards)
#define PAYOFF(result, v) LINES(&payoffs[(v) / PARTS].result, 0)[(v) % PARTS]
    const pf_solve_layout *layout = at->layout;
    const pf_solve_entrant *ours = layout->ours, *theirs = layout->theirs;
    PF_FLOATS *sums = (PF_FLOATS *)at->scratch->sums;
    PF_FLOATS all[SHEETS_SWEPT * PARTS], to_tie[SHEETS_SWEPT * PARTS], to_win[SHEETS_SWEPT * PARTS];
    memset(sums, 0, (size_t)at->walk->sizes.subsets * width * sizeof *sums);
    PF_UNROLLED(v, width) {
        all[v] = PF_SPLAT(0.0f);
        to_tie[v] = PAYOFF(tie, v) - PAYOFF(lose, v);
        to_win[v] = PAYOFF(win, v) - PAYOFF(tie, v);
    }
    unsigned added = 0, first = 0;
    for (uint32_t t = 0, tiers = showdown ? layout->tier_count : 0; t < tiers; t++) {
        pf_solve_tier tier = layout->tiers[t];
        ADD_ENTRANTS(added, tier.weaker);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            size_t later = ours[i + PF_SOLVE_AHEAD].holding;
            PF_UNROLLED(v, width) {
                if (three_cards && v == 0)
                    PF_PREFETCH(&IN_SHEETS(values, later, v));
                IN_SHEETS(values, one.holding, v) = to_win[v] * UNBLOCKED;
            }
        }
        ADD_ENTRANTS(tier.weaker, tier.tied);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            PF_UNROLLED(v, width) { IN_SHEETS(values, one.holding, v) += to_tie[v] * UNBLOCKED; }
        }
        added = tier.tied;
        first = tier.own;
    }
    ADD_ENTRANTS(added, layout->their_count);
    PF_FLOATS lose[SHEETS_SWEPT * PARTS], tie[SHEETS_SWEPT * PARTS];
    PF_UNROLLED(v, width) {
        lose[v] = PAYOFF(lose, v);
        tie[v] = PAYOFF(tie, v);
    }
    for (uint32_t i = 0, count = layout->our_count; i < count; i++) {
        pf_solve_entrant one = ours[i];
        size_t later = ours[i + PF_SOLVE_AHEAD].holding;
        PF_UNROLLED(v, width) {
            if (three_cards && v == 0)
                PF_PREFETCH(&IN_SHEETS(values, later, v));
            PF_FLOATS value = lose[v] * UNBLOCKED;
            if (!three_cards)
                value += tie[v] * IN_SHEETS(reach, one.subsets[2], v);
            if (showdown)
                value += IN_SHEETS(values, one.holding, v);
            IN_SHEETS(values, one.holding, v) = value;
        }
    }
#undef ADD_ENTRANTS
#undef UNBLOCKED
#undef PAYOFF
}

/* Fills in the values of a segment's showdowns and folds. */
PF_VERSION_TARGET static void PF_VERSION(settle)(const visit *at, const pf_solve_lines *leaves,
                                                 pf_solve_lines *leaf_values) {
    const pf_solve_segment *segment = at->segment;
    uint32_t ends = segment->showdowns + segment->folds;
    uint32_t most = at->walk->three_cards ? 1 : SHEETS_SWEPT;
    clear_padding(at, leaf_values);
    for (uint32_t end = 0, count; end < ends; end += count) {
        int showdown = end < segment->showdowns;
        uint32_t left = (showdown ? segment->showdowns : ends) - end;
        uint32_t sweeps = (left + most - 1) / most;
        count = left / sweeps;
        sheet_place place = place_of(at, segment->exits + end);
#define SWEEP(sheets, three_cards)                                                                 \
    PF_VERSION(sweep)(at, &segment->payoffs[at->walk->seat][end], leaves + place.start,            \
                      leaf_values + place.start, place.pitch, showdown, (sheets) * PARTS,          \
                      three_cards)
        if (at->walk->three_cards)
            SWEEP(1, 1);
#if SHEETS_SWEPT >= 4
        else if (count == 4)
            SWEEP(4, 0);
        else if (count == 3)
            SWEEP(3, 0);
#endif
#if SHEETS_SWEPT >= 2
        else if (count == 2)
            SWEEP(2, 0);
#endif
        else
            SWEEP(1, 0);
#undef SWEEP
    }
}
