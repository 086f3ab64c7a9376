/* Our counterfactual values at the terminal nodes, for many lines of betting at once. One sweep
 * from the weakest holding to the strongest takes linear time, where comparing all pairs would
 * take quadratic.
 *
 * Running sums hold the opponent's reach probabilities so far: their total, and the part that
 * holds each subset of cards. Inclusion and exclusion then give the part that shares no card
 * with a holding of ours.
 *
 * With two cards a sweep takes as many batches as the registers hold, since each step waits on
 * the sums of the one before, and the lengths of its loops are hard to predict. */

#define LINES(batch, index) ((PF_FLOATS *)&(batch)[index])
#define BATCHES_SWEPT (PARTS < MOST_BATCHES_SWEPT ? MOST_BATCHES_SWEPT / PARTS : 1)
#define MOST_WIDTH (BATCHES_SWEPT * PARTS)
/* The loop has a constant length, so it unrolls and its arrays can stay in registers. */
#define EACH_VECTOR(v, count) PF_UNROLLED(v, MOST_WIDTH) if (v < PARTS || v < (count))
#define OF_HOLDING(batches, holding) LINES(batches, (holding) * shape.pitch)
#define SUMS(subset) (sums + (size_t)(subset) * shape.width)

/* Adds the reach probabilities of some of the opponent's holdings to `all`, and to the sum of
 * each subset of their cards. */
PF_HELPER void PF_VERSION(add_opponent_reach)(const pf_solve_ranked *ranked,
                                              const pf_solve_ranked *end,
                                              const pf_solve_lines *reach, PF_FLOATS *all,
                                              PF_FLOATS *sums, sweep_shape shape) {
    for (; ranked < end; ranked++) {
        pf_solve_ranked one = *ranked;
        size_t later = ranked[PF_SOLVE_AHEAD].holding;
        if (shape.three_cards)
            PF_PREFETCH(SUMS(ranked[PF_SOLVE_AHEAD].subsets[6]));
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

/* Returns the opponent's reach so far that shares no card with our holding: the total, less each
 * card's sum, plus each pair's, less that of all three. With two cards this takes the very same
 * holding off twice, and the caller puts it back once. */
PF_HELPER PF_FLOATS PF_VERSION(unblocked)(const pf_solve_ranked *ours, unsigned v,
                                          const PF_FLOATS *all, const PF_FLOATS *sums,
                                          sweep_shape shape) {
#define WITH(i) SUMS(ours->subsets[i])[v]
    if (!shape.three_cards)
        return all[v] - (WITH(0) + WITH(1));
    return all[v] - (((WITH(0) - WITH(3)) + (WITH(1) - WITH(4))) + ((WITH(2) - WITH(5)) + WITH(6)));
#undef WITH
}

/* A value is `lose` against all the opponent's holdings, plus the step up to `tie` against those
 * that are no stronger, plus the step up to `win` against the weaker. A fold has only the first
 * term. */
PF_HELPER void PF_VERSION(sweep)(const visit *at, const pf_solve_payoffs *payoffs,
                                 const pf_solve_lines *reach, pf_solve_lines *values,
                                 sweep_shape shape) {
#define ADD_OPPONENT_REACH(from, to)                                                               \
    PF_VERSION(add_opponent_reach)(theirs + (from), theirs + (to), reach, all, sums, shape)
#define UNBLOCKED PF_VERSION(unblocked)(&one, v, all, sums, shape)
#define PAYOFF(result) LINES(&payoffs[v / PARTS].result, 0)[v % PARTS]
    const pf_solve_layout *layout = at->layout;
    const pf_solve_ranked *ours = layout->ours, *theirs = layout->theirs;
    PF_FLOATS *sums = (PF_FLOATS *)at->scratch->sums;
    PF_FLOATS all[MOST_WIDTH] = {0}, to_tie[MOST_WIDTH] = {0}, to_win[MOST_WIDTH] = {0};
    memset(sums, 0, (size_t)at->traversal->sizes.subsets * shape.width * sizeof *sums);
    EACH_VECTOR(v, shape.showdowns) {
        to_tie[v] = PAYOFF(tie) - PAYOFF(lose);
        to_win[v] = PAYOFF(win) - PAYOFF(tie);
    }
    unsigned added = 0, first = 0;
    for (uint32_t t = 0, tiers = shape.showdowns ? layout->tier_count : 0; t < tiers; t++) {
        pf_solve_tier tier = layout->tiers[t];
        ADD_OPPONENT_REACH(added, tier.weaker);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_ranked one = ours[i];
            if (shape.three_cards)
                PF_PREFETCH(OF_HOLDING(values, ours[i + PF_SOLVE_AHEAD].holding));
            EACH_VECTOR(v, shape.showdowns) {
                OF_HOLDING(values, one.holding)[v] = to_win[v] * UNBLOCKED;
            }
        }
        ADD_OPPONENT_REACH(tier.weaker, tier.tied);
        for (unsigned i = first; i < tier.own; i++) {
            pf_solve_ranked one = ours[i];
            EACH_VECTOR(v, shape.showdowns) {
                OF_HOLDING(values, one.holding)[v] += to_tie[v] * UNBLOCKED;
            }
        }
        added = tier.tied;
        first = tier.own;
    }
    ADD_OPPONENT_REACH(added, layout->their_count);
    PF_FLOATS lose[MOST_WIDTH] = {0}, tie[MOST_WIDTH] = {0};
    EACH_VECTOR(v, shape.width) {
        lose[v] = PAYOFF(lose);
        tie[v] = PAYOFF(tie);
    }
    for (uint32_t i = 0, count = layout->our_count; i < count; i++) {
        pf_solve_ranked one = ours[i];
        if (shape.three_cards)
            PF_PREFETCH(OF_HOLDING(values, ours[i + PF_SOLVE_AHEAD].holding));
        EACH_VECTOR(v, shape.width) {
            PF_FLOATS value = lose[v] * UNBLOCKED;
            /* Puts back the opponent's holding of the same two cards, which would tie. */
            if (!shape.three_cards)
                value += tie[v] * OF_HOLDING(reach, one.subsets[2])[v];
            if (v < shape.showdowns)
                value += OF_HOLDING(values, one.holding)[v];
            OF_HOLDING(values, one.holding)[v] = value;
        }
    }
#undef ADD_OPPONENT_REACH
#undef UNBLOCKED
#undef PAYOFF
}

/* Fills in the values of a segment's showdowns and folds, in sweeps of about equal size. */
PF_VERSION_TARGET static void PF_VERSION(terminal_values)(const visit *at,
                                                          const pf_solve_lines *leaves,
                                                          pf_solve_lines *leaf_values) {
    const pf_solve_segment *segment = at->segment;
    uint32_t ends = segment->showdowns + segment->folds;
    uint32_t most = at->traversal->three_cards ? 1 : BATCHES_SWEPT;
    clear_padding(at, leaf_values);
    for (uint32_t end = 0, batches; end < ends; end += batches) {
        uint32_t sweeps_left = (ends - end + most - 1) / most;
        batches = (ends - end) / sweeps_left;
        uint32_t showdowns = end < segment->showdowns ? segment->showdowns - end : 0;
        showdowns = showdowns < batches ? showdowns : batches;
        const pf_solve_payoffs *payoffs = &segment->payoffs[at->traversal->seat][end];
        batch_place place = place_of(at, segment->exits + end);
        const pf_solve_lines *reach = leaves + place.start;
        pf_solve_lines *values = leaf_values + place.start;
        if (at->traversal->three_cards)
            PF_VERSION(sweep)(at, payoffs, reach, values,
                              (sweep_shape){1, PARTS, showdowns ? PARTS : 0, 1});
        else
            PF_VERSION(sweep)(at, payoffs, reach, values,
                              (sweep_shape){place.pitch, batches * PARTS, showdowns * PARTS, 0});
    }
}
