/* The AVX-512 backend for Ice Lake, Zen 4 and later, which add VBMI, GFNI and BITALG. */
#include "simd/kernels.h"

#ifdef PF_X86
#define VEC PF_INLINE PF_TARGET_AVX512_VBMI
#define KERNEL static PF_TARGET_AVX512_VBMI

#include "simd/avx512.h"

#define v_count_bits16 _mm512_popcnt_epi16
/* A shift of each byte, as a matrix of bits. */
#define v_quarter8(a) _mm512_gf2p8affine_epi64_epi8(a, _mm512_set1_epi64(0x0408102040800000), 0)

#define ROW_BITS 6
#define v_from_row(row, column) _mm512_permutexvar_epi8(column, v_load(row))

#define VEC_PERMUTES_BYTES

/* Up to four planes. `index` takes sixteen rows from 128 bytes, a column to each 128-bit part. */
VEC void store_four_planes(const vec *loaded, vec index, int columns, uint8_t *planes,
                           size_t stride) {
    vec a[4];
    for (int i = 0; i < 4; i++)
        a[i] = _mm512_permutex2var_epi8(loaded[2 * i], index, loaded[2 * i + 1]);
    vec early = _mm512_shuffle_i64x2(a[0], a[1], 0x44),
        late = _mm512_shuffle_i64x2(a[2], a[3], 0x44);
    v_store(planes, _mm512_shuffle_i64x2(early, late, 0x88));
    if (columns > 1)
        v_store(planes + stride, _mm512_shuffle_i64x2(early, late, 0xDD));
    if (columns > 2) {
        early = _mm512_shuffle_i64x2(a[0], a[1], 0xEE),
        late = _mm512_shuffle_i64x2(a[2], a[3], 0xEE);
        v_store(planes + 2 * stride, _mm512_shuffle_i64x2(early, late, 0x88));
        if (columns > 3)
            v_store(planes + 3 * stride, _mm512_shuffle_i64x2(early, late, 0xDD));
    }
}

/* For rows so short that two vectors hold sixteen. */
VEC void transpose_sixteens(const uint8_t *rows, size_t pitch, int columns, size_t count,
                            uint8_t *planes, size_t stride) {
    static const uint8_t ROWS[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const long long ones = 0x0101010101010101;
    vec index = v_add8(v_mul16(v_table(ROWS), v_set16((uint16_t)pitch)),
                       _mm512_set_epi64(3 * ones, 3 * ones, 2 * ones, 2 * ones, ones, ones, 0, 0));
    vec further = v_add8(index, v_set8(4));
    for (size_t at = 0; at < count; at += VEC_BYTES) {
        vec loaded[8];
        for (size_t i = 0; i < 8; i++)
            loaded[i] = v_load(rows + (at + i / 2 * 16) * pitch + i % 2 * VEC_BYTES);
        store_four_planes(loaded, index, columns, planes + at, stride);
        if (columns > 4)
            store_four_planes(loaded, further, columns - 4, planes + 4 * stride + at, stride);
    }
}

#include "simd/vector_kernels.h"

const struct pf_kernels pf_avx512_vbmi_kernels = {VECTOR_KERNELS(PF_AVX512)};
#endif
