#include "ofc/endings.h"

static inline uint16_t usual_value(int row, uint64_t cards) {
    (void)row;
    return pf_value(cards);
}

static inline void usual_join(const pf_ofc_objective *objective, const pf_ofc_row_end *rows,
                              pf_ofc_ending *out) {
    (void)objective;
    pf_ofc_join_rows(rows, pf_ofc_out_of_order(pf_ofc_values_of(rows)), out);
}

static int usual_endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                         pf_ofc_ending *out) {
    return pf_ofc_endings_by(usual_value, usual_join, objective, last, cards, out);
}

int pf_ofc_endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out) {
    return PF_OFC_HOOK(&objective->rules, endings, usual_endings, objective, last, cards, out);
}

void pf_ofc_prepare_last(const pf_ofc_objective *objective, const uint64_t *rows,
                         pf_ofc_last *last) {
    int found = 0;
    for (int row = 0; row < 3; row++) {
        const uint16_t value =
            PF_OFC_HOOK(&objective->rules, row_value, usual_value, row, rows[row]);
        last->rows[row] = pf_ofc_end_row(objective, row, rows[row], value);
        for (int room = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]); room; room--)
            last->open[found++] = row;
    }
}

pf_ofc_ending pf_ofc_end(const pf_ofc_objective *objective, pf_ofc_values board) {
    pf_ofc_ending ending = {0};
    if (pf_ofc_fouled(&objective->rules, board))
        return ending;
    const pf_ofc_row_end rows[3] = {pf_ofc_end_row(objective, PF_OFC_TOP, 0, board.top),
                                    pf_ofc_end_row(objective, PF_OFC_MIDDLE, 0, board.middle),
                                    pf_ofc_end_row(objective, PF_OFC_BOTTOM, 0, board.bottom)};
    pf_ofc_join_rows(rows, 0, &ending);
    pf_ofc_earn(objective, pf_ofc_entry_cards(&objective->rules, board), &ending);
    return ending;
}
