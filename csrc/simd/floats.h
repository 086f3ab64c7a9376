/* A vector of floats and one of 32-bit words, under the macros of each_width.h. Every operation is
 * exact or correctly rounded lane by lane, so all widths give the same digits. */
#ifndef PF_SIMD_FLOATS_H
#define PF_SIMD_FLOATS_H

#include "core/bits.h"
#include "simd/targets.h"

/* GCC does not see that a choice between two vectors is their maximum, as clang does. */
#if defined(PF_X86) && defined(__GNUC__) && !defined(__clang__)
#define PF_EXTREMES_BY_INTRINSIC 1
#include <immintrin.h>
#endif

#define PF_FLOATS PF_VERSION(pf_floats)
#define PF_WORDS PF_VERSION(pf_words)
#define PF_SPLAT(x) ((x) - (PF_FLOATS){0})
#define PF_HELPER PF_VERSION_TARGET PF_INLINE

#ifdef PF_GNU_C
#define PF_UNROLLED(i, count) _Pragma("GCC unroll 16") for (unsigned i = 0; i < (count); i++)
#else
#define PF_UNROLLED(i, count) for (unsigned i = 0; i < (count); i++)
#endif

#define PF_LANES_4(F, s) F(0, s), F(1, s), F(2, s), F(3, s)
#define PF_LANES_8(F, s) PF_LANES_4(F, s), F(4, s), F(5, s), F(6, s), F(7, s)
#define PF_LANES_16(F, s)                                                                          \
    PF_LANES_8(F, s), F(8, s), F(9, s), F(10, s), F(11, s), F(12, s), F(13, s), F(14, s), F(15, s)
#define PF_LANES_OF(lanes, F, s) PF_LANES_##lanes(F, s)
#define PF_EACH_LANE(lanes, F, s) PF_LANES_OF(lanes, F, s)
#ifdef __clang__
#define PF_SHUFFLE(a, b, F, s) __builtin_shufflevector(a, b, PF_EACH_LANE(PF_FLOAT_LANES, F, s))
#else
#define PF_SHUFFLE(a, b, F, s)                                                                     \
    __builtin_shuffle(a, b, (PF_WORDS){PF_EACH_LANE(PF_FLOAT_LANES, F, s)})
#endif

/* A transpose is made of shuffles that are one instruction on every CPU. The first kind interleaves
 * two vectors within each block of four lanes, and takes the low or the high `half` of each block.
 * The second takes the even or the odd blocks of both. */
#define PF_INTERLEAVED(i, half) ((i) % 2 * PF_FLOAT_LANES + (i) / 4 * 4 + (i) % 4 / 2 + 2 * (half))
#define PF_ALTERNATE_BLOCKS(i, odd) ((i) / 4 * 8 + (i) % 4 + 4 * (odd))
#define PF_SHUFFLE_PAIRS(tile, apart, F)                                                           \
    PF_UNROLLED(i, PF_FLOAT_LANES) {                                                               \
        if (!(i & (apart))) {                                                                      \
            PF_FLOATS a = tile[i], b = tile[i | (apart)];                                          \
            tile[i] = PF_SHUFFLE(a, b, F, 0);                                                      \
            tile[i | (apart)] = PF_SHUFFLE(a, b, F, 1);                                            \
        }                                                                                          \
    }

#endif

#undef PF_WHERE
#undef PF_AS_WORDS
#undef PF_AS_FLOATS

#if PF_FLOAT_LANES == 1
typedef float PF_FLOATS;
typedef uint32_t PF_WORDS;
typedef union {
    float floats;
    uint32_t words;
} PF_VERSION(pf_either);
#define PF_AS_WORDS(x) ((PF_VERSION(pf_either)){.floats = (x)}.words)
#define PF_AS_FLOATS(x) ((PF_VERSION(pf_either)){.words = (x)}.floats)
#define PF_WHERE(test, a, b) ((test) ? (a) : (b))
#else
/* Aligned as a float is: 64-bit Windows cannot align its stack for wide vectors. */
typedef float PF_FLOATS __attribute__((vector_size(4 * PF_FLOAT_LANES), aligned(4), may_alias));
typedef uint32_t PF_WORDS __attribute__((vector_size(4 * PF_FLOAT_LANES), aligned(4), may_alias));
#define PF_AS_WORDS(x) ((PF_WORDS)(x))
#define PF_AS_FLOATS(x) ((PF_FLOATS)(x))
#define PF_WHERE(test, a, b)                                                                       \
    PF_AS_FLOATS((PF_AS_WORDS(test) & PF_AS_WORDS(a)) | (~PF_AS_WORDS(test) & PF_AS_WORDS(b)))
#endif

#undef PF_EXTREME
#if !defined(PF_EXTREMES_BY_INTRINSIC) || PF_FLOAT_LANES == 1
#define PF_EXTREME(name, test, a, b) PF_WHERE(test, a, b)
#elif PF_FLOAT_LANES == 4
#define PF_EXTREME(name, test, a, b) _mm_##name##_ps(a, b)
#elif PF_FLOAT_LANES == 8
#define PF_EXTREME(name, test, a, b) _mm256_##name##_ps(a, b)
#else
#define PF_EXTREME(name, test, a, b) _mm512_##name##_ps(a, b)
#endif

PF_HELPER PF_FLOATS PF_VERSION(pf_max)(PF_FLOATS a, PF_FLOATS b) {
    return PF_EXTREME(max, a > b, a, b);
}

PF_HELPER PF_FLOATS PF_VERSION(pf_min)(PF_FLOATS a, PF_FLOATS b) {
    return PF_EXTREME(min, a < b, a, b);
}

/* As many vectors as one has lanes. */
PF_HELPER void PF_VERSION(pf_transpose)(PF_FLOATS *tile) {
    (void)tile;
#if PF_FLOAT_LANES >= 4
    PF_SHUFFLE_PAIRS(tile, 2, PF_INTERLEAVED)
    PF_SHUFFLE_PAIRS(tile, 1, PF_INTERLEAVED)
#endif
#if PF_FLOAT_LANES >= 8
    PF_SHUFFLE_PAIRS(tile, 4, PF_ALTERNATE_BLOCKS)
#endif
#if PF_FLOAT_LANES >= 16
    PF_SHUFFLE_PAIRS(tile, 8, PF_ALTERNATE_BLOCKS)
#endif
}
