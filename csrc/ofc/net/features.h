/* What the network reads from a board: the few features that are active, each with its value. */
#ifndef PF_OFC_NET_FEATURES_H
#define PF_OFC_NET_FEATURES_H

#include "core/tables.h"
#include "ofc/net/layout.h"

#define PF_OFC_MOST_ACTIVE 20 /* of one row, of the deck, or between the rows */

typedef struct {
    int count;
    int index[PF_OFC_MOST_ACTIVE];
    float value[PF_OFC_MOST_ACTIVE];
} pf_ofc_features;

PF_INLINE void pf_ofc_add_feature(pf_ofc_features *features, int index, float value) {
    features->index[features->count] = index;
    features->value[features->count++] = value;
}

/* The cards that may still come. Ranks here are bits of a mask: the ace is 0 and the deuce 12. */
typedef struct {
    uint64_t cards;
    int16_t outs[13];
    float density[14]; /* outs, where 1 is a fresh deck's share; the ace again at 13 */
    float each;        /* the density of one out */
    int street;
    int jokers;     /* for that variant */
    float comes[5]; /* for deuce to seven: the chance to be dealt a rank, by its outs */
} pf_ofc_deck;

PF_INLINE void pf_ofc_read_deck(const float *worth_features, uint64_t unseen, int street,
                                pf_ofc_deck *deck, pf_ofc_features *features) {
    int size = (int)pf_popcount(unseen), pairs = 0, height = 0;
    int at = PF_DECK_FEATURES + street * PF_DECK_BY_STREET;
    deck->cards = unseen;
    deck->street = street;
    deck->each = 13.0f / (float)(size ? size : 1);
    for (int rank = 0; rank < 13; rank++) {
        int outs = (int)pf_popcount(unseen >> rank & UINT64_C(0x0001000100010001));
        deck->outs[rank] = (int16_t)outs;
        deck->density[rank] = (float)outs * deck->each;
        pairs += outs * (outs - 1);
        height += outs * (6 - rank);
    }
    deck->density[13] = deck->density[0];
    float square = deck->each * deck->each;
    features->count = 0;
    pf_ofc_add_feature(features, at + PF_DECK_BIAS, 1);
    pf_ofc_add_feature(features, at + PF_DECK_CARDS, (float)(size - 44 + 5 * street) * 0.125f);
    pf_ofc_add_feature(features, at + PF_DECK_PAIRS, (float)pairs * square * 0.4f - 4);
    pf_ofc_add_feature(features, at + PF_DECK_HEIGHT, (float)height * deck->each * 0.1f);
    pf_ofc_add_feature(features, at + PF_DECK_WORTH, worth_features[0]);
    pf_ofc_add_feature(features, at + PF_DECK_WORTH_RISE, worth_features[1]);
    for (int rank = 0; rank < 3; rank++) { /* the ranks that earn Fantasyland */
        int outs = deck->outs[rank];
        pf_ofc_add_feature(features, at + PF_DECK_HIGH_OUTS + rank, deck->density[rank] - 1);
        pf_ofc_add_feature(features, at + PF_DECK_HIGH_PAIRS + rank,
                           (float)(outs * (outs - 1)) * square - 0.75f);
    }
}

/* The density of the outs to any of some ranks. It counts the bits of two words, with no
 * instruction that vectors lack. */
PF_INLINE float pf_ofc_density(const pf_ofc_deck *deck, int ranks) {
    const uint32_t both_suits = (uint32_t)(ranks | ranks << 16);
    uint32_t low = both_suits & (uint32_t)deck->cards;
    uint32_t high = both_suits & (uint32_t)(deck->cards >> 32);
    low -= low >> 1 & 0x55555555;
    high -= high >> 1 & 0x55555555;
    uint32_t sums = (low & 0x33333333) + (low >> 2 & 0x33333333) + (high & 0x33333333) +
                    (high >> 2 & 0x33333333);
    sums = (sums & 0x0F0F0F0F) + (sums >> 4 & 0x0F0F0F0F);
    return (float)(int)(sums * 0x01010101 >> 24) * deck->each;
}

/* A lift is a hand that one more card could make of a row: half its value, over a byte for its
 * outs. So lifts compare as their values do. */
PF_INLINE int pf_ofc_lift(int value, int outs) { return value >> 1 << 8 | outs; }
PF_INLINE int pf_ofc_lift_value(int lift) { return 2 * (lift >> 8); }
PF_INLINE int pf_ofc_lift_outs(int lift) { return lift & 255; }

/* Places among a row's lifts. Those before them are for the ranks that the row holds. */
enum { PF_OFC_STRAIGHT_OUTS = 4, PF_OFC_FLUSH_OUTS, PF_OFC_JOKER_OUTS, PF_OFC_LIFTS };

typedef struct {
    int32_t lifts[PF_OFC_LIFTS];
    int32_t value;
    int32_t least; /* with jokers, the value of the natural cards alone */
    int32_t free;
    int32_t wanted; /* the ranks that it holds, if it has room for more */
} pf_ofc_row;

PF_INLINE void pf_ofc_add_outs(pf_ofc_row *row, int at, unsigned value, unsigned outs) {
    row->lifts[at] = pf_ofc_lift((int)value, (int)outs);
}

/* The features of a middle or bottom row of one to four different ranks. */
PF_INLINE void pf_ofc_draw_features(const pf_ofc_deck *deck, uint64_t mask, int at, pf_ofc_row *row,
                                    pf_ofc_features *features) {
    unsigned ranks = pf_any_ranks(mask), suit = pf_ctz(mask) >> 4;
    unsigned live = pf_suit_ranks(deck->cards, suit), fillers = 0, best = 0;
    int suited = pf_suit_ranks(mask, suit) == ranks, straight_flushes = 0;
    float ways = 0;
    unsigned low_ace = (ranks & ~1u) | (ranks & 1) << 13, open = live | (live & 1) << 13;
    for (unsigned high = 0; high < 10; high++) {
        unsigned held = high == 9 ? low_ace : ranks, window = 31u << high, missing = window & ~held;
        if (held & ~window)
            continue;
        float product = 1;
        for (unsigned rest = missing; rest; rest &= rest - 1)
            product *= deck->density[pf_ctz(rest)];
        ways += product;
        best = fillers ? best : high;
        fillers |= missing;
        straight_flushes += missing & ~open ? 0 : high ? 2 : 3; /* a royal pays more */
    }
    if (ways > 0) {
        pf_ofc_add_feature(features, at + PF_DRAW_STRAIGHT, 2 * ways / (1 + ways));
        pf_ofc_add_feature(features, at + PF_DRAW_STRAIGHT_WAYS, ways * 0.5f);
    }
    if (ways > 0 && row->free == 1) {
        int outs = 0;
        for (; fillers; fillers &= fillers - 1)
            outs += deck->outs[pf_ctz(fillers) % 13];
        pf_ofc_add_outs(row, PF_OFC_STRAIGHT_OUTS,
                        (PF_STRAIGHT << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (12 - best),
                        (unsigned)outs);
    }
    if (suited && (int)pf_popcount(live) >= row->free) {
        float density = (float)pf_popcount(live) * deck->each * (4.0f / 13);
        pf_ofc_add_feature(features, at + PF_DRAW_FLUSH, 1);
        pf_ofc_add_feature(features, at + PF_DRAW_FLUSH_OUTS, 2 * density - 1.5f);
        pf_ofc_add_feature(features, at + PF_DRAW_FLUSH_OUTS_SQUARED, density * density);
        if (straight_flushes)
            pf_ofc_add_feature(features, at + PF_DRAW_STRAIGHT_FLUSH,
                               (float)straight_flushes * deck->each);
        if (row->free == 1)
            pf_ofc_add_outs(row, PF_OFC_FLUSH_OUTS, PF_FLUSH << PF_CATEGORY_SHIFT | row->value,
                            pf_popcount(live));
    }
}

PF_INLINE int pf_ofc_shape(int which, int length, int category) {
    enum { FIVE = PF_SHAPE_5_BY_CATEGORY };
    static const uint8_t FIRST[3] = {PF_TOP_SHAPES, PF_MIDDLE_SHAPES, PF_BOTTOM_SHAPES};
    static const uint8_t BY_LENGTH_AND_CATEGORY[6][16] = {
        {PF_SHAPE_EMPTY},
        {PF_SHAPE_1_HIGH_CARD},
        {PF_SHAPE_2_HIGH_CARD, PF_SHAPE_2_PAIR},
        {PF_SHAPE_3_HIGH_CARD, PF_SHAPE_3_PAIR, [PF_THREE_OF_A_KIND] = PF_SHAPE_3_TRIPS},
        {PF_SHAPE_4_HIGH_CARD, PF_SHAPE_4_PAIR, PF_SHAPE_4_TWO_PAIR, PF_SHAPE_4_TRIPS,
         [PF_FOUR_OF_A_KIND] = PF_SHAPE_4_QUADS},
        {FIVE + PF_HIGH_CARD, FIVE + PF_PAIR, FIVE + PF_TWO_PAIR, FIVE + PF_THREE_OF_A_KIND,
         FIVE + PF_STRAIGHT, FIVE + PF_FLUSH, FIVE + PF_FULL_HOUSE, FIVE + PF_FOUR_OF_A_KIND,
         FIVE + PF_STRAIGHT_FLUSH, FIVE + PF_STRAIGHT_FLUSH},
    };
    return FIRST[which] + BY_LENGTH_AND_CATEGORY[length][category];
}

PF_INLINE void pf_ofc_read_row(const pf_ofc_deck *deck, int which, uint64_t mask, pf_ofc_row *row,
                               pf_ofc_features *features) {
    uint64_t sum = pf_suit_sum(mask);
    int length = (int)pf_sum_cards(sum);
    *row = (pf_ofc_row){.value = pf_sum_value(sum), .free = (which == PF_OFC_TOP ? 3 : 5) - length};
    int category = (int)PF_CATEGORY(row->value);
    int shape = PF_ROW_FEATURES + pf_ofc_shape(which, length, category) * PF_ROW_BY_SHAPE;
    features->count = 0;
    pf_ofc_add_feature(features, shape + PF_ROW_BIAS, 1);
    if (!length)
        return;

    unsigned ranks = pf_any_ranks(mask);
    int by_high_card = category == PF_HIGH_CARD || category == PF_FLUSH;
    int lead = by_high_card ? 12 - (int)pf_ctz(ranks) : (int)PF_LEAD_RANK(row->value);
    unsigned others = ranks & ~(1u << (12 - lead));
    pf_ofc_add_feature(features, shape + PF_ROW_LEAD_RANK, (float)(lead - 6) * 0.25f);
    if (others)
        pf_ofc_add_feature(features, shape + PF_ROW_KICKER,
                           (float)(6 - (int)pf_ctz(others)) * 0.125f);
    int leads = PF_LEAD_FEATURES + which * PF_LEAD_BY_ROW + (row->free ? 0 : PF_LEAD_BY_FULL);
    if (category <= PF_THREE_OF_A_KIND)
        pf_ofc_add_feature(features, leads + category * PF_LEAD_BY_CATEGORY + lead, 1);
    if (!row->free)
        return;

    row->wanted = (int)ranks;
    float singles = 0, sets = 0, twice = 0;
    int at = 0;
    for (unsigned rest = ranks; rest; rest &= rest - 1) {
        unsigned rank = pf_ctz(rest);
        uint64_t copies = mask >> rank & UINT64_C(0x0001000100010001);
        if (!deck->outs[rank])
            continue;
        pf_ofc_add_outs(row, at++, pf_rank_value((uint32_t)sum + pf_tables.rank_key[12 - rank]),
                        (unsigned)deck->outs[rank]);
        if (copies & (copies - 1)) {
            sets += deck->density[rank];
        } else {
            singles += deck->density[rank];
            twice += deck->density[rank] * (deck->density[rank] - deck->each);
            pf_ofc_add_feature(features, PF_SINGLE_FEATURES + which * PF_SINGLE_BY_ROW + (int)rank,
                               deck->density[rank]);
        }
    }
    if (singles > 0)
        pf_ofc_add_feature(features, shape + PF_ROW_PAIR_OUTS, singles);
    if (twice > 0 && row->free > 1)
        pf_ofc_add_feature(features, shape + PF_ROW_RUNNING_OUTS, twice);
    if (sets > 0)
        pf_ofc_add_feature(features, shape + PF_ROW_SET_OUTS, 2 * sets);
    if (which != PF_OFC_TOP && category == PF_HIGH_CARD) {
        int draws = PF_DRAW_FEATURES + (which - PF_OFC_MIDDLE) * PF_DRAW_BY_ROW;
        pf_ofc_draw_features(deck, mask, draws + (length - 1) * PF_DRAW_BY_LENGTH, row, features);
    }
}

/* What a variant's network reads in place of pf_ofc_read_deck and pf_ofc_read_row. */
typedef struct {
    void (*deck)(const float *worth_features, uint64_t unseen, int street, pf_ofc_deck *deck,
                 pf_ofc_features *features);
    void (*row)(const pf_ofc_deck *deck, int which, uint64_t mask, pf_ofc_row *row,
                pf_ofc_features *features);
} pf_ofc_reader;

extern const pf_ofc_reader pf_ofc_deuce_reader, pf_ofc_jokers_reader;

#define PF_OFC_READ(reader, part, ...)                                                             \
    ((reader) ? (reader)->part(__VA_ARGS__) : pf_ofc_read_##part(__VA_ARGS__))

#endif
