/* What dealing shares with the rest of the core. */
#ifndef PF_CORE_DEAL_H
#define PF_CORE_DEAL_H

#include "core/bits.h"

/* Lists the cards outside `dead` in rising order, and returns how many there are. */
int pf_live_cards(uint64_t dead, uint8_t *live);

/* pf_shuffle_seeded, but only the first `cards` are dealt. */
void pf_shuffle_top(uint64_t seed, unsigned jokers, unsigned cards, uint8_t *deck);

/* Takes cards off a deck, as a mask. */
PF_INLINE uint64_t pf_draw(const uint8_t **deck, int count) {
    uint64_t cards = 0;
    while (count--)
        cards |= pf_card_bit(*(*deck)++);
    return cards;
}

#endif
