/* The multisets of ranks that a board can have, and what boards.c keeps for each of them. */
#ifndef PF_EQUITY_RANK_SETS_H
#define PF_EQUITY_RANK_SETS_H

#include "equity/holdings.h"

#define PF_LANES 32         /* lists are padded, so that loops over them need no remainder */
#define PF_MOST_BOARDS 6208 /* the sets of five ranks, padded */
#define PF_LISTED 8832
#define PF_FULL_HOUSE_VALUE (PF_FULL_HOUSE << PF_CATEGORY_SHIFT)

/* The lists of the sets of 0 to 5 ranks lie end to end. Each is in order of its highest rank, so
 * the sets below any rank are a prefix of it. PF_SETS_BELOW[n][r] is the length of that prefix. */
static const uint16_t PF_LIST_AT[6] = {0, 32, 96, 224, 736, 2592};
static const uint16_t PF_SETS_BELOW[6][14] = {
    {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13},
    {0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78, 91},
    {0, 1, 4, 10, 20, 35, 56, 84, 120, 165, 220, 286, 364, 455},
    {0, 1, 5, 15, 35, 70, 126, 210, 330, 495, 715, 1001, 1365, 1820},
    {0, 1, 6, 21, 56, 126, 252, 462, 792, 1287, 2002, 3003, 4368, 6188},
};

typedef struct {
    /* These are indexed by place in the lists. For each multiset they hold its rank key, its ranks
     * as bits, and the number of ways to give it suits. Byte y of `suited` counts the ways that
     * leave just y cards outside that suit. The bytes are the coefficients of a generating
     * function, so one multiplication adds a rank to a multiset. */
    uint32_t keys[PF_LISTED], ranks[PF_LISTED], ways[PF_LISTED], suited[4][PF_LISTED];
    /* These are indexed by place in the list for the cards to come. They hold the winners of the
     * low, the best value, how many players share that value, and the ways not yet tallied. */
    uint32_t low_winners[PF_MOST_BOARDS];
    uint16_t best[PF_MOST_BOARDS], sharing[PF_MOST_BOARDS], ways_left[PF_MOST_BOARDS];
    uint16_t merged[2][PF_MOST_PLAYERS * PF_MOST_BOARDS]; /* the best of a player's holdings */
    /* A cache of the high and low values of each two hole ranks on each board. Lineups share it
     * until the ranks of the known board change. */
    uint16_t values[2][PF_RANK_PAIRS * PF_MOST_BOARDS];
    uint32_t board_key, rows;
    uint8_t row_of[PF_RANK_PAIRS]; /* one more than the row, or 0 */
} pf_boards_work;

#endif
