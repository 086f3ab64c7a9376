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

/* The seats that have not folded and are not all-in. */
PF_INLINE unsigned pf_bet_with_chips(const pf_betting *b) {
    unsigned seats = 0;
    for (unsigned seat = 0; seat < b->seats; seat++)
        seats |= (unsigned)(b->stacks[seat] > 0) << seat;
    return seats & b->live;
}

/* Ranks the live seats: any hand that is shown is above the mucked ones, and those rank by the
 * order of mucking. */
PF_INLINE void pf_bet_rank_hands(const pf_betting *b, const pf_bet_hands *hands,
                                 const uint8_t *mucked, pf_bet_hands *ranks) {
    PF_EACH_SEAT(seat, b->live) {
        ranks->high[seat] = mucked[seat] ? mucked[seat] : UINT8_MAX + 1 + hands->high[seat];
        ranks->low[seat] = mucked[seat] || !b->rules.high_low ? 0 : hands->low[seat];
    }
}

/* Adds to `taken` what pf_bet_settle would pay each seat, when the payout is due. */
void pf_bet_pay(const pf_betting *b, const pf_bet_hands *hands, const uint8_t *mucked,
                uint64_t *taken);

/* The machine a step at a time, for a dealer who has work to do between the rounds. The first two
 * are pf_bet_start and pf_bet_apply, but stop when nobody is waiting. The dealer then collects the
 * bets, and asks for the next phase until a seat is waiting or the payout is due. */
int pf_bet_post(pf_betting *b, const pf_bet_rules *rules, const pf_bet_forced *forced,
                unsigned seats, const uint64_t *stacks);
pf_refusal pf_bet_act(pf_betting *b, pf_bet_action action, uint64_t total);
void pf_bet_collect(pf_betting *b);
void pf_bet_next_phase(pf_betting *b);

#endif
