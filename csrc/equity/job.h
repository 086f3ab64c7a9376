/* An equity job and its packed hands. Nothing here checks its input, save pf_job_is_valid. */
#ifndef PF_EQUITY_JOB_H
#define PF_EQUITY_JOB_H

#include "api/equity.h"
#include "core/tables.h"

#define PF_CACHE_LINE 64

PF_INLINE unsigned pf_hand_card(uint32_t hand, int at) { return hand >> 6 * at & 63; }

PF_INLINE uint32_t pf_hand_weight(uint32_t hand) { return hand >> PF_WEIGHT_SHIFT; }

PF_INLINE uint64_t pf_hand_mask(uint32_t hand) {
    return pf_tables.card_bit[pf_hand_card(hand, 0)] | pf_tables.card_bit[pf_hand_card(hand, 1)] |
           pf_tables.card_bit[pf_hand_card(hand, 2)];
}

int pf_job_seats_fit(const pf_job *job);
int pf_job_is_valid(const pf_job *job, int least_size);
uint64_t pf_job_board(const pf_job *job);
int pf_job_has_policy(const pf_job *job);

/* The first cache line of a caller's `work`. Vectors that straddle lines take twice as long. */
PF_INLINE void *pf_aligned(void *work) {
    return (char *)work + ((0 - (uintptr_t)work) & (PF_CACHE_LINE - 1));
}

#endif
