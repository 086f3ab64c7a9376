/* The cards as the network sees them. Each figure is about -1 to 1. */
#include "pineapple/player/strength.h"

#include <string.h>

#include "core/deal.h"
#include "core/random.h"

#define BAND (PF_FIELD_HANDS / PF_FIELD_LANES)
#define WHOLE_SCORE 28800.0f /* of pf_keep_score */
#define RANKS_TO_EIGHT 0x1FC1u

void pf_field_start(pf_field *field, const pf_policy *policy, pf_bet_timing discard,
                    unsigned high_low) {
    field->policy = policy;
    field->discard = discard;
    field->high_low = high_low;
    field->street = PF_PREFLOP;
}

static void shuffle(pf_rng *rng, uint8_t *cards, unsigned count) {
    for (unsigned left = count; left > 1; left--) {
        const unsigned at = pf_rng_below(rng, left);
        const uint8_t card = cards[at];
        cards[at] = cards[left - 1];
        cards[left - 1] = card;
    }
}

/* Whole decks are dealt out, so that each card is held about as often as another. */
static void deal_hands(pf_field *field, const uint8_t *flop) {
    const unsigned dealt = field->discard == PF_TIMING_NEVER ? 2 : 3;
    uint8_t live[64];
    pf_rng rng;
    field->discards = pf_discard_view(field->policy, field->discard, flop);
    field->board = pf_draw(&flop, 3);
    pf_rng_seed(&rng, field->board, 0);
    const unsigned count = (unsigned)pf_live_cards(field->board, live);
    for (field->size = 0; field->size < PF_FIELD_HANDS;) {
        shuffle(&rng, live, count);
        for (unsigned at = 0; at + dealt <= count && field->size < PF_FIELD_HANDS; at++) {
            const uint8_t *cards = live + at;
            uint64_t held = pf_draw(&cards, (int)dealt);
            if (dealt == 3 && field->discard != PF_TIMING_AT_SHOWDOWN)
                held ^= pf_card_bit(
                    pf_discard(field->discards, live[at], live[at + 1], live[at + 2]));
            field->hands[field->size++] = held;
        }
    }
}

/* One pass of a radix sort, from the highest down. */
static void sort_by_byte(const uint64_t *hands, const uint16_t *values, unsigned size, int shift,
                         uint64_t *sorted_hands, uint16_t *sorted_values) {
    uint16_t places[256] = {0}, place = 0;
    for (unsigned at = 0; at < size; at++)
        places[values[at] >> shift & 255]++;
    for (int byte = 255; byte >= 0; byte--) {
        const uint16_t count = places[byte];
        places[byte] = place;
        place += count;
    }
    for (unsigned at = 0; at < size; at++) {
        const unsigned to = places[values[at] >> shift & 255]++;
        sorted_hands[to] = hands[at];
        sorted_values[to] = values[at];
    }
}

static void rank_hands(pf_field *field) {
    uint64_t hands[PF_FIELD_HANDS];
    uint16_t values[PF_FIELD_HANDS];
    unsigned size = 0;
    for (unsigned at = 0; at < field->size; at++)
        if (!(field->hands[at] & field->board)) {
            field->values[size] = pf_held_value(field->board, field->hands[at], 0);
            field->hands[size++] = field->hands[at];
        }
    field->size = size;
    sort_by_byte(field->hands, field->values, size, 0, hands, values);
    sort_by_byte(hands, values, size, 8, field->hands, field->values);
}

/* Every card to come is the turn of one runout, and the river of one. */
static void run_out(pf_field *field) {
    uint8_t live[64];
    pf_rng rng;
    const unsigned count = (unsigned)pf_live_cards(field->board, live);
    pf_rng_seed(&rng, field->board, 1);
    shuffle(&rng, live, count);
    field->runouts = field->street == PF_RIVER ? BAND : count;
    for (unsigned run = 0; run < field->runouts; run++) {
        uint64_t board = field->board;
        if (field->street < PF_RIVER)
            board |= pf_card_bit(live[run]);
        if (field->street < PF_TURN)
            board |= pf_card_bit(live[(run + 1) % count]);
        field->boards[run] = board;
        for (unsigned lane = 0; lane < PF_FIELD_LANES; lane++) {
            unsigned at = (lane * BAND + run % BAND) * field->size / PF_FIELD_HANDS;
            while (field->hands[at] & board)
                at = at + 1 < field->size ? at + 1 : 0;
            field->highs[run][lane] = pf_held_value(board, field->hands[at], 0);
            field->lows[run][lane] = field->high_low ? pf_held_value(board, field->hands[at], 1) : 0;
        }
    }
}

void pf_field_reach(pf_field *field, const uint8_t *board, unsigned street) {
    if (street <= field->street)
        return;
    if (field->street == PF_PREFLOP)
        deal_hands(field, board);
    /* Each street is ranked in turn, so that ties fall alike however the field came here. */
    while (field->street < street) {
        field->board |= pf_card_bit(board[2 + field->street++]);
        rank_hands(field);
    }
    run_out(field);
}

static float centred(float share) { return 2 * share - 1; }
static float flag(int truth) { return truth ? 1.0f : 0.0f; }
static float rank_of(unsigned card) { return centred((float)(card >> 2) / 12); }

static float squared(float x, int times) {
    while (times--)
        x *= x;
    return x;
}

static void order(unsigned *larger, unsigned *smaller) {
    const unsigned a = *larger, b = *smaller;
    *larger = a > b ? a : b;
    *smaller = a > b ? b : a;
}

/* Before the flop: what each two cards are worth, and their shape. Hold'em repeats a card. */
static void rate_start(const pf_field *field, uint64_t held, float *out) {
    static const int TWOS[3][2] = {{0, 1}, {0, 2}, {1, 2}};
    const int three = pf_holds_three(held);
    const uint64_t rest = pf_but_first(held);
    unsigned cards[3] = {pf_first_card(held), pf_first_card(rest),
                         pf_first_card(three ? pf_but_first(rest) : rest)};
    unsigned scores[3];
    order(&cards[0], &cards[1]), order(&cards[1], &cards[2]), order(&cards[0], &cards[1]);
    if (!three)
        cards[2] = cards[1] = cards[0] == cards[1] ? cards[2] : cards[1];
    for (int two = 0; two < 3; two++) {
        const unsigned high = cards[three ? TWOS[two][0] : 0], low = cards[TWOS[two][1]];
        const unsigned gap = (high >> 2) - (low >> 2);
        scores[two] = pf_keep_score(pf_see_nothing(field->policy), high, low);
        *out++ = rank_of(cards[two]);
        *out++ = flag(!gap);
        *out++ = flag(((high ^ low) & 3) == 0);
        *out++ = gap && gap < 5 ? (float)(5 - gap) / 4 : 0;
    }
    order(&scores[0], &scores[1]), order(&scores[1], &scores[2]), order(&scores[0], &scores[1]);
    for (int two = 0; two < 3; two++)
        *out++ = 10 * ((float)scores[two] / WHOLE_SCORE - 0.35f);
    *out++ = flag(cards[0] >> 2 == PF_ACE);
    *out++ = flag(three && cards[0] >> 2 == cards[2] >> 2);
    *out++ = (float)pf_popcount(pf_any_ranks(held) & RANKS_TO_EIGHT) / 2;
}

/* Quarters of the pot, summed over lanes. */
typedef struct {
    uint16_t pot, high, low;
} takings;

PF_INLINE takings take(const uint16_t *highs, const uint16_t *lows, uint16_t high, uint16_t low,
                       int lanes) {
    takings sum = {0};
    for (int lane = 0; lane < lanes; lane++) {
        const uint16_t above = (uint16_t)((high > highs[lane]) + (high >= highs[lane]));
        const uint16_t below = (uint16_t)((low > lows[lane]) + (low >= lows[lane]));
        sum.pot += above + (low | lows[lane] ? below : above);
        sum.high += 2 * above;
        sum.low += low ? 2 * below : 0;
    }
    return sum;
}

/* Its share at the showdown: of the whole field, of several hands at once, and of the best. */
static float *rate_runouts(const pf_field *field, uint64_t kept, uint64_t seen, float *out) {
    enum { POWERS = 5, FIGURES = POWERS + 5, QUARTER = PF_FIELD_LANES / 4, TOP = 2 };
    const float whole = 4 * PF_FIELD_LANES;
    float sums[FIGURES] = {0}, runouts = 0;
    for (unsigned run = 0; run < field->runouts; run++) {
        const uint64_t board = field->boards[run];
        if (board & seen)
            continue;
        const uint16_t *highs = field->highs[run], *lows = field->lows[run];
        const uint16_t high = pf_held_value(board, kept, 0);
        const uint16_t low = field->high_low ? pf_held_value(board, kept, 1) : 0;
        const takings all = take(highs, lows, high, low, PF_FIELD_LANES);
        float share = all.pot / whole, *sum = sums;
        for (int power = 0; power < POWERS; power++, share *= share)
            *sum++ += share;
        *sum++ += take(highs, lows, high, low, QUARTER).pot / (4.0f * QUARTER);
        *sum++ += take(highs, lows, high, low, TOP).pot / (4.0f * TOP);
        *sum++ += squared(all.high / whole, 3);
        *sum++ += all.low / whole;
        *sum++ += squared(all.low / whole, 3);
        runouts++;
    }
    for (int figure = 0; figure < FIGURES; figure++)
        *out++ = centred(sums[figure] / runouts);
    return out;
}

static float category_of(uint16_t value) { return (float)value / (2 << PF_CATEGORY_SHIFT) - 1; }

/* Where it stands today, and what the board offers others. */
static void rate_board(const pf_field *field, uint64_t kept, float *out) {
    const uint16_t value = pf_held_value(field->board, kept, 0);
    const unsigned ranks = pf_any_ranks(field->board);
    unsigned halves = 0, longest = 0;
    for (unsigned at = 0; at < field->size; at++)
        halves += (value > field->values[at]) + (value >= field->values[at]);
    for (int times = 0; times <= 6; times += 2)
        *out++ = centred(squared((float)halves / (float)(2 * field->size), times));
    for (unsigned suit = 0; suit < 4; suit++) {
        const unsigned length = pf_popcount(pf_suit_ranks(field->board, suit));
        longest = length > longest ? length : longest;
    }
    *out++ = category_of(value);
    *out++ = category_of(field->values[field->size / 16]);
    *out++ = category_of(field->values[field->size / 2]);
    *out++ = (float)longest - 2;
    *out++ = flag(pf_popcount(ranks) < 2 + field->street);
    *out++ = rank_of(pf_first_card(ranks));
    *out++ = rank_of(pf_first_card(pf_any_ranks(kept)));
    *out++ = field->high_low ? (float)pf_popcount(ranks & RANKS_TO_EIGHT) / 2 : 0;
}

void pf_field_rate(const pf_field *field, pf_hole hole, pf_strength *strength) {
    memset(strength, 0, sizeof *strength);
    if (field->street == PF_PREFLOP) {
        rate_start(field, hole.held, strength->of);
        return;
    }
    const uint64_t kept = pf_kept(field->discards, field->discard, hole.held);
    rate_board(field, kept, rate_runouts(field, kept, hole.held | hole.thrown, strength->of));
}
