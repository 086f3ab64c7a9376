/* The quick player: it rates each move with a trained value function, and searches nothing.
 *
 * It is deterministic, and plays alike on every platform and backend. It checks nothing: a board
 * must hold 0, 5, 7, 9 or 11 cards, with five new cards for an empty one and three for the others.
 * Make an objective with pf_ofc_make_objective, once for many hands. */
#ifndef PF_OFC_QUICK_H
#define PF_OFC_QUICK_H

#include "ofc/endings.h"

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

/* The same before the last street, for each of `count` boards of one size. `seen` must include any
 * card that only some of them hold. */
void pf_ofc_quick_on_each(const pf_ofc_objective *objective, uint64_t *boards, int count,
                          uint64_t cards, uint64_t seen);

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

/* The place in a list of endings of the quick player's choice. */
int pf_ofc_best_ending(const pf_ofc_objective *objective, const pf_ofc_ending *endings, int count,
                       const pf_ofc_opponents *opponents);

/* Lists and rates every move, and returns how many there are. */
int pf_ofc_list_options(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        uint64_t seen, const pf_ofc_opponents *opponents, pf_ofc_option *out);

#endif
