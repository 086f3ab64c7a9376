/* Evaluates and tallies a block of finished deals. */
#ifndef PF_EQUITY_SHOWDOWN_H
#define PF_EQUITY_SHOWDOWN_H

#include "equity/tally.h"
#include "pineapple/discard_block.h"

/* The plane of each card in a block of deals. `views` is needed only if somebody discards. */
typedef struct {
    const pf_job *job;
    const uint8_t *board[5], *holes[PF_MOST_PLAYERS][3];
    pf_flop_views views;
} pf_deals;

/* Tallies the first `count` deals of the block. */
void pf_show_down(const pf_deals *deals, int count, pf_tally *tally);

#endif
