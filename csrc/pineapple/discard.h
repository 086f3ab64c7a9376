/* The discard policy, for hot loops. Nothing here checks its input; see docs/reference/equity.md.
 *
 * Each two of the three cards get a score: their share of the pot against two random hands if
 * suits did not exist, which is one lookup, and a bonus for the chance of a flush. */
#ifndef PF_PINEAPPLE_DISCARD_H
#define PF_PINEAPPLE_DISCARD_H

#include "api/discard.h"
#include "core/bits.h"

#define PF_RANK_PAIRS 91  /* the multisets of two ranks */
#define PF_RANK_FLOPS 455 /* and of three */
#define PF_NO_FLOP 4      /* stands for the count of a suit on a flop that is still to come */

typedef struct {
    uint16_t share; /* of the pot, by ranks alone */
    uint16_t room;  /* what the best hand of all would add to that */
} pf_pair_equity;

struct pf_policy {
    pf_pair_equity worth[PF_RANK_FLOPS + 1]
                        [PF_RANK_PAIRS]; /* the last row is for before the flop */
    uint16_t flop_row[13][13][13];
    uint8_t pair_start[13];
    /* The part of `room` that a flush claims, in 1024ths: by the flop's cards of the suit, whether
     * both kept cards are of it, and the higher rank among those that are. */
    uint16_t flush[PF_NO_FLOP + 1][2][16];
};

/* What every player knows when they discard. */
typedef struct {
    const pf_policy *policy;
    const pf_pair_equity *worth;
    uint32_t suits; /* the flop's cards of each suit, a byte for each */
} pf_flop_view;

PF_INLINE pf_flop_view pf_see_nothing(const pf_policy *policy) {
    pf_flop_view view = {policy, policy->worth[PF_RANK_FLOPS], PF_NO_FLOP * 0x01010101u};
    return view;
}

/* A card is 4 * rank + suit. Each card of the flop adds 1 to its suit's byte. */
PF_INLINE pf_flop_view pf_see_flop(const pf_policy *policy, unsigned a, unsigned b, unsigned c) {
    pf_flop_view view = {policy, policy->worth[policy->flop_row[a >> 2][b >> 2][c >> 2]],
                         (1u << 8 * (a & 3)) + (1u << 8 * (b & 3)) + (1u << 8 * (c & 3))};
    return view;
}

/* The score of keeping two cards, the higher first. */
PF_INLINE uint32_t pf_keep_score(pf_flop_view view, unsigned high, unsigned low) {
    const pf_policy *policy = view.policy;
    pf_pair_equity worth = view.worth[policy->pair_start[high >> 2] + (low >> 2)];
    unsigned suited = ((high ^ low) & 3) == 0;
    /* Offsuit cards each have a flush of their own. `suited - 1` masks the second out otherwise. */
    uint32_t flush = policy->flush[view.suits >> 8 * (high & 3) & 7][suited][high >> 2] +
                     (policy->flush[view.suits >> 8 * (low & 3) & 7][0][low >> 2] & (suited - 1));
    return worth.share + (worth.room * flush >> 10);
}

/* The card to throw, from the scores of keeping the other two. Of equal choices the lowest goes. */
PF_INLINE unsigned pf_best_discard(unsigned a, uint32_t without_a, unsigned b, uint32_t without_b,
                                   unsigned c, uint32_t without_c) {
    /* The card rides inverted in the low six bits, so one maximum finds it and breaks ties. */
    uint32_t best = without_a << 6 | (63 - a);
    uint32_t second = without_b << 6 | (63 - b), third = without_c << 6 | (63 - c);
    best = second > best ? second : best;
    best = third > best ? third : best;
    return ~best & 63;
}

/* The card to throw, whatever the order of the three. */
PF_INLINE unsigned pf_discard(pf_flop_view view, unsigned a, unsigned b, unsigned c) {
    /* Sorts without a branch: XOR with the known ones leaves the other. */
    unsigned least = a < b ? a : b, most = a ^ b ^ least;
    unsigned low = least < c ? least : c, high = most < c ? c : most;
    unsigned middle = a ^ b ^ c ^ low ^ high;
    return pf_best_discard(low, pf_keep_score(view, high, middle), middle,
                           pf_keep_score(view, high, low), high, pf_keep_score(view, middle, low));
}

#endif
