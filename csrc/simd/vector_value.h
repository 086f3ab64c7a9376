/* The last step of value.c for a vector of hands at once, which cards and masks share.
 *
 * The vector_*.h files have no gather and no branch on a hand. They are written once, over what
 * avx2.c, avx512.h and neon.c each define first:
 *   vec, VEC_BYTES   a vector of one, two or four 128-bit parts; shuffles stay inside a part
 *   test             a yes or no for each of its bytes
 *   v_*              its operations, on bytes (8) or 16-bit lanes (16)
 *   VEC, KERNEL      the declarators of an inline helper and of a whole kernel */
#include "core/value.h"
#include "simd/kernels.h"
#include "simd/vector_tables.h"

#define CONSTANT(name) v_table((const uint8_t *)pf_vector_tables.name)
#define LOOK(name, index) v_shuffle(CONSTANT(name), index)
#define BOTH for (int h = 0; h < 2; h++)

/* A value's parts, in bytes: two ranks, and what the kickers add. Without a pair, the two best
 * cards stand as lead and second. */
struct terms {
    vec category, lead, second, of_three, of_two, of_one;
};

#define TERM(name, rank) v_shuffle(v_table(tables->name), rank)

/* The halves are the first and the last eight hands of each 128-bit part. */
VEC void add_up(const struct pf_rank_tables *tables, struct terms terms, vec values[2]) {
    vec unpaired = LOOK(unpaired, terms.category);
    vec low = v_pick(unpaired, TERM(sets5_low, terms.lead), TERM(lead_low, terms.lead));
    vec high =
        v_pick(unpaired, v_add8(TERM(sets5_high, terms.lead), TERM(sets4_high, terms.second)),
               TERM(lead_high, terms.lead));
    high = v_or(high, v_shl16(terms.category, PF_CATEGORY_SHIFT - 8));
    vec second = v_pick(unpaired, TERM(sets4_low, terms.second),
                        v_and(LOOK(has_second, terms.category), TERM(second, terms.second)));
    vec small = v_add8(second, v_add8(terms.of_two, terms.of_one)); /* these never reach 256 */
    values[0] = v_add16(v_zip_low8(low, high), v_add_byte_pairs(v_zip_low8(small, terms.of_three)));
    values[1] =
        v_add16(v_zip_high8(low, high), v_add_byte_pairs(v_zip_high8(small, terms.of_three)));
}
