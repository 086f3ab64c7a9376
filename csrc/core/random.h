/* The seeded generator: xoshiro256++, by Blackman and Vigna. Not for real deals. */
#ifndef PF_CORE_RANDOM_H
#define PF_CORE_RANDOM_H

#include "core/bits.h"

typedef struct {
    uint64_t s[4];
} pf_rng;

/* SplitMix64's finaliser: a bijection that spreads each input bit over the output. */
PF_INLINE uint64_t pf_mix(uint64_t x) {
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

/* Each word depends on both numbers, and any two words in a row give both back. So no two
 * (seed, stream) pairs share a state, and the state is never all zero. */
PF_INLINE void pf_rng_seed(pf_rng *rng, uint64_t seed, uint64_t stream) {
    uint64_t older = stream, newer = pf_mix(seed), step = 0;
    for (int i = -1; i < 4; i++) {
        step += UINT64_C(0x9E3779B97F4A7C15);
        uint64_t word = pf_mix(older + pf_mix(newer + step));
        older = newer;
        newer = word;
        if (i >= 0)
            rng->s[i] = word;
    }
}

PF_INLINE uint64_t pf_rotate(uint64_t x, int by) { return x << by | x >> (64 - by); }

PF_INLINE uint64_t pf_rng_next(pf_rng *rng) {
    uint64_t *s = rng->s;
    uint64_t word = pf_rotate(s[0] + s[3], 23) + s[0], shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = pf_rotate(s[3], 45);
    return word;
}

/* Uniform in [0, bound), bound > 0. Lemire's method: the high half of word * bound, redrawn when
 * the low half is among the 2^32 mod bound values that would make some results likelier. */
PF_INLINE uint32_t pf_rng_below(pf_rng *rng, uint32_t bound) {
    for (;;) {
        uint64_t product = (pf_rng_next(rng) >> 32) * bound;
        if ((uint32_t)product >= bound || (uint32_t)product >= (0u - bound) % bound)
            return (uint32_t)(product >> 32);
    }
}

/* Returns whether Lemire's method accepts the product of a 16-bit word and a bound. */
PF_INLINE int pf_draw_is_fair(uint32_t product, uint32_t bound) {
    return (product & 0xFFFF) >= bound || (product & 0xFFFF) >= 0x10000 % bound;
}

#endif
