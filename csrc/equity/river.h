/* Known hands against a whole range, on a finished board. */
#ifndef PF_EQUITY_RIVER_H
#define PF_EQUITY_RIVER_H

#include "equity/holdings.h"
#include "equity/tally.h"

/* The range's hands, each judged once for all the lineups. */
typedef struct {
    uint32_t minors[PF_MOST_HANDS], majors[PF_MOST_HANDS]; /* the halves of a mask */
    uint32_t highs[PF_MOST_HANDS], lows[PF_MOST_HANDS], weights[PF_MOST_HANDS];
    int count;
} pf_river_work;

/* Lists a hand, which `alone` holds without the other players'. */
void pf_add_river_hand(pf_river_work *work, uint32_t hand, const pf_lineup *alone);

/* Tallies the lineup `times` times with each listed hand at `seat`. */
void pf_count_river(const pf_lineup *lineup, int seat, uint64_t times, const pf_river_work *work,
                    pf_tally *tally);

#endif
