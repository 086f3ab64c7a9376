/* Puts hands in buckets. A hand's bucket is its kind of draw and, within that, a band of its
 * percentile of strength. Strength is the discard policy's equity on the flop, and the hand's
 * value on later streets. Both depend only on the cards that have been dealt by that street. */
#include "pineapple/preflop/buckets.h"

#include "pineapple/discard.h"

#define DRAWS 4
#define NO_SUIT 4
/* Added to the value of a flush or better, this puts it above any score of the discard policy. */
#define ABOVE_ANY_SCORE (3 << PF_CATEGORY_SHIFT)
#define FINE 4096 /* the steps of a percentile, before they are shared out among the buckets */

/* Where each kind of draw begins, in sixteenths of the buckets: none, a gutshot, about nine outs,
 * and more. */
static const unsigned FIRST_OF_DRAW[DRAWS + 1] = {0, 8, 12, 15, 16};

/* Returns the ranks that would complete a straight. Ranks are bits, as in one suit of a mask, so
 * the ace is bit 0 and the deuce is bit 12. */
static unsigned straight_ranks(unsigned ranks) {
    const unsigned m = ranks | (ranks & 1) << 13; /* the ace is also below the deuce */
    /* A bit of `two_up` is set if the next two ranks on one side are both held, and so on. A
     * rank completes a straight if its runs on the two sides come to four. */
    const unsigned one_up = m >> 1, two_up = one_up & m >> 2, three_up = two_up & m >> 3;
    const unsigned one_down = m << 1, two_down = one_down & m << 2, three_down = two_down & m << 3;
    const unsigned found =
        (three_up & (m >> 4 | one_down)) | (two_up & two_down) | (three_down & (m << 4 | one_up));
    return (found | (found >> 13 & 1)) & PF_SUIT_BITS & ~ranks;
}

/* The cards that are not on the board, lowest first. */
typedef struct {
    uint8_t cards[52];
    unsigned count;
    uint64_t dealt;
} stub;

static stub stub_beside(const uint8_t *cards, unsigned size) {
    stub left = {.count = 0};
    for (unsigned at = 0; at < size; at++)
        left.dealt |= pf_card_bit(cards[at]);
    for (uint8_t card = 0; card < 52; card++)
        if (!(left.dealt & pf_card_bit(card)))
            left.cards[left.count++] = card;
    return left;
}

#define EACH_PAIR(left, high, low)                                                                 \
    for (unsigned i = 1; i < (left)->count; i++)                                                   \
        for (unsigned j = 0, high = (left)->cards[i], low = (left)->cards[0]; j < i;               \
             low = (left)->cards[++j])

/* Finds the value of every two cards with the board. At most one suit can make a flush. */
static void value_pairs(pf_preflop_board *board, const stub *left) {
    const uint32_t key = (uint32_t)pf_suit_sum(left->dealt);
    unsigned suit = NO_SUIT;
    for (unsigned each = 0; each < 4; each++)
        suit = pf_popcount(pf_suit_ranks(left->dealt, each)) >= 3 ? each : suit;
    uint16_t suited[52] = {0};
    const unsigned on_board = suit == NO_SUIT ? 0 : pf_suit_ranks(left->dealt, suit);
    for (unsigned card = suit; suit != NO_SUIT && card < 52; card += 4)
        suited[card] = (uint16_t)pf_suit_ranks(pf_card_bit(card), suit);
    EACH_PAIR(left, high, low) {
        const uint16_t flush = pf_flush_value(on_board | suited[high] | suited[low]);
        const uint16_t ranks =
            pf_rank_value(key + pf_tables.rank_key[high >> 2] + pf_tables.rank_key[low >> 2]);
        board->strengths[high << 6 | low] = board->pairs[high << 6 | low].value =
            flush > ranks ? flush : ranks;
    }
}

/* The policy's equity knows nothing of the others' flushes, so a made flush is put above it. */
static void score_pairs(pf_preflop_board *board, const stub *left, pf_flop_view view) {
    EACH_PAIR(left, high, low) {
        const unsigned value = board->pairs[high << 6 | low].value;
        board->strengths[high << 6 | low] =
            (uint16_t)(PF_CATEGORY(value) < PF_FLUSH ? pf_keep_score(view, high, low)
                                                     : value + ABOVE_ANY_SCORE);
    }
}

/* Turns the count of each strength into its percentile, from 0 to under FINE. The scale is
 * stretched at the top, where the large pots are played, by mixing the percentile with its 3rd
 * and 16th powers. */
static void rank_strengths(pf_preflop_board *board, const stub *left) {
    EACH_PAIR(left, high, low) {
        const unsigned strength = board->strengths[high << 6 | low];
        board->counts[strength]++;
        board->present[strength / 64] |= UINT64_C(1) << strength % 64;
    }
    /* This is twice the number of pairs, so that those of equal strength can count for half. */
    const float halves = (float)(left->count * (left->count - 1));
    for (unsigned word = 0, below = 0; word < PF_STRENGTHS / 64; word++)
        for (uint64_t bits = board->present[word]; bits; bits &= bits - 1) {
            uint16_t *count = &board->counts[64 * word + pf_ctz(bits)];
            const float share = (float)(2 * below + *count) / halves, square = share * share;
            const float eighth = square * square * (square * square);
            below += *count;
            *count = (uint16_t)((FINE - 1) *
                                (0.45f * share + 0.3f * square * share + 0.25f * eighth * eighth));
        }
}

static void clear_counts(pf_preflop_board *board) {
    for (unsigned word = 0; word < PF_STRENGTHS / 64; word++)
        for (; board->present[word]; board->present[word] &= board->present[word] - 1)
            board->counts[64 * word + pf_ctz(board->present[word])] = 0;
}

/* Outs, roughly: a flush draw counts for less the more flushes would beat it. */
typedef struct {
    uint8_t straight[13][13];
    uint8_t suited[52], alone[52]; /* as the higher of two of its suit, and as the only one */
} outs;

static void count_outs(outs *found, uint64_t dealt) {
    const unsigned ranks = pf_any_ranks(dealt), shared = straight_ranks(ranks);
    for (unsigned high = 0; high < 13; high++)
        for (unsigned low = 0; low <= high; low++) {
            const unsigned own = straight_ranks(ranks | 1u << (12 - high) | 1u << (12 - low));
            found->straight[high][low] = (uint8_t)(4 * pf_popcount(own & ~shared));
        }
    for (unsigned card = 0; card < 52; card++) {
        const unsigned on_board = pf_suit_ranks(dealt, card & 3), size = pf_popcount(on_board);
        const unsigned higher = pf_popcount(~on_board & ((1u << (12 - (card >> 2))) - 1));
        found->suited[card] = size != 2 ? 0 : higher ? 9 : 11;
        found->alone[card] = size != 3 ? 0 : !higher ? 11 : higher < 3 ? 8 : 4;
    }
}

/* Returns the kind of draw, from 0 to 3, by the outs to a straight or a flush that is not yet
 * made. */
static unsigned kind_of_draw(const outs *found, unsigned high, unsigned low, unsigned value) {
    const unsigned flush =
        (high ^ low) & 3 ? found->alone[high] + found->alone[low] : found->suited[high];
    const unsigned straight = found->straight[high >> 2][low >> 2];
    const unsigned all = (PF_CATEGORY(value) < PF_FLUSH ? flush : 0) +
                         (PF_CATEGORY(value) < PF_STRAIGHT ? straight : 0);
    return (all >= 4) + (all >= 8) + (all >= 11);
}

void pf_preflop_bucket_street(pf_preflop_board *board, const pf_preflop_game *game,
                              const uint8_t *cards, unsigned size) {
    const unsigned buckets = game->buckets;
    const stub left = stub_beside(cards, size);
    value_pairs(board, &left);
    if (!buckets)
        return;
    if (size == 3)
        score_pairs(board, &left, pf_see_flop(game->policy, cards[0], cards[1], cards[2]));
    rank_strengths(board, &left);
    outs found;
    unsigned first[DRAWS + 1] = {0, buckets};
    if (size < 5) {
        count_outs(&found, left.dealt);
        for (unsigned draw = 0; draw <= DRAWS; draw++)
            first[draw] = FIRST_OF_DRAW[draw] * buckets / 16;
    }
    EACH_PAIR(&left, high, low) {
        pf_preflop_pair *pair = &board->pairs[high << 6 | low];
        const unsigned draw = size < 5 ? kind_of_draw(&found, high, low, pair->value) : 0;
        const unsigned within = board->counts[board->strengths[high << 6 | low]] *
                                (first[draw + 1] - first[draw]) / FINE;
        pair->buckets[size - 3] = (uint16_t)(first[draw] + within);
    }
    clear_counts(board);
}

void pf_preflop_lay_board(pf_preflop_board *board, const pf_preflop_game *game,
                          const uint8_t *cards) {
    for (unsigned size = game->buckets ? 3 : 5; size <= 5; size++)
        pf_preflop_bucket_street(board, game, cards, size);
    if (game->hole_cards == 2)
        return;
    const stub left = stub_beside(cards, 5);
    const pf_flop_view view = game->discards_blind
                                  ? pf_see_nothing(game->policy)
                                  : pf_see_flop(game->policy, cards[0], cards[1], cards[2]);
    /* Of equal scores the higher cards are kept, as in pf_best_discard. */
    EACH_PAIR(&left, high, low) {
        board->keep[high][low] = board->keep[low][high] =
            pf_keep_score(view, high, low) << 12 | high << 6 | low;
    }
}
