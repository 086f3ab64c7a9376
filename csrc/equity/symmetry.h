/* Suit isomorphism: deals that differ only by a permutation of the suits are counted once. */
#ifndef PF_EQUITY_SYMMETRY_H
#define PF_EQUITY_SYMMETRY_H

#include "equity/job.h"

/* Returns the size of the orbit of these masks under the symmetries, or 0 unless they are its least
 * member. So each orbit is counted once, by its canonical member, with its size as a weight. */
unsigned pf_orbit_size(const uint64_t *masks, int count, uint32_t symmetries);

#endif
