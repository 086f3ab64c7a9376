/* Every input feature and output of the quick player's networks, with its place.
 *
 * AT gives a name its place, and NEXT the place after that of the name before. layout.h makes the
 * constants by which the code fills the inputs, and layout.c hashes the names and places. So after
 * any change here the shipped weights are refused until tools/ofc_net has trained new ones. Rename
 * a feature when you change its formula. */
/* clang-format off */

/* A row's shape is its length and its category. A top row can have only the first seven. */
AT(PF_SHAPE_EMPTY, 0)
NEXT(PF_SHAPE_1_HIGH_CARD)
NEXT(PF_SHAPE_2_HIGH_CARD)
NEXT(PF_SHAPE_2_PAIR)
NEXT(PF_SHAPE_3_HIGH_CARD)
NEXT(PF_SHAPE_3_PAIR)
NEXT(PF_SHAPE_3_TRIPS)
NEXT(PF_SHAPE_4_HIGH_CARD)
NEXT(PF_SHAPE_4_PAIR)
NEXT(PF_SHAPE_4_TWO_PAIR)
NEXT(PF_SHAPE_4_TRIPS)
NEXT(PF_SHAPE_4_QUADS)
NEXT(PF_SHAPE_5_BY_CATEGORY) /* a royal flush counts as a straight flush */
AT(PF_SHAPES_A_ROW, PF_SHAPE_5_BY_CATEGORY + PF_STRAIGHT_FLUSH + 1)

AT(PF_TOP_SHAPES, 0)
AT(PF_MIDDLE_SHAPES, PF_TOP_SHAPES + PF_SHAPE_4_HIGH_CARD)
AT(PF_BOTTOM_SHAPES, PF_MIDDLE_SHAPES + PF_SHAPES_A_ROW)
AT(PF_SHAPES, PF_BOTTOM_SHAPES + PF_SHAPES_A_ROW)

/* The features come in groups. A name with _BY_ is the stride of one of a group's indexes, and one
 * with _SIZE is the whole group's. First, each shape's: */
AT(PF_ROW_BIAS, 0)
NEXT(PF_ROW_LEAD_RANK)
NEXT(PF_ROW_KICKER)
NEXT(PF_ROW_PAIR_OUTS)
NEXT(PF_ROW_SET_OUTS) /* to a rank held twice or more */
NEXT(PF_ROW_RUNNING_OUTS) /* two more of a rank held once */
NEXT(PF_ROW_BY_SHAPE)
AT(PF_ROW_SIZE, PF_SHAPES * PF_ROW_BY_SHAPE)

/* The leading rank, one-hot, of a row up to trips. */
AT(PF_LEAD_BY_CATEGORY, 13)
AT(PF_LEAD_BY_FULL, (PF_THREE_OF_A_KIND + 1) * PF_LEAD_BY_CATEGORY)
AT(PF_LEAD_BY_ROW, 2 * PF_LEAD_BY_FULL)
AT(PF_LEAD_SIZE, 3 * PF_LEAD_BY_ROW)

/* The outs of each rank that a row holds once. */
AT(PF_SINGLE_BY_ROW, 13)
AT(PF_SINGLE_SIZE, 3 * PF_SINGLE_BY_ROW)

/* The draws of a middle or bottom row of one to four cards. */
AT(PF_DRAW_STRAIGHT, 0) /* saturates as the ways grow */
NEXT(PF_DRAW_STRAIGHT_WAYS)
NEXT(PF_DRAW_FLUSH)
NEXT(PF_DRAW_FLUSH_OUTS)
NEXT(PF_DRAW_FLUSH_OUTS_SQUARED)
NEXT(PF_DRAW_STRAIGHT_FLUSH)
NEXT(PF_DRAW_BY_LENGTH)
AT(PF_DRAW_BY_ROW, 4 * PF_DRAW_BY_LENGTH)
AT(PF_DRAW_SIZE, 2 * PF_DRAW_BY_ROW)

/* The unseen cards, and Fantasyland's worth. */
AT(PF_DECK_BIAS, 0)
NEXT(PF_DECK_CARDS)
NEXT(PF_DECK_PAIRS)
NEXT(PF_DECK_HEIGHT)
NEXT(PF_DECK_HIGH_OUTS) /* aces, kings, queens */
AT(PF_DECK_HIGH_PAIRS, PF_DECK_HIGH_OUTS + 3)
AT(PF_DECK_WORTH, PF_DECK_HIGH_PAIRS + 3)
NEXT(PF_DECK_WORTH_RISE)
NEXT(PF_DECK_BY_STREET)
AT(PF_DECK_SIZE, PF_OFC_STREETS * PF_DECK_BY_STREET)

/* Two neighbouring rows: see pf_ofc_order_features. */
AT(PF_ORDER_BIAS, 0)
NEXT(PF_ORDER_CHANGING_OUTS)
NEXT(PF_ORDER_KEEPING_OUTS)
NEXT(PF_ORDER_BY_ROOM)
AT(PF_ORDER_BY_UPPER_FULL, 4 * PF_ORDER_BY_ROOM)
AT(PF_ORDER_BY_BEHIND, 2 * PF_ORDER_BY_UPPER_FULL)
AT(PF_ORDER_BY_PAIR, 2 * PF_ORDER_BY_BEHIND)
AT(PF_ORDER_SIZE, 2 * PF_ORDER_BY_PAIR)

/* How far a row is from the value that it needs. */
AT(PF_GAP_NONE, 0)
NEXT(PF_GAP_ONE_CARD)
NEXT(PF_GAP_MORE)
NEXT(PF_GAPS)

/* All three rows, under the top as it is and as it may be: see pf_ofc_chain_features. */
AT(PF_CHAIN_BIAS, 0)
NEXT(PF_CHAIN_MIDDLE_OUTS)
NEXT(PF_CHAIN_BOTTOM_OUTS)
NEXT(PF_CHAIN_BY_BOTTOM_GAP)
AT(PF_CHAIN_BY_MIDDLE_GAP, PF_GAPS * PF_CHAIN_BY_BOTTOM_GAP)
AT(PF_CHAIN_BY_TOP, PF_GAPS * PF_CHAIN_BY_MIDDLE_GAP)
AT(PF_CHAIN_SIZE, 2 * PF_CHAIN_BY_TOP)

/* The outs that two rows both want. */
AT(PF_SHARED_TOP_MIDDLE, 0)
NEXT(PF_SHARED_MIDDLE_BOTTOM)
NEXT(PF_SHARED_SIZE)

/* Where each group starts. */
AT(PF_ROW_FEATURES, 0)
AT(PF_LEAD_FEATURES, PF_ROW_FEATURES + PF_ROW_SIZE)
AT(PF_SINGLE_FEATURES, PF_LEAD_FEATURES + PF_LEAD_SIZE)
AT(PF_DRAW_FEATURES, PF_SINGLE_FEATURES + PF_SINGLE_SIZE)
AT(PF_DECK_FEATURES, PF_DRAW_FEATURES + PF_DRAW_SIZE)
AT(PF_ORDER_FEATURES, PF_DECK_FEATURES + PF_DECK_SIZE)
AT(PF_CHAIN_FEATURES, PF_ORDER_FEATURES + PF_ORDER_SIZE)
AT(PF_SHARED_FEATURES, PF_CHAIN_FEATURES + PF_CHAIN_SIZE)
AT(PF_FEATURES, PF_SHARED_FEATURES + PF_SHARED_SIZE)

/* A variant's network has features of its own after those. Deuce to seven's are of the middle. */
AT(PF_LOW_BIAS, 0)
NEXT(PF_LOW_SUITED)
NEXT(PF_LOW_OUTS)
NEXT(PF_LOW_STRENGTH) /* of a finished low, within its category */
NEXT(PF_LOW_CHANCE) /* of each category or better, from the ten */
AT(PF_LOW_HIGHEST, PF_LOW_CHANCE + PF_OFC_PERFECT_LOW) /* the best category still in reach */
AT(PF_LOW_RANK, PF_LOW_HIGHEST + PF_OFC_PERFECT_LOW) /* each rank held, from the ten down */
AT(PF_LOW_BY_LENGTH, PF_LOW_RANK + 9)

AT(PF_LOW_FEATURES, PF_FEATURES)
AT(PF_LOW_SHARED_TOP, PF_LOW_FEATURES + 6 * PF_LOW_BY_LENGTH) /* outs that the two rows want */
NEXT(PF_LOW_SHARED_BOTTOM)
NEXT(PF_DEUCE_FEATURES)

/* A row with jokers has the features of its natural cards, in a second copy of the rows' groups. */
AT(PF_WILD_COPY, PF_FEATURES)
AT(PF_WILD_TWICE, PF_WILD_COPY + PF_DECK_FEATURES) /* both jokers, by row and by room */
AT(PF_WILD_MADE, PF_WILD_TWICE + 3 * 4) /* a finished row's category, by row */
AT(PF_WILD_MADE_LEAD, PF_WILD_MADE + 3 * PF_CATEGORIES)
AT(PF_WILD_DRAW, PF_WILD_MADE_LEAD + 3 * PF_CATEGORIES) /* what one more joker would finish */
AT(PF_WILD_LIVE, PF_WILD_DRAW + 3 * PF_CATEGORIES) /* the unseen jokers, by street */
AT(PF_WILD_ORDER, PF_WILD_LIVE + PF_OFC_STREETS) /* the middle at its best, and the bottom */
AT(PF_WILD_CHAIN, PF_WILD_ORDER + PF_ORDER_BY_PAIR) /* under the top at its best */
AT(PF_JOKER_FEATURES, PF_WILD_CHAIN + PF_CHAIN_BY_TOP)

AT(PF_MOST_FEATURES, PF_JOKER_FEATURES)

/* The outputs. Beside the total, the network predicts what other rules pay differently: the chance
 * of a live board, its edge in the rows, and the chance of each kind of live row. */
AT(PF_HEAD_TOTAL, 0)
NEXT(PF_HEAD_LIVE)
NEXT(PF_HEAD_EDGE)
NEXT(PF_HEAD_TOP_HIGH_CARD)
NEXT(PF_HEAD_TOP_PAIR) /* by rank */
AT(PF_HEAD_TOP_TRIPS, PF_HEAD_TOP_PAIR + 13)
NEXT(PF_HEAD_MIDDLE) /* by category, as is the next */
AT(PF_HEAD_BOTTOM, PF_HEAD_MIDDLE + PF_CATEGORIES)
AT(PF_HEADS, PF_HEAD_BOTTOM + PF_CATEGORIES)
