/* The betting machine. */
#include "pineapple/betting.h"

#include "pineapple/pots.h"

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

static uint64_t all_in(const pf_betting *b, unsigned seat) {
    return b->bets[seat] + b->stacks[seat];
}

/* The largest of these amounts but one. */
static uint64_t runner_up(const uint64_t *amounts, unsigned seats) {
    uint64_t top = 0, second = 0;
    for (unsigned seat = 0; seat < seats; seat++) {
        second = larger(second, smaller(top, amounts[seat]));
        top = larger(top, amounts[seat]);
    }
    return second;
}

/* The structures. */

/* A full bet or raise, in a round whose largest so far is `largest`. */
static uint64_t full_raise(const pf_betting *b, uint64_t largest) {
    const pf_bet_rules *rules = &b->rules;
    uint64_t least = b->street >= PF_TURN ? rules->big_bet : rules->small_bet;
    switch (rules->structure) {
    case PF_FIXED_LIMIT:
        return least;
    case PF_SPREAD_LIMIT:
        return smaller(larger(least, largest), rules->spread_most);
    default:
        return larger(least, largest);
    }
}

static uint64_t pot_after_call(const pf_betting *b) {
    return pf_bet_pot(b) + b->level - b->bets[b->turn];
}

static uint64_t largest_raise(const pf_betting *b) {
    switch (b->rules.structure) {
    case PF_FIXED_LIMIT:
        return b->step;
    case PF_SPREAD_LIMIT:
        return b->rules.spread_most;
    case PF_POT_LIMIT:
        return larger(b->step, pot_after_call(b));
    case PF_HALF_POT_LIMIT:
        return larger(b->step, pot_after_call(b) / 2);
    default:
        return PF_BET_MOST_CHIPS;
    }
}

/* In fixed limit, half a bet counts as a full one. */
static int is_full(const pf_betting *b, uint64_t rise) {
    return (b->rules.structure == PF_FIXED_LIMIT ? 2 * rise : rise) >= b->step;
}

static void count_bet(pf_betting *b) {
    b->count++;
    if (b->rules.cap && b->count >= b->rules.cap)
        b->capped = !b->rules.uncapped_heads_up || pf_popcount(pf_bet_with_chips(b)) > 2;
}

/* The order of a hand. */

static void open_round(pf_betting *b, uint64_t level, uint64_t largest) {
    b->phase = PF_BETTING;
    b->waiting = pf_bet_with_chips(b);
    b->level = b->base = level;
    b->step = full_raise(b, largest);
    b->acted = b->count = b->capped = 0;
}

/* An uncalled bet goes back, and the others go to the pot. */
static void collect(pf_betting *b) {
    uint64_t called = runner_up(b->bets, b->seats);
    for (unsigned seat = 0; seat < b->seats; seat++) {
        uint64_t staked = smaller(b->bets[seat], called);
        b->stacks[seat] += b->bets[seat] - staked;
        b->collected[seat] += staked;
        b->bets[seat] = 0;
    }
}

static void open_discards(pf_betting *b) {
    b->phase = PF_DISCARDING;
    b->waiting = b->live;
}

/* A street after the first is bet only if two players have chips. */
static void open_street(pf_betting *b) {
    open_round(b, 0, 0);
    if (!pf_several(b->waiting))
        b->waiting = 0;
}

static void deal_street(pf_betting *b) {
    b->street++;
    if (b->street == PF_FLOP && b->rules.discard == PF_TIMING_ON_FLOP)
        open_discards(b);
    else
        open_street(b);
}

static int discards_follow_betting(const pf_betting *b) {
    return (b->street == PF_PREFLOP && b->rules.discard == PF_TIMING_BEFORE_FLOP) ||
           (b->street == PF_FLOP && b->rules.discard == PF_TIMING_BEFORE_TURN);
}

static void next_phase(pf_betting *b) {
    if (!pf_several(b->live) || b->street == PF_RIVER)
        b->phase = PF_AWAITING_PAYOUT;
    else if (b->phase == PF_BETTING && discards_follow_betting(b))
        open_discards(b);
    else if (b->phase == PF_DISCARDING && b->rules.discard == PF_TIMING_ON_FLOP)
        open_street(b);
    else
        deal_street(b);
}

/* Gives the turn to the first waiting seat clockwise from `from`, if there is one. */
static void pass_turn(pf_betting *b, unsigned from) {
    if (b->waiting)
        b->turn = pf_next_seat(b->waiting, from);
}

/* Once nobody is waiting, moves on to the next decision or to the payout. */
static void advance(pf_betting *b) {
    if (b->waiting)
        return;
    collect(b);
    while (!b->waiting && b->phase != PF_AWAITING_PAYOUT)
        next_phase(b);
    pass_turn(b, 0);
}

void pf_bet_collect(pf_betting *b) { collect(b); }

void pf_bet_next_phase(pf_betting *b) {
    next_phase(b);
    pass_turn(b, 0);
}

/* The forced bets. */

static int in_range(uint64_t chips) { return chips > 0 && chips <= PF_BET_MOST_CHIPS; }

static int playable(const pf_bet_rules *rules, unsigned seats, const uint64_t *stacks) {
    if (seats < 2 || seats > PF_PA_MOST_SEATS || (unsigned)rules->structure > PF_NO_LIMIT ||
        (unsigned)rules->discard > PF_TIMING_NEVER || rules->rake.parts > PF_RAKE_PARTS)
        return 0;
    for (unsigned seat = 0; seat < seats; seat++)
        if (!in_range(stacks[seat]))
            return 0;
    if (rules->structure == PF_SPREAD_LIMIT && !in_range(rules->spread_most))
        return 0;
    return in_range(rules->big_blind) && in_range(rules->small_bet) && in_range(rules->big_bet);
}

/* Takes what the seat can pay of this. */
static uint64_t take(pf_betting *b, unsigned seat, uint64_t due) {
    uint64_t paid = smaller(due, b->stacks[seat]);
    b->stacks[seat] -= paid;
    return paid;
}

static void post(pf_betting *b, const pf_bet_forced *forced) {
    PF_EACH_SEAT(seat, b->live) { b->bets[seat] = take(b, seat, forced->antes[seat]); }
    collect(b);
    PF_EACH_SEAT(seat, b->live) {
        b->dead += take(b, seat, forced->dead[seat]);
        b->bets[seat] = take(b, seat, larger(forced->blinds[seat], forced->posts[seat]));
    }
}

/* Returns the seat left of the largest blind. A short big blind stands for a whole one; a short
 * straddle only for what it is. */
static unsigned open_first_round(pf_betting *b, const uint64_t *blinds) {
    uint64_t big = 0;
    PF_EACH_SEAT(seat, b->live) { big = blinds[seat] ? b->rules.big_blind : big; }
    uint64_t level = big, largest = big, strongest = 0;
    unsigned first = 0;
    for (unsigned place = 0; place < b->seats; place++) {
        unsigned seat = b->seats == 2 ? 1 - place : place; /* heads-up, the button posts first */
        uint64_t blind = blinds[seat];
        if (blind > big) {
            blind = larger(big, b->bets[seat]);
            if (blind == blinds[seat])
                largest = larger(largest, blind);
        }
        if (blind && blind >= strongest) {
            first = seat + 1;
            strongest = blind;
        }
        level = larger(level, b->bets[seat]);
    }
    open_round(b, level, largest);
    if (level)
        count_bet(b);
    return first;
}

/* One whose blind already covers all that anybody else has is left with nothing to decide. */
static void excuse_covering_blind(pf_betting *b) {
    uint64_t totals[PF_PA_MOST_SEATS] = {0};
    PF_EACH_SEAT(seat, b->live) { totals[seat] = all_in(b, seat); }
    uint64_t second = runner_up(totals, b->seats);
    PF_EACH_SEAT(seat, b->live) {
        if (b->bets[seat] >= second)
            b->waiting &= ~pf_seat_bit(seat);
    }
}

int pf_bet_post(pf_betting *b, const pf_bet_rules *rules, const pf_bet_forced *forced,
                unsigned seats, const uint64_t *stacks) {
    if (!playable(rules, seats, stacks))
        return 0;
    *b = (pf_betting){.rules = *rules, .seats = seats, .live = pf_all_seats(seats)};
    PF_EACH_SEAT(seat, b->live) { b->stacks[seat] = stacks[seat]; }
    post(b, forced);
    unsigned first = open_first_round(b, forced->blinds);
    excuse_covering_blind(b);
    if (forced->bomb_pot)
        b->waiting = 0;
    pass_turn(b, first);
    return 1;
}

int pf_bet_start(pf_betting *b, const pf_bet_rules *rules, const pf_bet_forced *forced,
                 unsigned seats, const uint64_t *stacks) {
    if (!pf_bet_post(b, rules, forced, seats, stacks))
        return 0;
    advance(b);
    return 1;
}

/* What the seat to act may do. */

static uint64_t to_call(const pf_betting *b) {
    return smaller(b->level - b->bets[b->turn], b->stacks[b->turn]);
}

/* Even where an open fold is allowed, the last player with chips must stay for the pots. */
static int may_fold(const pf_betting *b) {
    return to_call(b) || (b->rules.open_fold && pf_several(pf_bet_with_chips(b)));
}

static pf_refusal bar_to_raising(const pf_betting *b) {
    unsigned self = pf_seat_bit(b->turn);
    if (all_in(b, b->turn) <= b->level)
        return PF_CALL_IS_ALL_IN;
    if (b->capped)
        return PF_ROUND_IS_CAPPED;
    if (b->acted & self && !is_full(b, b->level - b->bets[b->turn]))
        return PF_BETTING_NOT_REOPENED;
    PF_EACH_SEAT(other, b->live & ~self) {
        if (all_in(b, other) > b->level)
            return PF_LEGAL;
    }
    return PF_NOBODY_CAN_ANSWER;
}

static uint64_t least_total(const pf_betting *b) {
    return smaller(b->base + b->step, all_in(b, b->turn));
}

static uint64_t most_total(const pf_betting *b) {
    return smaller(b->base + largest_raise(b), all_in(b, b->turn));
}

pf_bet_options pf_bet_legal(const pf_betting *b) {
    pf_bet_options options = {0};
    if (b->phase == PF_DISCARDING)
        options.actions = 1u << PF_DISCARD;
    if (b->phase != PF_BETTING)
        return options;
    options.to_call = to_call(b);
    options.actions = 1u << (options.to_call ? PF_CALL : PF_CHECK);
    if (may_fold(b))
        options.actions |= 1u << PF_FOLD;
    if (!bar_to_raising(b)) {
        options.actions |= 1u << PF_RAISE;
        options.least = least_total(b);
        options.most = most_total(b);
    }
    return options;
}

static pf_refusal raise_refusal(const pf_betting *b, uint64_t total) {
    pf_refusal bar = bar_to_raising(b);
    if (bar)
        return bar;
    return least_total(b) <= total && total <= most_total(b) ? PF_LEGAL : PF_RAISE_OUT_OF_RANGE;
}

PF_INLINE pf_refusal refusal_of(const pf_betting *b, pf_bet_action action, uint64_t total) {
    if (b->phase == PF_DISCARDING)
        return action == PF_DISCARD ? PF_LEGAL : PF_MUST_DISCARD;
    if (b->phase != PF_BETTING)
        return PF_PLAY_IS_OVER;
    switch (action) {
    case PF_FOLD:
        return may_fold(b) ? PF_LEGAL : PF_NOTHING_TO_FOLD_TO;
    case PF_CHECK:
        return to_call(b) ? PF_CANNOT_CHECK : PF_LEGAL;
    case PF_CALL:
        return to_call(b) ? PF_LEGAL : PF_NOTHING_TO_CALL;
    case PF_RAISE:
        return raise_refusal(b, total);
    default:
        return PF_MUST_BET;
    }
}

/* The actions. */

/* If only a short big blind holds the level up, whoever covers every bet owes nothing more. */
static void excuse_last_caller(pf_betting *b, unsigned last) {
    for (unsigned seat = 0; seat < b->seats; seat++)
        if (b->bets[seat] == b->level)
            return;
    PF_EACH_SEAT(seat, b->live) {
        if (b->bets[seat] > b->bets[last])
            return;
    }
    b->level = b->bets[last];
}

static void fold(pf_betting *b) {
    b->live &= ~pf_seat_bit(b->turn);
    if (!pf_several(b->live))
        b->waiting = 0;
    else if (pf_popcount(b->waiting) == 1)
        excuse_last_caller(b, pf_ctz(b->waiting));
}

static void raise_to(pf_betting *b, uint64_t total) {
    uint64_t rise = total - b->base;
    if (is_full(b, rise)) {
        count_bet(b);
        b->step = full_raise(b, rise);
        b->base = total;
    } else if (b->rules.structure != PF_FIXED_LIMIT) {
        b->base = total;
    }
    b->bets[b->turn] += take(b, b->turn, total - b->bets[b->turn]);
    b->level = total;
    b->waiting = pf_bet_with_chips(b) & ~pf_seat_bit(b->turn);
}

PF_INLINE pf_refusal act(pf_betting *b, pf_bet_action action, uint64_t total) {
    pf_refusal refusal = refusal_of(b, action, total);
    if (refusal)
        return refusal;
    b->waiting &= ~pf_seat_bit(b->turn);
    b->acted |= pf_seat_bit(b->turn);
    if (action == PF_FOLD)
        fold(b);
    else if (action == PF_CALL)
        b->bets[b->turn] += take(b, b->turn, to_call(b));
    else if (action == PF_RAISE)
        raise_to(b, total);
    pass_turn(b, b->turn);
    return PF_LEGAL;
}

pf_refusal pf_bet_act(pf_betting *b, pf_bet_action action, uint64_t total) {
    return act(b, action, total);
}

int pf_bet_apply(pf_betting *b, pf_bet_action action, uint64_t total) {
    if (act(b, action, total))
        return 0;
    advance(b);
    return 1;
}

/* The payout. */

unsigned pf_build_pots(const uint64_t *put_in, unsigned seats, uint64_t dead, unsigned live,
                       const pf_rake *rake, pf_pot *pots) {
    if (seats > PF_PA_MOST_SEATS || live & ~pf_all_seats(seats) || rake->parts > PF_RAKE_PARTS)
        return 0;
    pf_pa_middle middle = {
        .put_in = put_in, .dead = dead, .total = dead, .rake = *rake, .seats = seats, .live = live};
    for (unsigned seat = 0; seat < seats; seat++)
        middle.total += put_in[seat];
    unsigned count = 0;
    while (middle.live) {
        pots[count] = pf_pa_take_pot(&middle);
        count += pots[count].amount > 0;
    }
    return count;
}

void pf_bet_pay(const pf_betting *b, const pf_bet_hands *hands, const uint8_t *mucked,
                uint64_t *taken) {
    pf_rake rake = pf_pa_rake_due(b->rules.rake, b->street != PF_PREFLOP);
    if (!pf_several(b->live)) {
        taken[pf_ctz(b->live)] += pf_pa_after_rake(pf_bet_pot(b), &rake);
        return;
    }
    pf_bet_hands ranks;
    pf_bet_rank_hands(b, hands, mucked, &ranks);
    pf_pa_middle middle = {.put_in = b->collected,
                           .dead = b->dead,
                           .total = pf_bet_pot(b),
                           .rake = rake,
                           .seats = b->seats,
                           .live = b->live};
    pf_pa_award_pots(middle, &ranks, b->rules.high_low, taken);
}

int pf_bet_settle(pf_betting *b, const pf_bet_hands *hands, const uint8_t *mucked) {
    if (b->phase != PF_AWAITING_PAYOUT)
        return 0;
    b->phase = PF_SETTLED;
    pf_bet_pay(b, hands, mucked, b->stacks);
    return 1;
}
