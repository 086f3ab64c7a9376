/* Caribbean Stud: what Python may call. The core only counts hands; Python counts the money. */
#ifndef PF_API_CARIBBEAN_H
#define PF_API_CARIBBEAN_H

#include <stddef.h>
#include <stdint.h>

#define PF_CS_FOLD 0
#define PF_CS_NO_QUALIFY 1
#define PF_CS_WIN 2
#define PF_CS_PUSH 3
#define PF_CS_LOSE 4
#define PF_CS_OUTCOMES 5

/* Counts, by the outcome of a bet on `value`, the hands made of the upcard and four cards outside
 * the mask `known`. Returns 0 if the upcard is no card. */
int pf_cs_count_dealer_hands(uint16_t value, unsigned upcard, uint64_t known, uint32_t *counts);

#endif
