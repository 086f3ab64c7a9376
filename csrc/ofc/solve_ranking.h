/* What the Fantasyland solver and its plain twin share: the aim, and the best so far. */
#ifndef PF_OFC_SOLVE_RANKING_H
#define PF_OFC_SOLVE_RANKING_H

#include "ofc/rules.h"

/* Settings are ordered by worth, and then by strength. */
typedef struct {
    double worth;
    uint64_t strength;
} pf_ofc_merit;

typedef struct {
    const pf_ofc_rules *rules;
    double repeat_value;
    int known, payers; /* payers: the opponents who pay our royalties */
    pf_ofc_standing opponents[2];
    pf_ofc_setting *best;
    uint16_t kinds[PF_OFC_MOST_SETTINGS]; /* of those listed */
    int wanted, found;
    int room; /* in the list: more than `wanted`, if it is to hold ties */
    pf_ofc_merit to_beat;
} pf_ofc_ranking;

/* Returns 0 if the arguments are bad. */
int pf_ofc_ranking_start(pf_ofc_ranking *ranking, const pf_ofc_rules *rules,
                         const pf_ofc_problem *problem, int wanted, pf_ofc_setting *out);

/* Lists a live board that beats `to_beat`, unless one of its kind is listed and is as good. */
void pf_ofc_ranking_add(pf_ofc_ranking *ranking, const uint64_t *rows, pf_ofc_values board);

/* Whether a board of the same kind as this is listed, and has this merit or more. */
int pf_ofc_ranking_has(const pf_ofc_ranking *ranking, pf_ofc_values board, pf_ofc_merit merit);

/* Returns how many are listed. If none is, it lists one setting of the cards, which fouls. */
int pf_ofc_ranking_finish(pf_ofc_ranking *ranking, uint64_t cards);

PF_INLINE int pf_ofc_beats(pf_ofc_merit a, pf_ofc_merit b) {
    return a.worth > b.worth || (a.worth == b.worth && a.strength > b.strength);
}

PF_INLINE uint64_t pf_ofc_strength(pf_ofc_values board) {
    return (uint64_t)board.bottom << 32 | (uint64_t)board.middle << 16 | board.top;
}

/* The points of a live board, if it had these royalties. */
PF_INLINE int pf_ofc_points_with(const pf_ofc_ranking *ranking, pf_ofc_values board,
                                 int royalties) {
    int points = ranking->payers * royalties;
    for (int i = 0; i < ranking->known; i++)
        points += pf_ofc_row_points(ranking->rules, board, ranking->opponents[i].rows) -
                  ranking->opponents[i].royalties;
    return points;
}

PF_INLINE pf_ofc_merit pf_ofc_merit_of(const pf_ofc_ranking *ranking, pf_ofc_values board) {
    int points = pf_ofc_points_with(ranking, board, pf_ofc_royalties(ranking->rules, board));
    pf_ofc_merit merit = {points + ranking->repeat_value * pf_ofc_repeats(ranking->rules, board),
                          pf_ofc_strength(board)};
    return merit;
}

#endif
