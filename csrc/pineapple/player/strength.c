/* Builds the field, and measures a hand against it. Each input is scaled to about -1 to 1. */
#include "pineapple/player/strength.h"

#include <string.h>

#include "core/deal.h"
#include "core/random.h"

#define BAND (PF_FIELD_HANDS / PF_FIELD_LANES) /* the hands in one band of strength */

#define WHOLE_SCORE 28800.0f /* the pf_keep_score of a hand that always wins */
#define GOOD_START 0.40f     /* of the whole: about the better half of Pineapple's hands */
#define BEST_START 0.49f     /* and about the best fifth */

#define RANKS_TO_EIGHT 0x1FC1u /* the ranks that count for a low */
/* The lowest and the highest bit of each suit's 16 bits in a mask. */
#define SUIT_ONES 0x0001000100010001u
#define SUIT_GUARDS 0x8000800080008000u

/* The pasts that a hand may have. STARTED is before the flop, LAST is on the street before this
 * one, and EARLIER is on the street before that. Strong is the top fifth of the field, and weak is
 * the bottom half. */
enum {
    STARTED_WELL = 1,
    STARTED_BEST = 2,
    EARLIER_STRONG = 4,
    EARLIER_WEAK = 8,
    LAST_STRONG = 16,
    LAST_FAIR = 32,
    LAST_WEAK = 64,
    LAST_DRAWING = 128,
};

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

static uint32_t start_score(const pf_policy *policy, unsigned a, unsigned b) {
    return pf_keep_score(pf_see_nothing(policy), a > b ? a : b, a > b ? b : a);
}

/* The STARTED bits of a hand, by the score of its best two cards. */
static uint8_t past_of_start(const pf_policy *policy, const uint8_t *cards, unsigned dealt) {
    uint32_t best = 0;
    for (unsigned card = 0; card < (dealt == 3 ? 3 : 1); card++) {
        const uint32_t score = start_score(policy, cards[card], cards[(card + 1) % dealt]);
        best = score > best ? score : best;
    }
    return (best > GOOD_START * WHOLE_SCORE ? STARTED_WELL : 0) |
           (best > BEST_START * WHOLE_SCORE ? STARTED_BEST : 0);
}

/* Deals the field's hands, and makes their discards. The flop is the seed, so the field is the same
 * for every seat. Each shuffle gives a hand from every run of adjacent cards, so that each card is
 * held about as often as any other. */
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
            field->pasts[field->size] = past_of_start(field->policy, cards, dealt);
            uint64_t held = pf_draw(&cards, (int)dealt);
            if (dealt == 3 && field->discard != PF_TIMING_AT_SHOWDOWN)
                held ^=
                    pf_card_bit(pf_discard(field->discards, live[at], live[at + 1], live[at + 2]));
            field->hands[field->size++] = held;
        }
    }
}

/* Whether the cards have four to a flush, or four ranks in a row. */
static int has_draw(uint64_t cards) {
    const unsigned ranks = pf_any_ranks(cards), twos = ranks & ranks >> 1;
    /* This is x & (x - 1) in all four suits at once, and the guards stop a borrow from crossing
     * suits. Three times over it clears three cards of each, so any card left is a fourth. */
    for (int times = 0; times < 3; times++)
        cards &= (cards | SUIT_GUARDS) - SUIT_ONES;
    return cards || (twos & twos >> 2);
}

/* Updates each hand's pasts from its rank now, before another card comes. */
static void record_pasts(pf_field *field) {
    for (unsigned at = 0; at < field->size; at++) {
        const unsigned past = field->pasts[at], percent = 100 * at / field->size;
        field->pasts[at] =
            (uint8_t)((past & (STARTED_WELL | STARTED_BEST)) |
                      (past & LAST_STRONG ? EARLIER_STRONG : 0) |
                      (past & LAST_WEAK ? EARLIER_WEAK : 0) |
                      (percent < 20   ? LAST_STRONG
                       : percent < 50 ? LAST_FAIR
                                      : LAST_WEAK) |
                      (has_draw(field->hands[at] | field->board) ? LAST_DRAWING : 0));
    }
}

/* One pass of a radix sort, from the highest down. */
static void sort_by_byte(const uint32_t *keys, unsigned size, int shift, uint32_t *sorted) {
    uint16_t places[256] = {0}, place = 0;
    for (unsigned at = 0; at < size; at++)
        places[keys[at] >> shift & 255]++;
    for (int byte = 255; byte >= 0; byte--) {
        const uint16_t count = places[byte];
        places[byte] = place;
        place += count;
    }
    for (unsigned at = 0; at < size; at++)
        sorted[places[keys[at] >> shift & 255]++] = keys[at];
}

/* Drops the hands that share a card with the board, and sorts the rest from the best down. */
static void rank_hands(pf_field *field) {
    uint64_t hands[PF_FIELD_HANDS];
    uint8_t pasts[PF_FIELD_HANDS];
    uint32_t keys[PF_FIELD_HANDS] = {0}, halfway[PF_FIELD_HANDS]; /* value << 16 | index */
    unsigned size = 0;
    memcpy(hands, field->hands, sizeof hands);
    memcpy(pasts, field->pasts, sizeof pasts);
    for (unsigned at = 0; at < field->size; at++)
        if (!(hands[at] & field->board))
            keys[size++] = (uint32_t)pf_held_value(field->board, hands[at], 0) << 16 | at;
    field->size = size;
    sort_by_byte(keys, size, 16, halfway);
    sort_by_byte(halfway, size, 24, keys);
    for (unsigned at = 0; at < size; at++) {
        field->values[at] = (uint16_t)(keys[at] >> 16);
        field->hands[at] = hands[keys[at] & 0xFFFF];
        field->pasts[at] = pasts[keys[at] & 0xFFFF];
    }
}

/* Fills `above`, the running count of each past. */
static void count_pasts(pf_field *field) {
    uint16_t counts[PF_FIELD_PASTS] = {0};
    for (unsigned at = 0; at < field->size; at++) {
        memcpy(field->above[at], counts, sizeof counts);
        for (int past = 0; past < PF_FIELD_PASTS; past++)
            counts[past] += field->pasts[at] >> past & 1;
    }
    memcpy(field->above[field->size], counts, sizeof counts);
}

/* Deals the runouts, and values on each the hands that it meets. Every unseen card is the turn of
 * one runout and the river of another. On the river the board is the same in all of them, and only
 * the hands differ. */
static void deal_runouts(pf_field *field) {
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
            /* A lane takes a hand from its own band, a different one in each runout, and passes
             * over any that shares a card with the board. */
            unsigned at = (lane * BAND + run % BAND) * field->size / PF_FIELD_HANDS;
            while (field->hands[at] & board)
                at = at + 1 < field->size ? at + 1 : 0;
            field->highs[run][lane] = pf_held_value(board, field->hands[at], 0);
            field->lows[run][lane] =
                field->high_low ? pf_held_value(board, field->hands[at], 1) : 0;
        }
    }
}

void pf_field_advance(pf_field *field, const uint8_t *board, unsigned street) {
    if (street <= field->street)
        return;
    if (field->street == PF_PREFLOP)
        deal_hands(field, board);
    /* Each street is ranked in turn, so that ties fall alike however the field came here. */
    while (field->street < street) {
        if (field->street != PF_PREFLOP)
            record_pasts(field);
        field->board |= pf_card_bit(board[2 + field->street++]);
        rank_hands(field);
    }
    count_pasts(field);
    deal_runouts(field);
}

static float centred(float share) { return 2 * share - 1; }
static float flag(int truth) { return truth ? 1.0f : 0.0f; }
static float rank_of(unsigned card) { return centred((float)(card >> 2) / 12); }

/* Returns x to the power 2^times. */
static float square_repeatedly(float x, int times) {
    while (times--)
        x *= x;
    return x;
}

static void order(unsigned *larger, unsigned *smaller) {
    const unsigned a = *larger, b = *smaller;
    *larger = a > b ? a : b;
    *smaller = a > b ? b : a;
}

static float paired(unsigned high, unsigned low) { return flag(high >> 2 == low >> 2); }
static float suited(unsigned high, unsigned low) { return flag(((high ^ low) & 3) == 0); }

static float connected(unsigned high, unsigned low) {
    const unsigned gap = (high >> 2) - (low >> 2);
    return gap && gap < 5 ? (float)(5 - gap) / 4 : 0;
}

/* Fills in what each two cards are worth, and their shape. Hold'em repeats its lower card. */
static void fill_preflop_inputs(const pf_field *field, uint64_t held, pf_preflop_inputs *inputs) {
    const int three = pf_holds_three(held);
    const uint64_t rest = pf_without_first(held);
    unsigned cards[3] = {pf_first_card(held), pf_first_card(rest),
                         pf_first_card(three ? pf_without_first(rest) : rest)};
    order(&cards[0], &cards[1]), order(&cards[1], &cards[2]), order(&cards[0], &cards[1]);
    if (!three)
        cards[2] = cards[1] = cards[0] == cards[1] ? cards[2] : cards[1];
    const unsigned high = cards[0], middle = cards[1], low = cards[2];
    const unsigned over_low = three ? middle : high; /* hold'em has only two cards */
    inputs->high_rank = rank_of(high);
    inputs->middle_rank = rank_of(middle);
    inputs->low_rank = rank_of(low);
    inputs->high_middle_paired = paired(high, middle);
    inputs->high_middle_suited = suited(high, middle);
    inputs->high_middle_connected = connected(high, middle);
    inputs->high_low_paired = paired(high, low);
    inputs->high_low_suited = suited(high, low);
    inputs->high_low_connected = connected(high, low);
    inputs->middle_low_paired = paired(over_low, low);
    inputs->middle_low_suited = suited(over_low, low);
    inputs->middle_low_connected = connected(over_low, low);

    const pf_flop_view no_flop = pf_see_nothing(field->policy);
    unsigned scores[3] = {pf_keep_score(no_flop, high, middle), pf_keep_score(no_flop, high, low),
                          pf_keep_score(no_flop, over_low, low)};
    order(&scores[0], &scores[1]), order(&scores[1], &scores[2]), order(&scores[0], &scores[1]);
    for (int two = 0; two < 3; two++)
        inputs->two_card_equity[two] = 10 * ((float)scores[two] / WHOLE_SCORE - 0.35f);
    inputs->has_ace = flag(high >> 2 == PF_ACE);
    inputs->trips = flag(three && high >> 2 == low >> 2);
    inputs->low_ranks = (float)pf_popcount(pf_any_ranks(held) & RANKS_TO_EIGHT) / 2;
}

/* What a hand takes against some lanes, in quarters of a pot: in all, for high and for low. */
typedef struct {
    uint16_t pot, high, low;
} takings;

PF_INLINE takings takings_against(const uint16_t *highs, const uint16_t *lows, uint16_t high,
                                  uint16_t low, int lanes) {
    takings sum = {0};
    for (int lane = 0; lane < lanes; lane++) {
        /* Each of these is 2 for a win, 1 for a tie and 0 for a loss. If neither hand has a low,
         * the high counts twice. */
        const uint16_t above = (uint16_t)((high > highs[lane]) + (high >= highs[lane]));
        const uint16_t below = (uint16_t)((low > lows[lane]) + (low >= lows[lane]));
        sum.pot += above + (low | lows[lane] ? below : above);
        sum.high += 2 * above;
        sum.low += low ? 2 * below : 0;
    }
    return sum;
}

/* Fills in the hand's equity: against one hand of the field, against several at once, and against
 * the best of the field, which are the first lanes. */
static void fill_equity_inputs(const pf_field *field, uint64_t kept, uint64_t seen,
                               pf_postflop_inputs *inputs) {
    enum { POWERS = sizeof inputs->equity / sizeof(float), QUARTER = PF_FIELD_LANES / 4, TOP = 2 };
    const float whole = 4 * PF_FIELD_LANES;
    float equity[POWERS] = {0}, against_quarter = 0, against_top = 0, runouts = 0;
    float nut_high = 0, low_equity = 0, nut_low = 0;
    for (unsigned run = 0; run < field->runouts; run++) {
        const uint64_t board = field->boards[run];
        if (board & seen)
            continue;
        const uint16_t *highs = field->highs[run], *lows = field->lows[run];
        const uint16_t high = pf_held_value(board, kept, 0);
        const uint16_t low = field->high_low ? pf_held_value(board, kept, 1) : 0;
        const takings all = takings_against(highs, lows, high, low, PF_FIELD_LANES);
        float share = all.pot / whole;
        for (int power = 0; power < POWERS; power++, share *= share)
            equity[power] += share;
        against_quarter += takings_against(highs, lows, high, low, QUARTER).pot / (4.0f * QUARTER);
        against_top += takings_against(highs, lows, high, low, TOP).pot / (4.0f * TOP);
        nut_high += square_repeatedly(all.high / whole, 3);
        low_equity += all.low / whole;
        nut_low += square_repeatedly(all.low / whole, 3);
        runouts++;
    }
    for (int power = 0; power < POWERS; power++)
        inputs->equity[power] = centred(equity[power] / runouts);
    inputs->equity_against_top_quarter = centred(against_quarter / runouts);
    inputs->equity_against_top_sixteenth = centred(against_top / runouts);
    inputs->nut_high_potential = centred(nut_high / runouts);
    inputs->low_equity = centred(low_equity / runouts);
    inputs->nut_low_potential = centred(nut_low / runouts);
}

static float category_of(uint16_t value) { return (float)value / (2 << PF_CATEGORY_SHIFT) - 1; }

/* For each past, fills in this hand's percentile among the hands with that past, and the share of
 * those that are now in the top quarter. `better` of the field's hands beat this one, and
 * `no_worse` beat or tie it. */
static void fill_past_inputs(const pf_field *field, unsigned better, unsigned no_worse,
                             pf_postflop_inputs *inputs) {
    const uint16_t *all = field->above[field->size], *top = field->above[field->size / 4];
    for (int past = 0; past < PF_FIELD_PASTS; past++) {
        const float each = all[past] ? 1 / (float)all[past] : 0;
        inputs->standing_and_threat_by_past[2 * past] =
            each * (float)(all[past] - field->above[better][past] - field->above[no_worse][past]);
        inputs->standing_and_threat_by_past[2 * past + 1] =
            each * (float)(3 * top[past] - all[past]);
    }
    inputs->field_was_drawing = 5 * (float)all[PF_FIELD_PASTS - 1] / (float)field->size;
}

/* Fills in the hand's strength on this street, and the texture of the board. */
static void fill_made_hand_inputs(const pf_field *field, uint64_t kept,
                                  pf_postflop_inputs *inputs) {
    const uint16_t value = pf_held_value(field->board, kept, 0);
    const unsigned ranks = pf_any_ranks(field->board);
    unsigned better = 0, no_worse = 0, longest = 0;
    for (unsigned at = 0; at < field->size; at++) {
        better += field->values[at] > value;
        no_worse += field->values[at] >= value;
    }
    const unsigned halves = 2 * field->size - better - no_worse; /* 2 for a win, 1 for a tie */
    fill_past_inputs(field, better, no_worse, inputs);
    inputs->has_draw = flag(has_draw(field->board | kept));
    for (int power = 0; power < 4; power++)
        inputs->hand_strength[power] =
            centred(square_repeatedly((float)halves / (float)(2 * field->size), 2 * power));
    for (unsigned suit = 0; suit < 4; suit++) {
        const unsigned length = pf_popcount(pf_suit_ranks(field->board, suit));
        longest = length > longest ? length : longest;
    }
    inputs->category = category_of(value);
    inputs->top_sixteenth_category = category_of(field->values[field->size / 16]);
    inputs->median_category = category_of(field->values[field->size / 2]);
    inputs->board_suitedness = (float)longest - 2;
    inputs->board_paired = flag(pf_popcount(ranks) < 2 + field->street);
    inputs->board_high_rank = rank_of(pf_first_card(ranks));
    inputs->hole_high_rank = rank_of(pf_first_card(pf_any_ranks(kept)));
    inputs->board_low_ranks = field->high_low ? (float)pf_popcount(ranks & RANKS_TO_EIGHT) / 2 : 0;
}

void pf_card_inputs_of(const pf_field *field, pf_hole hole, pf_card_inputs *inputs) {
    memset(inputs, 0, sizeof *inputs);
    if (field->street == PF_PREFLOP) {
        fill_preflop_inputs(field, hole.held, &inputs->preflop);
        return;
    }
    const uint64_t kept = pf_kept(field->discards, field->discard, hole.held);
    fill_equity_inputs(field, kept, hole.held | hole.thrown, &inputs->postflop);
    fill_made_hand_inputs(field, kept, &inputs->postflop);
}
