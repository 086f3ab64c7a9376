/* Checks a position that comes from outside the core, and offers the quick player on it. */
#include "ofc/position.h"

static int fits(const uint64_t *rows) {
    for (int row = 0; row < 3; row++)
        if ((int)pf_popcount(rows[row]) > pf_ofc_row_size(row))
            return 0;
    return 1;
}

static int take(uint64_t *from, uint64_t cards) {
    int there = !(cards & ~*from);
    *from &= ~cards;
    return there;
}

int pf_ofc_check_position(const pf_ofc_rules *rules, const pf_ofc_position *position,
                          uint64_t *unseen) {
    int held = (int)pf_popcount(position->cards), to_come = -held;
    *unseen = pf_ofc_all_cards(rules);
    if (position->players < 2 || position->players > PF_OFC_MOST_PLAYERS ||
        !take(unseen, position->cards) || !take(unseen, position->dead))
        return 0;
    for (int seat = 0; seat < position->players; seat++) {
        const uint64_t *rows = position->boards[seat];
        int placed = pf_ofc_placed(rows), fantasy = position->fantasy[seat];
        if (!take(unseen, rows[0]) || !take(unseen, rows[1]) || !take(unseen, rows[2]) ||
            !fits(rows) || (placed && (placed < 5 || placed % 2 == 0)))
            return 0;
        if (fantasy &&
            (placed || fantasy < PF_OFC_FANTASYLAND_CARDS || fantasy > PF_OFC_MOST_CARDS))
            return 0;
        if (!seat && (placed == PF_OFC_BOARD_CARDS || held != (fantasy ? fantasy : placed ? 3 : 5)))
            return 0;
        to_come += fantasy ? fantasy : placed ? 3 * (PF_OFC_BOARD_CARDS - placed) / 2 : 17;
    }
    return to_come <= (int)pf_popcount(*unseen);
}

int pf_ofc_check_move(const pf_ofc_position *position, const uint64_t *adds) {
    uint64_t left = position->cards, rows[3];
    int held = (int)pf_popcount(left);
    for (int row = 0; row < 3; row++) {
        if (!take(&left, adds[row]))
            return 0;
        rows[row] = position->boards[0][row] | adds[row];
    }
    return fits(rows) && pf_ofc_placed(adds) == (held == 3 ? 2 : held == 5 ? 5 : 13);
}

int pf_ofc_options(const pf_ofc_objective *objective, const pf_ofc_position *position,
                   pf_ofc_option *out) {
    uint64_t unseen;
    if (!objective->model || !pf_ofc_check_position(&objective->rules, position, &unseen) ||
        position->fantasy[0])
        return 0;
    pf_ofc_opponents opponents =
        pf_ofc_opponents_of(objective, (const uint64_t *)position->boards, position->players, 0);
    return pf_ofc_list_options(objective, position->boards[0], position->cards, ~unseen, &opponents,
                               out);
}

int pf_ofc_best_option(const pf_ofc_objective *objective, const pf_ofc_position *position,
                       pf_ofc_option *out) {
    pf_ofc_option options[PF_OFC_MOST_MOVES];
    int count = pf_ofc_options(objective, position, options), best = 0;
    for (int m = 1; m < count; m++)
        best = options[m].rating > options[best].rating ? m : best;
    if (count)
        *out = options[best];
    return count > 0;
}
