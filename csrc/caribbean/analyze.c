/* Every deal, counted exactly.
 *
 * The sweep takes the 7,462 values from the lowest up, and keeps a tally of the dealer's hands
 * passed so far: for any set of cards, how many of them hold it. Inclusion and exclusion over the
 * player's five cards then gives the hands that hold the upcard and none of the player's.
 *
 * The tally is kept by ranks, as if there were no flushes, with a correction for hands all of one
 * suit. A dealer's flush is in the upcard's suit, so all that matters of the player's suits is
 * which of the five cards share it. That leaves 7,462 x 13 x 32 cases for 2 x 10^13 deals. */
#include <string.h>

#include "caribbean/caribbean.h"

#define SUBSETS 32    /* of a hand's five cards, sorted by rank */
#define SUITINGS 1024 /* the ways to give five cards a suit each */
#define DEALER_HANDS 163185

/* A tally word is three counts side by side. They borrow from each other on the way, but the sums
 * wrap alike, and each final count is from 0 to DEALER_HANDS. */
#define FIELD 21
#define UNQUALIFIED UINT64_C(1)
#define LOWER (UNQUALIFIED << FIELD)
#define EQUAL (LOWER << FIELD)

/* A shape has bit i set if cards i and i + 1 are of one rank. Shape 15 would be five of a kind, so
 * it is free to stand for a flush. */
#define FLUSH_SHAPE 15
#define SHAPES 16
#define NO_HAND SUBSETS

struct shape {
    uint8_t in_suit[SUITINGS]; /* the subset that is in suit 0, the upcard's; or NO_HAND */
    uint32_t hands[SUBSETS];   /* how many suitings have each such subset */
    uint32_t holding[SUBSETS]; /* the hands of these ranks that hold given cards of a subset */
};

struct workspace {
    uint64_t by_ranks[PF_RANK_SETS];
    uint64_t in_one_suit[1 << 13];
    uint32_t ranks_of[PF_CS_VALUES]; /* four bits each, lowest first; 0 if no hand has the value */
    struct shape shapes[SHAPES];
};

struct hand {
    uint16_t value;
    unsigned shape;
    uint32_t key[SUBSETS];
    uint16_t rank_bits[SUBSETS];
};

size_t pf_cs_workspace_words(void) { return sizeof(struct workspace) / sizeof(uint64_t) + 1; }

/* Returns the cards that are in the upcard's suit, or NO_HAND if `suits` (two bits a card) is no
 * hand of this shape. Cards of one rank must have rising suits, so that each hand counts once.
 * Multiplying by 0x155 repeats the first card's suit five times. */
static unsigned subset_in_suit(unsigned shape, unsigned suits) {
    unsigned subset = 0, flush = suits == (suits & 3) * 0x155;
    if (flush != (shape == FLUSH_SHAPE))
        return NO_HAND;
    for (unsigned i = 0; i < 5; i++, suits >>= 2) {
        if (!flush && shape >> i & 1 && (suits & 3) >= (suits >> 2 & 3))
            return NO_HAND;
        subset |= (unsigned)!(suits & 3) << i;
    }
    return subset;
}

/* Counts the hands of this shape that hold given cards with the ranks of `subset`. Subsets with the
 * same ranks share a tally entry, so only the first of them gets a count. */
static uint32_t hands_holding(unsigned shape, unsigned subset) {
    uint32_t ways = 1;
    for (unsigned i = 0, cards = 0, held = 0; i < 5; i++) {
        if (subset >> i & 1 && held++ != cards)
            return 0;
        cards++;
        if (!(shape >> i & 1)) {
            ways *= pf_cs_choose(4 - held, cards - held);
            cards = held = 0;
        }
    }
    return ways;
}

static void list_shapes(struct shape *shapes) {
    for (unsigned shape = 0; shape < SHAPES; shape++) {
        for (unsigned suits = 0; suits < SUITINGS; suits++) {
            unsigned subset = subset_in_suit(shape, suits);
            shapes[shape].in_suit[suits] = (uint8_t)subset;
            if (subset != NO_HAND)
                shapes[shape].hands[subset]++;
        }
        for (unsigned subset = 0; subset < SUBSETS && shape != FLUSH_SHAPE; subset++)
            shapes[shape].holding[subset] = hands_holding(shape, subset);
    }
}

/* Records the ranks of every five-card value, by choosing the ranks in rising order. */
static void list_values(uint32_t *ranks_of, unsigned cards, unsigned rank, uint32_t ranks,
                        uint32_t key, unsigned bits) {
    if (cards < 5) {
        for (; rank < 13; rank++)
            list_values(ranks_of, cards + 1, rank, ranks | rank << 4 * cards,
                        key + pf_tables.rank_key[rank], bits | pf_cs_rank_bit(rank));
    } else if (pf_popcount(bits) > 1) {
        ranks_of[pf_rank_value(key)] = ranks;
        if (pf_flush_value(bits))
            ranks_of[pf_flush_value(bits)] = ranks;
    }
}

/* Works out a hand's shape, and the rank key and rank bits of each subset of its cards. */
static void read_hand(struct hand *hand, unsigned value, uint32_t ranks) {
    hand->value = (uint16_t)value;
    hand->shape = hand->key[0] = hand->rank_bits[0] = 0;
    for (unsigned i = 0; i < 5; i++, ranks >>= 4) {
        unsigned rank = ranks & 15, card = 1u << i;
        hand->shape |= i < 4 && rank == (ranks >> 4 & 15) ? card : 0;
        for (unsigned rest = 0; rest < card; rest++) {
            hand->key[card + rest] = hand->key[rest] + pf_tables.rank_key[rank];
            hand->rank_bits[card + rest] = (uint16_t)(hand->rank_bits[rest] | pf_cs_rank_bit(rank));
        }
    }
    if (value == pf_flush_value(hand->rank_bits[SUBSETS - 1]))
        hand->shape = FLUSH_SHAPE;
}

/* Adds `amount` for each of the dealer's hands of one value. */
static void tally(struct workspace *w, const struct hand *hand, uint64_t amount) {
    for (unsigned subset = 0; subset < SUBSETS; subset++) {
        w->by_ranks[pf_rank_index(hand->key[subset])] +=
            amount * w->shapes[hand->shape].holding[subset];
        if (hand->shape == FLUSH_SHAPE)
            w->in_one_suit[hand->rank_bits[subset]] += amount;
        else if (!hand->shape) /* five ranks: the count by ranks took in their flushes */
            w->in_one_suit[hand->rank_bits[subset]] -= amount;
    }
}

/* Fills `words` with the tally of the dealer's hands that hold the upcard and none of the player's
 * cards. There is one word for each subset of the player's cards that may be in the upcard's
 * suit. */
static void look_up(const struct workspace *w, const struct hand *hand, unsigned up_rank,
                    uint64_t *words) {
    uint64_t by_ranks = 0;
    for (unsigned subset = 0; subset < SUBSETS; subset++) {
        /* Inclusion and exclusion subtracts the subsets of odd size, and bit n of the constant is
         * the parity of n. */
        uint64_t sign = 0x96696996u >> subset & 1 ? UINT64_MAX : 1;
        uint32_t key = hand->key[subset] + pf_tables.rank_key[up_rank];
        by_ranks += sign * w->by_ranks[pf_rank_index(key)];
        words[subset] = sign * w->in_one_suit[hand->rank_bits[subset] | pf_cs_rank_bit(up_rank)];
    }
    words[0] += by_ranks;
    /* Each word becomes the sum over its own subsets, one card at a time. */
    for (unsigned card = 1; card < SUBSETS; card *= 2)
        for (unsigned start = 0; start < SUBSETS; start += 2 * card)
            for (unsigned rest = start; rest < start + card; rest++)
                words[rest + card] += words[rest];
}

/* Counts the suitings that the strategy bets, by their subset in the upcard's suit. */
static void count_bets(const pf_cs_strategy *strategy, uint32_t set, const struct shape *shape,
                       uint32_t *bets) {
    for (unsigned subset = 0; subset < SUBSETS; subset++)
        bets[subset] = set == PF_CS_ALWAYS ? shape->hands[subset] : 0;
    if (set > PF_CS_ALWAYS)
        for (unsigned suits = 0; suits < SUITINGS; suits++)
            if (shape->in_suit[suits] != NO_HAND)
                bets[shape->in_suit[suits]] += pf_cs_in_set(strategy, set, suits);
}

/* Returns the category of the player's cards with the upcard. A flush is the player's own, or else
 * in the upcard's suit. */
static unsigned category_with(const struct hand *hand, unsigned up_rank, unsigned in_suit) {
    uint16_t best = pf_rank_value(hand->key[SUBSETS - 1] + pf_tables.rank_key[up_rank]);
    uint16_t flush = pf_flush_value(hand->rank_bits[in_suit] | pf_cs_rank_bit(up_rank));
    best = flush > best ? flush : best;
    return PF_CATEGORY(hand->value > best ? hand->value : best);
}

/* Counts the deals of one value against one rank of upcard, and returns the choices made. */
static uint32_t play(const struct workspace *w, const struct hand *hand, unsigned up_rank,
                     const pf_cs_strategy *strategy, const int64_t *gains, int with_upcard,
                     uint64_t *counts) {
    const struct shape *shape = &w->shapes[hand->shape];
    uint32_t possible = 0, chosen = 0, bets[SUBSETS];
    uint64_t words[SUBSETS];
    for (unsigned subset = 0; subset < SUBSETS; subset++)
        if (shape->hands[subset] && !(hand->rank_bits[subset] & pf_cs_rank_bit(up_rank)))
            possible |= UINT32_C(1) << subset;
    if (!possible) /* the player holds all four of the rank */
        return 0;
    look_up(w, hand, up_rank, words);
    if (strategy)
        count_bets(strategy, pf_cs_cell(strategy, hand->value, up_rank), shape, bets);
    for (uint32_t left = possible; left; left &= left - 1) {
        unsigned subset = pf_ctz(left);
        int64_t dealer[PF_CS_OUTCOMES];
        dealer[PF_CS_NO_QUALIFY] = (int64_t)(words[subset] % LOWER);
        dealer[PF_CS_WIN] = (int64_t)(words[subset] % EQUAL / LOWER);
        dealer[PF_CS_PUSH] = (int64_t)(words[subset] / EQUAL);
        dealer[PF_CS_LOSE] =
            DEALER_HANDS - dealer[PF_CS_NO_QUALIFY] - dealer[PF_CS_WIN] - dealer[PF_CS_PUSH];
        uint64_t hands = shape->hands[subset];
        uint64_t bet = strategy ? bets[subset] : pf_cs_bet_gains(gains, dealer) ? hands : 0;
        chosen |= (uint32_t)(bet != 0) << subset;
        unsigned six = with_upcard ? category_with(hand, up_rank, subset) : 0;
        uint64_t *row = counts + PF_CS_OUTCOMES * PF_CATEGORIES * six;
        row[PF_CS_FOLD] += 4 * (hands - bet) * DEALER_HANDS; /* 4 suits of upcard */
        for (int outcome = PF_CS_NO_QUALIFY; outcome < PF_CS_OUTCOMES; outcome++)
            row[outcome] += 4 * bet * (uint64_t)dealer[outcome];
    }
    return chosen == possible ? UINT32_MAX : chosen;
}

int pf_cs_count_deals(const pf_cs_strategy *strategy, const int64_t *gains, int with_upcard,
                      uint64_t *workspace, uint64_t *counts, uint32_t *choices) {
    if (strategy ? !pf_cs_strategy_fits(strategy) : !gains)
        return 0;
    struct workspace *w = (struct workspace *)workspace;
    struct hand hand;
    unsigned qualifying = pf_cs_qualifying();
    memset(w, 0, sizeof *w);
    memset(counts, 0, PF_CS_CODES * sizeof *counts);
    list_shapes(w->shapes);
    list_values(w->ranks_of, 0, 0, 0, 0, 0);
    for (unsigned value = 0; value < qualifying; value++)
        if (w->ranks_of[value]) {
            read_hand(&hand, value, w->ranks_of[value]);
            tally(w, &hand, UNQUALIFIED);
        }
    for (unsigned value = 0; value < PF_CS_VALUES; value++) {
        if (!w->ranks_of[value])
            continue;
        unsigned row = PF_CS_OUTCOMES * PF_CATEGORY(value);
        read_hand(&hand, value, w->ranks_of[value]);
        if (value >= qualifying)
            tally(w, &hand, EQUAL);
        for (unsigned up_rank = 0; up_rank < 13; up_rank++) {
            uint32_t chosen = play(w, &hand, up_rank, strategy, strategy ? NULL : gains + row,
                                   with_upcard, counts + row);
            if (choices)
                choices[13 * value + up_rank] = chosen;
        }
        if (value >= qualifying)
            tally(w, &hand, LOWER - EQUAL);
    }
    return 1;
}
