/* The ends of sixteen lines at once, in one sweep from the weakest holding to the strongest.
 *
 * Running sums hold the other's range so far: all of it, and the part that has each set of cards.
 * Inclusion and exclusion then give the part that can be dealt against a holding of ours. */

#define LINES(sheet, index) ((PF_FLOATS *)&(sheet)[index])

PF_HELPER void PF_VERSION(add_entrants)(const pf_solve_entrant *entrant,
                                        const pf_solve_entrant *end, const pf_solve_lines *reach,
                                        PF_FLOATS *all, pf_solve_lines *sums, int three_cards) {
    for (; entrant < end; entrant++) {
        pf_solve_entrant one = *entrant;
        PF_PREFETCH(&reach[entrant[PF_SOLVE_AHEAD].holding]);
        if (three_cards)
            PF_PREFETCH(&sums[entrant[PF_SOLVE_AHEAD].subsets[6]]);
        PF_UNROLLED(part, PARTS) {
            PF_FLOATS weight = LINES(reach, one.holding)[part];
            all[part] += weight;
            PF_UNROLLED(i, 7) {
                if (three_cards || i < 2)
                    LINES(sums, one.subsets[i])[part] += weight;
            }
        }
    }
}

/* With two cards this takes the very same holding off twice, and the caller puts it back once. */
PF_HELPER PF_FLOATS PF_VERSION(unblocked)(const pf_solve_entrant *ours, unsigned part,
                                          const PF_FLOATS *all, const pf_solve_lines *sums,
                                          int three_cards) {
#define WITH(i) LINES(sums, ours->subsets[i])[part]
    if (!three_cards)
        return all[part] - (WITH(0) + WITH(1));
    return all[part] -
           (((WITH(0) - WITH(3)) + (WITH(1) - WITH(4))) + ((WITH(2) - WITH(5)) + WITH(6)));
#undef WITH
}

/* A value is `lose` against all, the step up to `tie` against those that are no stronger, and the
 * step up to `win` against the weaker. */
PF_HELPER void PF_VERSION(sweep)(const pf_solve_layout *layout, const pf_solve_payoffs *payoffs,
                                 const pf_solve_lines *reach, pf_solve_lines *values,
                                 pf_solve_lines *sums, int showdown, int three_cards) {
    const pf_solve_entrant *ours = layout->ours, *theirs = layout->theirs;
    PF_FLOATS all[PARTS], lose[PARTS], tie[PARTS], to_tie[PARTS], to_win[PARTS];
    PF_UNROLLED(part, PARTS) {
        all[part] = PF_SPLAT(0.0f);
        lose[part] = LINES(&payoffs->lose, 0)[part];
        tie[part] = LINES(&payoffs->tie, 0)[part];
        to_tie[part] = tie[part] - lose[part];
        to_win[part] = LINES(&payoffs->win, 0)[part] - tie[part];
    }
    unsigned added = 0, first = 0;
    for (uint32_t t = 0; showdown && t < layout->tier_count; t++) {
        pf_solve_tier tier = layout->tiers[t];
        PF_VERSION(add_entrants)(theirs + added, theirs + tier.weaker, reach, all, sums,
                                 three_cards);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            PF_PREFETCH(&values[ours[i + PF_SOLVE_AHEAD].holding]);
            PF_UNROLLED(part, PARTS) {
                LINES(values, one.holding)
                [part] = to_win[part] * PF_VERSION(unblocked)(&one, part, all, sums, three_cards);
            }
        }
        PF_VERSION(add_entrants)(theirs + tier.weaker, theirs + tier.tied, reach, all, sums,
                                 three_cards);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_entrant one = ours[i];
            PF_UNROLLED(part, PARTS) {
                LINES(values, one.holding)
                [part] += to_tie[part] * PF_VERSION(unblocked)(&one, part, all, sums, three_cards);
            }
        }
        added = tier.tied;
        first = tier.own;
    }
    PF_VERSION(add_entrants)(theirs + added, theirs + layout->their_count, reach, all, sums,
                             three_cards);
    for (uint32_t i = 0; i < layout->our_count; i++) {
        pf_solve_entrant one = ours[i];
        PF_PREFETCH(&values[ours[i + PF_SOLVE_AHEAD].holding]);
        PF_UNROLLED(part, PARTS) {
            PF_FLOATS value =
                lose[part] * PF_VERSION(unblocked)(&one, part, all, sums, three_cards);
            if (!three_cards)
                value += tie[part] * LINES(reach, one.subsets[2])[part];
            if (showdown)
                value += LINES(values, one.holding)[part];
            LINES(values, one.holding)[part] = value;
        }
    }
}

/* Fills in the values of a segment's showdowns and folds. */
PF_VERSION_TARGET static void PF_VERSION(settle)(const visit *at, const pf_solve_lines *leaves,
                                                 pf_solve_lines *leaf_values) {
    const pf_solve_segment *segment = at->segment;
    for (uint32_t end = 0; end < segment->showdowns + segment->folds; end++) {
        size_t sheet = (size_t)(segment->exits + end) * at->walk->sizes.stride;
        const pf_solve_payoffs *payoffs = &segment->payoffs[at->walk->seat][end];
        pf_solve_lines *sums = at->scratch->sums;
        memset(sums, 0, at->walk->sizes.subsets * sizeof *sums);
#define SWEEP(showdown, three_cards)                                                               \
    PF_VERSION(sweep)(at->layout, payoffs, leaves + sheet, leaf_values + sheet, sums, showdown,    \
                      three_cards)
        if (at->walk->three_cards)
            end < segment->showdowns ? SWEEP(1, 1) : SWEEP(0, 1);
        else
            end < segment->showdowns ? SWEEP(1, 0) : SWEEP(0, 0);
#undef SWEEP
    }
}
