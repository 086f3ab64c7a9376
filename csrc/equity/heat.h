/* Chooses the chain that draws the lineups. A hotter one wastes fewer draws, but takes time to
 * build, and any hot chain is slower at a draw than the cold one, in which no card is hot. */
#ifndef PF_EQUITY_HEAT_H
#define PF_EQUITY_HEAT_H

#include "equity/chain.h"
#include "simd/kernels.h"

typedef struct {
    /* The next way to waste fewer draws. Counting ranks suits the usual ranges. Telling cards apart
     * suits those that name suits, and is the only way for hands of three cards. */
    enum { PF_FIRST_HEAT, PF_MORE_RANKS, PF_TRY_CARDS, PF_MORE_CARDS, PF_NO_MORE_HEAT } next;
    double cold_weight, cold_cost; /* the cold chain's weight, and what a draw from it costs */
    uint32_t hands;                /* in all the ranges */
} pf_heat;

/* Whether pick_hands can draw from the range, while the chain is cold. */
PF_INLINE int pf_is_listed(const pf_range *range) {
    return !range->weighted && range->size < PF_LIST_ROOM;
}

/* The chain must be cold. */
void pf_start_heat(pf_heat *heat, const pf_chain *chain);

/* Builds another chain, and returns 1, if that looks set to save time on the lineups still
 * `wanted`. This one has taken `tries` draws for each lineup. */
int pf_adjust_heat(pf_heat *heat, pf_chain *chain, double tries, uint64_t wanted);

#endif
