/* One seat's strategy throughout a segment, for a vector of rows. */

/* A float's bits are close to its logarithm, so arithmetic on them gives a rough power that is
 * quick, and the same on every CPU. */
#define ONE_BITS (127u << 23)
#define LEAST_REGRET 0x1p-84f /* this and anything less has no weight */
#define LEAST_REGRET_BITS ((127u - 84) << 23)
#define LEAST_WEIGHT 1e-30f
#define SMALL_REGRET 0x1p-9f
#define LEAST_AHEAD 2048 /* bytes */

/* Calls `function` with the count as a constant, if it is one of the usual two. */
#define BY_COUNT(function, count, ...)                                                             \
    ((count) == 2   ? PF_VERSION(function)(2, __VA_ARGS__)                                         \
     : (count) == 3 ? PF_VERSION(function)(3, __VA_ARGS__)                                         \
                    : PF_VERSION(function)(count, __VA_ARGS__))

/* Makes chances in proportion to the weights, or even ones if there is no weight. */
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
PF_HELPER void PF_VERSION(match)(unsigned count, const PF_FLOATS *regrets, PF_FLOATS *chances,
                                 int sharp) {
    for (unsigned a = 0; !sharp && a < count; a++)
        chances[a] = PF_VERSION(pf_max)(regrets[a], PF_SPLAT(0.0f));
    for (unsigned a = 0; sharp && a < count; a++) {
        PF_WORDS bits = PF_AS_WORDS(PF_VERSION(pf_max)(regrets[a], PF_SPLAT(LEAST_REGRET)));
        chances[a] = PF_AS_FLOATS(bits + (bits >> 1) - LEAST_REGRET_BITS / 2 * 3);
    }
    PF_VERSION(normalise)(count, chances);
}

/* A row that has never come to a decision has no average there, and plays by its regrets. */
PF_HELPER void PF_VERSION(fall_back)(unsigned count, PF_FLOATS *averages,
                                     const PF_FLOATS *regrets) {
    PF_FLOATS none = PF_SPLAT(0.0f), sum = none;
    for (unsigned a = 0; a < count; a++)
        sum += averages[a];
    for (unsigned a = 0; a < count; a++)
        averages[a] = PF_WHERE(sum > 0, averages[a], PF_VERSION(pf_max)(regrets[a], none));
}

/* Discounts the regrets of a decision, and adds what each action has gained.
 *
 * The gains are divided by about the fourth root of their spread, so that one iteration in which
 * the other's range came here in force does not outweigh the many in which it hardly did. To weigh
 * gains by their own size is a bias, which would show at tight targets. So the spread has a floor,
 * a 64th of the greatest regret to the power 1.25, and gains that are below it count alike. */
PF_HELPER void PF_VERSION(add_gains)(unsigned count, const PF_FLOATS *gains, PF_FLOATS *regrets,
                                     discounts keep) {
    PF_FLOATS most = gains[0], least = gains[0];
    PF_FLOATS greatest = PF_VERSION(pf_max)(regrets[0], PF_SPLAT(SMALL_REGRET));
    for (unsigned a = 1; a < count; a++) {
        most = PF_VERSION(pf_max)(most, gains[a]);
        least = PF_VERSION(pf_min)(least, gains[a]);
        greatest = PF_VERSION(pf_max)(greatest, regrets[a]);
    }
    PF_WORDS bits = PF_AS_WORDS(greatest);
    PF_FLOATS floor = PF_AS_FLOATS(bits + (bits >> 2) - (ONE_BITS / 4 + (6u << 23)));
    PF_FLOATS scale = PF_AS_FLOATS(ONE_BITS / 4 * 5 - (PF_AS_WORDS(most - least + floor) >> 2));
    for (unsigned a = 0; a < count; a++) {
        /* No more is kept of a negative regret than of a positive, so the greater is the right one.
         * LEAST_NUMBER stops a negative regret from dwindling to a denormal. */
        PF_FLOATS kept = PF_VERSION(pf_max)(regrets[a] * keep.positive, regrets[a] * keep.negative);
        regrets[a] = (kept - LEAST_NUMBER) + scale * gains[a];
    }
}

/* Returns whether the seat has any lock in this segment, on this board. */
PF_HELPER int PF_VERSION(apply_locks)(const visit *at, const pf_solve_range *range,
                                      const uint16_t *holdings, PF_FLOATS *chances) {
    int locked = 0;
    for (uint32_t i = 0; i < range->lock_count; i++) {
        const pf_solve_lock *lock = &range->locks[i];
        if (lock->board != at->layout->board || &at->walk->segments[lock->segment] != at->segment)
            continue;
        const pf_solve_decision *decision = &at->segment->decisions[lock->decision];
        for (unsigned a = 0; a < decision->actions; a++) {
            const float *given = lock->chances + (size_t)a * at->walk->sizes.stride;
            for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
                if (given[holdings[row]] >= 0)
                    ((float *)&chances[decision->first_action + a])[row] = given[holdings[row]];
        }
        locked = 1;
    }
    return locked;
}

/* The words that a block of rows takes for its regrets, and again for its averages. */
PF_HELPER size_t PF_VERSION(block_words)(const pf_solve_segment *segment, unsigned seat) {
    size_t actions = segment->actions[seat];
    return (segment->wide ? actions : (actions + 1) / 2) * PF_SOLVE_LANES;
}

/* Where the words of a block's rows start, among a seat's for this segment. */
PF_HELPER size_t PF_VERSION(first_word)(const visit *at, unsigned seat, uint32_t block) {
    return ((size_t)at->walk->boards[at->layout->board].first_block[seat] + block) *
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

/* The strategy of the rows whose words start at `word`, by the walk's mode. `choices` are the
 * seat's decisions. Unless the walk is a best response, `regrets` gets those of the rows. */
PF_HELPER void PF_VERSION(find_chances)(const visit *at, unsigned seat, decisions choices,
                                        size_t word, PF_FLOATS *chances, PF_FLOATS *regrets) {
    const pf_solve_segment *segment = at->segment;
    pf_solve_mode mode = at->walk->mode;
    uint32_t actions = segment->actions[seat];
    size_t step = PF_VERSION(action_bytes)(segment);
    uintptr_t next_regrets = PF_VERSION(later_block)(segment, seat, segment->regrets[seat] + word);
    uintptr_t next_averages =
        PF_VERSION(later_block)(segment, seat, segment->averages[seat] + word);
    if (mode != PF_SOLVE_RESPOND)
        PF_VERSION(read_regrets)(segment->regrets[seat] + word, actions, segment->wide, regrets);
    if (mode == PF_SOLVE_TRAIN) {
        int sharp = is_sharp(at);
        for (const pf_solve_decision *d = choices.first; d < choices.end; d++) {
            PF_VERSION(fetch)(next_regrets, d->first_action * step);
            BY_COUNT(match, d->actions, regrets + d->first_action, chances + d->first_action,
                     sharp);
        }
        return;
    }
    PF_VERSION(read_averages)(segment->averages[seat] + word, actions, segment->wide, chances);
    for (const pf_solve_decision *d = choices.first; d < choices.end; d++) {
        PF_VERSION(fetch)(next_averages, d->first_action * step);
        if (mode == PF_SOLVE_PLAY)
            PF_VERSION(fetch)(next_regrets, d->first_action * step);
        if (mode == PF_SOLVE_PLAY)
            PF_VERSION(fall_back)(d->actions, chances + d->first_action, regrets + d->first_action);
        BY_COUNT(normalise, d->actions, chances + d->first_action);
    }
}
