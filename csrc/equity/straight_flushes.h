/* The boards that the rule for ordinary flushes gets wrong. */
#ifndef PF_EQUITY_STRAIGHT_FLUSHES_H
#define PF_EQUITY_STRAIGHT_FLUSHES_H

#include "equity/rank_sets.h"
#include "equity/tally.h"

/* Who wins the ordinary flushes of a suit. */
typedef struct {
    unsigned suit, shown; /* the suit's ranks on the known board */
    unsigned top;         /* the highest hole card as a rank's bit; below the deuce if none */
    uint32_t with_top, with_two; /* who holds it, and who holds the highest two-card flush */
} pf_flush;

void pf_correct_straight_flushes(const pf_lineup *lineup, const pf_flush *flush, uint64_t times,
                                 const pf_boards_work *work, pf_tally *tally);

#endif
