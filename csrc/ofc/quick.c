/* The quick player: lists the moves of a street, and takes the one that rates best. */
#include "ofc/quick.h"

#include "ofc/rate.h"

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

/* `gone` includes the cards in hand. */
static void start_rating(pf_ofc_rater *rater, const pf_ofc_objective *objective,
                         const uint64_t *rows, uint64_t gone) {
    const uint64_t placed = rows[0] | rows[1] | rows[2];
    pf_ofc_start_rating(rater, objective, pf_ofc_all_cards(&objective->rules) & ~(placed | gone),
                        pf_ofc_street((int)pf_popcount(placed)));
}

static void make_move(const pf_ofc_choice *choice, int move, uint64_t *rows) {
    for (int row = 0; row < 3; row++)
        rows[row] |= choice->subsets[choice->moves[move].takes[row]];
}

static void last_street(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        pf_ofc_ending *endings) {
    pf_ofc_last last;
    pf_ofc_prepare_last(objective, rows, &last);
    pf_ofc_endings(objective, &last, cards, endings);
}

void pf_ofc_quick_on_each(const pf_ofc_objective *objective, uint64_t *boards, int count,
                          uint64_t cards, uint64_t seen) {
    pf_ofc_rater rater;
    start_rating(&rater, objective, boards, cards | seen);
    for (uint64_t *rows = boards; rows < boards + 3 * count; rows += 3) {
        pf_ofc_choice choice;
        pf_ofc_list_moves(rows, cards, &choice);
        pf_ofc_rate_moves(&rater, rows, &choice);
        int best = 0;
        float most = choice.values[0];
        for (int m = 1; m < choice.count; m++) {
            best = choice.values[m] > most ? m : best;
            most = choice.values[m] > most ? choice.values[m] : most;
        }
        make_move(&choice, best, rows);
    }
}

void pf_ofc_quick(const pf_ofc_objective *objective, uint64_t *rows, uint64_t cards, uint64_t seen,
                  const pf_ofc_opponents *opponents) {
    if (pf_ofc_street((int)pf_popcount(rows[0] | rows[1] | rows[2])) < PF_OFC_STREETS) {
        pf_ofc_quick_on_each(objective, rows, 1, cards, seen);
        return;
    }
    pf_ofc_choice choice;
    pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
    pf_ofc_list_moves(rows, cards, &choice);
    last_street(objective, rows, cards, endings);
    make_move(&choice, pf_ofc_best_ending(objective, endings, choice.count, opponents), rows);
}

int pf_ofc_list_options(const pf_ofc_objective *objective, const uint64_t *rows, uint64_t cards,
                        uint64_t seen, const pf_ofc_opponents *opponents, pf_ofc_option *out) {
    pf_ofc_choice choice;
    pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
    pf_ofc_list_moves(rows, cards, &choice);
    int last = choice.street == PF_OFC_STREETS;
    if (last) {
        last_street(objective, rows, cards, endings);
    } else {
        pf_ofc_rater rater;
        start_rating(&rater, objective, rows, cards | seen);
        pf_ofc_rate_moves(&rater, rows, &choice);
    }
    for (int m = 0; m < choice.count; m++) {
        for (int row = 0; row < 3; row++)
            out[m].adds[row] = choice.subsets[choice.moves[m].takes[row]];
        out[m].rating = last ? rate_finely(objective, &endings[m], opponents)
                             : (double)choice.values[m] * opponents->count;
    }
    return choice.count;
}
