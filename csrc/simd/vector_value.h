/* The steps of value.c that are lookups, each a shuffle of bytes. SSE2 has no such shuffle, and
 * sse2.h computes the same functions. Built on the operations that vector_terms.h lists. */
#include "simd/vector_terms.h"

#define LOOK(name, index) v_shuffle(CONSTANT(name), index)

/* A card's two bits of suit, one to a nibble. */
VEC vec suit_code(vec card) { return v_shuffle_by_nibble(CONSTANT(suit_code), card); }

/* The category, leaving straights and flushes aside, from the keys that find_groups gives. */
VEC vec grouped_category(vec lead, vec second) {
    vec twice_size = v_and(v_shr16(lead, 3), CONSTANT(six8));
    return LOOK(grouped_category, v_step_up_if(v_is_above(second, CONSTANT(nibble)), twice_size));
}

VEC vec straight_flush_category(vec top) { return LOOK(by_rank.top_category, top); }

VEC struct shape shape_of(vec category) {
    return (struct shape){.unpaired = LOOK(unpaired, category),
                          .no_second = LOOK(no_second, category),
                          .some_kicker = LOOK(some_kicker, category),
                          .two_kickers = LOOK(two_kickers, category),
                          .three_kickers = LOOK(three_kickers, category)};
}

#ifndef v_add_steps
/* PF_VALUE_STEP * steps + rest in 16 bits, for the first (h = 0) or last eight bytes of a part. */
#define v_add_steps(steps, rest, h)                                                                \
    v_dot_byte_pairs(h ? v_zip_high8(steps, rest) : v_zip_low8(steps, rest), CONSTANT(step_and_one))
#endif

#define TERM(name, rank) v_shuffle(v_constant(tables->name), rank)

/* The halves are the first and the last eight hands of each 128-bit part. */
VEC void add_up_by(const struct pf_rank_tables *tables, struct shape shape, struct terms terms,
                   vec values[2]) {
    vec steps = v_add8(TERM(sets5_steps, terms.best), TERM(sets4_steps, terms.next));
    vec rest = v_add8(TERM(sets5_rest, terms.best), TERM(sets4_rest, terms.next));
    steps = v_or(v_and(shape.unpaired, steps), TERM(lead_steps, v_or(terms.lead, shape.unpaired)));
    rest = v_or(v_and(shape.unpaired, rest), TERM(second, v_or(terms.second, shape.no_second)));
    vec of_three = v_and(shape.three_kickers, TERM(sets3, terms.of_three));
    vec of_two = v_and(shape.two_kickers, TERM(sets2, terms.of_two));
    vec of_one = v_and(shape.some_kicker, TERM(sets1, terms.of_one));
    vec low = v_add8(v_add8(rest, of_two), of_one); /* these never reach 256 */
    vec high = v_shl16(terms.category, PF_CATEGORY_SHIFT - 8);
    values[0] = v_add16(v_zip_low8(low, high), v_add_steps(steps, of_three, 0));
    values[1] = v_add16(v_zip_high8(low, high), v_add_steps(steps, of_three, 1));
}

VEC void add_up(struct shape shape, struct terms terms, vec values[2]) {
    add_up_by(&pf_vector_tables.by_rank, shape, terms, values);
}
