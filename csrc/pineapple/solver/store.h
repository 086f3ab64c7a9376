/* Reads and writes the cumulative regrets and the average strategy. A wide store holds floats. A
 * narrow one holds 16 bits for each number, with two actions to a word.
 *
 * A narrow regret is the top half of its float. A narrow average has no sign, five bits of exponent
 * and eleven of fraction, after AVERAGE_FLOOR is added. Both are rounded up or down by the
 * traversal's dither, so that steps too small to show still add up over the iterations. */

#define AVERAGE_FLOOR (1.0f / (1 << 21))
#define AVERAGE_FLOOR_BITS ((127u - 21) << 23)
#define LEAST_NUMBER 1e-25f /* anything smaller is 0, before it becomes denormal and slow */
#define WORD(words, index) (*(PF_WORDS *)((words) + (size_t)(index) * PF_SOLVE_LANES))

PF_HELPER void PF_VERSION(read_floats)(const uint32_t *words, uint32_t actions, PF_FLOATS *out) {
    for (size_t a = 0; a < actions; a++)
        out[a] = PF_AS_FLOATS(WORD(words, a));
}

PF_HELPER void PF_VERSION(read_regrets)(const uint32_t *words, uint32_t actions, int wide,
                                        PF_FLOATS *out) {
    if (wide)
        PF_VERSION(read_floats)(words, actions, out);
    for (size_t a = 0; !wide && a < actions; a += 2) {
        PF_WORDS both = WORD(words, a / 2);
        out[a] = PF_AS_FLOATS(both << 16);
        out[a + 1] = PF_AS_FLOATS(both & 0xFFFF0000u);
    }
}

PF_HELPER void PF_VERSION(write_regrets)(uint32_t *words, uint32_t actions, int wide,
                                         const PF_FLOATS *regrets, uint32_t dither) {
    for (size_t a = 0; wide && a < actions; a++)
        WORD(words, a) = PF_AS_WORDS(regrets[a]);
    for (size_t a = 0; !wide && a < actions; a += 2) {
        PF_WORDS low = PF_AS_WORDS(regrets[a]), high = PF_AS_WORDS(regrets[a + 1]);
        WORD(words, a / 2) = (low + dither) >> 16 | ((high + dither) & 0xFFFF0000u);
    }
}

/* The 16 bits are bits 12 to 27 of the float, counted up from those of AVERAGE_FLOOR. */
PF_HELPER PF_FLOATS PF_VERSION(widened)(PF_WORDS average) {
    return PF_AS_FLOATS((average << 12) + AVERAGE_FLOOR_BITS) - AVERAGE_FLOOR;
}

PF_HELPER PF_WORDS PF_VERSION(narrowed)(PF_FLOATS average, uint32_t dither) {
    return (PF_AS_WORDS(average + AVERAGE_FLOOR) + ((dither >> 4) - AVERAGE_FLOOR_BITS)) >> 12;
}

PF_HELPER void PF_VERSION(read_averages)(const uint32_t *words, uint32_t actions, int wide,
                                         PF_FLOATS *out) {
    if (wide)
        PF_VERSION(read_floats)(words, actions, out);
    for (size_t a = 0; !wide && a < actions; a += 2) {
        PF_WORDS both = WORD(words, a / 2);
        out[a] = PF_VERSION(widened)(both & 0xFFFFu);
        out[a + 1] = PF_VERSION(widened)(both >> 16);
    }
}

/* Moves the average strategy towards this iteration's. What is averaged is each action's reach
 * probability, so every iteration is weighted by the player's own reach, as CFR requires. */
PF_HELPER void PF_VERSION(update_averages)(uint32_t *words, uint32_t actions, int wide,
                                           const PF_FLOATS *action_reach,
                                           const pf_solve_traversal *traversal) {
    float rate = traversal->average_rate;
    uint32_t dither = traversal->dither;
    for (size_t a = 0; wide && a < actions; a++) {
        PF_FLOATS old = PF_AS_FLOATS(WORD(words, a));
        PF_FLOATS next = old + rate * (action_reach[a] - old);
        WORD(words, a) = PF_AS_WORDS(PF_WHERE(next > LEAST_NUMBER, next, PF_SPLAT(0.0f)));
    }
    for (size_t a = 0; !wide && a < actions; a += 2) {
        PF_WORDS both = WORD(words, a / 2);
        PF_FLOATS low = PF_VERSION(widened)(both & 0xFFFFu), high = PF_VERSION(widened)(both >> 16);
        low += rate * (action_reach[a] - low);
        high += rate * (action_reach[a + 1] - high);
        WORD(words, a / 2) = PF_VERSION(narrowed)(low, dither) | PF_VERSION(narrowed)(high, dither)
                                                                     << 16;
    }
}
