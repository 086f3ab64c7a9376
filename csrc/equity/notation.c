/* A fast path that parses the usual hold'em ranges. It declines anything else, because
 * poker_fast/odds/ has the whole grammar and the error messages. */
#include "equity/job.h"

enum { SUITED = 1, OFFSUIT = 2 };

struct reader {
    const char *at, *end;
    uint64_t lows[52]; /* by a hand's higher card, bit `card` for its lower one */
};

/* The ranks of a hand, and whether it is SUITED, OFFSUIT or either. */
struct shape {
    int high, low, suiting;
};

/* If the next character is among `letters`, passes it and returns its place there. Otherwise -1. */
static int take(struct reader *r, const char *letters) {
    for (int i = 0; r->at < r->end && letters[i]; i++)
        if (letters[i] == *r->at) {
            r->at++;
            return i;
        }
    return -1;
}

static int take_rank(struct reader *r) { return take(r, "23456789TJQKA"); }

/* Reads what follows the first rank of a term such as AKs. Returns 0 if that is not plain. */
static int take_shape(struct reader *r, int high, struct shape *shape) {
    int low = take_rank(r), letter = take(r, "so");
    *shape = (struct shape){high, low, letter < 0 ? SUITED | OFFSUIT : letter ? OFFSUIT : SUITED};
    return low >= 0 && (high > low || (high == low && letter < 0));
}

static void add_hands(struct reader *r, int high, int low, int suiting) {
    for (int suit = 0; suit < 4; suit++) {
        uint64_t same = UINT64_C(1) << suit;
        uint64_t suits = (suiting & SUITED ? same : 0) | (suiting & OFFSUIT ? 15 ^ same : 0);
        r->lows[4 * high + suit] |= (high == low ? same - 1 : suits) << 4 * low;
    }
}

/* Reads the rest of a hand such as AhKh. */
static int take_hand(struct reader *r, int first) {
    int rank = take_rank(r), suit = take(r, "cdhs"), second = 4 * rank + suit;
    if (rank < 0 || suit < 0 || second == first)
        return 0;
    r->lows[first > second ? first : second] |= UINT64_C(1) << (first > second ? second : first);
    return 1;
}

static int take_term(struct reader *r) {
    struct shape from, to;
    int rank = take_rank(r), suit = take(r, "cdhs");
    if (rank < 0)
        return 0;
    if (suit >= 0)
        return take_hand(r, 4 * rank + suit);
    if (!take_shape(r, rank, &from))
        return 0;
    int gap = from.high - from.low;
    to = from;
    if (take(r, "+") == 0) {
        if (gap == 1 && from.high != PF_ACE)
            return 0; /* a connector with a plus may be ambiguous */
        to.high = gap ? from.high : PF_ACE;
        to.low = gap ? from.high - 1 : PF_ACE;
    } else if (take(r, "-") == 0 &&
               (!take_shape(r, take_rank(r), &to) || to.suiting != from.suiting)) {
        return 0;
    }
    int keeps_gap = to.high - to.low == gap;
    if (!keeps_gap && (to.high != from.high || !gap || to.high == to.low))
        return 0;
    int first = from.low < to.low ? from.low : to.low, last = from.low + to.low - first;
    for (int low = first; low <= last; low++)
        add_hands(r, keeps_gap ? low + gap : from.high, low, from.suiting);
    return 1;
}

/* Writes the hands highest first. It finds them lowest first, so it fills `out` from the back. */
static size_t list_hands(const struct reader *r, uint32_t *out) {
    size_t count = 0;
    for (int high = 0; high < 52; high++)
        count += pf_popcount(r->lows[high]);
    out += count;
    for (uint32_t high = 0; high < 52; high++)
        for (uint64_t left = r->lows[high]; left; left &= left - 1)
            *--out = high | pf_ctz(left) << 6 | PF_NO_CARD << 12 | 1 << PF_WEIGHT_SHIFT;
    return count;
}

size_t pf_equity_read_range(const char *text, size_t size, uint32_t *out) {
    struct reader r = {text, text + size, {0}};
    while (take_term(&r)) {
        if (r.at == r.end)
            return list_hands(&r, out);
        if (take(&r, ",") < 0)
            break;
        take(&r, " ");
    }
    return 0;
}
