/* The ways to finish a board on the last street. Each row is judged by itself, once for each card
 * that it may take, and an ending then joins three rows. */
#ifndef PF_OFC_ENDINGS_H
#define PF_OFC_ENDINGS_H

#include "ofc/objective.h"

/* A way to finish a board. */
typedef struct pf_ofc_ending {
    pf_ofc_standing standing;
    uint8_t earns; /* an index of pf_ofc_objective.worth */
    float gain;    /* over a foul, against an unknown board, with Fantasyland's worth */
} pf_ofc_ending;

pf_ofc_ending pf_ofc_end(const pf_ofc_objective *objective, pf_ofc_values board);

/* A finished row's part of an ending. Only a top row `earns` Fantasyland here. */
typedef struct {
    uint64_t cards;
    uint16_t value;
    int royalty, earns;
    float gain;
} pf_ofc_row_end;

/* An 11-card board, with the work that all its last draws share already done. */
typedef struct pf_ofc_last {
    pf_ofc_row_end rows[3];
    int open[2]; /* the rows of its two free places */
} pf_ofc_last;

#define PF_OFC_MOST_ENDINGS 6

void pf_ofc_prepare_last(const pf_ofc_objective *objective, const uint64_t *rows,
                         pf_ofc_last *last);

/* Lists the ways to place two of three cards, in the order of pf_ofc_list_moves, and returns how
 * many there are: 3 or 6. */
int pf_ofc_endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out);

/* The rest is what each variant makes its own pf_ofc_endings from. */

PF_INLINE pf_ofc_row_end pf_ofc_end_row(const pf_ofc_objective *objective, int row, uint64_t cards,
                                        uint16_t value) {
    const pf_ofc_rules *rules = &objective->rules;
    pf_ofc_row_end end = {.cards = cards,
                          .value = value,
                          .gain = objective->gain[row][PF_CATEGORY(value)][PF_LEAD_RANK(value)]};
    if (row == PF_OFC_TOP) {
        end.royalty = pf_ofc_top_royalty(rules, value);
        end.earns = pf_ofc_worth_index(pf_ofc_cards_for_top(rules, value));
    } else {
        end.royalty = row == PF_OFC_MIDDLE ? pf_ofc_middle_royalty(rules, value)
                                           : pf_ofc_bottom_royalty(rules, value);
    }
    return end;
}

PF_INLINE pf_ofc_values pf_ofc_values_of(const pf_ofc_row_end *rows) {
    return (pf_ofc_values){rows[0].value, rows[1].value, rows[2].value};
}

/* `fouled` is 1 or 0. A foul is masked out, since a branch on it would predict badly. */
PF_INLINE void pf_ofc_join_rows(const pf_ofc_row_end *rows, int fouled, pf_ofc_ending *out) {
    const int live = fouled - 1;
    out->standing.rows.top = (uint16_t)(rows[0].value & live);
    out->standing.rows.middle = (uint16_t)(rows[1].value & live);
    out->standing.rows.bottom = (uint16_t)(rows[2].value & live);
    out->standing.royalties =
        (int16_t)((rows[0].royalty + rows[1].royalty + rows[2].royalty) & live);
    out->earns = (uint8_t)(rows[0].earns & live);
    out->gain = (rows[0].gain + rows[1].gain + rows[2].gain) * (float)-live;
}

/* Corrects an ending that earns a Fantasyland of these cards, whatever its top row does. */
PF_INLINE void pf_ofc_earn(const pf_ofc_objective *objective, int cards, pf_ofc_ending *ending) {
    const int earns = pf_ofc_worth_index(cards);
    ending->gain += (float)(objective->worth[earns] - objective->worth[ending->earns]);
    ending->earns = (uint8_t)earns;
}

typedef uint16_t pf_ofc_row_value(int row, uint64_t cards);
typedef void pf_ofc_join(const pf_ofc_objective *objective, const pf_ofc_row_end *rows,
                         pf_ofc_ending *out);

/* The endings when the free places are in these rows, which may be the same. */
PF_INLINE int pf_ofc_fill_rows(pf_ofc_row_value *value_of, pf_ofc_join *join,
                               const pf_ofc_objective *objective, const pf_ofc_last *last,
                               int upper, int lower, uint64_t cards, pf_ofc_ending *out) {
    static const uint8_t TO_UPPER[6] = {0, 1, 0, 2, 1, 2}, TO_LOWER[6] = {1, 0, 2, 0, 2, 1};
    pf_ofc_row_end rows[3] = {last->rows[0], last->rows[1], last->rows[2]};
    uint64_t card[3];
    for (int i = 0; i < 3; i++, cards &= cards - 1)
        card[i] = cards & (0 - cards);
    if (upper == lower) {
        for (int i = 0; i < 3; i++) {
            const uint64_t full =
                last->rows[upper].cards | card[TO_UPPER[2 * i]] | card[TO_LOWER[2 * i]];
            rows[upper] = pf_ofc_end_row(objective, upper, full, value_of(upper, full));
            join(objective, rows, &out[i]);
        }
        return 3;
    }
    pf_ofc_row_end in_upper[3], in_lower[3];
    for (int i = 0; i < 3; i++) {
        const uint64_t above = rows[upper].cards | card[i], below = rows[lower].cards | card[i];
        in_upper[i] = pf_ofc_end_row(objective, upper, above, value_of(upper, above));
        in_lower[i] = pf_ofc_end_row(objective, lower, below, value_of(lower, below));
    }
    for (int i = 0; i < 6; i++) {
        rows[upper] = in_upper[TO_UPPER[i]];
        rows[lower] = in_lower[TO_LOWER[i]];
        join(objective, rows, &out[i]);
    }
    return 6;
}

/* pf_ofc_endings, given how a row is valued by itself and how three rows make an ending. Each call
 * below names its rows, so that the compiler can keep them in registers. */
PF_INLINE int pf_ofc_endings_by(pf_ofc_row_value *value_of, pf_ofc_join *join,
                                const pf_ofc_objective *objective, const pf_ofc_last *last,
                                uint64_t cards, pf_ofc_ending *out) {
    const int upper = last->open[0], lower = last->open[1];
    if (upper == lower)
        return pf_ofc_fill_rows(value_of, join, objective, last, upper, upper, cards, out);
    if (upper == PF_OFC_MIDDLE)
        return pf_ofc_fill_rows(value_of, join, objective, last, PF_OFC_MIDDLE, PF_OFC_BOTTOM,
                                cards, out);
    if (lower == PF_OFC_MIDDLE)
        return pf_ofc_fill_rows(value_of, join, objective, last, PF_OFC_TOP, PF_OFC_MIDDLE, cards,
                                out);
    return pf_ofc_fill_rows(value_of, join, objective, last, PF_OFC_TOP, PF_OFC_BOTTOM, cards, out);
}

#endif
