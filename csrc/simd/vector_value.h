/* value.c for a vector of hands at once, with no gather and no branch.
 *
 * The vector_*.h files are written once, over what avx2.c, avx512.c and neon.c each define first:
 *   vec, VEC_BYTES   a vector of one, two or four 128-bit parts; shuffles stay inside a part
 *   v_*              its operations, on bytes (8) or 16-bit lanes (16)
 *   VEC, KERNEL      the declarators of an inline helper and of a whole kernel
 *
 * VEC_BYTES hands go through together. Sets of ranks need 16-bit lanes, and so two vectors, the
 * "halves"; all that fits a byte is done once for both. */
#include "core/value.h"
#include "simd/kernels.h"
#include "simd/vector_tables.h"

#define CONSTANT(name) v_table((const uint8_t *)pf_vector_tables.name)
#define LOOK(name, index) v_shuffle(CONSTANT(name), index)
#define BOTH for (int h = 0; h < 2; h++)

/* The ranks that hands hold at least one to four times. A hand with a flush holds only the cards of
 * that suit: seven cards leave no room for a full house beside it. */
struct holding {
    vec once[2], twice[2], thrice[2], four[2];
    vec flush; /* bytes: PF_FLUSH or 0 */
};

VEC vec best(vec ranks) { return v_and(ranks, v_sub16(v_zero(), ranks)); }

/* Bytes from lanes with one rank or none. */
VEC vec rank_hash(const vec bit[2]) {
    return v_pack(v_shr16(v_mul16(bit[0], CONSTANT(rank_hash)), 12),
                  v_shr16(v_mul16(bit[1], CONSTANT(rank_hash)), 12));
}

VEC vec one_if_any(const vec ranks[2]) {
    return v_min8(v_pack(ranks[0], ranks[1]), CONSTANT(one8));
}

/* What decides each hand, in bytes. Ranks are hashed, and junk where the category ignores them. */
struct verdict {
    vec category, lead, second, kickers[3];
};

/* Each step is taken for both halves before the next, to keep two chains of work in flight. */
VEC struct verdict find_ranks(const struct holding *held) {
    vec run[2], tops[2], seconds[2], lead[2], second[2], rest[2], kicker[2];
    BOTH run[h] = v_mul16(held->once[h], CONSTANT(ace_twice));
    BOTH tops[h] = v_and(run[h], v_shr16(run[h], 1));
    BOTH run[h] = v_and(v_shr16(run[h], 4), CONSTANT(straight_tops));
    BOTH tops[h] = v_and(v_and(tops[h], run[h]), v_shr16(tops[h], 2));

    /* Without a pair, the two best cards stand as lead and second, and three kickers are left. */
    BOTH seconds[h] = v_or_else16(held->twice[h], held->once[h]);
    BOTH lead[h] = v_or_else16(held->four[h], v_or_else16(held->thrice[h], seconds[h]));
    BOTH lead[h] = best(v_or_else16(tops[h], lead[h]));
    BOTH second[h] = best(v_unless16(v_or(held->four[h], tops[h]), v_xor(seconds[h], lead[h])));
    BOTH rest[h] = v_xor(v_xor(held->once[h], lead[h]), second[h]);
    BOTH rest[h] = v_add16(rest[h], v_and(rest[h], v_add16(lead[h], v_set16(0xFFFF))));

    struct verdict found;
    found.lead = rank_hash(lead);
    found.second = rank_hash(second);
    for (int i = 0; i < 3; i++) {
        BOTH kicker[h] = best(rest[h]);
        BOTH rest[h] = v_xor(rest[h], kicker[h]);
        found.kickers[i] = rank_hash(kicker);
    }
    vec size =
        v_add8(v_add8(one_if_any(held->twice), one_if_any(held->thrice)), one_if_any(held->four));
    vec shape = v_add8(v_add8(size, size), v_min8(found.second, CONSTANT(one8)));
    /* A straight and a flush add up to a royal flush, which it is only if the ace leads. */
    vec made = v_add8(v_shl16(one_if_any(tops), 2), held->flush);
    found.category =
        v_max8(LOOK(grouped_category, shape), v_min8(made, LOOK(top_category, found.lead)));
    return found;
}

VEC void encode(struct verdict found, vec values[2]) {
    const vec category = found.category, *kickers = found.kickers;

    vec three = LOOK(three_kickers, category), two = LOOK(two_kickers, category);
    vec of_three = LOOK(sets3, v_and(three, kickers[0]));
    vec of_two = LOOK(sets2, v_and(two, v_pick(three, kickers[1], kickers[0])));
    vec last = v_pick(three, kickers[2], v_pick(two, kickers[1], kickers[0]));
    vec of_one = LOOK(sets1, v_and(LOOK(some_kicker, category), last));

    vec unpaired = LOOK(unpaired, category);
    vec low = v_pick(unpaired, LOOK(sets5_low, found.lead), LOOK(lead_low, found.lead));
    vec high =
        v_pick(unpaired, v_add8(LOOK(sets5_high, found.lead), LOOK(sets4_high, found.second)),
               LOOK(lead_high, found.lead));
    high = v_or(high, v_shl16(category, PF_CATEGORY_SHIFT - 8));
    vec second = v_pick(unpaired, LOOK(sets4_low, found.second),
                        v_and(LOOK(has_second, category), LOOK(second, found.second)));
    vec small = v_add8(second, v_add8(of_two, of_one)); /* these three never reach 256 together */
    values[0] = v_add16(v_zip_low8(low, high), v_add_byte_pairs(v_zip_low8(small, of_three)));
    values[1] = v_add16(v_zip_high8(low, high), v_add_byte_pairs(v_zip_high8(small, of_three)));
}
