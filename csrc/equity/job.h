/* An equity job and its packed hands. Nothing here checks its input, except pf_job_is_valid.
 *
 * A lineup is one hand for each player, and a deal is a lineup with a board. Two hands clash if
 * they need the same card. poker_fast/odds/ gives each job to one of three counters:
 *
 *   lineups.c  exact, for any job. It enumerates the lineups, and counts the boards of each with
 *              boards.c, or takes one whole range at a time with field.c or river.c.
 *   sweep.c    exact, for two hold'em ranges. It enumerates the boards.
 *   sample.c   Monte Carlo. draws.c draws the lineups, and showdown.c evaluates the deals.
 *
 * All three add their results to a tally (tally.h). */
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
/* Returns whether the job is safe to count. Each range must have at least `least_size` hands. */
int pf_job_is_valid(const pf_job *job, int least_size);
uint64_t pf_job_board(const pf_job *job);
/* Returns whether some player has three cards and must discard by the policy. */
int pf_job_has_policy(const pf_job *job);

/* Returns the first cache line in a caller's `work`. Vectors that straddle two lines take twice as
 * long to load. */
PF_INLINE void *pf_aligned(void *work) {
    return (char *)work + ((0 - (uintptr_t)work) & (PF_CACHE_LINE - 1));
}

#endif
