/* The list of the best Fantasyland settings so far. */
#include "ofc/solve_ranking.h"

#include <float.h>

int pf_ofc_ranking_start(pf_ofc_ranking *ranking, const pf_ofc_rules *rules,
                         const pf_ofc_problem *problem, int wanted, pf_ofc_setting *out) {
    unsigned cards = pf_popcount(problem->cards);
    int known = problem->known, unseen = problem->unseen;
    if (problem->cards & ~pf_ofc_all_cards(rules) || cards < PF_OFC_BOARD_CARDS ||
        cards > PF_OFC_MOST_CARDS)
        return 0;
    if (wanted < 1 || wanted > PF_OFC_MOST_SETTINGS)
        return 0;
    if (known < 0 || known > 2 || unseen < 0 || unseen > 2 - known)
        return 0;
    if (!(problem->repeat_value > -DBL_MAX / 2 && problem->repeat_value < DBL_MAX / 2))
        return 0;
    ranking->rules = rules;
    ranking->repeat_value = problem->repeat_value;
    ranking->known = known;
    ranking->payers = known + unseen ? known + unseen : 1;
    for (int i = 0; i < known; i++)
        ranking->opponents[i] = pf_ofc_stand(rules, problem->opponents[i]);
    ranking->best = out;
    ranking->wanted = wanted;
    ranking->room = problem->with_ties ? PF_OFC_MOST_SETTINGS : wanted;
    ranking->found = 0;
    ranking->to_beat.worth = -DBL_MAX;
    ranking->to_beat.strength = 0;
    return 1;
}

int pf_ofc_ranking_finish(pf_ofc_ranking *ranking, uint64_t cards) {
    if (ranking->found)
        return ranking->found;
    const pf_ofc_values fouled = {0, 0, 0};
    pf_ofc_setting *setting = ranking->best;
    *setting = (pf_ofc_setting){.points = pf_ofc_points_with(ranking, fouled, 0)};
    for (int row = 0; row < 3; row++)
        for (int room = pf_ofc_row_size(row); room; room--, cards &= cards - 1)
            setting->rows[row] |= cards & (0 - cards);
    setting->values = pf_ofc_evaluate(ranking->rules, setting->rows);
    return 1;
}

static unsigned kind_of(pf_ofc_values board) {
    unsigned top = PF_CATEGORY(board.top), lead = top ? PF_LEAD_RANK(board.top) : 0;
    return PF_CATEGORY(board.bottom) << 12 | PF_CATEGORY(board.middle) << 8 | top << 4 | lead;
}

static pf_ofc_merit listed_merit(const pf_ofc_ranking *ranking, int place) {
    const pf_ofc_setting *setting = &ranking->best[place];
    pf_ofc_merit merit = {setting->points + ranking->repeat_value * setting->repeats,
                          pf_ofc_strength(setting->values)};
    return merit;
}

int pf_ofc_ranking_has(const pf_ofc_ranking *ranking, pf_ofc_values board, pf_ofc_merit merit) {
    const unsigned kind = kind_of(board);
    for (int place = 0; place < ranking->found; place++)
        if (ranking->kinds[place] == kind)
            return !pf_ofc_beats(merit, listed_merit(ranking, place));
    return 0;
}

/* Drops the settings worth less than the last that is wanted, and sets what a new one must beat. */
static void raise_the_bar(pf_ofc_ranking *ranking) {
    const double least = listed_merit(ranking, ranking->wanted - 1).worth;
    while (listed_merit(ranking, ranking->found - 1).worth < least)
        ranking->found--;
    ranking->to_beat = ranking->found == ranking->room ? listed_merit(ranking, ranking->found - 1)
                                                       : (pf_ofc_merit){least, 0};
}

void pf_ofc_ranking_add(pf_ofc_ranking *ranking, const uint64_t *rows, pf_ofc_values board) {
    pf_ofc_setting *best = ranking->best;
    pf_ofc_merit merit = pf_ofc_merit_of(ranking, board);
    unsigned kind = kind_of(board);

    /* The place that is given up: that of the same kind, or else a new one, or else the last. */
    int place = 0;
    while (place < ranking->found && ranking->kinds[place] != kind)
        place++;
    if (place < ranking->found) {
        if (!pf_ofc_beats(merit, listed_merit(ranking, place)))
            return;
    } else if (place < ranking->room)
        ranking->found++;
    else
        place--;

    for (; place > 0 && pf_ofc_beats(merit, listed_merit(ranking, place - 1)); place--) {
        best[place] = best[place - 1];
        ranking->kinds[place] = ranking->kinds[place - 1];
    }
    ranking->kinds[place] = (uint16_t)kind;
    int royalties = pf_ofc_royalties(ranking->rules, board);
    pf_ofc_setting setting = {
        .rows = {rows[0], rows[1], rows[2]},
        .values = board,
        .royalties = royalties,
        .points = pf_ofc_points_with(ranking, board, royalties),
        .repeats = pf_ofc_repeats(ranking->rules, board),
    };
    best[place] = setting;
    if (ranking->found >= ranking->wanted)
        raise_the_bar(ranking);
}
