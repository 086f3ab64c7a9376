/* The operations of both AVX-512 backends, from the F and BW subsets; avx2.c and byte_tests.h
 * say what each does. Define VEC and KERNEL first. */
#include "simd/x86_intrinsics.h"

#define VEC_BYTES 64

typedef __m512i vec;

VEC vec v_load(const uint8_t *from) { return _mm512_loadu_si512(from); }
VEC void v_store(uint8_t *to, vec a) { _mm512_storeu_si512(to, a); }
VEC __m128i load_part(const uint8_t *from) { return _mm_loadu_si128((const __m128i *)from); }
VEC vec v_table(const uint8_t *table) { return _mm512_broadcast_i32x4(load_part(table)); }

VEC vec v_load_parts(const uint8_t *from, size_t stride) {
    vec a = _mm512_inserti32x4(v_table(from), load_part(from + stride), 1);
    a = _mm512_inserti32x4(a, load_part(from + 2 * stride), 2);
    return _mm512_inserti32x4(a, load_part(from + 3 * stride), 3);
}

VEC void v_store_parts(uint8_t *to, size_t stride, vec a) {
    _mm_storeu_si128((__m128i *)to, _mm512_castsi512_si128(a));
    _mm_storeu_si128((__m128i *)(to + stride), _mm512_extracti32x4_epi32(a, 1));
    _mm_storeu_si128((__m128i *)(to + 2 * stride), _mm512_extracti32x4_epi32(a, 2));
    _mm_storeu_si128((__m128i *)(to + 3 * stride), _mm512_extracti32x4_epi32(a, 3));
}

VEC vec v_set8(uint8_t a) { return _mm512_set1_epi8((char)a); }
VEC vec v_set16(uint16_t a) { return _mm512_set1_epi16((short)a); }
VEC int v_any(vec a) { return _mm512_test_epi32_mask(a, a) != 0; }

#define v_and _mm512_and_si512
#define v_or _mm512_or_si512
#define v_xor _mm512_xor_si512
#define v_and_not(a, b) _mm512_andnot_si512(b, a)
#define v_zero _mm512_setzero_si512
#define v_min8 _mm512_min_epu8
#define v_pack _mm512_packus_epi16
#define v_add8 _mm512_add_epi8
#define v_sub8 _mm512_sub_epi8
#define v_max8 _mm512_max_epu8
#define v_max_signed8 _mm512_max_epi8
#define v_min_signed8 _mm512_min_epi8
#define v_pack_signed16 _mm512_packs_epi16
#define v_pack_signed32 _mm512_packs_epi32
#define v_add16 _mm512_add_epi16
#define v_sub16 _mm512_sub_epi16
#define v_excess16 _mm512_subs_epu16
#define v_min16 _mm512_min_epu16
#define v_mul16 _mm512_mullo_epi16
#define v_mul_high16 _mm512_mulhi_epu16
#define v_shl16 _mm512_slli_epi16
#define v_shr16 _mm512_srli_epi16
#define v_add64 _mm512_add_epi64
#define v_shl64 _mm512_slli_epi64
#define v_rotate64 _mm512_rol_epi64
#define v_shuffle _mm512_shuffle_epi8
#define v_shuffle_by_nibble v_shuffle
#define v_zip_low8 _mm512_unpacklo_epi8
#define v_zip_high8 _mm512_unpackhi_epi8
#define v_zip_low16 _mm512_unpacklo_epi16
#define v_zip_high16 _mm512_unpackhi_epi16
#define v_zip_low32 _mm512_unpacklo_epi32
#define v_zip_high32 _mm512_unpackhi_epi32
#define v_zip_low64 _mm512_unpacklo_epi64
#define v_zip_high64 _mm512_unpackhi_epi64

#define v_dot_byte_pairs _mm512_maddubs_epi16
VEC vec v_add_byte_pairs(vec a) { return _mm512_maddubs_epi16(a, v_set8(1)); }

VEC vec v_in_order64(vec a) {
    return _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), a);
}

VEC vec v_narrow(vec a, vec b) { return v_in_order64(v_pack(a, b)); }

VEC vec v_in_order16(vec a) {
    static const uint16_t ORDER[32] = {0, 8,  16, 24, 1, 9,  17, 25, 2, 10, 18, 26, 3, 11, 19, 27,
                                       4, 12, 20, 28, 5, 13, 21, 29, 6, 14, 22, 30, 7, 15, 23, 31};
    return _mm512_permutexvar_epi16(_mm512_loadu_si512(ORDER), a);
}

VEC vec v_in_order(vec a) {
    return _mm512_permutexvar_epi32(
        _mm512_set_epi32(15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0), a);
}

VEC vec v_equal8(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)); }
VEC vec v_above8(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpgt_epi8_mask(a, b)); }

VEC vec v_step_above8(vec a, vec b) {
    return _mm512_mask_add_epi8(a, _mm512_cmpgt_epi8_mask(a, b), a, v_set8(1));
}

VEC vec v_pick(vec choice, vec yes, vec no) {
    return _mm512_ternarylogic_epi32(choice, yes, no, 0xCA);
}

/* For each bit: whether most of the three are set, and whether an odd number are. */
#define v_majority(a, b, c) _mm512_ternarylogic_epi32(a, b, c, 0xE8)
#define v_odd(a, b, c) _mm512_ternarylogic_epi32(a, b, c, 0x96)

typedef __mmask64 test;
#define v_are_equal _mm512_cmpeq_epi8_mask
#define v_is_above _mm512_cmpgt_epi8_mask
#define v_share_bits _mm512_test_epi8_mask
#define v_always() (~(test)0)
#define v_both(a, b) ((a) & (b))
#define v_and_differ _mm512_mask_cmpneq_epi8_mask
#define v_only_if _mm512_maskz_mov_epi8
VEC vec v_choose(test holds, vec yes, vec no) { return _mm512_mask_mov_epi8(no, holds, yes); }
VEC vec v_unless(test holds, vec a) { return v_choose(holds, v_zero(), a); }
VEC vec v_add_if(test holds, vec a, vec b) { return _mm512_mask_add_epi8(a, holds, a, b); }
#define v_add_sixteens(one, other, a)                                                              \
    v_add_if(other, v_add_if(one, a, CONSTANT(sixteen)), CONSTANT(sixteen))
VEC vec v_step_up_if(test holds, vec a) { return _mm512_mask_sub_epi8(a, holds, a, v_set8(255)); }
VEC vec v_step_down_if(test holds, vec a) { return v_add_if(holds, a, v_set8(255)); }

VEC vec v_unless16(vec a, vec b) {
    return _mm512_maskz_mov_epi16(_mm512_cmpeq_epi16_mask(a, v_zero()), b);
}
VEC vec v_or_else16(vec a, vec b) {
    return _mm512_mask_mov_epi16(a, _mm512_cmpeq_epi16_mask(a, v_zero()), b);
}
VEC vec v_choose_above16(vec a, vec b, vec yes, vec no) {
    return _mm512_mask_mov_epi16(no, _mm512_cmpgt_epi16_mask(a, b), yes);
}
