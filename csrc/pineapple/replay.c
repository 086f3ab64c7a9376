/* The fast twin of poker_fast/histories/_pineapple.py. It reads the actions and keeps the cards,
 * and leaves every rule to the betting machine. Each function returns 0 to give the hand up. */
#include "api/replay.h"

#include <string.h>

#include "pineapple/betting.h"

typedef struct {
    pf_betting *betting;
    const char *at, *end; /* what is left of the action */
    uint64_t seen, board;
    /* By seat: the hole cards named so far, and those of them that it discarded, and showed. */
    uint64_t named[PF_PA_MOST_SEATS], thrown[PF_PA_MOST_SEATS], shown[PF_PA_MOST_SEATS];
    unsigned dealt; /* a set of seats */
    uint8_t mucked[PF_PA_MOST_SEATS], mucks;
} hand;

static int word(hand *h, const char *text) {
    size_t size = strlen(text);
    if ((size_t)(h->end - h->at) < size || memcmp(h->at, text, size))
        return 0;
    h->at += size;
    return 1;
}

/* Reads a number of up to 19 digits, with no leading zero. Returns 0 if there is none. */
static uint64_t number(hand *h) {
    uint64_t value = 0;
    if (word(h, "0"))
        return 0;
    for (int digits = 0; digits < 19 && h->at < h->end && *h->at >= '0' && *h->at <= '9'; digits++)
        value = 10 * value + (uint64_t)(*h->at++ - '0');
    return value;
}

static int player(hand *h, unsigned *seat) {
    uint64_t place = word(h, "p") ? number(h) : 0;
    *seat = (unsigned)place - 1;
    return place && place <= h->betting->seats && word(h, " ");
}

/* The mask of the different cards that end the action, or 0. */
static uint64_t cards(hand *h) {
    static const char ranks[] = "23456789TJQKA", suits[] = "cdhs";
    uint64_t mask = 0;
    for (; h->end - h->at >= 2; h->at += 2) {
        const char *rank = memchr(ranks, h->at[0], 13), *suit = memchr(suits, h->at[1], 4);
        uint64_t bit =
            rank && suit ? pf_card_bit((unsigned)(4 * (rank - ranks) + (suit - suits))) : 0;
        if (!(bit & ~mask))
            return 0;
        mask |= bit;
    }
    return mask;
}

/* Adds cards to a place that holds `most`. They may be there already, but nowhere else. */
static int place(hand *h, uint64_t mask, uint64_t *where, unsigned most) {
    if (!mask || mask & h->seen & ~*where || pf_popcount(mask | *where) > most)
        return 0;
    h->seen |= mask;
    *where |= mask;
    return 1;
}

/* Notes that these cards are among the seat's hole cards. */
static int name_cards(hand *h, unsigned seat, uint64_t mask, unsigned count) {
    return pf_popcount(mask) == count &&
           place(h, mask, &h->named[seat], pf_bet_cards_dealt(&h->betting->rules));
}

static int deal_hole(hand *h) {
    unsigned seat, size = pf_bet_cards_dealt(&h->betting->rules);
    if (!player(h, &seat) || h->dealt & pf_seat_bit(seat))
        return 0;
    h->dealt |= pf_seat_bit(seat);
    return word(h, size == 2 ? "????" : "??????") || name_cards(h, seat, cards(h), size);
}

static int deal_board(hand *h) {
    uint64_t mask = cards(h);
    return !(mask & h->board) && place(h, mask, &h->board, pf_bet_board_size(h->betting));
}

static int holes_are_dealt(const hand *h) { return h->dealt == pf_all_seats(h->betting->seats); }

static int board_is_dealt(const hand *h) {
    return pf_popcount(h->board) == pf_bet_board_size(h->betting);
}

static int show_or_muck(hand *h, unsigned seat) {
    const pf_betting *b = h->betting;
    if (b->waiting || !(b->live & pf_seat_bit(seat)) || h->mucked[seat])
        return 0;
    if (!word(h, " ")) {
        h->mucked[seat] = ++h->mucks;
        return 1;
    }
    if (h->shown[seat])
        return 0;
    h->shown[seat] = cards(h);
    return !(h->shown[seat] & h->thrown[seat]) &&
           name_cards(h, seat, h->shown[seat], pf_bet_cards_kept(&b->rules));
}

static int discard(hand *h, unsigned seat) {
    if (!pf_bet_apply(h->betting, PF_DISCARD, 0))
        return 0;
    if (word(h, "??"))
        return 1;
    h->thrown[seat] = cards(h);
    return name_cards(h, seat, h->thrown[seat], 1);
}

static int act(hand *h) {
    pf_betting *b = h->betting;
    unsigned seat;
    if (word(h, "d dh "))
        return deal_hole(h);
    if (!holes_are_dealt(h))
        return 0;
    if (word(h, "d db "))
        return deal_board(h);
    if (!player(h, &seat))
        return 0;
    if (word(h, "sm"))
        return show_or_muck(h, seat);
    if (seat != b->turn || !board_is_dealt(h))
        return 0;
    if (word(h, "f"))
        return pf_bet_apply(b, PF_FOLD, 0);
    if (word(h, "cc"))
        return pf_bet_apply(b, PF_CHECK, 0) || pf_bet_apply(b, PF_CALL, 0);
    if (word(h, "cbr "))
        return pf_bet_apply(b, PF_RAISE, number(h));
    return word(h, "sd ") && discard(h, seat);
}

/* Known cards that are neither shown nor mucked speak for themselves. */
static int settle(hand *h, uint64_t *won) {
    uint64_t kept[PF_PA_MOST_SEATS], behind[PF_PA_MOST_SEATS];
    memcpy(behind, h->betting->stacks, sizeof behind);
    for (unsigned seat = 0; seat < PF_PA_MOST_SEATS; seat++)
        kept[seat] = h->shown[seat] ? h->shown[seat] : h->named[seat] & ~h->thrown[seat];
    if (!pf_bet_showdown(h->betting, kept, h->board, h->mucked))
        return 0;
    for (unsigned seat = 0; seat < h->betting->seats; seat++)
        won[seat] = h->betting->stacks[seat] - behind[seat];
    return 1;
}

int pf_replay(pf_betting *b, uint64_t burnt, const char *text, size_t size, size_t actions,
              uint64_t *won) {
    hand state = {.betting = b, .seen = burnt}, *h = &state;
    size_t lines = 0;
    for (const char *stop = text + size; text < stop; lines++) {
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
    return lines == actions && holes_are_dealt(h) && board_is_dealt(h) && settle(h, won);
}
