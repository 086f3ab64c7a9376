/* What the users of the betting machine need to know of the cards. */
#ifndef PF_PINEAPPLE_BETTING_H
#define PF_PINEAPPLE_BETTING_H

#include "api/betting.h"
#include "pineapple/seats.h"

/* The hole cards that a seat is dealt, and those that it holds at the showdown. */
PF_INLINE unsigned pf_bet_cards_dealt(const pf_bet_rules *rules) {
    return rules->discard == PF_TIMING_NEVER ? 2 : 3;
}

PF_INLINE unsigned pf_bet_cards_kept(const pf_bet_rules *rules) {
    return rules->discard == PF_TIMING_AT_SHOWDOWN ? 3 : 2;
}

/* The cards that are due on the board by now. */
PF_INLINE unsigned pf_bet_board_size(const pf_betting *b) {
    return b->street == PF_PREFLOP ? 0 : 2 + (unsigned)b->street;
}

#endif
