/* Whether an unfinished board is sure to foul: a search for one live way to finish it.
 *
 * In every variant the top wants to be weak and the bottom strong. So the middle is tried only
 * between the weakest top and the strongest bottom, and the top is not searched at all: its weakest
 * cards are found directly. */
#include "ofc/rules.h"

#define ACES UINT64_C(0x0001000100010001)

typedef struct {
    const pf_ofc_rules *rules;
    uint64_t rows[3];
    int room[3];
    uint64_t weakest_top, strongest_bottom; /* each as if no other row took a card */
    uint16_t best_bottom;                   /* the value of that one */
} board;

PF_INLINE uint64_t lowest_bit(uint64_t bits) { return bits & (0 - bits); }

PF_INLINE int is_live(const board *b, uint64_t top, uint64_t middle, uint64_t bottom) {
    return !pf_ofc_fouled(b->rules, pf_ofc_evaluate(b->rules, (uint64_t[]){top, middle, bottom}));
}

PF_INLINE int usual_hopeless(uint64_t middle, uint16_t bottom) {
    return pf_ofc_fouls_over(pf_value(middle), bottom);
}

/* Takes a joker, which can be any card, or else the card that keeps the row weakest, as often as
 * there is room. Among three cards that is exact: a new rank is better than a pair, and a pair is
 * better than trips. */
static uint64_t weakest_top(const board *b, uint64_t live) {
    uint64_t row = b->rows[PF_OFC_TOP];
    for (int room = b->room[PF_OFC_TOP]; room; room--) {
        uint64_t choice = lowest_bit(live & ~row & PF_JOKER_BITS);
        uint16_t least = choice ? 0 : PF_OFC_NEVER;
        for (int rank = 12; rank >= 0; rank--) {
            uint64_t card = lowest_bit(live & ~row & ACES << rank);
            uint16_t value = pf_value((row & PF_DECK_BITS) | card);
            if (card && value < least) {
                least = value;
                choice = card;
            }
        }
        row |= choice;
    }
    return row;
}

/* Tries every way to fill the bottom row, and keeps the strongest. */
static void find_strongest(board *b, uint64_t row, int room, uint64_t options) {
    if (room) {
        for (; options; options &= options - 1)
            find_strongest(b, row | lowest_bit(options), room - 1, options & (options - 1));
        return;
    }
    uint16_t value = pf_ofc_evaluate(b->rules, (uint64_t[]){0, 0, row}).bottom;
    if (value > b->best_bottom) {
        b->best_bottom = value;
        b->strongest_bottom = row;
    }
}

/* Returns whether some bottom row makes a live board with this middle. */
static int finish_bottom(const board *b, uint64_t middle, uint64_t live, uint64_t row, int room,
                         uint64_t options) {
    if (!room)
        return is_live(b, b->weakest_top, middle, row) &&
               is_live(b, weakest_top(b, live & ~row), middle, row);
    for (; options; options &= options - 1)
        if (finish_bottom(b, middle, live, row | lowest_bit(options), room - 1,
                          options & (options - 1)))
            return 1;
    return 0;
}

/* Returns whether some middle row leads to a live board. The cheap tests against the weakest top
 * and the strongest bottom come before the search for a bottom. */
static int finish_middle(const board *b, uint64_t live, uint64_t row, int room, uint64_t options) {
    if (PF_OFC_HOOK(b->rules, hopeless, usual_hopeless, row, b->best_bottom))
        return 0;
    if (!room)
        return is_live(b, b->weakest_top, row, b->strongest_bottom) &&
               is_live(b, weakest_top(b, live & ~row), row, b->strongest_bottom) &&
               finish_bottom(b, row, live & ~row, b->rows[PF_OFC_BOTTOM], b->room[PF_OFC_BOTTOM],
                             live & ~row);
    for (; options; options &= options - 1)
        if (finish_middle(b, live, row | lowest_bit(options), room - 1, options & (options - 1)))
            return 1;
    return 0;
}

int pf_ofc_must_foul(const pf_ofc_rules *rules, const uint64_t *rows, uint64_t gone) {
    const uint64_t deck = pf_ofc_all_cards(rules);
    board b = {.rules = rules};
    uint64_t placed = 0;
    for (int row = 0; row < 3; row++) {
        b.rows[row] = rows[row];
        b.room[row] = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]);
        if (b.room[row] < 0 || rows[row] & (placed | ~deck))
            return -1;
        placed |= rows[row];
    }
    uint64_t live = deck & ~(gone | placed);
    if (pf_popcount(live | placed) < PF_OFC_BOARD_CARDS)
        return -1;
    b.weakest_top = weakest_top(&b, live);
    find_strongest(&b, rows[PF_OFC_BOTTOM], b.room[PF_OFC_BOTTOM], live);
    return pf_ofc_fouls_over(pf_value(b.weakest_top & PF_DECK_BITS), b.best_bottom) ||
           !finish_middle(&b, live, rows[PF_OFC_MIDDLE], b.room[PF_OFC_MIDDLE], live);
}
