/* The ends of many lines at once, in one sweep from the weakest holding to the strongest.
 *
 * Running sums hold the other's range so far: all of it, and the part that has each set of cards.
 * Inclusion and exclusion then give the part that can be dealt against a holding of ours.
 *
 * With two cards a sweep takes as many sheets as the registers hold, since each step waits on the
 * sums of the one before, and the lengths of its loops are hard to predict. */

#define LINES(sheet, index) ((PF_FLOATS *)&(sheet)[index])
#define SHEETS_SWEPT (PARTS < MOST_SHEETS_SWEPT ? MOST_SHEETS_SWEPT / PARTS : 1)
#define MOST_WIDTH (SHEETS_SWEPT * PARTS)
#define EACH_VECTOR(v, count) PF_UNROLLED(v, MOST_WIDTH) if (v < PARTS || v < (count))
#define OF_HOLDING(sheets, holding) LINES(sheets, (holding) * shape.pitch)
#define SUMS(subset) (sums + (size_t)(subset) * shape.width)

PF_HELPER void PF_VERSION(add_entrants)(const pf_solve_entrant *entrant,
                                        const pf_solve_entrant *end, const pf_solve_lines *reach,
                                        PF_FLOATS *all, PF_FLOATS *sums, sweep_shape shape) {
    for (; entrant < end; entrant++) {
        pf_solve_entrant one = *entrant;
        size_t later = entrant[PF_SOLVE_AHEAD].holding;
        if (shape.three_cards)
            PF_PREFETCH(SUMS(entrant[PF_SOLVE_AHEAD].subsets[6]));
        EACH_VECTOR(v, shape.width) {
            if (v % PARTS == 0)
                PF_PREFETCH(&OF_HOLDING(reach, later)[v]);
            PF_FLOATS weight = OF_HOLDING(reach, one.holding)[v];
            all[v] += weight;
            PF_UNROLLED(i, 7) {
                if (shape.three_cards || i < 2)
                    SUMS(one.subsets[i])[v] += weight;
            }
        }
    }
}

/* With two cards this takes the very same holding off twice, and the caller puts it back once. */
PF_HELPER PF_FLOATS PF_VERSION(unblocked)(const pf_solve_entrant *ours, unsigned v,
                                          const PF_FLOATS *all, const PF_FLOATS *sums,
                                          sweep_shape shape) {
#define WITH(i) SUMS(ours->subsets[i])[v]
    if (!shape.three_cards)
        return all[v] - (WITH(0) + WITH(1));
    return all[v] - (((WITH(0) - WITH(3)) + (WITH(1) - WITH(4))) + ((WITH(2) - WITH(5)) + WITH(6)));
#undef WITH
}

/* A value is `lose` against all, the step up to `tie` against those that are no stronger, and the
 * step up to `win` against the weaker. A fold has only the first of those. */
PF_HELPER void PF_VERSION(sweep)(const visit *at, const pf_solve_payoffs *payoffs,
                                 const pf_solve_lines *reach, pf_solve_lines *values,
                                 sweep_shape shape) {
#define ADD_ENTRANTS(from, to)                                                                     \
    PF_VERSION(add_entrants)(theirs + (from), theirs + (to), reach, all, sums, shape)
#define UNBLOCKED PF_VERSION(unblocked)(&one, v, all, sums, shape)
#define PAYOFF(result) LINES(&payoffs[v / PARTS].result, 0)[v % PARTS]
    const pf_solve_layout *layout = at->layout;
    const pf_solve_entrant *ours = layout->ours, *theirs = layout->theirs;
    PF_FLOATS *sums = (PF_FLOATS *)at->scratch->sums;
    PF_FLOATS all[MOST_WIDTH] = {0}, to_tie[MOST_WIDTH] = {0}, to_win[MOST_WIDTH] = {0};
    memset(sums, 0, (size_t)at->walk->sizes.subsets * shape.width * sizeof *sums);
    EACH_VECTOR(v, shape.showdowns) {
        to_tie[v] = PAYOFF(tie) - PAYOFF(lose);
        to_win[v] = PAYOFF(win) - PAYOFF(tie);
    }
    unsigned added = 0, first = 0;
    for (uint32_t t = 0, tiers = shape.showdowns ? layout->tier_count : 0; t < tiers; t++) {
        pf_solve_tier tier = layout->tiers[t];
        ADD_ENTRANTS(added, tier.weaker);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            if (shape.three_cards)
                PF_PREFETCH(OF_HOLDING(values, ours[i + PF_SOLVE_AHEAD].holding));
            EACH_VECTOR(v, shape.showdowns) {
                OF_HOLDING(values, one.holding)[v] = to_win[v] * UNBLOCKED;
            }
        }
        ADD_ENTRANTS(tier.weaker, tier.tied);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            EACH_VECTOR(v, shape.showdowns) {
                OF_HOLDING(values, one.holding)[v] += to_tie[v] * UNBLOCKED;
            }
        }
        added = tier.tied;
        first = tier.own;
    }
    ADD_ENTRANTS(added, layout->their_count);
    PF_FLOATS lose[MOST_WIDTH] = {0}, tie[MOST_WIDTH] = {0};
    EACH_VECTOR(v, shape.width) {
        lose[v] = PAYOFF(lose);
        tie[v] = PAYOFF(tie);
    }
    for (uint32_t i = 0, count = layout->our_count; i < count; i++) {
        pf_solve_entrant one = ours[i];
        if (shape.three_cards)
            PF_PREFETCH(OF_HOLDING(values, ours[i + PF_SOLVE_AHEAD].holding));
        EACH_VECTOR(v, shape.width) {
            PF_FLOATS value = lose[v] * UNBLOCKED;
            if (!shape.three_cards)
                value += tie[v] * OF_HOLDING(reach, one.subsets[2])[v];
            if (v < shape.showdowns)
                value += OF_HOLDING(values, one.holding)[v];
            OF_HOLDING(values, one.holding)[v] = value;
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
    for (uint32_t end = 0, sheets; end < ends; end += sheets) {
        uint32_t sweeps_left = (ends - end + most - 1) / most;
        sheets = (ends - end) / sweeps_left;
        uint32_t showdowns = end < segment->showdowns ? segment->showdowns - end : 0;
        showdowns = showdowns < sheets ? showdowns : sheets;
        const pf_solve_payoffs *payoffs = &segment->payoffs[at->walk->seat][end];
        sheet_place place = place_of(at, segment->exits + end);
        const pf_solve_lines *reach = leaves + place.start;
        pf_solve_lines *values = leaf_values + place.start;
        if (at->walk->three_cards)
            PF_VERSION(sweep)(at, payoffs, reach, values,
                              (sweep_shape){1, PARTS, showdowns ? PARTS : 0, 1});
        else
            PF_VERSION(sweep)(at, payoffs, reach, values,
                              (sweep_shape){place.pitch, sheets * PARTS, showdowns * PARTS, 0});
    }
}
