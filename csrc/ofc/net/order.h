/* The features between rows, for each variant.
 *
 * The rater runs this code on a vector of moves at once. So nothing here may branch, and a variant
 * always gives the same number of features: one that does not apply has the value 0. */
#ifndef PF_OFC_NET_ORDER_H
#define PF_OFC_NET_ORDER_H

#include "ofc/net/features.h"

/* The outs that lift a row to `value` or above. They add up in the lifts' low byte. */
PF_INLINE int pf_ofc_outs_to(const pf_ofc_row *row, int value) {
    int sum = 0;
    for (int i = 0; i < PF_OFC_LIFTS; i++)
        sum += row->lifts[i] & -(row->lifts[i] >= pf_ofc_lift(value, 0));
    return pf_ofc_lift_outs(sum);
}

/* The least value of `need` or more that one card can give a row, if there is one. */
PF_INLINE int pf_ofc_least_lift(const pf_ofc_row *row, int need) {
    uint32_t least = UINT32_MAX; /* of the excess over `need`, which wraps if there is none */
    for (int i = 0; i < PF_OFC_LIFTS; i++) {
        const uint32_t excess = (uint32_t)(row->lifts[i] - pf_ofc_lift(need, 0));
        least = excess < least ? excess : least;
    }
    return pf_ofc_lift_value((int)(least + (uint32_t)pf_ofc_lift(need, 0)));
}

/* Returns `a` if `which` is 1 and `b` if it is 0, without a branch. */
PF_INLINE int pf_ofc_either(int which, int a, int b) { return b ^ ((a ^ b) & -which); }

/* For two neighbouring rows: which is ahead, the room in each, the outs that would change their
 * order, and the upper row's outs that would not. `need` is the best of the rows above `lower`.
 * The features are those from `at` on, and `applies` is 1 or 0. */
PF_INLINE void pf_ofc_order_features(const pf_ofc_deck *deck, int at, int applies,
                                     const pf_ofc_row *upper, const pf_ofc_row *lower, int need,
                                     pf_ofc_features *features) {
    const int behind = need > lower->value, room = lower->free < 3 ? lower->free : 3;
    const int passing = pf_ofc_outs_to(upper, lower->value);
    const int changing = pf_ofc_either(behind, pf_ofc_outs_to(lower, need), passing);
    const int keeping = pf_ofc_outs_to(upper, 0) - pf_ofc_either(behind, 0, passing);
    at += behind * PF_ORDER_BY_BEHIND + !upper->free * PF_ORDER_BY_UPPER_FULL +
          room * PF_ORDER_BY_ROOM;
    pf_ofc_add_feature(features, at + PF_ORDER_BIAS, (float)applies);
    pf_ofc_add_feature(features, at + PF_ORDER_CHANGING_OUTS,
                       (float)(changing & -applies) * deck->each);
    pf_ofc_add_feature(features, at + PF_ORDER_KEEPING_OUTS,
                       (float)(keeping & -applies) * deck->each);
}

/* `outs` are those that close the gap, and 0 if there is none. */
PF_INLINE int pf_ofc_gap(int is_short, int outs) {
    return pf_ofc_either(outs > 0, PF_GAP_ONE_CARD,
                         pf_ofc_either(is_short, PF_GAP_MORE, PF_GAP_NONE));
}

/* What a top row of this value asks of the middle, and the middle then asks of the bottom. Each is
 * high enough already, one card short, or further off. `chance` is that of this top. */
PF_INLINE void pf_ofc_chain_features(const pf_ofc_deck *deck, int at, int top, float chance,
                                     const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                     pf_ofc_features *features) {
    const int middle_short = top > middle->value;
    const int middle_outs = pf_ofc_outs_to(middle, top) & -middle_short;
    const int need = pf_ofc_either(middle_outs > 0, pf_ofc_least_lift(middle, top),
                                   middle_short ? top : middle->value);
    const int bottom_short = need > bottom->value;
    const int bottom_outs = pf_ofc_outs_to(bottom, need) & -bottom_short;
    at += pf_ofc_gap(middle_short, middle_outs) * PF_CHAIN_BY_MIDDLE_GAP +
          pf_ofc_gap(bottom_short, bottom_outs) * PF_CHAIN_BY_BOTTOM_GAP;
    pf_ofc_add_feature(features, at + PF_CHAIN_BIAS, chance);
    pf_ofc_add_feature(features, at + PF_CHAIN_MIDDLE_OUTS,
                       chance * (float)middle_outs * deck->each);
    pf_ofc_add_feature(features, at + PF_CHAIN_BOTTOM_OUTS,
                       chance * (float)bottom_outs * deck->each);
}

/* Returns 0 if a finished row is already beaten by one above it: further cards never weaken a row.
 * The features then mean nothing. */
PF_INLINE int pf_ofc_usual_order(const pf_ofc_deck *deck, const pf_ofc_row *top,
                                 const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                 pf_ofc_features *features) {
    const int above = top->value > middle->value ? top->value : middle->value;
    const int hope = top->lifts[0]; /* of the top's highest rank that is live */
    features->count = 0;
    pf_ofc_order_features(deck, PF_ORDER_FEATURES, 1, top, middle, top->value, features);
    pf_ofc_order_features(deck, PF_ORDER_FEATURES + PF_ORDER_BY_PAIR, 1, middle, bottom, above,
                          features);
    pf_ofc_chain_features(deck, PF_CHAIN_FEATURES, top->value, 1, middle, bottom, features);
    pf_ofc_chain_features(deck, PF_CHAIN_FEATURES + PF_CHAIN_BY_TOP, pf_ofc_lift_value(hope),
                          (float)pf_ofc_lift_outs(hope) * deck->each, middle, bottom, features);
    pf_ofc_add_feature(features, PF_SHARED_FEATURES + PF_SHARED_TOP_MIDDLE,
                       pf_ofc_density(deck, top->wanted & middle->wanted));
    pf_ofc_add_feature(features, PF_SHARED_FEATURES + PF_SHARED_MIDDLE_BOTTOM,
                       pf_ofc_density(deck, middle->wanted & bottom->wanted));
    return ((middle->free > 0) | (top->value <= middle->value)) &
           ((bottom->free > 0) | (above <= bottom->value));
}

/* At deuce to seven the bottom takes the middle's part, over a row that nothing beats. */
PF_INLINE int pf_ofc_deuce_order(const pf_ofc_deck *deck, const pf_ofc_row *top,
                                 const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                 pf_ofc_features *features) {
    const pf_ofc_row unbeaten = {.value = PF_OFC_NEVER - 1};
    const int in_order = pf_ofc_usual_order(deck, top, bottom, &unbeaten, features);
    pf_ofc_add_feature(features, PF_LOW_SHARED_TOP,
                       pf_ofc_density(deck, middle->wanted & top->wanted));
    pf_ofc_add_feature(features, PF_LOW_SHARED_BOTTOM,
                       pf_ofc_density(deck, middle->wanted & bottom->wanted));
    return in_order & (middle->value > 0);
}

/* The row when its jokers make as little as they can, but `need` if they can make that. */
PF_INLINE pf_ofc_row pf_ofc_held_down(const pf_ofc_row *row, int need) {
    pf_ofc_row held = *row;
    const int made = need < row->value ? need : row->value;
    held.value = pf_ofc_either(need < row->least, row->least, made);
    return held;
}

PF_INLINE int pf_ofc_jokers_order(const pf_ofc_deck *deck, const pf_ofc_row *top,
                                  const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                  pf_ofc_features *features) {
    const pf_ofc_row low_top = pf_ofc_held_down(top, 0);
    const pf_ofc_row low_middle = pf_ofc_held_down(middle, top->least);
    const int in_order = pf_ofc_usual_order(deck, &low_top, &low_middle, bottom, features);
    const int wild_top = top->value != top->least, wild_middle = middle->value != middle->least;
    pf_ofc_order_features(deck, PF_WILD_ORDER, wild_middle, middle, bottom, middle->value,
                          features);
    /* What the top hopes for: its jokers at their best, or else a middle's jokers under a pair. */
    const int hope = pf_ofc_either(wild_top, top->value, pf_ofc_lift_value(top->lifts[0]));
    const int outs = pf_ofc_lift_outs(top->lifts[0]) & -(wild_middle & !wild_top);
    const pf_ofc_row under = pf_ofc_held_down(middle, hope);
    pf_ofc_chain_features(deck, PF_WILD_CHAIN, hope,
                          (float)wild_top + (float)outs * deck->each * 0.5f, &under, bottom,
                          features);
    return in_order;
}

/* Returns 0 for a sure foul. */
PF_INLINE int pf_ofc_read_order(int variant, const pf_ofc_deck *deck, const pf_ofc_row *rows,
                                pf_ofc_features *features) {
    switch (variant) {
    case PF_OFC_DEUCE:
        return pf_ofc_deuce_order(deck, &rows[0], &rows[1], &rows[2], features);
    case PF_OFC_JOKERS:
        return pf_ofc_jokers_order(deck, &rows[0], &rows[1], &rows[2], features);
    default:
        return pf_ofc_usual_order(deck, &rows[0], &rows[1], &rows[2], features);
    }
}

#endif
