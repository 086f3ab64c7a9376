/* Counts of deals by who wins them. api/equity.h lays out the cells. */
#ifndef PF_EQUITY_TALLY_H
#define PF_EQUITY_TALLY_H

#include "equity/job.h"

#define PF_MOST_CELLS (PF_MOST_PLAYERS * (PF_MOST_PLAYERS + 1) * (PF_MOST_PLAYERS + 2) + 1)

/* Counts gather in 64 bits, and reach the 128 of `out` only when their common weight changes. */
typedef struct {
    int players, lows_across;
    size_t last;
    uint64_t weight, *out;
    uint64_t cells[PF_MOST_CELLS];
} pf_tally;

void pf_tally_start(pf_tally *tally, const pf_job *job, uint64_t *out);
/* Adds the counts, times their weight, to `out`, and clears them. Counting may then go on. */
void pf_tally_finish(pf_tally *tally);

/* Sets the weight of the deals that are added from now on. */
PF_INLINE void pf_tally_weigh(pf_tally *tally, uint64_t weight) {
    if (weight != tally->weight) {
        pf_tally_finish(tally);
        tally->weight = weight;
    }
}

PF_INLINE uint64_t *pf_tally_cell(pf_tally *tally, unsigned player, unsigned highs) {
    return &tally->cells[(player * (unsigned)(tally->players + 1) + highs) *
                         (unsigned)tally->lows_across];
}

/* Adds deals with these sets of winners, a bit for each player. `lows` is 0 if nobody has a low. */
PF_INLINE void pf_tally_add(pf_tally *tally, uint32_t highs, uint32_t lows, uint64_t deals) {
    tally->cells[tally->last] += deals;
    if (tally->lows_across == 1 && !(highs & (highs - 1))) {
        *pf_tally_cell(tally, pf_ctz(highs), 1) += deals;
        return;
    }
    unsigned high_ways = pf_popcount(highs), low_ways = pf_popcount(lows);
    unsigned no_low = lows ? 0 : (unsigned)tally->lows_across - 1;
    for (uint32_t left = highs | lows; left; left &= left - 1) {
        unsigned player = pf_ctz(left);
        pf_tally_cell(tally, player,
                      highs >> player & 1 ? high_ways
                                          : 0)[lows >> player & 1 ? low_ways : no_low] += deals;
    }
}

#endif
