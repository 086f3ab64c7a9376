/* Counts known hands against a whole three-card range, which is called the field. */
#ifndef PF_EQUITY_FIELD_H
#define PF_EQUITY_FIELD_H

#include "equity/holdings.h"
#include "equity/tally.h"

#define PF_PADDED_PAIRS 1344 /* PF_CARD_PAIRS in whole vectors */

typedef struct {
    /* These are indexed by the pairs of live cards, among which equal ranks are neighbours. */
    int32_t weight[PF_PADDED_PAIRS], blocked[53][PF_PADDED_PAIRS];
    int32_t high[PF_PADDED_PAIRS], flushed[PF_PADDED_PAIRS], low[PF_PADDED_PAIRS];
    uint64_t mask[PF_CARD_PAIRS];
    uint16_t score[52][52], place[52][52], ends[PF_RANK_PAIRS];
    uint16_t with_one[4][13 * 39], with_two[4][78]; /* the pairs with cards of each suit */
    int count, ones[4], twos[4];
} pf_field_work;

/* Tallies every board against every hand of one more player. */
void pf_count_field(const pf_lineup *lineup, const pf_job *job, int seat, pf_flop_view view,
                    pf_field_work *work, pf_tally *tally);

#endif
