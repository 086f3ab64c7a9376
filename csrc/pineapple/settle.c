/* Showdowns of the caller's cards: one for the betting machine, or many, a row at a time. */
#include "core/columns.h"
#include "pineapple/betting.h"
#include "pineapple/judge.h"
#include "pineapple/pots.h"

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
        pf_pa_judge_seat(&hands, seat, board, hole, (int)size, b->rules.high_low);
    }
    return pf_bet_settle(b, &hands, mucked);
}

#define BLOCK 64

/* A block of showdowns. Amounts are copied, so that a caller who writes to them cannot undo the
 * checks. */
typedef struct {
    pf_slab holes, boards;
    int64_t put_in[BLOCK * PF_PA_MOST_SEATS], dead[BLOCK * PF_PA_MOST_SEATS];
    uint8_t folded[PF_PA_MOST_SEATS * BLOCK], saw_flop[BLOCK];
} block;

/* Returns 0 if a card is bad or repeated. */
static int judge(const pf_pa_showdowns *rows, const block *some, size_t row, unsigned live,
                 pf_bet_hands *hands) {
    const int size = rows->hole_cards;
    uint64_t board = pf_mask_at(&some->boards, row, 0, 5), seen = board;
    unsigned cards = 5;
    PF_EACH_SEAT(seat, live) {
        int first = (int)seat * size;
        uint64_t a = pf_mask_at(&some->holes, row, first, 1),
                 b = pf_mask_at(&some->holes, row, first + 1, 1);
        uint64_t c = size == 3 ? pf_mask_at(&some->holes, row, first + 2, 1) : 0;
        pf_pa_judge_seat(hands, seat, board, (const uint64_t[]){a, b, c}, size, rows->high_low);
        seen |= a | b | c;
        cards += (unsigned)size;
    }
    return pf_popcount(seen) == cards;
}

/* Takes out what a live seat put in above all others, which pays no rake, and gives it back. */
static uint64_t return_uncalled(uint64_t *put_in, unsigned seats, unsigned live, int64_t *nets) {
    unsigned top = 0;
    uint64_t called = 0;
    /* Finds the seat that put in most, and the second largest amount. */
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

static size_t settle_block(const pf_pa_showdowns *rows, const block *some, size_t n,
                           int64_t *nets) {
    for (size_t row = 0; row < n; row++, nets += rows->seats) {
        uint64_t put_in[PF_PA_MOST_SEATS];
        int64_t total = 0, all_dead = 0;
        unsigned live = 0;
        for (int seat = 0; seat < rows->seats; seat++) {
            size_t at = row * (size_t)rows->seats + (size_t)seat;
            int64_t chips = some->put_in[at], dead = some->dead[at];
            if (chips < 0 || dead < 0 || chips > INT64_MAX - total ||
                dead > INT64_MAX - total - chips)
                return row;
            put_in[seat] = (uint64_t)chips;
            total += chips + dead;
            all_dead += dead;
            nets[seat] = -chips - dead;
            live |= (unsigned)!some->folded[(size_t)seat * BLOCK + row] << seat;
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
            int saw_flop = pf_several(live) || some->saw_flop[row];
            middle.rake = pf_pa_rake_due(rows->rake, saw_flop);
            middle.total -= return_uncalled(put_in, middle.seats, live, nets);
        }
        if (!pf_several(live))
            nets[pf_ctz(live)] += (int64_t)pf_pa_after_rake(middle.total, &middle.rake);
        else if (judge(rows, some, row, live, &hands))
            pf_pa_award_pots(middle, &hands, rows->high_low, (uint64_t *)nets);
        else
            return row;
    }
    return n;
}

static int is_sound(const pf_pa_showdowns *rows, size_t n) {
    const int seats = rows->seats, size = rows->hole_cards;
    return seats >= 2 && seats <= PF_PA_MOST_SEATS && size >= 2 && size <= 3 &&
           rows->rake.parts <= PF_RAKE_PARTS && pf_has_shape(rows->holes, n, seats * size) &&
           pf_has_shape(rows->boards, n, 5) && pf_has_shape(rows->put_in, n, seats) &&
           pf_has_shape(rows->dead, n, seats) && pf_has_shape(rows->folded, n, seats) &&
           pf_has_shape(rows->saw_flop, n, 1);
}

/* Whether the block at `start` must be read: one row that stands for all is read only once. */
static int is_news(const pf_columns *view, size_t start) {
    return !start || view->count > 1 || view->slabs->row_step;
}

size_t pf_pa_settle(const pf_pa_showdowns *rows, int64_t *nets) {
    const size_t n = rows->holes->rows;
    if (!is_sound(rows, n))
        return 0;
    block some;
    uint8_t holes[3 * PF_PA_MOST_SEATS * BLOCK], boards[5 * BLOCK];
    size_t done = 0;
    for (size_t good = BLOCK; good == BLOCK && done < n; done += good) {
        size_t count = pf_rows_from(rows->holes, done, BLOCK);
        some.holes = pf_read_bytes(rows->holes, done, count, holes);
        some.boards = pf_read_bytes(rows->boards, done, count, boards);
        if (is_news(rows->put_in, done))
            pf_read_numbers(rows->put_in, done, count, some.put_in);
        if (is_news(rows->dead, done))
            pf_read_numbers(rows->dead, done, count, some.dead);
        pf_read_planes(rows->folded, done, count, some.folded, BLOCK);
        pf_read_planes(rows->saw_flop, done, count, some.saw_flop, BLOCK);
        good = settle_block(rows, &some, count, nets + done * (size_t)rows->seats);
    }
    return done;
}
