/* Caribbean Stud: what its hot loops share. */
#ifndef PF_CARIBBEAN_CARIBBEAN_H
#define PF_CARIBBEAN_CARIBBEAN_H

#include "api/caribbean.h"
#include "core/tables.h"

/* The value of A-K-4-3-2, the lowest hand that qualifies. */
PF_INLINE uint16_t pf_cs_qualifying(void) {
    const uint32_t *key = pf_tables.rank_key;
    return pf_rank_value(key[12] + key[11] + key[2] + key[1] + key[0]);
}

/* The outcome of a bet, without a branch: it is no easier to predict than the cards. */
PF_INLINE uint16_t pf_cs_outcome(uint16_t player, uint16_t dealer, uint16_t qualifying) {
    return (uint16_t)(PF_CS_NO_QUALIFY +
                      (dealer >= qualifying) * (1 + (dealer >= player) + (dealer > player)));
}

/* n choose k, for the cards of one rank. */
PF_INLINE uint32_t pf_cs_choose(unsigned n, unsigned k) {
    static const uint8_t ways[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    return ways[n][k];
}

/* A rank's bit among one suit's ranks. */
PF_INLINE unsigned pf_cs_rank_bit(unsigned rank) { return 1u << (12 - rank); }

/* Whether a bet beats a fold, given the dealer's hands by outcome. The sum can pass 64 bits, so it
 * is made in two halves. */
PF_INLINE int pf_cs_bet_gains(const int64_t *gains, const int64_t *dealer) {
    const int64_t half = INT64_C(1) << 32;
    int64_t high = 0, low = 0;
    for (int outcome = PF_CS_NO_QUALIFY; outcome < PF_CS_OUTCOMES; outcome++) {
        high += dealer[outcome] * (gains[outcome] / half);
        low += dealer[outcome] * (gains[outcome] % half);
    }
    high += low / half;
    return high > 0 || (high == 0 && low % half > 0);
}

/* The values that the dealer can have, each with its number of hands. A value may come again, and
 * a flush is taken off the value of its ranks by a negative number. */
#define PF_CS_LISTED (1820 + 2 * 495)
typedef struct {
    int count;
    uint16_t values[PF_CS_LISTED];
    int16_t hands[PF_CS_LISTED];
} pf_cs_dealer_hands;

/* Lists the hands made of the upcard and four cards outside the mask `known`. */
void pf_cs_list_dealer_hands(unsigned upcard, uint64_t known, pf_cs_dealer_hands *list);

/* Counts them by the outcome of a bet on `value`. */
void pf_cs_count_outcomes(const pf_cs_dealer_hands *list, uint16_t value, int64_t *counts);

#define PF_CS_ALWAYS 1 /* the full suit set; any higher one has to be looked into */

PF_INLINE uint32_t pf_cs_cell(const pf_cs_strategy *strategy, uint16_t value, unsigned up_rank) {
    return strategy->cells[13 * (size_t)strategy->rows[value] + up_rank];
}

PF_INLINE unsigned pf_cs_in_set(const pf_cs_strategy *strategy, uint32_t set, unsigned suits) {
    return strategy->suit_sets[PF_CS_SUIT_SET_BYTES * (size_t)set + suits / 8] >> suits % 8 & 1u;
}

#endif
