/* The network's layout: the place of every input feature and of every output, and the layers'
 * sizes.
 *
 * weights.c asserts each constant that this file names, at the value that it was trained with. So
 * after any change here the core does not compile until tools/ofc_net has trained new weights. */
#ifndef PF_OFC_NET_LAYOUT_H
#define PF_OFC_NET_LAYOUT_H

#include "api/ofc_advise.h"
#include "core/value.h"

/* The first hidden layer's width. The second's, PF_OFC_HIDDEN_2, is in the API. */
enum { PF_OFC_HIDDEN_1 = 96 };

/* A row's shape is its length and its category. A top row can have only the first seven. */
enum {
    PF_SHAPE_EMPTY,
    PF_SHAPE_1_HIGH_CARD,
    PF_SHAPE_2_HIGH_CARD,
    PF_SHAPE_2_PAIR,
    PF_SHAPE_3_HIGH_CARD,
    PF_SHAPE_3_PAIR,
    PF_SHAPE_3_TRIPS,
    PF_SHAPE_4_HIGH_CARD,
    PF_SHAPE_4_PAIR,
    PF_SHAPE_4_TWO_PAIR,
    PF_SHAPE_4_TRIPS,
    PF_SHAPE_4_QUADS,
    PF_SHAPE_5_BY_CATEGORY, /* a royal flush counts as a straight flush */
    PF_SHAPES_A_ROW = PF_SHAPE_5_BY_CATEGORY + PF_STRAIGHT_FLUSH + 1,

    PF_TOP_SHAPES = 0,
    PF_MIDDLE_SHAPES = PF_TOP_SHAPES + PF_SHAPE_4_HIGH_CARD,
    PF_BOTTOM_SHAPES = PF_MIDDLE_SHAPES + PF_SHAPES_A_ROW,
    PF_SHAPES = PF_BOTTOM_SHAPES + PF_SHAPES_A_ROW
};

/* The features come in groups. A name with _BY_ is the stride of one of a group's indexes, and one
 * with _SIZE is the whole group's. First, each shape's: */
enum {
    PF_ROW_BIAS,
    PF_ROW_LEAD_RANK,
    PF_ROW_KICKER,
    PF_ROW_PAIR_OUTS,
    PF_ROW_SET_OUTS,     /* to a rank held twice or more */
    PF_ROW_RUNNING_OUTS, /* two more of a rank held once */
    PF_ROW_BY_SHAPE,
    PF_ROW_SIZE = PF_SHAPES * PF_ROW_BY_SHAPE
};

/* The leading rank, one-hot, of a row up to trips. */
enum {
    PF_LEAD_BY_CATEGORY = 13,
    PF_LEAD_BY_FULL = (PF_THREE_OF_A_KIND + 1) * PF_LEAD_BY_CATEGORY,
    PF_LEAD_BY_ROW = 2 * PF_LEAD_BY_FULL,
    PF_LEAD_SIZE = 3 * PF_LEAD_BY_ROW
};

/* The outs of each rank that a row holds once. */
enum { PF_SINGLE_BY_ROW = 13, PF_SINGLE_SIZE = 3 * PF_SINGLE_BY_ROW };

/* The draws of a middle or bottom row of one to four cards. */
enum {
    PF_DRAW_STRAIGHT, /* saturates as the ways grow */
    PF_DRAW_STRAIGHT_WAYS,
    PF_DRAW_FLUSH,
    PF_DRAW_FLUSH_OUTS,
    PF_DRAW_FLUSH_OUTS_SQUARED,
    PF_DRAW_STRAIGHT_FLUSH,
    PF_DRAW_BY_LENGTH,
    PF_DRAW_BY_ROW = 4 * PF_DRAW_BY_LENGTH,
    PF_DRAW_SIZE = 2 * PF_DRAW_BY_ROW
};

/* The unseen cards, and Fantasyland's worth. */
enum {
    PF_DECK_BIAS,
    PF_DECK_CARDS,
    PF_DECK_PAIRS,
    PF_DECK_HEIGHT,
    PF_DECK_HIGH_OUTS, /* aces, kings, queens */
    PF_DECK_HIGH_PAIRS = PF_DECK_HIGH_OUTS + 3,
    PF_DECK_WORTH = PF_DECK_HIGH_PAIRS + 3,
    PF_DECK_WORTH_RISE,
    PF_DECK_BY_STREET,
    PF_DECK_SIZE = PF_OFC_STREETS * PF_DECK_BY_STREET
};

/* Two neighbouring rows: see pf_ofc_order_features. */
enum {
    PF_ORDER_BIAS,
    PF_ORDER_CHANGING_OUTS,
    PF_ORDER_KEEPING_OUTS,
    PF_ORDER_BY_ROOM,
    PF_ORDER_BY_UPPER_FULL = 4 * PF_ORDER_BY_ROOM,
    PF_ORDER_BY_BEHIND = 2 * PF_ORDER_BY_UPPER_FULL,
    PF_ORDER_BY_PAIR = 2 * PF_ORDER_BY_BEHIND,
    PF_ORDER_SIZE = 2 * PF_ORDER_BY_PAIR
};

/* How far a row is from the value that it needs. */
enum { PF_GAP_NONE, PF_GAP_ONE_CARD, PF_GAP_MORE, PF_GAPS };

/* All three rows, under the top as it is and as it may be: see pf_ofc_chain_features. */
enum {
    PF_CHAIN_BIAS,
    PF_CHAIN_MIDDLE_OUTS,
    PF_CHAIN_BOTTOM_OUTS,
    PF_CHAIN_BY_BOTTOM_GAP,
    PF_CHAIN_BY_MIDDLE_GAP = PF_GAPS * PF_CHAIN_BY_BOTTOM_GAP,
    PF_CHAIN_BY_TOP = PF_GAPS * PF_CHAIN_BY_MIDDLE_GAP,
    PF_CHAIN_SIZE = 2 * PF_CHAIN_BY_TOP
};

/* The outs that two rows both want. */
enum { PF_SHARED_TOP_MIDDLE, PF_SHARED_MIDDLE_BOTTOM, PF_SHARED_SIZE };

/* Where each group starts. */
enum {
    PF_ROW_FEATURES = 0,
    PF_LEAD_FEATURES = PF_ROW_FEATURES + PF_ROW_SIZE,
    PF_SINGLE_FEATURES = PF_LEAD_FEATURES + PF_LEAD_SIZE,
    PF_DRAW_FEATURES = PF_SINGLE_FEATURES + PF_SINGLE_SIZE,
    PF_DECK_FEATURES = PF_DRAW_FEATURES + PF_DRAW_SIZE,
    PF_ORDER_FEATURES = PF_DECK_FEATURES + PF_DECK_SIZE,
    PF_CHAIN_FEATURES = PF_ORDER_FEATURES + PF_ORDER_SIZE,
    PF_SHARED_FEATURES = PF_CHAIN_FEATURES + PF_CHAIN_SIZE,
    PF_FEATURES = PF_SHARED_FEATURES + PF_SHARED_SIZE
};

/* A variant's network has features of its own after those. Deuce to seven's are of the middle. */
enum {
    PF_LOW_BIAS,
    PF_LOW_SUITED,
    PF_LOW_OUTS,
    PF_LOW_STRENGTH, /* of a finished low, within its category */
    PF_LOW_CHANCE,   /* of each category or better, from the ten */
    PF_LOW_HIGHEST = PF_LOW_CHANCE + PF_OFC_PERFECT_LOW, /* the best category still in reach */
    PF_LOW_RANK = PF_LOW_HIGHEST + PF_OFC_PERFECT_LOW,   /* each rank held, from the ten down */
    PF_LOW_BY_LENGTH = PF_LOW_RANK + 9,

    PF_LOW_FEATURES = PF_FEATURES,
    PF_LOW_SHARED_TOP = PF_LOW_FEATURES + 6 * PF_LOW_BY_LENGTH, /* outs that the two rows want */
    PF_LOW_SHARED_BOTTOM,
    PF_DEUCE_FEATURES
};

/* A row with jokers has the features of its natural cards, in a second copy of the rows' groups. */
enum {
    PF_WILD_COPY = PF_FEATURES,
    PF_WILD_TWICE = PF_WILD_COPY + PF_DECK_FEATURES, /* both jokers, by row and by room */
    PF_WILD_MADE = PF_WILD_TWICE + 3 * 4,            /* a finished row's category, by row */
    PF_WILD_MADE_LEAD = PF_WILD_MADE + 3 * PF_CATEGORIES,
    PF_WILD_DRAW = PF_WILD_MADE_LEAD + 3 * PF_CATEGORIES, /* what one more joker would finish */
    PF_WILD_LIVE = PF_WILD_DRAW + 3 * PF_CATEGORIES,      /* the unseen jokers, by street */
    PF_WILD_ORDER = PF_WILD_LIVE + PF_OFC_STREETS,    /* the middle at its best, and the bottom */
    PF_WILD_CHAIN = PF_WILD_ORDER + PF_ORDER_BY_PAIR, /* under the top at its best */
    PF_JOKER_FEATURES = PF_WILD_CHAIN + PF_CHAIN_BY_TOP,

    PF_MOST_FEATURES = PF_JOKER_FEATURES
};

/* The outputs. Beside the total, the network predicts what other rules pay differently: the chance
 * of a live board, its edge in the rows, and the chance of each kind of live row. */
enum {
    PF_HEAD_TOTAL,
    PF_HEAD_LIVE,
    PF_HEAD_EDGE,
    PF_HEAD_TOP_HIGH_CARD,
    PF_HEAD_TOP_PAIR, /* by rank */
    PF_HEAD_TOP_TRIPS = PF_HEAD_TOP_PAIR + 13,
    PF_HEAD_MIDDLE, /* by category, as is the next */
    PF_HEAD_BOTTOM = PF_HEAD_MIDDLE + PF_CATEGORIES,
    PF_HEADS = PF_HEAD_BOTTOM + PF_CATEGORIES
};

#endif
