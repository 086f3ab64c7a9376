/* The division of a Pineapple pot. Its plain twin is poker_fast/pineapple/showdown.py. */
#ifndef PF_PINEAPPLE_H
#define PF_PINEAPPLE_H

#include "api/pineapple.h"
#include "core/bits.h"

/* `winners` has a bit for each seat, and at least one. Odd chips go to the first seats. */
PF_INLINE void pf_pa_divide(int64_t amount, unsigned winners, int64_t *taken) {
    if (!(winners & (winners - 1))) {
        taken[pf_ctz(winners)] += amount;
        return;
    }
    int64_t count = pf_popcount(winners), each = amount / count, odd = amount % count;
    for (; winners; winners &= winners - 1)
        taken[pf_ctz(winners)] += each + (odd-- > 0);
}

/* `lows` is 0 if no low takes half. */
PF_INLINE void pf_pa_award(int64_t amount, unsigned highs, unsigned lows, int64_t *taken) {
    if (lows) {
        pf_pa_divide(amount / 2, lows, taken);
        amount -= amount / 2;
    }
    pf_pa_divide(amount, highs, taken);
}

#endif
