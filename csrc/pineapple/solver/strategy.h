/* One seat's strategy throughout a segment, for a vector of rows. */

/* Calls `function` with the count as a constant, if it is one of the usual two. */
#define BY_COUNT(function, count, ...)                                                             \
    ((count) == 2   ? PF_VERSION(function)(2, __VA_ARGS__)                                         \
     : (count) == 3 ? PF_VERSION(function)(3, __VA_ARGS__)                                         \
                    : PF_VERSION(function)(count, __VA_ARGS__))

/* Regret matching: chances in proportion to the positive weights, or even if there are none. */
PF_HELPER void PF_VERSION(match)(unsigned count, PF_FLOATS *weights) {
    PF_FLOATS none = PF_SPLAT(0.0f), sum = none;
    for (unsigned a = 0; a < count; a++) {
        weights[a] = PF_WHERE(weights[a] > 0, weights[a], none);
        sum += weights[a];
    }
    PF_FLOATS scale = 1 / PF_WHERE(sum > 0, sum, PF_SPLAT(1.0f));
    for (unsigned a = 0; a < count; a++)
        weights[a] = PF_WHERE(sum > 0, weights[a] * scale, PF_SPLAT(1.0f / count));
}

/* A row that has never come to a decision has no average there, and plays by its regrets. */
PF_HELPER void PF_VERSION(fall_back)(unsigned count, PF_FLOATS *averages,
                                     const PF_FLOATS *regrets) {
    PF_FLOATS sum = PF_SPLAT(0.0f);
    for (unsigned a = 0; a < count; a++)
        sum += averages[a];
    for (unsigned a = 0; a < count; a++)
        averages[a] = PF_WHERE(sum > 0, averages[a], regrets[a]);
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

/* The stored strategy of the rows whose words start at `word`, by the walk's mode. */
PF_HELPER void PF_VERSION(find_chances)(const visit *at, unsigned seat, size_t word,
                                        PF_FLOATS *chances, PF_FLOATS *spare) {
    const pf_solve_segment *segment = at->segment;
    pf_solve_mode mode = at->walk->mode;
    uint32_t actions = segment->actions[seat];
    if (mode != PF_SOLVE_TRAIN)
        PF_VERSION(read_averages)(segment->averages[seat] + word, actions, segment->wide, chances);
    if (mode != PF_SOLVE_RESPOND)
        PF_VERSION(read_regrets)(segment->regrets[seat] + word, actions, segment->wide,
                                 mode == PF_SOLVE_TRAIN ? chances : spare);
    const pf_solve_decision *decision = segment->decisions;
    for (const pf_solve_decision *end = decision + segment->decision_count; decision < end;
         decision++) {
        if (decision->seat != seat)
            continue;
        PF_FLOATS *weights = chances + decision->first_action;
        if (mode == PF_SOLVE_PLAY)
            PF_VERSION(fall_back)(decision->actions, weights, spare + decision->first_action);
        BY_COUNT(match, decision->actions, weights);
    }
}

/* Where the words of a block's rows start, among a seat's for this segment. */
PF_HELPER size_t PF_VERSION(first_word)(const visit *at, unsigned seat, uint32_t block) {
    uint32_t actions = at->segment->actions[seat];
    size_t words = at->segment->wide ? actions : (actions + 1) / 2;
    return ((size_t)at->walk->boards[at->layout->board].first_block[seat] + block) * words *
           PF_SOLVE_LANES;
}
