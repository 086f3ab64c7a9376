/* The discard policy of Pineapple: what Python may call. pineapple/discard.h is for hot loops. */
#ifndef PF_API_DISCARD_H
#define PF_API_DISCARD_H

#include <stddef.h>
#include <stdint.h>

typedef struct pf_policy pf_policy;

/* A policy is a table that its caller owns: pf_policy_bytes() of memory, filled once and then only
 * read. Filling it takes pf_policy_scratch_bytes() more, which may then be freed. */
size_t pf_policy_bytes(void);
size_t pf_policy_scratch_bytes(void);
void pf_policy_build(pf_policy *policy, void *scratch, int high_low);

/* The card to throw from three, on a flop of three cards, or before the flop if `flop_size` is 0.
 * Returns -1 for any other size, or for a byte that is no card. */
int pf_policy_discard(const pf_policy *policy, const uint8_t *hole, const uint8_t *flop,
                      size_t flop_size);

#endif
