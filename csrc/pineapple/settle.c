/* Showdowns of the caller's cards, a row at a time: side pots, odd chips and the low half. */
#include "core/low.h"
#include "core/tables.h"
#include "pineapple/pots.h"

#define EACH_SEAT(seat, set)                                                                       \
    for (unsigned rest = (set), seat; rest && (seat = pf_ctz(rest), 1); rest &= rest - 1)

typedef struct {
    unsigned high[PF_PA_MOST_SEATS], low[PF_PA_MOST_SEATS];
} shown;

PF_INLINE unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }

/* Returns 0 if a card is bad or repeated. */
static int judge(const pf_pa_showdowns *rows, size_t row, unsigned live, shown *hands) {
    const int size = rows->hole_cards;
    uint64_t board = 0;
    for (size_t i = 0; i < 5; i++)
        board |= pf_tables.card_bit[rows->boards[5 * row + i]];
    uint64_t seen = board;
    unsigned cards = 5;
    EACH_SEAT(seat, live) {
        const uint8_t *hole = rows->holes + (row * (size_t)rows->seats + seat) * (size_t)size;
        uint64_t a = pf_tables.card_bit[hole[0]], b = pf_tables.card_bit[hole[1]];
        uint64_t c = size == 3 ? pf_tables.card_bit[hole[2]] : 0;
        const uint64_t twos[3] = {a | b, a | c, b | c};
        unsigned high = 0, low = 0;
        for (int i = 0; i < (size == 3 ? 3 : 1); i++) {
            high = larger(high, pf_value(board | twos[i]));
            low = rows->high_low ? larger(low, pf_low_value(board | twos[i])) : 0;
        }
        hands->high[seat] = high;
        hands->low[seat] = low;
        seen |= a | b | c;
        cards += (unsigned)size;
    }
    return pf_popcount(seen) == cards;
}

/* The seats that hold the best value, or none if that is 0. */
PF_INLINE unsigned best_of(const unsigned *values, unsigned eligible) {
    unsigned best = 1, winners = 0;
    EACH_SEAT(seat, eligible)
    best = larger(best, values[seat]);
    EACH_SEAT(seat, eligible)
    winners |= (unsigned)(values[seat] == best) << seat;
    return winners;
}

/* The main pot, then each side pot. The last also takes what folded seats put in above it. */
static void award_pots(const pf_pa_showdowns *rows, const int64_t *put_in, int64_t dead,
                       int64_t total, unsigned eligible, const shown *hands, int64_t *nets) {
    for (int64_t paid = 0; eligible;) {
        int64_t level = INT64_MAX, reach = dead;
        unsigned deeper = 0;
        EACH_SEAT(seat, eligible)
        level = put_in[seat] < level ? put_in[seat] : level;
        for (int seat = 0; seat < rows->seats; seat++) {
            reach += put_in[seat] < level ? put_in[seat] : level;
            deeper |= (unsigned)(put_in[seat] > level) << seat;
        }
        deeper &= eligible;
        reach = deeper ? reach : total;
        pf_pa_award(reach - paid, best_of(hands->high, eligible),
                    rows->high_low ? best_of(hands->low, eligible) : 0, nets);
        paid = reach;
        eligible = deeper;
    }
}

size_t pf_pa_settle(const pf_pa_showdowns *rows, size_t n, int64_t *nets) {
    if (rows->seats < 2 || rows->seats > PF_PA_MOST_SEATS || rows->hole_cards < 2 ||
        rows->hole_cards > 3)
        return 0;
    for (size_t row = 0; row < n; row++, nets += rows->seats) {
        int64_t put_in[PF_PA_MOST_SEATS], total = 0, all_dead = 0;
        unsigned live = 0;
        for (int seat = 0; seat < rows->seats; seat++) {
            /* Read once, so that a caller who writes to the arrays cannot undo the checks. */
            int64_t chips = rows->put_in[row * rows->put_in_step + (size_t)seat];
            int64_t dead = rows->dead[row * rows->dead_step + (size_t)seat];
            if (chips < 0 || dead < 0 || chips > INT64_MAX - total ||
                dead > INT64_MAX - total - chips)
                return row;
            put_in[seat] = chips;
            total += chips + dead;
            all_dead += dead;
            nets[seat] = -chips - dead;
            live |= (unsigned)!rows->folded[row * rows->folded_step + (size_t)seat] << seat;
        }
        shown hands;
        if (!live)
            return row;
        if (!(live & (live - 1)))
            nets[pf_ctz(live)] += total;
        else if (judge(rows, row, live, &hands))
            award_pots(rows, put_in, all_dead, total, live, &hands, nets);
        else
            return row;
    }
    return n;
}
