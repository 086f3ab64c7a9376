/* The scale of hand values. It is frozen: callers store these numbers. */
#ifndef PF_CORE_VALUE_H
#define PF_CORE_VALUE_H

enum { PF_QUEEN = 10, PF_KING, PF_ACE }; /* ranks count from the deuce */

enum {
    PF_HIGH_CARD,
    PF_PAIR,
    PF_TWO_PAIR,
    PF_THREE_OF_A_KIND,
    PF_STRAIGHT,
    PF_FLUSH,
    PF_FULL_HOUSE,
    PF_FOUR_OF_A_KIND,
    PF_STRAIGHT_FLUSH,
    PF_ROYAL_FLUSH,
    PF_CATEGORIES
};

#define PF_CATEGORY_SHIFT 12
#define PF_LEAD_STEP 299 /* the sets of at most three kickers from twelve ranks */
#define PF_SECOND_STEP 16

#define PF_CATEGORY(value) ((unsigned)(value) >> PF_CATEGORY_SHIFT)
/* The rank of the pair, higher pair, trips, quads or straight. Not for high cards or flushes. */
#define PF_LEAD_RANK(value) (((unsigned)(value) & 0xFFF) / PF_LEAD_STEP)

#endif
