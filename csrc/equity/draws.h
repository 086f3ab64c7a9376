/* Random lineups: a hand from each range, with no card in two of them.
 *
 * Every range draws on its own, and a lineup with a clash is thrown away whole. Redrawing only the
 * later hand would be quicker, and would favour the earlier seats. */
#ifndef PF_EQUITY_DRAWS_H
#define PF_EQUITY_DRAWS_H

#include "equity/job.h"
#include "simd/kernels.h"

#define PF_TRIES 512 /* lineups drawn together */

typedef struct {
    const uint32_t *hands;
    uint64_t *masks; /* then one of all the cards, which a draw takes to have itself thrown away */
    struct pf_alias {
        uint32_t own, other;
    } *aliases;
    uint32_t size, total; /* total is the sum of the weights, or 0 if they are all equal */
    int seat;
} pf_range;

/* What one draw chooses from: the hands of a range, or the pairs of hands that two ranges can hold
 * together. */
typedef struct {
    pf_range first, second;
    struct pf_places {
        uint8_t first, second;
    } *pairs; /* null for one range */
    uint32_t size;
} pf_pool;

typedef struct {
    uint64_t used[2][PF_TRIES];
    /* For each pool: its draws, and which of them left their lineup without a clash. */
    uint32_t drawn[PF_MOST_PLAYERS][PF_TRIES], passed[PF_MOST_PLAYERS][PF_TRIES];
    uint32_t queue[PF_MOST_PLAYERS][PF_TRIES + PF_BLOCK]; /* hands, by seat */
    int queued, pool_count;
    uint64_t known;
    pf_pool pools[PF_MOST_PLAYERS];
    pf_dealer lanes;
    uint16_t pending[PF_MOST_HANDS];
} pf_drawer;

/* The bytes of `room` that pf_start_draws needs. */
size_t pf_draws_room(const pf_job *job);

/* Prepares for about `lineups` lineups of the ranges that have several hands, clear of the `known`
 * cards. The caller seeds drawer->lanes. */
void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint64_t lineups,
                    uint64_t *room);

/* Draws PF_TRIES lineups, and queues those without a clash. Needs under a block in the queue. */
void pf_draw_lineups(pf_drawer *drawer);

#endif
