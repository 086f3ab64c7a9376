/* The card abstraction: the showdown value and the buckets of every two cards on one board,
 * which are worked out once for all the deals on it. */
#ifndef PF_PINEAPPLE_PREFLOP_BUCKETS_H
#define PF_PINEAPPLE_PREFLOP_BUCKETS_H

#include "api/preflop.h"
#include "core/tables.h"

#define PF_PAIR_PLACES (52 << 6) /* two cards are numbered high << 6 | low */
#define PF_STRENGTHS ((PF_CATEGORIES + 3) << PF_CATEGORY_SHIFT)

typedef struct {
    uint16_t value;      /* on the last street that was judged */
    uint16_t buckets[3]; /* on the flop, the turn and the river */
} pf_preflop_pair;

typedef struct {
    /* By two cards in either order: the policy's score for keeping them << 12 | their number. */
    uint32_t keep[52][64];
    pf_preflop_pair pairs[PF_PAIR_PLACES];
    uint16_t strengths[PF_PAIR_PLACES]; /* by which the pairs of one street are ranked */
    /* How many pairs have each strength, and a bit for each that any has. Zero between streets. */
    uint16_t counts[PF_STRENGTHS];
    uint64_t present[PF_STRENGTHS / 64];
} pf_preflop_board;

/* Fills in the values and, if the game has them, the street's buckets, from `size` cards. */
void pf_preflop_bucket_street(pf_preflop_board *board, const pf_preflop_game *game,
                              const uint8_t *cards, unsigned size);

/* Fills in every street's buckets, the showdown values and the policy's discards, from five
 * cards. */
void pf_preflop_lay_board(pf_preflop_board *board, const pf_preflop_game *game,
                          const uint8_t *cards);

#endif
