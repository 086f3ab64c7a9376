/* Showdowns of the caller's cards: one for the betting machine, or many, a row at a time. */
#include "core/low.h"
#include "core/tables.h"
#include "pineapple/betting.h"
#include "pineapple/pots.h"

PF_INLINE unsigned higher(unsigned a, unsigned b) { return a > b ? a : b; }

/* The best high and low from the board and two of the `size` hole cards, each of them a mask. */
PF_INLINE void judge_seat(pf_bet_hands *hands, unsigned seat, uint64_t board, const uint64_t *hole,
                          int size, int high_low) {
    const uint64_t twos[3] = {hole[0] | hole[1], hole[0] | hole[2], hole[1] | hole[2]};
    unsigned high = 0, low = 0;
    for (int i = 0; i < (size == 3 ? 3 : 1); i++) {
        high = higher(high, pf_value(board | twos[i]));
        low = high_low ? higher(low, pf_low_value(board | twos[i])) : 0;
    }
    hands->high[seat] = high;
    hands->low[seat] = low;
}

static int holds(uint64_t mask, unsigned cards) {
    return !(mask & ~PF_DECK_BITS) && pf_popcount(mask) == cards;
}

int pf_bet_showdown(pf_betting *b, const uint64_t *holes, uint64_t board, const uint8_t *mucked) {
    const unsigned size = pf_bet_cards_kept(&b->rules);
    uint64_t seen = board;
    pf_bet_hands hands;
    PF_EACH_SEAT(seat, pf_several(b->live) ? b->live : 0) {
        if (mucked[seat])
            continue;
        uint64_t left = holes[seat], hole[3] = {0};
        if (!holds(board, 5) || !holds(left, size) || left & seen)
            return 0;
        seen |= left;
        for (unsigned i = 0; i < size; i++, left &= left - 1)
            hole[i] = UINT64_C(1) << pf_ctz(left);
        judge_seat(&hands, seat, board, hole, (int)size, b->rules.high_low);
    }
    return pf_bet_settle(b, &hands, mucked);
}

/* Returns 0 if a card is bad or repeated. */
static int judge(const pf_pa_showdowns *rows, size_t row, unsigned live, pf_bet_hands *hands) {
    const int size = rows->hole_cards;
    uint64_t board = 0;
    for (size_t i = 0; i < 5; i++)
        board |= pf_tables.card_bit[rows->boards[5 * row + i]];
    uint64_t seen = board;
    unsigned cards = 5;
    PF_EACH_SEAT(seat, live) {
        const uint8_t *hole = rows->holes + (row * (size_t)rows->seats + seat) * (size_t)size;
        uint64_t a = pf_tables.card_bit[hole[0]], b = pf_tables.card_bit[hole[1]];
        uint64_t c = size == 3 ? pf_tables.card_bit[hole[2]] : 0;
        judge_seat(hands, seat, board, (const uint64_t[]){a, b, c}, size, rows->high_low);
        seen |= a | b | c;
        cards += (unsigned)size;
    }
    return pf_popcount(seen) == cards;
}

/* Takes out what a live seat put in above all others, which pays no rake, and gives it back. */
static uint64_t return_uncalled(uint64_t *put_in, unsigned seats, unsigned live, int64_t *nets) {
    unsigned top = 0;
    uint64_t called = 0;
    for (unsigned seat = 1; seat < seats; seat++) {
        unsigned lower = put_in[seat] > put_in[top] ? top : seat;
        top = lower == top ? seat : top;
        called = put_in[lower] > called ? put_in[lower] : called;
    }
    uint64_t uncalled = live & pf_seat_bit(top) ? put_in[top] - called : 0;
    put_in[top] -= uncalled;
    nets[top] += (int64_t)uncalled;
    return uncalled;
}

size_t pf_pa_settle(const pf_pa_showdowns *rows, size_t n, int64_t *nets) {
    if (rows->seats < 2 || rows->seats > PF_PA_MOST_SEATS || rows->hole_cards < 2 ||
        rows->hole_cards > 3 || rows->rake.parts > PF_RAKE_PARTS)
        return 0;
    for (size_t row = 0; row < n; row++, nets += rows->seats) {
        uint64_t put_in[PF_PA_MOST_SEATS];
        int64_t total = 0, all_dead = 0;
        unsigned live = 0;
        for (int seat = 0; seat < rows->seats; seat++) {
            /* Read once, so that a caller who writes to the arrays cannot undo the checks. */
            int64_t chips = rows->put_in[row * rows->put_in_step + (size_t)seat];
            int64_t dead = rows->dead[row * rows->dead_step + (size_t)seat];
            if (chips < 0 || dead < 0 || chips > INT64_MAX - total ||
                dead > INT64_MAX - total - chips)
                return row;
            put_in[seat] = (uint64_t)chips;
            total += chips + dead;
            all_dead += dead;
            nets[seat] = -chips - dead;
            live |= (unsigned)!rows->folded[row * rows->folded_step + (size_t)seat] << seat;
        }
        pf_bet_hands hands;
        pf_pa_middle middle = {.put_in = put_in,
                               .dead = (uint64_t)all_dead,
                               .total = (uint64_t)total,
                               .seats = (unsigned)rows->seats,
                               .live = live};
        if (!live)
            return row;
        if (rows->rake.cap) {
            int saw_flop = pf_several(live) || !rows->saw_flop || rows->saw_flop[row];
            middle.rake = pf_pa_rake_due(rows->rake, saw_flop);
            middle.total -= return_uncalled(put_in, middle.seats, live, nets);
        }
        if (!pf_several(live))
            nets[pf_ctz(live)] += (int64_t)pf_pa_after_rake(middle.total, &middle.rake);
        else if (judge(rows, row, live, &hands))
            pf_pa_award_pots(middle, &hands, rows->high_low, (uint64_t *)nets);
        else
            return row;
    }
    return n;
}
