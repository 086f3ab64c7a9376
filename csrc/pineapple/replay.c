/* The fast twin of poker_fast/histories/_pineapple.py, for hold'em. Each function returns 0 to
 * give the hand up. */
#include "api/replay.h"

#include <string.h>

#include "api/core.h"
#include "core/bits.h"

#define RIVER 3

typedef struct {
    pf_opening t;
    const char *at, *end;
    uint64_t seen, board, holes[PF_REPLAY_SEATS];
    unsigned street, turn;
    unsigned dealt, live, waiting, acted, mucked; /* sets of seats */
} hand;

static int several(unsigned seats) { return (seats & (seats - 1)) != 0; }
static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static int word(hand *h, const char *text) {
    size_t size = strlen(text);
    if ((size_t)(h->end - h->at) < size || memcmp(h->at, text, size))
        return 0;
    h->at += size;
    return 1;
}

/* Of up to 18 digits, with no leading zero. Returns 0 if there is none. */
static uint64_t number(hand *h) {
    uint64_t value = 0;
    if (word(h, "0"))
        return 0;
    for (int digits = 0; digits < 18 && h->at < h->end && *h->at >= '0' && *h->at <= '9'; digits++)
        value = 10 * value + (uint64_t)(*h->at++ - '0');
    return value;
}

static int player(hand *h, unsigned *seat) {
    uint64_t place = word(h, "p") ? number(h) : 0;
    *seat = (unsigned)place - 1;
    return place && place <= h->t.seats && word(h, " ");
}

/* The mask of so many different cards, or 0. */
static uint64_t cards(hand *h, int count) {
    static const char ranks[] = "23456789TJQKA", suits[] = "cdhs";
    uint64_t mask = 0;
    for (; count && h->end - h->at >= 2; count--, h->at += 2) {
        const char *rank = memchr(ranks, h->at[0], 13), *suit = memchr(suits, h->at[1], 4);
        uint64_t bit =
            rank && suit ? pf_card_bit((unsigned)(4 * (rank - ranks) + (suit - suits))) : 0;
        if (!(bit & ~mask))
            return 0;
        mask |= bit;
    }
    return count ? 0 : mask;
}

static int place(hand *h, uint64_t mask, uint64_t *where) {
    if (!mask || mask & h->seen)
        return 0;
    h->seen |= mask;
    *where |= mask;
    return 1;
}

static unsigned with_chips(const hand *h) {
    unsigned seats = 0;
    for (unsigned s = 0; s < h->t.seats; s++)
        seats |= (unsigned)(h->t.stacks[s] > 0) << s;
    return seats & h->live;
}

/* The turn goes to the first waiting seat from `seat`. If there is none, the round is over. */
static void pass_turn(hand *h, unsigned seat) {
    pf_opening *t = &h->t;
    if (h->waiting) {
        while (!(h->waiting >> seat % t->seats & 1))
            seat++;
        h->turn = (unsigned)(seat % t->seats);
        return;
    }
    unsigned top = 0;
    uint64_t called = 0;
    for (unsigned s = 0; s < h->t.seats; s++)
        top = t->bets[s] > t->bets[top] ? s : top;
    for (unsigned s = 0; s < h->t.seats; s++)
        called = s != top && t->bets[s] > called ? t->bets[s] : called;
    t->stacks[top] += t->bets[top] - called;
    t->bets[top] = called;
    for (unsigned s = 0; s < h->t.seats; s++) {
        t->collected[s] += t->bets[s];
        t->bets[s] = 0;
    }
}

static int deal_street(hand *h) {
    pf_opening *t = &h->t;
    if (h->waiting || !several(h->live) || h->street == RIVER ||
        !place(h, cards(h, h->street ? 1 : 3), &h->board))
        return 0;
    t->step = ++h->street < 2 ? t->small_bet : t->big_bet;
    t->level = t->count = h->acted = 0;
    h->waiting = several(with_chips(h)) ? with_chips(h) : 0;
    pass_turn(h, 0);
    return 1;
}

static int raise_to(hand *h, unsigned seat, uint64_t total) {
    pf_opening *t = &h->t;
    uint64_t all_in = t->bets[seat] + t->stacks[seat], full = t->level + t->step;
    int answerable = 0;
    for (unsigned s = 0; s < h->t.seats; s++)
        answerable |= s != seat && h->live >> s & 1 && t->bets[s] + t->stacks[s] > t->level;
    int open = !(h->acted >> seat & 1) || t->level - t->bets[seat] >= t->step;
    int sized = t->fixed ? total == full : total >= least(full, all_in);
    if (!answerable || !open || !sized || total <= t->level || total > all_in ||
        (t->cap && t->count >= t->cap))
        return 0;
    if (total >= full)
        t->step = total - t->level;
    t->count++;
    t->stacks[seat] = all_in - total;
    t->level = t->bets[seat] = total;
    h->waiting = with_chips(h);
    return 1;
}

static int show(hand *h, unsigned seat) {
    int betting_over = !h->waiting && (h->street == RIVER || !several(with_chips(h)));
    if (!betting_over || h->mucked >> seat & 1)
        return 0;
    if (!word(h, " ")) {
        h->mucked |= 1u << seat;
        return 1;
    }
    uint64_t shown = cards(h, 2);
    return h->holes[seat] ? shown == h->holes[seat] : place(h, shown, &h->holes[seat]);
}

static int act(hand *h) {
    pf_opening *t = &h->t;
    unsigned seat;
    if (word(h, "d dh ")) {
        if (!player(h, &seat) || h->dealt >> seat & 1)
            return 0;
        h->dealt |= 1u << seat;
        return word(h, "????") || place(h, cards(h, 2), &h->holes[seat]);
    }
    if (h->dealt != (1u << t->seats) - 1)
        return 0;
    if (word(h, "d db "))
        return deal_street(h);
    if (!player(h, &seat))
        return 0;
    if (word(h, "sm"))
        return show(h, seat);
    if (!h->waiting || seat != h->turn)
        return 0;
    uint64_t owed = least(t->level - t->bets[seat], t->stacks[seat]);
    if (word(h, "cc")) {
        t->stacks[seat] -= owed;
        t->bets[seat] += owed;
    } else if (owed && word(h, "f")) {
        h->live &= ~(1u << seat);
        h->waiting = several(h->live) ? h->waiting : 0;
    } else if (!word(h, "cbr ") || !raise_to(h, seat, number(h))) {
        return 0;
    }
    h->acted |= 1u << seat;
    h->waiting &= ~(1u << seat);
    pass_turn(h, seat);
    return 1;
}

/* Pays each pot, from the main one up. Odd chips go to the first seats. */
static int settle(hand *h) {
    pf_opening *t = &h->t;
    unsigned values[PF_REPLAY_SEATS] = {0};
    for (unsigned s = 0; s < h->t.seats; s++) {
        if (!several(h->live) || !((h->live & ~h->mucked) >> s & 1))
            continue;
        if (!h->holes[s] || h->street != RIVER)
            return 0;
        values[s] = pf_evaluate(h->holes[s] | h->board);
    }
    uint64_t paid = 0, all = t->dead;
    for (unsigned s = 0; s < h->t.seats; s++)
        all += t->collected[s];
    for (unsigned eligible = h->live; eligible;) {
        uint64_t level = UINT64_MAX, reach = t->dead, winners = 0;
        unsigned best = 0;
        for (unsigned s = 0; s < h->t.seats; s++)
            if (eligible >> s & 1) {
                level = least(level, t->collected[s]);
                winners = values[s] > best ? 1 : winners + (values[s] == best);
                best = values[s] > best ? values[s] : best;
            }
        if (!best && winners > 1)
            return 0;
        for (unsigned s = 0; s < h->t.seats; s++)
            reach += least(t->collected[s], level);
        uint64_t each = (reach - paid) / winners, odd = (reach - paid) % winners, served = 0;
        for (unsigned s = 0; s < h->t.seats; s++)
            if (eligible >> s & 1) {
                if (values[s] == best)
                    t->stacks[s] += each + (served++ < odd);
                if (t->collected[s] == level)
                    eligible &= ~(1u << s);
            }
        paid = reach;
    }
    return paid == all;
}

int pf_replay(const char *opening, const char *text, size_t size, uint64_t *stacks) {
    hand state = {0}, *h = &state;
    memcpy(&h->t, opening, sizeof h->t);
    if (h->t.seats < 2 || h->t.seats > PF_REPLAY_SEATS || h->t.first >= h->t.seats)
        return 0;
    h->seen = h->t.burnt;
    h->live = (1u << h->t.seats) - 1;
    h->waiting = with_chips(h);
    h->turn = (unsigned)h->t.first;
    uint64_t actions = 0;
    for (const char *stop = text + size; text < stop; actions++) {
        const char *line_end = memchr(text, '\n', (size_t)(stop - text));
        if (!line_end)
            return 0;
        const char *comment = memchr(text, '#', (size_t)(line_end - text));
        h->at = text;
        h->end = comment ? comment : line_end;
        if (h->end > h->at && h->end[-1] == ' ')
            h->end--;
        if (h->at < h->end && (!act(h) || h->at != h->end))
            return 0;
        text = line_end + 1;
    }
    if (actions != h->t.actions || h->waiting || !settle(h))
        return 0;
    memcpy(stacks, h->t.stacks, (size_t)h->t.seats * sizeof *stacks);
    return 1;
}
