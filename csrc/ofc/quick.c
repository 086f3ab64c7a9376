/* The quick player: lists the moves of a street, and takes the one that rates best. */
#include "ofc/quick.h"

#include "ofc/rate.h"

void pf_ofc_prepare_last(const uint64_t *rows, pf_ofc_last *last) {
    int found = 0;
    for (int row = 0; row < 3; row++) {
        last->rows[row] = rows[row];
        last->values[row] = pf_value(rows[row] & PF_DECK_BITS);
        for (int room = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]); room; room--)
            last->open[found++] = row;
    }
}

pf_ofc_ending pf_ofc_end(const pf_ofc_objective *objective, pf_ofc_values board) {
    if (pf_ofc_fouled(&objective->rules, board))
        return (pf_ofc_ending){0};
    pf_ofc_ending ending = pf_ofc_end_live(objective, board);
    int earns = pf_ofc_worth_index(pf_ofc_entry_cards(&objective->rules, board));
    ending.gain += (float)(objective->worth[earns] - objective->worth[ending.earns]);
    ending.earns = (uint8_t)earns;
    return ending;
}

PF_INLINE pf_ofc_ending usual_end(const pf_ofc_objective *objective, const uint16_t *values) {
    const pf_ofc_values board = {values[0], values[1], values[2]};
    return pf_ofc_out_of_order(board) ? (pf_ofc_ending){0} : pf_ofc_end_live(objective, board);
}

/* Which of the three cards go where, in the order of pf_ofc_list_moves. If one row takes both, it
 * is every second of these. */
static const uint8_t TO_UPPER[6] = {0, 1, 0, 2, 1, 2}, TO_LOWER[6] = {1, 0, 2, 0, 2, 1};

static int endings_by_hooks(const pf_ofc_objective *objective, const pf_ofc_last *last,
                            const uint64_t *card, pf_ofc_ending *out) {
    int count = 0;
    for (int i = 0; i < 6; i += last->open[0] == last->open[1] ? 2 : 1) {
        uint64_t rows[3] = {last->rows[0], last->rows[1], last->rows[2]};
        rows[last->open[0]] |= card[TO_UPPER[i]];
        rows[last->open[1]] |= card[TO_LOWER[i]];
        out[count++] = pf_ofc_end(objective, pf_ofc_evaluate(&objective->rules, rows));
    }
    return count;
}

int pf_ofc_endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out) {
    uint16_t values[3] = {last->values[0], last->values[1], last->values[2]};
    int upper = last->open[0], lower = last->open[1];
    uint64_t card[3];
    for (int i = 0; i < 3; i++, cards &= cards - 1)
        card[i] = cards & (0 - cards);
    const uint64_t in_play =
        last->rows[0] | last->rows[1] | last->rows[2] | card[0] | card[1] | card[2];
    if (objective->rules.variant && in_play & pf_ofc_hooks(&objective->rules)->telling_cards)
        return endings_by_hooks(objective, last, card, out);

    if (upper == lower) {
        for (int i = 0; i < 3; i++) {
            values[upper] =
                pf_value(last->rows[upper] | (card[0] ^ card[1] ^ card[2] ^ card[2 - i]));
            out[i] = usual_end(objective, values);
        }
        return 3;
    }
    uint16_t in_upper[3], in_lower[3];
    for (int i = 0; i < 3; i++) {
        in_upper[i] = pf_value(last->rows[upper] | card[i]);
        in_lower[i] = pf_value(last->rows[lower] | card[i]);
    }
    for (int i = 0; i < 6; i++) {
        values[upper] = in_upper[TO_UPPER[i]];
        values[lower] = in_lower[TO_LOWER[i]];
        out[i] = usual_end(objective, values);
    }
    return 6;
}

/* Ratings know nothing of kickers, so the values break ties. */
PF_INLINE double rate_finely(const pf_ofc_objective *objective, const pf_ofc_ending *ending,
                             const pf_ofc_opponents *opponents) {
    pf_ofc_values rows = ending->standing.rows;
    return pf_ofc_rate_ending(objective, ending, opponents) +
           (rows.top + rows.middle + rows.bottom) * 1e-11;
}

int pf_ofc_best_ending(const pf_ofc_objective *objective, const pf_ofc_ending *endings, int count,
                       const pf_ofc_opponents *opponents) {
    int best = 0;
    double most = 0;
    for (int i = 0; i < count; i++) {
        double rating = rate_finely(objective, &endings[i], opponents);
        best = !i || rating > most ? i : best;
        most = !i || rating > most ? rating : most;
    }
    return best;
}

static void rate(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t gone,
                 pf_ofc_choice *choice) {
    const uint64_t unseen =
        pf_ofc_all_cards(&objective->rules) & ~(rows[0] | rows[1] | rows[2] | gone);
    pf_ofc_rate_moves(&objective->model->layers, objective, rows, unseen, choice);
}

static void last_street(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        pf_ofc_ending *endings) {
    pf_ofc_last last;
    pf_ofc_prepare_last(rows, &last);
    pf_ofc_endings(objective, &last, cards, endings);
}

void pf_ofc_quick(const pf_ofc_objective *objective, uint64_t *rows, uint64_t cards, uint64_t seen,
                  const pf_ofc_opponents *opponents) {
    pf_ofc_choice choice;
    int best = 0;
    pf_ofc_list_moves(rows, cards, &choice);
    if (choice.street == PF_OFC_STREETS) {
        pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
        last_street(objective, rows, cards, endings);
        best = pf_ofc_best_ending(objective, endings, choice.count, opponents);
    } else {
        rate(objective, rows, cards | seen, &choice);
        for (int m = 1; m < choice.count; m++)
            best = choice.values[m] > choice.values[best] ? m : best;
    }
    for (int row = 0; row < 3; row++)
        rows[row] |= choice.subsets[choice.moves[best].takes[row]];
}

int pf_ofc_list_options(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        uint64_t seen, const pf_ofc_opponents *opponents, pf_ofc_option *out) {
    pf_ofc_choice choice;
    pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
    pf_ofc_list_moves(rows, cards, &choice);
    int last = choice.street == PF_OFC_STREETS;
    if (last)
        last_street(objective, rows, cards, endings);
    else
        rate(objective, rows, cards | seen, &choice);
    for (int m = 0; m < choice.count; m++) {
        for (int row = 0; row < 3; row++)
            out[m].adds[row] = choice.subsets[choice.moves[m].takes[row]];
        out[m].rating = last ? rate_finely(objective, &endings[m], opponents)
                             : (double)choice.values[m] * opponents->count;
    }
    return choice.count;
}
