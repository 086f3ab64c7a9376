/* Regret matching and the discounted update of the regrets, for a vector of information sets at
 * a time. load_strategy, at the end, gives cfr.h one seat's current or average strategy
 * throughout a segment. */

/* A float's bits are close to its logarithm, so arithmetic on them gives a rough power that is
 * quick, and the same on every CPU. */
#define ONE_BITS (127u << 23)
#define LEAST_REGRET 0x1p-84f /* this and anything less has no weight */
#define LEAST_REGRET_BITS ((127u - 84) << 23)
#define LEAST_WEIGHT 1e-30f
#define SMALL_REGRET 0x1p-9f /* damping takes the greatest regret to be at least this */
#define LEAST_AHEAD 2048     /* the bytes by which prefetching leads the work, at least */

/* Calls `function` with the number of actions as a constant if it is 2 or 3, as it usually is,
 * so that the compiler unrolls the loops over them. */
#define BY_COUNT(function, count, ...)                                                             \
    ((count) == 2   ? PF_VERSION(function)(2, __VA_ARGS__)                                         \
     : (count) == 3 ? PF_VERSION(function)(3, __VA_ARGS__)                                         \
                    : PF_VERSION(function)(count, __VA_ARGS__))

/* Turns weights into probabilities, which are uniform if there is no weight. */
PF_HELPER void PF_VERSION(normalise)(unsigned count, PF_FLOATS *weights) {
    PF_FLOATS sum = weights[0];
    for (unsigned a = 1; a < count; a++)
        sum += weights[a];
    PF_FLOATS even = PF_WHERE(sum > LEAST_WEIGHT, PF_SPLAT(0.0f), PF_SPLAT(1.0f));
    PF_FLOATS scale = 1 / (sum + (float)count * even);
    for (unsigned a = 0; a < count; a++)
        weights[a] = (weights[a] + even) * scale;
}

/* Regret matching. If it is `sharp`, each positive regret is raised to about the power 1.5. */
PF_HELPER void PF_VERSION(regret_matching)(unsigned count, const PF_FLOATS *regrets,
                                           PF_FLOATS *strategy, int sharp) {
    for (unsigned a = 0; !sharp && a < count; a++)
        strategy[a] = PF_VERSION(pf_max)(regrets[a], PF_SPLAT(0.0f));
    for (unsigned a = 0; sharp && a < count; a++) {
        PF_WORDS bits = PF_AS_WORDS(PF_VERSION(pf_max)(regrets[a], PF_SPLAT(LEAST_REGRET)));
        /* 1.5 times the bits is 1.5 times the logarithm. The constant makes LEAST_REGRET come
         * out as 0, and scales all the other weights alike. */
        strategy[a] = PF_AS_FLOATS(bits + (bits >> 1) - LEAST_REGRET_BITS / 2 * 3);
    }
    PF_VERSION(normalise)(count, strategy);
}

/* An information set that its own player has never reached has no average strategy, and plays by
 * its regrets. */
PF_HELPER void PF_VERSION(fall_back_on_regrets)(unsigned count, PF_FLOATS *averages,
                                                const PF_FLOATS *regrets) {
    PF_FLOATS none = PF_SPLAT(0.0f), sum = none;
    for (unsigned a = 0; a < count; a++)
        sum += averages[a];
    for (unsigned a = 0; a < count; a++)
        averages[a] = PF_WHERE(sum > 0, averages[a], PF_VERSION(pf_max)(regrets[a], none));
}

/* Discounts the cumulative regrets of a decision, and adds this iteration's.
 *
 * The instantaneous regrets are damped: they are divided by about the fourth root of their
 * spread, so that one iteration in which the opponent's reach was high does not outweigh the
 * many in which it was low. A weight that depends on the regrets themselves is a bias, which would
 * show at tight targets. So a floor is added to the spread: the greatest cumulative regret to the
 * power 1.25, over 64. Iterations whose spread is well below the floor all count alike. */
PF_HELPER void PF_VERSION(accumulate_regrets)(unsigned count, const PF_FLOATS *instant_regrets,
                                              PF_FLOATS *regrets, discounts discount) {
    PF_FLOATS most = instant_regrets[0], least = instant_regrets[0];
    PF_FLOATS greatest = PF_VERSION(pf_max)(regrets[0], PF_SPLAT(SMALL_REGRET));
    for (unsigned a = 1; a < count; a++) {
        most = PF_VERSION(pf_max)(most, instant_regrets[a]);
        least = PF_VERSION(pf_min)(least, instant_regrets[a]);
        greatest = PF_VERSION(pf_max)(greatest, regrets[a]);
    }
    PF_WORDS bits = PF_AS_WORDS(greatest);
    /* By arithmetic on the bits, floor is about greatest^1.25 / 64, and scale is about (most -
     * least + floor)^-0.25. */
    PF_FLOATS floor = PF_AS_FLOATS(bits + (bits >> 2) - (ONE_BITS / 4 + (6u << 23)));
    PF_FLOATS scale = PF_AS_FLOATS(ONE_BITS / 4 * 5 - (PF_AS_WORDS(most - least + floor) >> 2));
    for (unsigned a = 0; a < count; a++) {
        /* The negative discount is never above the positive one, so the greater product is the one
         * for the regret's sign. LEAST_NUMBER stops a negative regret from becoming denormal. */
        PF_FLOATS kept =
            PF_VERSION(pf_max)(regrets[a] * discount.positive, regrets[a] * discount.negative);
        regrets[a] = (kept - LEAST_NUMBER) + scale * instant_regrets[a];
    }
}

/* Overwrites the strategy of the holdings that are locked. Returns whether the seat has any lock
 * in this segment, on this board. */
PF_HELPER int PF_VERSION(apply_locks)(const visit *at, const pf_solve_range *range,
                                      const uint16_t *holdings, PF_FLOATS *strategy) {
    int locked = 0;
    for (uint32_t i = 0; i < range->lock_count; i++) {
        const pf_solve_lock *lock = &range->locks[i];
        if (lock->board != at->layout->board ||
            &at->traversal->segments[lock->segment] != at->segment)
            continue;
        const pf_solve_decision *decision = &at->segment->decisions[lock->decision];
        for (unsigned a = 0; a < decision->actions; a++) {
            const float *given = lock->strategy + (size_t)a * at->traversal->sizes.stride;
            for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
                if (given[holdings[row]] >= 0)
                    ((float *)&strategy[decision->first_action + a])[row] = given[holdings[row]];
        }
        locked = 1;
    }
    return locked;
}

/* Returns the words that a block of rows takes for its regrets, and again for its averages. */
PF_HELPER size_t PF_VERSION(block_words)(const pf_solve_segment *segment, unsigned seat) {
    size_t actions = segment->actions[seat];
    return (segment->wide ? actions : (actions + 1) / 2) * PF_SOLVE_LANES;
}

/* Returns where the words of a block's rows start, among a seat's for this segment. */
PF_HELPER size_t PF_VERSION(first_word)(const visit *at, unsigned seat, uint32_t block) {
    return ((size_t)at->traversal->boards[at->layout->board].first_block[seat] + block) *
           PF_VERSION(block_words)(at->segment, seat);
}

/* The store is far larger than any cache, so a later block is fetched while this one is worked on,
 * a little at each decision. The address may lie past the store, where fetching does no harm. */
PF_HELPER uintptr_t PF_VERSION(later_block)(const pf_solve_segment *segment, unsigned seat,
                                            const uint32_t *words) {
    size_t bytes = PF_VERSION(block_words)(segment, seat) * sizeof *words;
    return (uintptr_t)words + (bytes > LEAST_AHEAD ? bytes : LEAST_AHEAD);
}

PF_HELPER size_t PF_VERSION(action_bytes)(const pf_solve_segment *segment) {
    return sizeof(pf_solve_lines) / (segment->wide ? 1 : 2);
}

PF_HELPER void PF_VERSION(fetch)(uintptr_t block, size_t offset) {
    PF_PREFETCH(block + offset);
    PF_PREFETCH(block + offset + sizeof(pf_solve_lines));
}

/* Writes the strategy of the rows whose words start at `word`: the current one when training,
 * and otherwise the average. Unless the traversal is a best response, `regrets` gets the rows'
 * regrets. */
PF_HELPER void PF_VERSION(load_strategy)(const visit *at, unsigned seat, decisions seat_decisions,
                                         size_t word, PF_FLOATS *strategy, PF_FLOATS *regrets) {
    const pf_solve_segment *segment = at->segment;
    pf_solve_mode mode = at->traversal->mode;
    uint32_t actions = segment->actions[seat];
    size_t step = PF_VERSION(action_bytes)(segment);
    uintptr_t next_regrets = PF_VERSION(later_block)(segment, seat, segment->regrets[seat] + word);
    uintptr_t next_averages =
        PF_VERSION(later_block)(segment, seat, segment->averages[seat] + word);
    if (mode != PF_SOLVE_BEST_RESPONSE)
        PF_VERSION(read_regrets)(segment->regrets[seat] + word, actions, segment->wide, regrets);
    if (mode == PF_SOLVE_TRAIN) {
        int sharp = is_sharp(at);
        for (const pf_solve_decision *d = seat_decisions.first; d < seat_decisions.end; d++) {
            PF_VERSION(fetch)(next_regrets, d->first_action * step);
            BY_COUNT(regret_matching, d->actions, regrets + d->first_action,
                     strategy + d->first_action, sharp);
        }
        return;
    }
    PF_VERSION(read_averages)(segment->averages[seat] + word, actions, segment->wide, strategy);
    for (const pf_solve_decision *d = seat_decisions.first; d < seat_decisions.end; d++) {
        PF_VERSION(fetch)(next_averages, d->first_action * step);
        if (mode == PF_SOLVE_AVERAGE)
            PF_VERSION(fetch)(next_regrets, d->first_action * step);
        if (mode == PF_SOLVE_AVERAGE)
            PF_VERSION(fall_back_on_regrets)(d->actions, strategy + d->first_action,
                                             regrets + d->first_action);
        BY_COUNT(normalise, d->actions, strategy + d->first_action);
    }
}
