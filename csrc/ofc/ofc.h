/* The rules of Pineapple OFC, on the values of finished rows. */
#ifndef PF_OFC_H
#define PF_OFC_H

#include "api/ofc.h"
#include "core/tables.h"

/* `rows` are masks: top, middle, bottom. */
PF_INLINE pf_ofc_values pf_ofc_evaluate(const uint64_t *rows) {
    pf_ofc_values board = {pf_value(rows[PF_OFC_TOP]), pf_value(rows[PF_OFC_MIDDLE]),
                           pf_value(rows[PF_OFC_BOTTOM])};
    return board;
}

PF_INLINE int pf_ofc_fouled(pf_ofc_values board) {
    return (board.top > board.middle) | (board.middle > board.bottom);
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

/* This and the next two take the board to be live: a fouled one earns nothing. */
PF_INLINE int pf_ofc_royalties(const pf_ofc_rules *rules, pf_ofc_values board) {
    return pf_ofc_top_royalty(rules, board.top) + pf_ofc_middle_royalty(rules, board.middle) +
           pf_ofc_bottom_royalty(rules, board.bottom);
}

/* The cards that a top row earns for Fantasyland, 14 to 17, or 0 if it earns none. */
PF_INLINE int pf_ofc_entry_cards(const pf_ofc_rules *rules, uint16_t top) {
    if (top < rules->entry)
        return 0;
    if (!rules->progressive)
        return 14;
    int rank = (int)PF_LEAD_RANK(top);
    return PF_CATEGORY(top) != PF_PAIR ? 17 : rank == 12 ? 16 : rank == 11 ? 15 : 14;
}

/* Whether a board set in Fantasyland stays there. The caller counts repeats, if they are limited.
 */
PF_INLINE int pf_ofc_repeats(const pf_ofc_rules *rules, pf_ofc_values board) {
    int top = board.top >= rules->repeat_top;
    int below = (board.middle >= rules->repeat_middle) | (board.bottom >= rules->repeat_bottom);
    return rules->repeat_needs_both ? top & below : top | below;
}

/* A fouled board settles as rows of value 0, with no royalties. So it loses each row and the scoop
 * to a live board and ties with another fouled one, and nothing after this needs a special case. */
typedef struct {
    pf_ofc_values rows;
    int16_t royalties;
} pf_ofc_standing;

PF_INLINE pf_ofc_standing pf_ofc_stand(const pf_ofc_rules *rules, pf_ofc_values board) {
    int live = pf_ofc_fouled(board) - 1;
    pf_ofc_standing standing = {{(uint16_t)(board.top & live), (uint16_t)(board.middle & live),
                                 (uint16_t)(board.bottom & live)},
                                (int16_t)(pf_ofc_royalties(rules, board) & live)};
    return standing;
}

/* What `a` wins from `b` by rows and the scoop. Both are the rows of standings. */
PF_INLINE int pf_ofc_row_points(const pf_ofc_rules *rules, pf_ofc_values a, pf_ofc_values b) {
    int rows = (a.top > b.top) - (a.top < b.top) + (a.middle > b.middle) - (a.middle < b.middle) +
               (a.bottom > b.bottom) - (a.bottom < b.bottom);
    return rows + rules->scoop_bonus * ((rows == 3) - (rows == -3));
}

/* All the points that `a` wins from `b`. */
PF_INLINE int pf_ofc_settle(const pf_ofc_rules *rules, pf_ofc_standing a, pf_ofc_standing b) {
    return pf_ofc_row_points(rules, a.rows, b.rows) + a.royalties - b.royalties;
}

/* The same from two boards, live or fouled. */
PF_INLINE int pf_ofc_points(const pf_ofc_rules *rules, pf_ofc_values a, pf_ofc_values b) {
    return pf_ofc_settle(rules, pf_ofc_stand(rules, a), pf_ofc_stand(rules, b));
}

#endif
