/* How the portable backend reads and evaluates batches on x86-64, where every CPU has SSE2.
 * avx2.c says what each operation does. */
#include <emmintrin.h>

#include "simd/kernels.h"

#define VEC PF_INLINE
#define KERNEL static
#define VEC_BYTES 16
#define VEC_LACKS_SHUFFLE

typedef __m128i vec;

VEC vec v_load(const uint8_t *from) { return _mm_loadu_si128((const __m128i *)from); }
VEC void v_store(uint8_t *to, vec a) { _mm_storeu_si128((__m128i *)to, a); }
VEC vec v_table(const uint8_t *table) { return _mm_load_si128((const __m128i *)table); }
#define v_load_parts(from, stride) v_load(from)
#define v_store_parts(to, stride, a) v_store(to, a)

VEC vec v_set8(uint8_t a) { return _mm_set1_epi8((char)a); }
VEC vec v_set16(uint16_t a) { return _mm_set1_epi16((short)a); }

#define v_and _mm_and_si128
#define v_or _mm_or_si128
#define v_xor _mm_xor_si128
#define v_and_not(a, b) _mm_andnot_si128(b, a)
#define v_zero _mm_setzero_si128
#define v_min8 _mm_min_epu8
#define v_max8 _mm_max_epu8
#define v_add8 _mm_add_epi8
#define v_sub8 _mm_sub_epi8
#define v_pack_signed16 _mm_packs_epi16
#define v_pack_signed32 _mm_packs_epi32
#define v_add16 _mm_add_epi16
#define v_mul16 _mm_mullo_epi16
#define v_mul_high16 _mm_mulhi_epu16
#define v_shl16 _mm_slli_epi16
#define v_shr16 _mm_srli_epi16
#define v_zip_low8 _mm_unpacklo_epi8
#define v_zip_high8 _mm_unpackhi_epi8
#define v_zip_low16 _mm_unpacklo_epi16
#define v_zip_high16 _mm_unpackhi_epi16
#define v_zip_low32 _mm_unpacklo_epi32
#define v_zip_high32 _mm_unpackhi_epi32
#define v_zip_low64 _mm_unpacklo_epi64
#define v_zip_high64 _mm_unpackhi_epi64
#define v_in_order(a) (a)
#define v_in_order64(a) (a)
#define v_in_order16(a) (a)
#define v_equal8 _mm_cmpeq_epi8
#define v_above8 _mm_cmpgt_epi8

VEC int v_any(vec a) { return _mm_movemask_epi8(v_equal8(a, v_zero())) != 0xFFFF; }
VEC vec v_pick(vec choice, vec yes, vec no) { return v_xor(no, v_and(choice, v_xor(yes, no))); }

/* SSE2 orders only unsigned bytes, so cards are sorted with their top bits flipped. */
#define v_sortable(a) v_xor(a, CONSTANT(top_bit))
#define v_sort_higher v_max8
#define v_sort_lower v_min8
#define v_quarter8(a) v_and(v_shr16(v_sortable(a), 2), CONSTANT(six_bits))

#include "simd/byte_tests.h"
#include "simd/vector_terms.h"

/* The functions of vector_value.h, by arithmetic, for hands of five cards or more. */

VEC vec suit_code(vec card) {
    return v_and(v_mul16(v_and(card, v_set8(3)), CONSTANT(nine)), CONSTANT(suit_bits));
}

VEC vec grouped_category(vec lead, vec second) {
    vec two_groups = v_above8(second, CONSTANT(nibble));
    vec pairs = v_sub8(v_only_if(v_above8(lead, CONSTANT(nibble)), CONSTANT(one8)), two_groups);
    vec trips = v_and(v_above8(lead, v_set8(31)), v_add8(pairs, pairs)); /* triples the category */
    vec quads = v_only_if(v_above8(lead, v_set8(47)), v_set8(PF_FOUR_OF_A_KIND));
    return v_max8(v_add8(pairs, trips), quads);
}

VEC vec straight_flush_category(vec top) {
    return v_step_up_if(v_equal8(top, v_set8(PF_ACE)), v_set8(PF_STRAIGHT_FLUSH));
}

VEC struct shape shape_of(vec category) {
#define IS(name) v_equal8(category, v_set8(name))
    vec unpaired = v_or(IS(PF_HIGH_CARD), IS(PF_FLUSH)), three = v_or(unpaired, IS(PF_PAIR));
    vec two = v_or(three, IS(PF_THREE_OF_A_KIND));
    return (struct shape){.unpaired = v_and(unpaired, v_set8(127)),
                          .no_second =
                              v_and_not(v_set8(127), v_or(IS(PF_TWO_PAIR), IS(PF_FULL_HOUSE))),
                          .some_kicker = v_or(two, v_or(IS(PF_TWO_PAIR), IS(PF_FOUR_OF_A_KIND))),
                          .two_kickers = two,
                          .three_kickers = three};
}

VEC vec widen(vec bytes, int h) {
    return h ? v_zip_high8(bytes, v_zero()) : v_zip_low8(bytes, v_zero());
}

/* A step of Horner's rule. */
VEC vec times_plus(vec sum, vec r, int constant) {
    return v_add16(v_mul16(sum, r), v_set16((uint16_t)constant));
}

/* Row k of SETS in value.c is a polynomial of degree k in the rank. These give that less 1, so that
 * a term that is not there can be rank 0. They divide by taking the high half of a product. */

/* (r^2 + r) / 2 */
VEC vec sets2(vec r) { return v_shr16(v_add16(v_mul16(r, r), r), 1); }

/* (r^3 + 5 r) / 6 */
VEC vec sets3(vec r) {
    return v_mul_high16(v_mul16(times_plus(r, r, 5), r), v_set16(0x10000 / 6 + 1));
}

/* (r^4 - 2 r^3 + 11 r^2 + 14 r) / 24 */
VEC vec sets4(vec r) {
    vec cubic = times_plus(times_plus(v_add16(r, v_set16(0x10000 - 2)), r, 11), r, 14);
    return v_mul_high16(v_mul16(cubic, r), v_set16(0x10000 / 24 + 1));
}

/* (r^5 - 5 r^4 + 25 r^3 + 5 r^2 + 94 r) / 120. That would overflow, so the last r goes with the
 * reciprocal, and 4 more makes up for the reciprocal's rounding down. */
VEC vec sets5(vec r) {
    vec cubic = times_plus(times_plus(v_add16(r, v_set16(0x10000 - 5)), r, 25), r, 5);
    return v_mul_high16(times_plus(cubic, r, 94 + 4), v_mul16(r, CONSTANT(over_120)));
}

VEC void add_up(struct shape shape, struct terms terms, vec values[2]) {
    vec best = v_and(terms.best, shape.unpaired), next = v_and(terms.next, shape.unpaired);
    vec lead = v_and_not(terms.lead, shape.unpaired);
    vec of_three = v_and(terms.of_three, shape.three_kickers);
    vec of_two = v_and(terms.of_two, shape.two_kickers);
    vec ones = v_sub8(v_and(shape.unpaired, v_set8(2)), /* the 1 that each kicker's term lacks */
                      v_add8(shape.some_kicker, v_add8(shape.two_kickers, shape.three_kickers)));
    vec low = v_add8(v_shl16(v_and_not(terms.second, shape.no_second), 4),
                     v_add8(v_and(terms.of_one, shape.some_kicker), ones));
    vec high = v_shl16(terms.category, PF_CATEGORY_SHIFT - 8);
    BOTH {
        vec sum = v_add16(h ? v_zip_high8(low, high) : v_zip_low8(low, high),
                          v_mul16(widen(lead, h), CONSTANT(lead_step)));
        sum = v_add16(sum, v_add16(sets2(widen(of_two, h)), sets3(widen(of_three, h))));
        values[h] = v_add16(sum, v_add16(sets4(widen(next, h)), sets5(widen(best, h))));
    }
}

#include "simd/vector_cards.h"
#include "simd/vector_read.h"

KERNEL int evaluate_tile(const uint8_t *const *planes, int cards, size_t count, pf_ahead *ahead,
                         uint16_t *out) {
    struct hands tile[PF_TILE / VEC_BYTES];
#define TILE_OF(size) evaluate_stages(planes, size, count, BATCH, ahead, tile, out)
    return cards == 7 ? TILE_OF(7) : cards == 6 ? TILE_OF(6) : cards == 5 && TILE_OF(5);
}
