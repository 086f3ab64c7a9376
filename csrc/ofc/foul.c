/* Whether an unfinished board is sure to foul: a search for one live way to finish it.
 *
 * Adding a card never lowers a row's value, and the rows above the bottom want to be weak. So the
 * middle is tried only between the weakest top and the strongest bottom, and the top is not
 * searched at all: its weakest ranks are found directly. */
#include "ofc/rules.h"

#define ACES UINT64_C(0x0001000100010001)

typedef struct {
    uint64_t rows[3];
    int room[3];
    uint16_t weakest_top, strongest_bottom; /* each as if no other row took a card */
} board;

PF_INLINE uint64_t lowest_bit(uint64_t bits) { return bits & (0 - bits); }

/* Takes the card that keeps the row weakest, as often as there is room. Among three cards that is
 * exact: a new rank is better than a pair, and a pair is better than trips. */
static uint16_t weakest_top(const board *b, uint64_t live) {
    uint64_t row = b->rows[PF_OFC_TOP];
    for (int room = b->room[PF_OFC_TOP]; room; room--) {
        uint64_t choice = 0;
        uint16_t least = PF_OFC_NEVER;
        for (int rank = 12; rank >= 0; rank--) {
            uint64_t card = lowest_bit(live & ~row & ACES << rank);
            if (card && pf_value(row | card) < least) {
                least = pf_value(row | card);
                choice = card;
            }
        }
        row |= choice;
    }
    return pf_value(row);
}

static uint16_t strongest(uint64_t row, int room, uint64_t options) {
    if (!room)
        return pf_value(row);
    uint16_t best = 0;
    for (; options; options &= options - 1) {
        uint16_t value = strongest(row | lowest_bit(options), room - 1, options & (options - 1));
        best = value > best ? value : best;
    }
    return best;
}

static int finish_bottom(const board *b, uint16_t middle, uint64_t live, uint64_t row, int room,
                         uint64_t options) {
    if (!room)
        return !pf_ofc_fouls_over(middle, pf_value(row)) &&
               !pf_ofc_fouls_over(weakest_top(b, live & ~row), middle);
    for (; options; options &= options - 1)
        if (finish_bottom(b, middle, live, row | lowest_bit(options), room - 1,
                          options & (options - 1)))
            return 1;
    return 0;
}

static int finish_middle(const board *b, uint64_t live, uint64_t row, int room, uint64_t options) {
    uint16_t value = pf_value(row);
    if (pf_ofc_fouls_over(value, b->strongest_bottom))
        return 0;
    if (!room)
        return !pf_ofc_fouls_over(b->weakest_top, value) &&
               !pf_ofc_fouls_over(weakest_top(b, live & ~row), value) &&
               finish_bottom(b, value, live & ~row, b->rows[PF_OFC_BOTTOM], b->room[PF_OFC_BOTTOM],
                             live & ~row);
    for (; options; options &= options - 1)
        if (finish_middle(b, live, row | lowest_bit(options), room - 1, options & (options - 1)))
            return 1;
    return 0;
}

int pf_ofc_must_foul(const uint64_t *rows, uint64_t gone) {
    board b;
    uint64_t placed = 0;
    for (int row = 0; row < 3; row++) {
        b.rows[row] = rows[row];
        b.room[row] = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]);
        if (b.room[row] < 0 || rows[row] & (placed | ~PF_DECK_BITS))
            return -1;
        placed |= rows[row];
    }
    uint64_t live = PF_DECK_BITS & ~(gone | placed);
    if (pf_popcount(live | placed) < PF_OFC_BOARD_CARDS)
        return -1;
    b.weakest_top = weakest_top(&b, live);
    b.strongest_bottom = strongest(rows[PF_OFC_BOTTOM], b.room[PF_OFC_BOTTOM], live);
    return pf_ofc_fouls_over(b.weakest_top, b.strongest_bottom) ||
           !finish_middle(&b, live, rows[PF_OFC_MIDDLE], b.room[PF_OFC_MIDDLE], live);
}
