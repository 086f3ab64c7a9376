/* Random lineups: a hand from each range, with no card in two of them.
 *
 * A lineup with a clash is thrown away whole. Redrawing only the later hand would be quicker, and
 * would favour the earlier seats. While too many are thrown away, the chain that draws them is
 * made hotter (heat.h). That changes how often a lineup is kept, never what a kept one is
 * likely to be, so the lineups stay independent. */
#ifndef PF_EQUITY_DRAWS_H
#define PF_EQUITY_DRAWS_H

#include "equity/heat.h"

#define PF_TRIES PF_PICKS /* lineups drawn together */
#define PF_STREAMS 32

typedef struct {
    /* A plane for each card of each range, by seat. */
    uint8_t drawn[52][PF_TRIES], queue[52][PF_TRIES + PF_BLOCK];
    uint8_t lists[PF_MOST_PLAYERS][3][PF_LIST_ROOM]; /* for pick_hands */
    uint64_t streams[4][PF_STREAMS]; /* generators side by side, for all but pick_hands */
    pf_dealer lanes;
    int queued;
    pf_heat heat;
    uint64_t tried, kept; /* since the chain last changed */
    pf_chain chain;
} pf_drawer;

void pf_seed_draws(pf_drawer *drawer, uint64_t seed, uint64_t stream);

/* Prepares for lineups of the ranges that have several hands, clear of the `known` cards. `room`
 * has pf_chain_room bytes. */
void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint32_t *room);

/* Draws PF_TRIES lineups of the `wanted` still to come, and queues those without a clash. Needs
 * under a block in the queue. Returns 0 if it finds that there is no lineup. */
int pf_draw_lineups(pf_drawer *drawer, uint64_t wanted);

#endif
