/* Where each card of a hand lies among those that it was dealt from. */
#ifndef PF_PINEAPPLE_HAND_H
#define PF_PINEAPPLE_HAND_H

#include "api/hand.h"
#include "pineapple/betting.h"

PF_INLINE const uint8_t *pf_hand_dealt(const pf_hand *hand, unsigned seat) {
    return hand->cards + seat * pf_bet_cards_dealt(&hand->table.betting.rules);
}

/* Writes the hole cards that a seat has not discarded, and returns how many. */
PF_INLINE uint8_t pf_hand_held(const pf_hand *hand, unsigned seat, uint8_t *cards) {
    uint8_t count = 0;
    for (unsigned at = 0; at < pf_bet_cards_dealt(&hand->table.betting.rules); at++)
        if (at + 1 != hand->discarded[seat])
            cards[count++] = pf_hand_dealt(hand, seat)[at];
    return count;
}

/* The card that a seat has discarded, which it must have done. */
PF_INLINE uint8_t pf_hand_discard(const pf_hand *hand, unsigned seat) {
    return pf_hand_dealt(hand, seat)[hand->discarded[seat] - 1];
}

/* The place of a street's burn among the PF_PA_TABLE_CARDS. Its board cards follow it. */
PF_INLINE unsigned pf_burn_place(unsigned street) { return street == PF_FLOP ? 0 : 2 * street; }

/* The burns and board cards that each run takes, once this street is on the board. */
PF_INLINE unsigned pf_cards_to_come(unsigned street) {
    return PF_PA_TABLE_CARDS - pf_burn_place(street + 1);
}

/* The burn of a street in one run, followed by that street's board cards. */
PF_INLINE const uint8_t *pf_hand_street(const pf_hand *hand, unsigned run, unsigned street) {
    const uint8_t *first_run = pf_hand_dealt(hand, hand->table.betting.seats);
    const unsigned skipped =
        street > hand->shared_street ? run * pf_cards_to_come(hand->shared_street) : 0;
    return first_run + pf_burn_place(street) + skipped;
}

PF_INLINE uint8_t pf_street_size(unsigned street) { return street == PF_FLOP ? 3 : 1; }

/* Adds each seat's winnings to `taken`. Unless `events` is NULL, it writes the rake and the wins
 * there, and returns their number. */
size_t pf_hand_award(const pf_hand *hand, uint64_t *taken, pf_event *events);

#endif
