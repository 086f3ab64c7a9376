/* Draws random lineups by rejection sampling: a hand from each range, with no card in two of them.
 *
 * A lineup with a clash is rejected whole. Redrawing only the later hand would be quicker, but
 * would favour the earlier seats. While too many are rejected, the chain that proposes them is
 * rebuilt to track more cards (tuner.h). That changes the acceptance rate, but never the
 * distribution of the accepted lineups, so they stay independent. */
#ifndef PF_EQUITY_DRAWS_H
#define PF_EQUITY_DRAWS_H

#include "equity/tuner.h"

#define PF_TRIES PF_PICKS /* lineups drawn together */
#define PF_STREAMS 32

typedef struct {
    /* Each card of each range has a plane, which holds that card for many lineups. `drawn` has the
     * latest proposals, and `queue` the accepted lineups that are waiting to be used. */
    uint8_t drawn[52][PF_TRIES], queue[52][PF_TRIES + PF_BLOCK];
    uint8_t lists[PF_MOST_PLAYERS][3][PF_LIST_ROOM]; /* for pick_hands */
    uint64_t streams[4][PF_STREAMS]; /* generators side by side, for all but pick_hands */
    pf_dealer lanes;
    int queued;
    pf_tuner tuner;
    uint64_t tried, kept; /* since the chain last changed */
    pf_chain chain;
} pf_drawer;

void pf_seed_draws(pf_drawer *drawer, uint64_t seed, uint64_t stream);

/* Prepares for lineups of the ranges that have several hands, clear of the `known` cards. `room`
 * has pf_chain_room bytes. */
void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint32_t *room);

/* Proposes PF_TRIES lineups, and queues those without a clash. `wanted` is how many the caller
 * still needs. The queue must hold less than a block. Returns 0 if no lineup is possible. */
int pf_draw_lineups(pf_drawer *drawer, uint64_t wanted);

#endif
