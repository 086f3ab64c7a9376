/* Known hands against a whole range, on a finished board. */
#ifndef PF_EQUITY_RIVER_H
#define PF_EQUITY_RIVER_H

#include "equity/holdings.h"
#include "equity/tally.h"

/* The range's hands, each evaluated once for all the lineups. */
typedef struct {
    uint32_t low_halves[PF_MOST_HANDS], high_halves[PF_MOST_HANDS]; /* the halves of a mask */
    uint32_t highs[PF_MOST_HANDS], lows[PF_MOST_HANDS], weights[PF_MOST_HANDS];
    int count;
} pf_river_work;

/* Adds a hand to the list. `alone` is a lineup that holds only this hand. */
void pf_add_river_hand(pf_river_work *work, uint32_t hand, const pf_lineup *alone);

/* Tallies the lineup `times` times with each listed hand at `seat`. */
void pf_count_river(const pf_lineup *lineup, int seat, uint64_t times, const pf_river_work *work,
                    pf_tally *tally);

#endif
