/* Caribbean Stud: what Python may call. The core only counts hands; Python counts the money. */
#ifndef PF_API_CARIBBEAN_H
#define PF_API_CARIBBEAN_H

#include "columns.h"

#define PF_CS_FOLD 0
#define PF_CS_NO_QUALIFY 1
#define PF_CS_WIN 2
#define PF_CS_PUSH 3
#define PF_CS_LOSE 4
#define PF_CS_OUTCOMES 5

/* A played hand is told by one code: outcome + 5 * category + 50 * category with the upcard. */
#define PF_CS_CODES 500

#define PF_CS_VALUES 40960 /* one more than any hand value */
#define PF_CS_SUIT_SET_BYTES 128

/* A strategy that treats the four suits alike.
 *
 * cells[13 * rows[value] + the upcard's rank] is the number of a suit set: the ways to suit the
 * hand with which to bet. Set 0 is empty and set 1 is full. To find a hand's bit in a set, xor its
 * cards with the upcard's suit, sort them, and join their suits, the lowest card's lowest. */
typedef struct {
    const uint16_t *rows; /* PF_CS_VALUES of them */
    const uint32_t *cells;
    const uint8_t *suit_sets;
    size_t row_count, suit_set_count;
} pf_cs_strategy;

/* Whether every lookup stays inside the tables. The functions below return 0 if not. */
int pf_cs_strategy_fits(const pf_cs_strategy *strategy);

/* Counts, by the outcome of a bet on `value`, the hands made of the upcard and four cards outside
 * the mask `known`. Returns 0 if the upcard is no card. */
int pf_cs_count_dealer_hands(uint16_t value, unsigned upcard, uint64_t known, int64_t *counts);

/* Counts all deals by code, with the category with the upcard left 0 unless `with_upcard` is set.
 *
 * With no strategy the player bets when the sum of `gains` over the dealer's hands is positive.
 * gains[outcome + 5 * category] is what a bet is worth over a fold, in one unit for each category.
 * If `choices` is given, choices[13 * value + the upcard's rank] then gets 0 for a fold, all ones
 * for a bet, or else bit m for a bet when m marks the sorted cards that share the upcard's suit. */
size_t pf_cs_workspace_words(void);
int pf_cs_count_deals(const pf_cs_strategy *strategy, const int64_t *gains, int with_upcard,
                      uint64_t *workspace, uint64_t *counts, uint32_t *choices);

/* Deals the n rows that pf_deal_seeded does, of five cards for each player and then the upcard.
 * Each player sees them all, and bets by `gains`. Where that departs from betting a pair or better,
 * the dealer's hands are counted by the outcome of a bet, into counts[outcome + 5 * category]:
 * added for a bet, and taken off for a fold. */
#define PF_CS_MOST_PLAYERS 7
int pf_cs_share_cards(int players, const int64_t *gains, uint64_t seed, uint64_t stream, size_t n,
                      int64_t *counts);

/* Counts the hands of 5 or 6 cards in each of the ten categories. */
int pf_cs_count_categories(int cards, uint64_t *counts);

/* Plays the n rows of ten cards that pf_deal_seeded deals: five to the player, the upcard, and the
 * dealer's other four. Counts them by code, and lists their codes unless `codes` is null. The
 * category with the upcard is left 0 unless `with_upcard` is set. */
int pf_cs_play(const pf_cs_strategy *strategy, int with_upcard, uint64_t seed, uint64_t stream,
               size_t n, uint64_t *counts, uint16_t *codes);

/* The codes of rows of ten cards, the player's first, played by a strategy or, with none, as the
 * one column of `bets` says. */
size_t pf_cs_judge(const pf_cs_strategy *strategy, const pf_columns *bets, int with_upcard,
                   const pf_columns *cards, uint16_t *codes);

#endif
