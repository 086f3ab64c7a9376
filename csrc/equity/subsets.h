/* Subsets of a given size, numbered so that a job can be cut into chunks. */
#ifndef PF_EQUITY_SUBSETS_H
#define PF_EQUITY_SUBSETS_H

#include "core/bits.h"

uint64_t pf_choose(int n, int k);

/* Returns the k-subset of 0, 1, 2... at `index` in colexicographic order, which is their order as
 * bit masks. */
uint64_t pf_subset_at(uint64_t index, int k);

/* Returns the next subset of the same size, by Gosper's hack. */
PF_INLINE uint64_t pf_next_subset(uint64_t subset) {
    uint64_t carried = subset + (subset & (0 - subset));
    return subset ? carried | (subset ^ carried) >> (pf_ctz(subset) + 2) : 0;
}

#endif
