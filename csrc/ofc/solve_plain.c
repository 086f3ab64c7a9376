/* The Fantasyland solver's plain twin: every live setting is scored, and nothing is pruned.
 *
 * It is also the yardstick for the solver's speed, so it wastes nothing: a row is evaluated once
 * for all the rows above it, and a middle that fouls is dropped before its tops are tried. */
#include "ofc/solve_ranking.h"

/* Runs the statement that follows for each set of three or five cards of the mask `from`. */
#define LOWEST(mask) ((mask) & (0 - (mask)))
#define EACH(left, from) for (uint64_t left = (from); left; left &= left - 1)
#define AFTER(left) ((left) & ((left) - 1))
#define EACH_THREE(from) EACH(a, from) EACH(b, AFTER(a)) EACH(c, AFTER(b))
#define EACH_FIVE(from) EACH_THREE(from) EACH(d, AFTER(c)) EACH(e, AFTER(d))
#define THREE (LOWEST(a) | LOWEST(b) | LOWEST(c))
#define FIVE (THREE | LOWEST(d) | LOWEST(e))

static void try_tops(pf_ofc_ranking *ranking, uint64_t *rows, pf_ofc_values board, uint64_t cards) {
    EACH_THREE(cards) {
        rows[PF_OFC_TOP] = THREE;
        board.top = pf_value(THREE);
        if (!pf_ofc_fouls_over(board.top, board.middle) &&
            pf_ofc_beats(pf_ofc_merit_of(ranking, board), ranking->to_beat))
            pf_ofc_ranking_add(ranking, rows, board);
    }
}

static void try_middles(pf_ofc_ranking *ranking, uint64_t bottom, uint64_t cards) {
    uint64_t rows[3] = {0, 0, bottom};
    pf_ofc_values board = {0, 0, pf_value(bottom)};
    EACH_FIVE(cards) {
        rows[PF_OFC_MIDDLE] = FIVE;
        board.middle = pf_value(FIVE);
        if (!pf_ofc_fouls_over(board.middle, board.bottom))
            try_tops(ranking, rows, board, cards ^ FIVE);
    }
}

static void try_tops_by_hooks(pf_ofc_ranking *ranking, uint64_t *rows, uint64_t cards) {
    EACH_THREE(cards) {
        rows[PF_OFC_TOP] = THREE;
        pf_ofc_values board = pf_ofc_evaluate(ranking->rules, rows);
        if (!pf_ofc_fouled(ranking->rules, board) &&
            pf_ofc_beats(pf_ofc_merit_of(ranking, board), ranking->to_beat))
            pf_ofc_ranking_add(ranking, rows, board);
    }
}

/* A variant's rows may depend on each other, so each whole board is valued. */
static void try_middles_by_hooks(pf_ofc_ranking *ranking, uint64_t bottom, uint64_t cards) {
    EACH_FIVE(cards) { try_tops_by_hooks(ranking, (uint64_t[]){0, FIVE, bottom}, cards ^ FIVE); }
}

int pf_ofc_solve_plain(const pf_ofc_rules *rules, const pf_ofc_problem *problem, int wanted,
                       pf_ofc_setting *out) {
    pf_ofc_ranking ranking;
    if (!pf_ofc_ranking_start(&ranking, rules, problem, wanted, out))
        return 0;
    EACH_FIVE(problem->cards) {
        (rules->variant ? try_middles_by_hooks : try_middles)(&ranking, FIVE,
                                                              problem->cards ^ FIVE);
    }
    return pf_ofc_ranking_finish(&ranking, problem->cards);
}
