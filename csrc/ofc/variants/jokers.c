/* Jokers: they make the best bottom, then the best middle under it, then the best top under that.
 */
#include "ofc/endings.h"
#include "ofc/solve_search.h"
#include "ofc/variants/wild.h"

static pf_ofc_values values(const uint64_t *rows) {
    pf_ofc_values board;
    board.bottom = pf_ofc_wild_under(rows[PF_OFC_BOTTOM], PF_OFC_NEVER);
    board.middle = pf_ofc_wild_under(rows[PF_OFC_MIDDLE], board.bottom);
    board.top = pf_ofc_wild_under(rows[PF_OFC_TOP], board.middle);
    return board;
}

static int fouled(pf_ofc_values board) { return pf_ofc_out_of_order(board); }

static int entry_cards(const pf_ofc_rules *rules, pf_ofc_values board) {
    return pf_ofc_usual_entry(rules, board);
}

static inline uint16_t row_value(int row, uint64_t cards) {
    (void)row;
    return cards & PF_JOKER_BITS
               ? pf_ofc_wild_best(cards & PF_DECK_BITS, pf_ofc_count_jokers(cards))
               : pf_value(cards);
}

/* The rows are at their best, which stands unless the lowest that is too high has a joker. */
static inline void join(const pf_ofc_objective *objective, const pf_ofc_row_end *rows,
                        pf_ofc_ending *out) {
    const pf_ofc_values best = pf_ofc_values_of(rows);
    const uint64_t too_high = pf_ofc_fouls_over(best.middle, best.bottom) ? rows[1].cards
                              : pf_ofc_fouls_over(best.top, best.middle)  ? rows[0].cards
                                                                          : 0;
    if ((rows[0].cards | rows[1].cards) & PF_JOKER_BITS && too_high & PF_JOKER_BITS)
        *out = pf_ofc_end(objective,
                          values((const uint64_t[]){rows[0].cards, rows[1].cards, rows[2].cards}));
    else
        pf_ofc_join_rows(rows, fouled(best), out);
}

static int endings(const pf_ofc_objective *objective, const pf_ofc_last *last, uint64_t cards,
                   pf_ofc_ending *out) {
    return pf_ofc_endings_by(row_value, join, objective, last, cards, out);
}

static int hopeless(uint64_t middle, uint16_t bottom) {
    return pf_ofc_fouls_over(pf_value(middle & PF_DECK_BITS), bottom);
}

/* In Fantasyland a row with jokers is chosen by its natural cards, and is worth what they make. */

/* The natural cards of such a row, as groups of one rank. */
typedef struct {
    int jokers, best_category;
    uint8_t sizes[5];
} pattern;

static const pattern FIVES[] = {{1, PF_FOUR_OF_A_KIND, {3, 1}},
                                {2, PF_FOUR_OF_A_KIND, {2, 1}},
                                {1, PF_FOUR_OF_A_KIND, {4}},
                                {2, PF_FOUR_OF_A_KIND, {3}},
                                {1, PF_FULL_HOUSE, {2, 2}},
                                {1, PF_STRAIGHT, {1, 1, 1, 1}},
                                {2, PF_STRAIGHT, {1, 1, 1}},
                                {1, PF_THREE_OF_A_KIND, {2, 1, 1}},
                                {0}};
static const pattern THREES[] = {
    {1, PF_THREE_OF_A_KIND, {2}}, {2, PF_THREE_OF_A_KIND, {1}}, {1, PF_PAIR, {1, 1}}, {0}};

typedef struct {
    const pool *p;
    const uint8_t *sizes;
    unsigned ranks[4]; /* each group's, as a bit */
    uint64_t jokers;
    int every_suit; /* the suits that it leaves may matter to the middle */
} wild_row;

PF_INLINE uint16_t best_of(const pool *p, int category) {
    return weaker(p->ceiling, (uint16_t)(((category + 1) << PF_CATEGORY_SHIFT) - 1));
}

/* Returns whether the row was placed. */
static int try_row(search *s, const pool *p, uint64_t cards) {
    uint16_t value = pf_ofc_wild_under(cards, p->ceiling);
    if (pf_ofc_fouls_over(value, p->ceiling) || !promising(s, p, value))
        return 0;
    place(s, p, cards, value);
    return 1;
}

static int choose_cards(search *s, const wild_row *row, int group, int owed, uint64_t options,
                        uint64_t chosen) {
    if (!owed) {
        owed = row->sizes[++group];
        if (!owed) {
            if (row->p->row != PF_OFC_TOP && chosen >> (pf_ctz(chosen) & 48) <= PF_SUIT_BITS)
                return GO_ON; /* one suit, which has its own turn */
            return try_row(s, row->p, chosen | row->jokers) && row->every_suit ? GO_ON : STOP;
        }
        options = row->p->cards & ACES * row->ranks[group];
    }
    for (; options; options &= options - 1)
        if (choose_cards(s, row, group, owed - 1, options & (options - 1),
                         chosen | lowest(options)) == STOP)
            return STOP;
    return GO_ON;
}

static void choose_groups(search *s, wild_row *row, int group, unsigned options, unsigned used) {
    unsigned size = row->sizes[group], next = row->sizes[group + 1];
    while (options) {
        unsigned rank = row->ranks[group] = highest_rank(options);
        options ^= rank;
        if (next && group < 3) /* the second test tells the compiler what the patterns ensure */
            choose_groups(s, row, group + 1,
                          next == size ? options : row->p->held[next] & ~(used | rank),
                          used | rank);
        else
            choose_cards(s, row, -1, 0, 0, 0);
    }
}

static void choose_suited(search *s, const pool *p, uint64_t options, uint64_t chosen, int owed) {
    if (!owed)
        try_row(s, p, chosen);
    for (; owed && options; options &= options - 1)
        choose_suited(s, p, options & (options - 1), chosen | lowest(options), owed - 1);
}

static void fill_row(search *s, int row, uint64_t cards, uint16_t ceiling) {
    const int held = pf_ofc_count_jokers(cards);
    const uint64_t jokers[3] = {0, lowest(cards & PF_JOKER_BITS), PF_JOKER_BITS};
    pool p;
    if (!held) {
        pf_ofc_fill_row(s, row, cards, ceiling);
        return;
    }
    pf_ofc_read_pool(&p, row, cards, ceiling, held);
    if (!promising(s, &p, row == PF_OFC_TOP ? weaker(ceiling, p.best_three) : ceiling))
        return;
    pf_ofc_try_hands(s, &p);
    for (int used = 1; used <= held; used++)
        for (unsigned suit = 0; suit < 4; suit++)
            choose_suited(s, &p, p.flushable & (uint64_t)PF_SUIT_BITS << 16 * suit, jokers[used],
                          5 - used);
    for (const pattern *shape = row == PF_OFC_TOP ? THREES : FIVES; shape->jokers; shape++) {
        if (shape->jokers > held)
            continue;
        if (!promising(s, &p, best_of(&p, shape->best_category)))
            return;
        wild_row wild = {.p = &p,
                         .sizes = shape->sizes,
                         .jokers = jokers[shape->jokers],
                         .every_suit =
                             row == PF_OFC_BOTTOM && long_suits(cards, 5 - (held - shape->jokers))};
        choose_groups(s, &wild, 0, p.held[shape->sizes[0]], 0);
    }
}

const pf_ofc_variant pf_ofc_jokers = {.values = values,
                                      .fouled = fouled,
                                      .entry_cards = entry_cards,
                                      .row_value = row_value,
                                      .endings = endings,
                                      .hopeless = hopeless,
                                      .fill_row = fill_row};
