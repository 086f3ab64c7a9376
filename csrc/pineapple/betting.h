/* What the users of the betting machine need to know of the cards and the pot. */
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

/* After the hole cards a deck holds a burn, the flop, a burn, the turn, a burn and the river. */
#define PF_PA_TABLE_CARDS 8

PF_INLINE int pf_pa_board_place(int card) { return card < 3 ? card + 1 : 2 * card - 1; }

/* All the chips put in, this round's bets included. */
PF_INLINE uint64_t pf_bet_pot(const pf_betting *b) {
    uint64_t chips = b->dead;
    for (unsigned seat = 0; seat < b->seats; seat++)
        chips += b->collected[seat] + b->bets[seat];
    return chips;
}

#endif
