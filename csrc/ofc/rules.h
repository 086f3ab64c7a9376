/* The rules of Pineapple OFC, on the values of finished rows. */
#ifndef PF_OFC_RULES_H
#define PF_OFC_RULES_H

#include "core/tables.h"
#include "ofc/variant.h"

#define PF_OFC_FANTASYLAND_CARDS 14 /* the fewest */

PF_INLINE int pf_ofc_row_size(int row) { return row == PF_OFC_TOP ? 3 : 5; }

/* The mask of every card in the deck. */
PF_INLINE uint64_t pf_ofc_all_cards(const pf_ofc_rules *rules) {
    return PF_DECK_BITS | (rules->jokers == 2 ? PF_JOKER_BITS
                           : rules->jokers    ? pf_card_bit(52)
                                              : 0);
}

PF_INLINE pf_ofc_values pf_ofc_usual_values(const uint64_t *rows) {
    pf_ofc_values board = {pf_value(rows[PF_OFC_TOP]), pf_value(rows[PF_OFC_MIDDLE]),
                           pf_value(rows[PF_OFC_BOTTOM])};
    return board;
}

/* `rows` are masks: top, middle, bottom. */
PF_INLINE pf_ofc_values pf_ofc_evaluate(const pf_ofc_rules *rules, const uint64_t *rows) {
    return PF_OFC_HOOK(rules, values, pf_ofc_usual_values, rows);
}

/* Whether a row of this value fouls the board, with a finished row of that value beneath it. */
PF_INLINE int pf_ofc_fouls_over(uint16_t upper, uint16_t lower) { return upper > lower; }

/* Both are tested, with no branch between, so that loops over boards can be vectorised. */
PF_INLINE int pf_ofc_out_of_order(pf_ofc_values board) {
    return pf_ofc_fouls_over(board.top, board.middle) |
           pf_ofc_fouls_over(board.middle, board.bottom);
}

PF_INLINE int pf_ofc_fouled(const pf_ofc_rules *rules, pf_ofc_values board) {
    return PF_OFC_HOOK(rules, fouled, pf_ofc_out_of_order, board);
}

PF_INLINE int pf_ofc_top_royalty(const pf_ofc_rules *rules, uint16_t value) {
    return rules->top[PF_CATEGORY(value) & 3][PF_LEAD_RANK(value)];
}

PF_INLINE int pf_ofc_middle_royalty(const pf_ofc_rules *rules, uint16_t value) {
    return rules->middle[PF_CATEGORY(value)];
}

PF_INLINE int pf_ofc_bottom_royalty(const pf_ofc_rules *rules, uint16_t value) {
    return rules->bottom[PF_CATEGORY(value)];
}

/* This and the next four take the board to be live: a fouled one earns nothing. */
PF_INLINE int pf_ofc_royalties(const pf_ofc_rules *rules, pf_ofc_values board) {
    return pf_ofc_top_royalty(rules, board.top) + pf_ofc_middle_royalty(rules, board.middle) +
           pf_ofc_bottom_royalty(rules, board.bottom);
}

/* The cards that a top row earns for Fantasyland, 14 to 17, or 0 if it earns none. */
PF_INLINE int pf_ofc_cards_for_top(const pf_ofc_rules *rules, uint16_t top) {
    const int rank = (int)PF_LEAD_RANK(top);
    const int for_pair = rank == PF_ACE ? 16 : rank == PF_KING ? 15 : PF_OFC_FANTASYLAND_CARDS;
    const int cards = !rules->progressive           ? PF_OFC_FANTASYLAND_CARDS
                      : PF_CATEGORY(top) == PF_PAIR ? for_pair
                                                    : 17; /* trips */
    return cards & -(top >= rules->entry);                /* a branch would predict badly */
}

PF_INLINE int pf_ofc_usual_entry(const pf_ofc_rules *rules, pf_ofc_values board) {
    return pf_ofc_cards_for_top(rules, board.top);
}

PF_INLINE int pf_ofc_entry_cards(const pf_ofc_rules *rules, pf_ofc_values board) {
    return PF_OFC_HOOK(rules, entry_cards, pf_ofc_usual_entry, rules, board);
}

/* Whether a board set in Fantasyland stays there. The caller counts repeats, if limited. */
PF_INLINE int pf_ofc_repeats(const pf_ofc_rules *rules, pf_ofc_values board) {
    int top = board.top >= rules->repeat_top;
    int below = (board.middle >= rules->repeat_middle) | (board.bottom >= rules->repeat_bottom);
    return rules->repeat_needs_both ? top & below : top | below;
}

/* The cards of a repeat, after a Fantasyland of `dealt` cards. */
PF_INLINE int pf_ofc_repeat_cards(int dealt, int same_cards) {
    return same_cards ? dealt : PF_OFC_FANTASYLAND_CARDS;
}

/* The Fantasyland cards that a board earns for the next hand, or 0. `dealt` are those that it was
 * set from, or 0 outside Fantasyland. */
PF_INLINE int pf_ofc_earned_cards(const pf_ofc_rules *rules, pf_ofc_values board, int dealt,
                                  int same_cards) {
    if (pf_ofc_fouled(rules, board))
        return 0;
    if (!dealt)
        return pf_ofc_entry_cards(rules, board);
    return pf_ofc_repeats(rules, board) ? pf_ofc_repeat_cards(dealt, same_cards) : 0;
}

/* A fouled board settles as rows of value 0, with no royalties. So it loses each row and the scoop
 * to a live board and ties with another fouled one, and nothing after this needs a special case. */
typedef struct {
    pf_ofc_values rows;
    int16_t royalties;
} pf_ofc_standing;

PF_INLINE pf_ofc_standing pf_ofc_stand_as(const pf_ofc_rules *rules, pf_ofc_values board,
                                          int fouled) {
    int live = fouled ? 0 : -1; /* a mask */
    pf_ofc_standing standing = {{(uint16_t)(board.top & live), (uint16_t)(board.middle & live),
                                 (uint16_t)(board.bottom & live)},
                                (int16_t)(pf_ofc_royalties(rules, board) & live)};
    return standing;
}

PF_INLINE pf_ofc_standing pf_ofc_stand(const pf_ofc_rules *rules, pf_ofc_values board) {
    return pf_ofc_stand_as(rules, board, pf_ofc_fouled(rules, board));
}

/* 1, 0 or -1, as `a` is above, level with or below `b`. It has no branch to mispredict. */
PF_INLINE int pf_ofc_compare(uint16_t a, uint16_t b) { return (a > b) - (a < b); }

/* The same for the scoop, from the rows won less those lost. */
PF_INLINE int pf_ofc_scoop(int rows) { return (rows == 3) - (rows == -3); }

/* What `a` wins from `b` by rows and the scoop. Both are the rows of standings. */
PF_INLINE int pf_ofc_row_points(const pf_ofc_rules *rules, pf_ofc_values a, pf_ofc_values b) {
    int rows = pf_ofc_compare(a.top, b.top) + pf_ofc_compare(a.middle, b.middle) +
               pf_ofc_compare(a.bottom, b.bottom);
    return rows + rules->scoop_bonus * pf_ofc_scoop(rows);
}

/* All the points that `a` wins from `b`. */
PF_INLINE int pf_ofc_settle(const pf_ofc_rules *rules, pf_ofc_standing a, pf_ofc_standing b) {
    return pf_ofc_row_points(rules, a.rows, b.rows) + a.royalties - b.royalties;
}

#endif
