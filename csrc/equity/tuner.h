/* Chooses how many cards or ranks the sampler's chain should track (chain.h). Tracking more raises
 * the acceptance rate, but such a chain takes time to build, and each of its draws is slower than
 * one from the plain chain, which tracks nothing. */
#ifndef PF_EQUITY_TUNER_H
#define PF_EQUITY_TUNER_H

#include "equity/chain.h"
#include "simd/kernels.h"

typedef struct {
    /* The next way to reject fewer draws. Tracking ranks suits the usual ranges. Tracking single
     * cards suits ranges that name suits, and is the only way for hands of three cards. */
    enum { PF_START_TRACKING, PF_MORE_RANKS, PF_TRY_CARDS, PF_MORE_CARDS, PF_TUNED } next;
    double plain_weight, plain_cost; /* the plain chain's weight, and the cost of its draw */
    uint32_t hands;                  /* in all the ranges */
} pf_tuner;

/* Returns whether the vector kernel pick_hands can draw from this range in the plain chain. */
PF_INLINE int pf_is_listed(const pf_range *range) {
    return !range->weighted && range->size < PF_LIST_ROOM;
}

/* Starts tuning a chain, which must be the plain one. */
void pf_start_tuner(pf_tuner *tuner, const pf_chain *chain);

/* Rebuilds the chain and returns 1, if that is expected to save time on the lineups still `wanted`.
 * The present chain has taken `tries` draws for each accepted lineup. */
int pf_tune_chain(pf_tuner *tuner, pf_chain *chain, double tries, uint64_t wanted);

#endif
