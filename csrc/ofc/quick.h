/* The quick player: it rates each move with a trained value function, and searches nothing.
 *
 * It is deterministic, and plays alike on every platform and backend. It checks nothing: a board
 * must hold 0, 5, 7, 9 or 11 cards, with five new cards for an empty one and three for the others.
 * Make an objective with pf_ofc_make_objective, once for many hands. */
#ifndef PF_OFC_QUICK_H
#define PF_OFC_QUICK_H

#include "ofc/objective.h"

/* The other players, as far as the last street's choice depends on them. */
typedef struct {
    int count;    /* 1 or 2 */
    int finished; /* how many of their boards are finished and in view */
    pf_ofc_standing boards[2];
} pf_ofc_opponents;

/* Adds the quick player's choice from `cards` to `rows` (masks: top, middle, bottom). `seen` is the
 * other cards that this player knows to be gone: the others' boards and its own discards. */
void pf_ofc_quick(const pf_ofc_objective *objective, uint64_t *rows, uint64_t cards, uint64_t seen,
                  const pf_ofc_opponents *opponents);

/* A way to finish a board. */
typedef struct {
    pf_ofc_standing standing;
    uint8_t earns; /* an index of pf_ofc_objective.worth */
    float gain;    /* over a foul, against an unknown board, with Fantasyland's worth */
} pf_ofc_ending;

/* A live board's, if only its top row can earn Fantasyland. */
PF_INLINE pf_ofc_ending pf_ofc_end_live(const pf_ofc_objective *objective, pf_ofc_values board) {
    pf_ofc_ending ending;
    int cards = pf_ofc_cards_for_top(&objective->rules, board.top);
    ending.standing = pf_ofc_stand_as(&objective->rules, board, 0);
    ending.earns = (uint8_t)pf_ofc_worth_index(cards);
    ending.gain = objective->gain[0][PF_CATEGORY(board.top)][PF_LEAD_RANK(board.top)] +
                  objective->gain[1][PF_CATEGORY(board.middle)][PF_LEAD_RANK(board.middle)] +
                  objective->gain[2][PF_CATEGORY(board.bottom)][PF_LEAD_RANK(board.bottom)];
    return ending;
}

pf_ofc_ending pf_ofc_end(const pf_ofc_objective *objective, pf_ofc_values board);

/* What an ending gains over a foul, from all the opponents. */
PF_INLINE double pf_ofc_rate_ending(const pf_ofc_objective *objective, const pf_ofc_ending *ending,
                                    const pf_ofc_opponents *opponents) {
    const pf_ofc_values fouled = {0, 0, 0};
    double rating = (double)ending->gain * (opponents->count - opponents->finished);
    for (int i = 0; i < opponents->finished; i++) {
        pf_ofc_values other = opponents->boards[i].rows;
        int points = pf_ofc_row_points(&objective->rules, ending->standing.rows, other) -
                     pf_ofc_row_points(&objective->rules, fouled, other) +
                     ending->standing.royalties;
        rating += points + objective->worth[ending->earns];
    }
    return rating;
}

/* An 11-card board, with the work that all its last draws share already done. */
typedef struct {
    uint64_t rows[3];
    uint16_t values[3];
    int open[2]; /* the rows of its two free places */
} pf_ofc_last;

#define PF_OFC_MOST_ENDINGS 6

void pf_ofc_prepare_last(const uint64_t *rows, pf_ofc_last *last);

/* Lists the ways to place two of three cards, and returns how many there are: 3 or 6. */
int pf_ofc_endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out);

/* The place in such a list of the quick player's choice. */
int pf_ofc_best_ending(const pf_ofc_objective *objective, const pf_ofc_ending *endings, int count,
                       const pf_ofc_opponents *opponents);

/* Lists and rates every move, and returns how many there are. */
int pf_ofc_list_options(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        uint64_t seen, const pf_ofc_opponents *opponents, pf_ofc_option *out);

#endif
