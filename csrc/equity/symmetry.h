/* Suit isomorphism: deals that differ only by a permutation of the suits are counted once. */
#ifndef PF_EQUITY_SYMMETRY_H
#define PF_EQUITY_SYMMETRY_H

#include "equity/job.h"

/* How many different lists of masks the symmetries make of this one, or 0 if one of them is less
 * than it. So each family is counted once, by its least member. */
unsigned pf_orbit(const uint64_t *masks, int count, uint32_t symmetries);

#endif
