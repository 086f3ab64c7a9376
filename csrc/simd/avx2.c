/* The AVX2 backend: the vector operations, and the shared kernels built on them. A "part" is one
 * 128-bit half of a vector. vector_terms.h lists what a backend must define. */
#include "simd/kernels.h"

#ifdef PF_X86
#include "simd/x86_intrinsics.h"

#define VEC PF_INLINE PF_TARGET_AVX2
#define KERNEL static PF_TARGET_AVX2
#define VEC_BYTES 32

typedef __m256i vec;

VEC vec v_load(const uint8_t *from) { return _mm256_loadu_si256((const __m256i *)from); }
VEC void v_store(uint8_t *to, vec a) { _mm256_storeu_si256((__m256i *)to, a); }
VEC __m128i load_part(const uint8_t *from) { return _mm_loadu_si128((const __m128i *)from); }
VEC vec v_table(const uint8_t *table) { return _mm256_broadcastsi128_si256(load_part(table)); }

/* Loads each 128-bit part from `stride` bytes after the one before. */
VEC vec v_load_parts(const uint8_t *from, size_t stride) {
    return _mm256_inserti128_si256(_mm256_castsi128_si256(load_part(from)),
                                   load_part(from + stride), 1);
}

VEC void v_store_parts(uint8_t *to, size_t stride, vec a) {
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(a));
    _mm_storeu_si128((__m128i *)(to + stride), _mm256_extracti128_si256(a, 1));
}

VEC vec v_set8(uint8_t a) { return _mm256_set1_epi8((char)a); }
VEC vec v_set16(uint16_t a) { return _mm256_set1_epi16((short)a); }
VEC int v_any(vec a) { return !_mm256_testz_si256(a, a); }

#define v_and _mm256_and_si256
#define v_or _mm256_or_si256
#define v_xor _mm256_xor_si256
#define v_and_not(a, b) _mm256_andnot_si256(b, a)
#define v_zero _mm256_setzero_si256
#define v_min8 _mm256_min_epu8
#define v_pack _mm256_packus_epi16 /* in each part, a's lanes and then b's, capped at 255 */
#define v_add8 _mm256_add_epi8
#define v_sub8 _mm256_sub_epi8
#define v_max8 _mm256_max_epu8
#define v_max_signed8 _mm256_max_epi8
#define v_min_signed8 _mm256_min_epi8
#define v_pack_signed16 _mm256_packs_epi16 /* as v_pack, but from -128 to 127 */
#define v_pack_signed32 _mm256_packs_epi32
#define v_add16 _mm256_add_epi16
#define v_sub16 _mm256_sub_epi16
#define v_excess16 _mm256_subs_epu16 /* a - b, or 0 */
#define v_min16 _mm256_min_epu16
#define v_mul16 _mm256_mullo_epi16
#define v_mul_high16 _mm256_mulhi_epu16
#define v_shl16 _mm256_slli_epi16
#define v_shr16 _mm256_srli_epi16
#define v_add64 _mm256_add_epi64
#define v_shl64 _mm256_slli_epi64
#define v_rotate64(a, by) v_or(_mm256_slli_epi64(a, by), _mm256_srli_epi64(a, 64 - (by)))
#define v_shuffle _mm256_shuffle_epi8 /* for indexes below 16, or 255 */
#define v_shuffle_by_nibble v_shuffle /* by the low four bits of indexes below 128 */
#define v_zip_low8 _mm256_unpacklo_epi8
#define v_zip_high8 _mm256_unpackhi_epi8
#define v_zip_low16 _mm256_unpacklo_epi16
#define v_zip_high16 _mm256_unpackhi_epi16
#define v_zip_low32 _mm256_unpacklo_epi32
#define v_zip_high32 _mm256_unpackhi_epi32
#define v_zip_low64 _mm256_unpacklo_epi64
#define v_zip_high64 _mm256_unpackhi_epi64

/* For each 16-bit lane, the sum of its two bytes, each times a weight or as it is. */
#define v_dot_byte_pairs _mm256_maddubs_epi16
VEC vec v_add_byte_pairs(vec a) { return _mm256_maddubs_epi16(a, v_set8(1)); }

/* Packing works within each part, which interleaves its inputs. These functions restore the order,
 * by taking 32, 64 or 16 bits from each part in turn. */
VEC vec v_in_order(vec a) {
    return _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

VEC vec v_in_order64(vec a) { return _mm256_permute4x64_epi64(a, 0xD8); }

VEC vec v_in_order16(vec a) {
    return v_shuffle(v_in_order64(a), _mm256_broadcastsi128_si256(_mm_setr_epi8(
                                          0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15)));
}

/* Narrows the 16-bit lanes of a, and then those of b, to bytes. */
VEC vec v_narrow(vec a, vec b) { return v_in_order64(v_pack(a, b)); }

/* Comparisons are signed, and give 255 or 0. v_step_above8 is a + (a > b). */
#define v_equal8 _mm256_cmpeq_epi8
#define v_above8 _mm256_cmpgt_epi8
VEC vec v_step_above8(vec a, vec b) { return v_sub8(a, v_above8(a, b)); }

/* `yes` in the bytes where `choice` is 255, `no` where it is 0. */
VEC vec v_pick(vec choice, vec yes, vec no) {
#if defined(__GNUC__) && !defined(__clang__) /* GCC may put a needless test before the intrinsic   \
                                              */
    vec picked;
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(picked) : "x"(no), "xm"(yes), "x"(choice));
    return picked;
#else
    return _mm256_blendv_epi8(no, yes, choice);
#endif
}

#include "simd/byte_tests.h"

/* a ? 0 : b;  a ? a : b;  a > b ? yes : no */
VEC vec v_unless16(vec a, vec b) { return v_and(_mm256_cmpeq_epi16(a, v_zero()), b); }
VEC vec v_or_else16(vec a, vec b) { return v_or(a, v_unless16(a, b)); }
VEC vec v_choose_above16(vec a, vec b, vec yes, vec no) {
    return v_pick(_mm256_cmpgt_epi16(a, b), yes, no);
}

#include "simd/vector_kernels.h"

/* As transpose_pairs for rows of seven bytes, but with whole loads of four rows, two to a part. So
 * the planes are woven: pairs of hands go to the two parts in turn. A load starts two bytes early,
 * so that its third row begins a part. */
VEC void transpose_woven(const uint8_t *rows, size_t count, uint8_t *tile) {
    const vec pair_up = v_add8(CONSTANT(halved), v_set16(7 << 8));
    const vec pair_up_early =
        v_add8(pair_up, _mm256_inserti128_si256(v_zero(), _mm_set1_epi8(2), 0));
    for (size_t at = 0; at < count; at += VEC_BYTES, rows += VEC_BYTES * 7) {
        vec a[8];
        a[0] =
            v_shuffle(v_load_parts(rows, 2 * 7), pair_up); /* these may be the first rows of all */
        for (size_t i = 1; i < 8; i++)
            a[i] = v_shuffle(v_load(rows + 4 * 7 * i - 2), pair_up_early);
        store_planes(a, 7, tile + at, PF_TILE);
    }
}

KERNEL int evaluate_sevens(const uint8_t *rows, size_t count, pf_ahead *ahead, uint8_t *tile,
                           uint16_t *out) {
    struct hands hands[PF_TILE / VEC_BYTES];
    const uint8_t *planes[7];
    for (int i = 0; i < 7; i++)
        planes[i] = tile + i * PF_TILE;
    transpose_woven(rows, count, tile);
    return evaluate_stages(planes, 7, count, WOVEN_BATCH, ahead, hands, out);
}

const struct pf_kernels pf_avx2_kernels = {VECTOR_KERNELS(PF_AVX2),
                                           .evaluate_sevens = evaluate_sevens};
#endif
