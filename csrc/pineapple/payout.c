/* The payout of a hand: each pot, after its rake, divided between the runs and their winners. */
#include "pineapple/hand.h"
#include "pineapple/judge.h"
#include "pineapple/pots.h"

/* Where the chips go, and where the next event does, if they are wanted. */
typedef struct {
    uint64_t *taken;
    pf_event *end;
} payout;

static uint64_t board_of_run(const pf_hand *hand, unsigned run) {
    uint64_t board = 0;
    for (unsigned street = PF_FLOP; street <= PF_RIVER; street++)
        for (unsigned at = 1; at <= pf_street_size(street); at++)
            board |= pf_card_bit(pf_hand_street(hand, run, street)[at]);
    return board;
}

static void rank_run(const pf_hand *hand, unsigned run, pf_bet_hands *ranks) {
    const pf_betting *b = &hand->table.betting;
    const uint64_t board = board_of_run(hand, run);
    pf_bet_hands values = {0};
    PF_EACH_SEAT(seat, hand->shown) {
        uint8_t cards[3];
        uint64_t hole[3] = {0};
        const int size = pf_hand_held(hand, seat, cards);
        for (int at = 0; at < size; at++)
            hole[at] = pf_card_bit(cards[at]);
        pf_pa_judge_seat(&values, seat, board, hole, size, b->rules.high_low);
    }
    pf_bet_rank_hands(b, &values, hand->mucked, ranks);
}

/* Divides a pot, or a half of one. `win` has all that its winners' events share. */
static void pay(payout *p, uint64_t amount, unsigned winners, pf_event win) {
    uint64_t shares[PF_PA_MOST_SEATS] = {0};
    pf_pa_divide(amount, winners, shares);
    PF_EACH_SEAT(seat, winners) {
        p->taken[seat] += shares[seat];
        if (p->end) {
            win.seat = (uint8_t)seat;
            win.chips = shares[seat];
            win.odd_chip = shares[seat] > amount / pf_popcount(winners);
            *p->end++ = win;
        }
    }
}

size_t pf_hand_award(const pf_hand *hand, uint64_t *taken, pf_event *events) {
    const pf_betting *b = &hand->table.betting;
    const pf_rake terms = pf_pa_rake_due(b->rules.rake, b->street != PF_PREFLOP);
    pf_pot pots[PF_PA_MOST_SEATS];
    const unsigned count = pf_build_pots(b->collected, b->seats, b->dead, b->live, &terms, pots);
    payout p = {taken, events};
    pf_event rake = {.kind = PF_EVENT_RAKE, .seat = PF_NO_SEAT, .street = (uint8_t)b->street};
    for (unsigned at = 0; at < count; at++)
        rake.chips += pots[at].rake;
    if (events && rake.chips)
        *p.end++ = rake;
    for (uint8_t run = 0; run < hand->runs; run++) {
        pf_bet_hands ranks;
        rank_run(hand, run, &ranks);
        for (uint8_t at = 0; at < count; at++) {
            /* The odd chips go to the first run, and then to the high half. */
            const uint64_t net = pots[at].amount - pots[at].rake;
            const uint64_t part = net / hand->runs + (run ? 0 : net % hand->runs);
            const unsigned lows = pf_pa_best_of(ranks.low, pots[at].eligible);
            pf_event win = {.kind = PF_EVENT_WIN, .street = rake.street, .run = run, .pot = at};
            pay(&p, lows ? part - part / 2 : part, pf_pa_best_of(ranks.high, pots[at].eligible),
                win);
            win.low = 1;
            if (lows)
                pay(&p, part / 2, lows, win);
        }
    }
    return events ? (size_t)(p.end - events) : 0;
}

size_t pf_hand_payout(const pf_hand *hand, pf_event *events) {
    uint64_t paid_already[PF_PA_MOST_SEATS] = {0};
    return hand->table.decision == PF_HAND_OVER ? pf_hand_award(hand, paid_already, events) : 0;
}
