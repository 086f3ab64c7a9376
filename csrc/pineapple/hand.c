/* The dealer of a hand: all that happens around the betting machine's decisions. */
#include "pineapple/hand.h"

#include <string.h>

/* A hand during one call, and the end of its log. */
typedef struct {
    pf_hand *hand;
    pf_betting *betting;
    pf_event *end;
} dealer;

static pf_event *log_event(dealer *d, pf_event_kind kind, unsigned seat) {
    *d->end = (pf_event){
        .kind = (uint8_t)kind, .seat = (uint8_t)seat, .street = (uint8_t)d->betting->street};
    return d->end++;
}

static void log_chips(dealer *d, pf_event_kind kind, unsigned seat, uint64_t chips,
                      uint64_t total) {
    if (chips) {
        pf_event *event = log_event(d, kind, seat);
        event->chips = chips;
        event->total = total;
    }
}

static void ask(dealer *d, pf_decision decision, unsigned seat) {
    pf_table *table = &d->hand->table;
    table->decision = decision;
    table->player = (uint8_t)seat;
    table->options = decision <= PF_TO_DISCARD ? pf_bet_legal(d->betting) : (pf_bet_options){0};
}

static void ask_betting_turn(dealer *d) {
    ask(d, d->betting->phase == PF_DISCARDING ? PF_TO_DISCARD : PF_TO_BET, d->betting->turn);
}

/* The board. */

static void deal_street(dealer *d, unsigned run, unsigned street) {
    pf_table *table = &d->hand->table;
    const uint8_t *cards = pf_hand_street(d->hand, run, street) + 1, size = pf_street_size(street);
    pf_event *burn = log_event(d, PF_EVENT_BURN, PF_NO_SEAT);
    pf_event *board = log_event(d, PF_EVENT_BOARD, PF_NO_SEAT);
    burn->street = board->street = (uint8_t)street;
    burn->run = board->run = (uint8_t)run;
    board->card_count = size;
    memcpy(board->cards, cards, size);
    if (!run) {
        memcpy(table->board + table->board_size, cards, size);
        table->board_size += size;
    }
}

/* The showdown. */

static pf_event *show(dealer *d, unsigned seat) {
    pf_event *event = log_event(d, PF_EVENT_SHOW, seat);
    event->card_count = pf_hand_held(d->hand, seat, event->cards);
    d->hand->shown |= pf_seat_bit(seat);
    return event;
}

static unsigned count_mucked(const pf_hand *hand) {
    unsigned count = 0;
    PF_EACH_SEAT(seat, hand->table.betting.live) { count += hand->mucked[seat] != 0; }
    return count;
}

static void give_up(pf_hand *hand, unsigned seat) {
    hand->mucked[seat] = (uint8_t)(count_mucked(hand) + 1);
}

static pf_event *muck(dealer *d, unsigned seat) {
    give_up(d->hand, seat);
    return log_event(d, PF_EVENT_MUCK, seat);
}

/* Shows every live hand clockwise from `first`, except those that the record says were mucked. */
static void turn_up(dealer *d, unsigned first) {
    const pf_hand *hand = d->hand;
    unsigned left = d->betting->live;
    for (unsigned at = 0; at < hand->muck_count; at++)
        left &= ~pf_seat_bit(hand->mucks[at]);
    while (left) {
        unsigned seat = pf_next_seat(left, first);
        show(d, seat);
        left &= ~pf_seat_bit(seat);
    }
    for (unsigned at = 0; at < hand->muck_count; at++)
        if (d->betting->live & pf_seat_bit(hand->mucks[at]))
            muck(d, hand->mucks[at]);
}

static void settle(dealer *d) {
    pf_hand *hand = d->hand;
    if (pf_several(d->betting->live) && !hand->showdown_in_order)
        turn_up(d, 0);
    PF_EACH_SEAT(seat, d->betting->live & ~hand->shown) {
        if (!hand->mucked[seat]) /* the last hand left, which wins unseen */
            give_up(hand, seat);
    }
    pf_hand_award(hand, d->betting->stacks, NULL);
    d->betting->phase = PF_SETTLED;
    ask(d, PF_HAND_OVER, PF_NO_SEAT);
}

static void open_showdown(dealer *d) {
    d->hand->waiting = d->betting->live;
    log_event(d, PF_EVENT_SHOWDOWN, PF_NO_SEAT);
    ask(d, PF_TO_SHOW, pf_next_seat(d->hand->waiting, d->hand->river_aggressor));
}

/* Once no more betting is possible. */

static void run_out(dealer *d) {
    pf_hand *hand = d->hand;
    hand->table.most_runs = 0;
    for (unsigned run = 0; run < hand->runs; run++)
        for (unsigned street = hand->shared_street + 1u; street <= PF_RIVER; street++)
            deal_street(d, run, street);
    while (d->betting->phase != PF_AWAITING_PAYOUT)
        pf_bet_next_phase(d->betting);
    settle(d);
}

/* The most runs that the rules allow and the cards can supply. */
static uint8_t runs_on_offer(const pf_hand *hand) {
    if (hand->shared_street == PF_RIVER)
        return 1;
    const uint8_t *spare = pf_hand_dealt(hand, hand->table.betting.seats) + PF_PA_TABLE_CARDS;
    const unsigned spare_count = (unsigned)(hand->cards + hand->card_count - spare);
    const unsigned supplied = 1 + spare_count / pf_cards_to_come(hand->shared_street);
    return supplied < hand->max_runs ? (uint8_t)supplied : hand->max_runs;
}

static void close_betting(dealer *d) {
    pf_hand *hand = d->hand;
    if (hand->showdown_in_order)
        turn_up(d, hand->river_aggressor);
    hand->shared_street = (uint8_t)d->betting->street;
    hand->runs = runs_on_offer(hand);
    if (hand->runs == 1) {
        run_out(d);
        return;
    }
    log_event(d, PF_EVENT_RUNS, PF_NO_SEAT)->runs = hand->table.most_runs = hand->runs;
    hand->waiting = d->betting->live;
    ask(d, PF_TO_CHOOSE_RUNS, pf_ctz(hand->waiting));
}

/* From one round to the next. */

static void collect_bets(dealer *d) {
    pf_betting *b = d->betting;
    uint64_t before[PF_PA_MOST_SEATS];
    memcpy(before, b->stacks, sizeof before);
    pf_bet_collect(b);
    for (unsigned seat = 0; seat < b->seats; seat++)
        log_chips(d, PF_EVENT_RETURN, seat, b->stacks[seat] - before[seat], 0);
}

/* Deals until a seat has something to decide, or the hand is over. */
static void move_on(dealer *d) {
    pf_hand *hand = d->hand;
    pf_betting *b = d->betting;
    if (!b->waiting)
        collect_bets(d);
    while (!b->waiting && b->phase != PF_AWAITING_PAYOUT) {
        if (b->phase == PF_DISCARDING)
            hand->discards_due = 0;
        if (pf_several(b->live) && !hand->discards_due && !pf_several(pf_bet_with_chips(b))) {
            close_betting(d);
            return;
        }
        const pf_bet_street street = b->street;
        pf_bet_next_phase(b);
        if (b->street != street)
            deal_street(d, 0, b->street);
    }
    if (b->waiting)
        ask_betting_turn(d);
    else if (hand->showdown_in_order && pf_several(b->live))
        open_showdown(d);
    else
        settle(d);
}

/* The start. */

static int has_its_cards(const pf_hand_setup *setup) {
    const unsigned holes = setup->seats * pf_bet_cards_dealt(&setup->rules.betting);
    if (setup->card_count < holes + PF_PA_TABLE_CARDS || setup->card_count > 52)
        return 0;
    uint64_t seen = 0;
    for (unsigned at = 0; at < setup->card_count; at++) {
        if (setup->cards[at] >= 52)
            return 0;
        seen |= UINT64_C(1) << setup->cards[at];
    }
    return pf_popcount(seen) == setup->card_count;
}

static int has_sound_mucks(const pf_hand_setup *setup) {
    if (setup->seats > PF_PA_MOST_SEATS || setup->muck_count > setup->seats)
        return 0;
    unsigned seen = 0;
    for (unsigned at = 0; at < setup->muck_count; at++) {
        if (setup->mucks[at] >= setup->seats)
            return 0;
        seen |= pf_seat_bit(setup->mucks[at]);
    }
    return pf_popcount(seen) == setup->muck_count;
}

/* Logs what the machine has just taken: the antes, any part of one that went back, the dead money
 * and the blinds. Heads-up, the button posts first. */
static void log_forced_bets(dealer *d, const pf_hand_setup *setup) {
    const pf_betting *b = d->betting;
    const unsigned seats = b->seats, turned = seats == 2;
    uint64_t antes[PF_PA_MOST_SEATS];
    for (unsigned place = 0; place < seats; place++) {
        const unsigned seat = place ^ turned;
        const uint64_t due = setup->forced.antes[seat], stack = setup->stacks[seat];
        antes[seat] = due < stack ? due : stack;
        log_chips(d, PF_EVENT_ANTE, seat, antes[seat], 0);
    }
    for (unsigned seat = 0; seat < seats; seat++)
        log_chips(d, PF_EVENT_RETURN, seat, antes[seat] - b->collected[seat], 0);
    for (unsigned place = 0; place < seats; place++) {
        const unsigned seat = place ^ turned;
        const uint64_t not_dead = b->collected[seat] + b->bets[seat] + b->stacks[seat];
        log_chips(d, PF_EVENT_ANTE, seat, setup->stacks[seat] - not_dead, 0);
    }
    for (unsigned place = 0; place < seats; place++) {
        const unsigned seat = place ^ turned;
        log_chips(d, PF_EVENT_BLIND, seat, b->bets[seat], b->bets[seat]);
    }
}

size_t pf_hand_start(pf_hand *hand, const pf_hand_setup *setup, pf_event *log) {
    const pf_hand_rules *rules = &setup->rules;
    if (!has_its_cards(setup) || !has_sound_mucks(setup) || rules->max_runs < 1 ||
        rules->max_runs > PF_HAND_MOST_RUNS)
        return 0;
    *hand = (pf_hand){.showdown_in_order = rules->showdown_in_order,
                      .max_runs = rules->max_runs,
                      .bomb_pot = setup->forced.bomb_pot,
                      .card_count = setup->card_count,
                      .muck_count = setup->muck_count,
                      .discards_due = rules->betting.discard < PF_TIMING_AT_SHOWDOWN,
                      .runs = 1,
                      .shared_street = PF_RIVER};
    dealer d = {hand, &hand->table.betting, log};
    if (!pf_bet_post(d.betting, &rules->betting, &setup->forced, setup->seats, setup->stacks))
        return 0;
    memcpy(hand->cards, setup->cards, setup->card_count);
    memcpy(hand->mucks, setup->mucks, setup->muck_count);
    memcpy(hand->table.starting_stacks, setup->stacks, setup->seats * sizeof *setup->stacks);
    log_forced_bets(&d, setup);
    for (unsigned seat = 0; seat < setup->seats; seat++)
        log_event(&d, PF_EVENT_DEAL, seat);
    move_on(&d);
    return (size_t)(d.end - log);
}

/* The players' decisions. */

static pf_refusal bet(dealer *d, unsigned seat, pf_move move, uint64_t total) {
    pf_betting *b = d->betting;
    const uint64_t stack = b->stacks[seat], level = b->level;
    if (move == PF_MOVE_ALL_IN) {
        total = b->bets[seat] + stack;
        move = total <= level ? PF_MOVE_CALL : PF_MOVE_RAISE;
    }
    if ((unsigned)move > PF_MOVE_RAISE)
        return PF_MUST_BET;
    const pf_refusal refusal = pf_bet_act(b, (pf_bet_action)move, total);
    if (refusal)
        return refusal;
    if (move == PF_MOVE_FOLD || move == PF_MOVE_CHECK) {
        log_event(d, move == PF_MOVE_FOLD ? PF_EVENT_FOLD : PF_EVENT_CHECK, seat);
    } else {
        const pf_event_kind raise = level ? PF_EVENT_RAISE : PF_EVENT_BET;
        log_chips(d, move == PF_MOVE_CALL ? PF_EVENT_CALL : raise, seat, stack - b->stacks[seat],
                  b->bets[seat]);
    }
    if (move == PF_MOVE_RAISE && b->street == PF_RIVER)
        d->hand->river_aggressor = (uint8_t)seat;
    move_on(d);
    return PF_LEGAL;
}

static pf_refusal discard(dealer *d, unsigned seat, pf_move move, uint64_t card) {
    if (move != PF_MOVE_DISCARD)
        return PF_MUST_DISCARD;
    const uint8_t *dealt = pf_hand_dealt(d->hand, seat);
    const uint8_t *found = card < 52 ? memchr(dealt, (int)card, 3) : NULL;
    if (!found)
        return PF_CARD_NOT_HELD;
    d->hand->discarded[seat] = (uint8_t)(found - dealt + 1);
    log_event(d, PF_EVENT_DISCARD, seat);
    pf_bet_act(d->betting, PF_DISCARD, 0);
    move_on(d);
    return PF_LEGAL;
}

static pf_refusal show_or_muck(dealer *d, unsigned seat, pf_move move) {
    pf_hand *hand = d->hand;
    if (move != PF_MOVE_SHOW && move != PF_MOVE_MUCK)
        return PF_MUST_SHOW_OR_MUCK;
    (move == PF_MOVE_SHOW ? show(d, seat) : muck(d, seat))->chosen = 1;
    hand->waiting &= ~pf_seat_bit(seat);
    if (hand->waiting && count_mucked(hand) + 1 < pf_popcount(d->betting->live))
        ask(d, PF_TO_SHOW, pf_next_seat(hand->waiting, seat));
    else
        settle(d);
    return PF_LEGAL;
}

static pf_refusal choose_runs(dealer *d, unsigned seat, pf_move move, uint64_t runs) {
    pf_hand *hand = d->hand;
    if (move != PF_MOVE_RUN || runs < 1 || runs > hand->table.most_runs)
        return PF_MUST_CHOOSE_RUNS;
    log_event(d, PF_EVENT_RUN, seat)->runs = (uint8_t)runs;
    hand->runs = runs < hand->runs ? (uint8_t)runs : hand->runs;
    hand->waiting &= ~pf_seat_bit(seat);
    if (hand->waiting)
        ask(d, PF_TO_CHOOSE_RUNS, pf_ctz(hand->waiting));
    else
        run_out(d);
    return PF_LEGAL;
}

static pf_refusal decide(dealer *d, pf_move move, uint64_t argument) {
    const unsigned seat = d->hand->table.player;
    switch (d->hand->table.decision) {
    case PF_TO_BET:
        return bet(d, seat, move, argument);
    case PF_TO_DISCARD:
        return discard(d, seat, move, argument);
    case PF_TO_SHOW:
        return show_or_muck(d, seat, move);
    case PF_TO_CHOOSE_RUNS:
        return choose_runs(d, seat, move, argument);
    default:
        return PF_PLAY_IS_OVER;
    }
}

pf_refusal pf_hand_apply(pf_hand *hand, pf_move move, uint64_t argument, pf_event *log,
                         size_t *length) {
    dealer d = {hand, &hand->table.betting, log + *length};
    const pf_refusal refusal = decide(&d, move, argument);
    *length = (size_t)(d.end - log);
    return refusal;
}

void pf_hand_reveal(const pf_hand *hand, pf_event *events, size_t count) {
    for (pf_event *event = events; event < events + count; event++) {
        if (event->kind == PF_EVENT_DEAL) {
            event->card_count = (uint8_t)pf_bet_cards_dealt(&hand->table.betting.rules);
            memcpy(event->cards, pf_hand_dealt(hand, event->seat), event->card_count);
        } else if (event->kind == PF_EVENT_DISCARD) {
            event->card_count = 1;
            event->cards[0] = pf_hand_discard(hand, event->seat);
        } else if (event->kind == PF_EVENT_BURN) {
            event->card_count = 1;
            event->cards[0] = *pf_hand_street(hand, event->run, event->street);
        }
    }
}
