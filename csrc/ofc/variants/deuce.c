/* Deuce to seven: the middle is a low, which is compared with neither of the other rows. */
#include "ofc/variants/deuce.h"

#include "ofc/endings.h"
#include "ofc/solve_search.h"

static pf_ofc_values values(const uint64_t *rows) {
    return (pf_ofc_values){pf_value(rows[PF_OFC_TOP]), pf_ofc_low(rows[PF_OFC_MIDDLE]),
                           pf_value(rows[PF_OFC_BOTTOM])};
}

static int fouled(pf_ofc_values board) {
    return (board.middle == 0) | pf_ofc_fouls_over(board.top, board.bottom);
}

static int entry_cards(const pf_ofc_rules *rules, pf_ofc_values board) {
    int by_top = board.top >= rules->entry;
    int by_middle =
        (rules->entry != PF_OFC_NEVER) & (PF_CATEGORY(board.middle) == PF_OFC_PERFECT_LOW);
    return (by_top | by_middle) * PF_OFC_FANTASYLAND_CARDS + (by_top & by_middle);
}

static inline uint16_t row_value(int row, uint64_t cards) {
    return row == PF_OFC_MIDDLE ? pf_ofc_low(cards) : pf_value(cards);
}

static inline void join(const pf_ofc_objective *objective, const pf_ofc_row_end *rows,
                        pf_ofc_ending *out) {
    const pf_ofc_values board = pf_ofc_values_of(rows);
    pf_ofc_join_rows(rows, fouled(board), out);
    pf_ofc_earn(objective, entry_cards(&objective->rules, board) * !fouled(board), out);
}

static int endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out) {
    return pf_ofc_endings_by(row_value, join, objective, last, cards, out);
}

static int hopeless(uint64_t middle, uint16_t bottom) {
    (void)bottom;
    return pf_ofc_spoils_low(middle);
}

/* A card of each of these ranks, not all of one suit, or 0. The top row ignores suits, so any such
 * choice is as good as another. */
static uint64_t unsuited(uint64_t cards, unsigned ranks) {
    uint64_t chosen = 0;
    for (unsigned rest = ranks; rest; rest &= rest - 1)
        chosen |= lowest(cards & ACES * highest_rank(rest));
    if (pf_ofc_low(chosen))
        return chosen;
    uint64_t other = lowest(cards & ACES * ranks & ~chosen);
    return other ? (chosen & ~(ACES * pf_any_ranks(other))) | other : 0;
}

typedef int visitor(search *s, uint64_t cards, uint64_t low, uint16_t value);

/* Visits the lows of the cards, best first, until told to STOP. It adds `owed` ranks to `chosen`,
 * from the highest down; each is tried from the lowest up. */
static int each_low(search *s, uint64_t cards, unsigned options, unsigned chosen, int owed,
                    visitor *visit) {
    if (!owed) {
        uint64_t low = pf_ofc_is_run(chosen) ? 0 : unsuited(cards, chosen);
        return low ? visit(s, cards, low, pf_ofc_low_of_ranks(chosen)) : GO_ON;
    }
    unsigned lower = 0;
    int count = 0;
    for (unsigned rank = 1u << 12; rank & PF_OFC_LOW_RANKS; rank >>= 1) {
        if (!(options & rank))
            continue;
        if (++count >= owed && each_low(s, cards, lower, chosen | rank, owed - 1, visit) == STOP)
            return STOP;
        lower |= rank;
    }
    return GO_ON;
}

static int note_best(search *s, uint64_t cards, uint64_t low, uint16_t value) {
    (void)cards, (void)low;
    s->best_middle = value;
    return STOP;
}

static int try_low(search *s, uint64_t cards, uint64_t low, uint16_t value) {
    pool top;
    s->board.middle = value;
    pf_ofc_read_pool(&top, PF_OFC_TOP, cards, s->board.bottom, 0);
    if (!promising(s, &top, weaker(top.ceiling, top.best_three)))
        return STOP;
    s->rows[PF_OFC_MIDDLE] = low;
    pf_ofc_fill_row(s, PF_OFC_TOP, cards ^ low, s->board.bottom);
    return GO_ON;
}

static void fill_row(search *s, int row, uint64_t cards, uint16_t ceiling) {
    each_low(s, cards, pf_any_ranks(cards), 0, 5, row == PF_OFC_BOTTOM ? note_best : try_low);
    if (row == PF_OFC_BOTTOM && s->best_middle)
        pf_ofc_fill_row(s, row, cards, ceiling);
}

const pf_ofc_variant pf_ofc_deuce = {.values = values,
                                     .fouled = fouled,
                                     .entry_cards = entry_cards,
                                     .row_value = row_value,
                                     .endings = endings,
                                     .hopeless = hopeless,
                                     .fill_row = fill_row};
