/* The discard policy for a block of deals, in steps that are either all arithmetic, which the
 * compiler turns into vector code, or all lookups. It throws what pf_discard does. */
#ifndef PF_PINEAPPLE_DISCARD_BLOCK_H
#define PF_PINEAPPLE_DISCARD_BLOCK_H

#include "pineapple/discard.h"
#include "simd/kernels.h"

/* A pf_flop_view for each deal. */
typedef struct {
    const pf_policy *policy;
    const pf_pair_equity *worth[PF_BLOCK];
    uint8_t suits[4][PF_BLOCK];
} pf_flop_views;

/* `flop` is three planes, or null before the flop. */
PF_INLINE void pf_see_block(pf_flop_views *views, const pf_policy *policy,
                            const uint8_t *const *flop) {
    views->policy = policy;
    for (int deal = 0; deal < PF_BLOCK; deal++)
        views->worth[deal] =
            flop ? pf_see_flop(policy, flop[0][deal], flop[1][deal], flop[2][deal]).worth
                 : pf_see_nothing(policy).worth;
    for (uint8_t suit = 0; suit < 4; suit++) {
        uint8_t *restrict seen = views->suits[suit];
        for (int deal = 0; deal < PF_BLOCK; deal++)
            seen[deal] = flop ? 0 : PF_NO_FLOP;
        for (int i = 0; flop && i < 3; i++)
            for (int deal = 0; deal < PF_BLOCK; deal++)
                seen[deal] += (flop[i][deal] & 3) == suit;
    }
}

/* Writes the two cards that each deal keeps of its three. `kept` may be the planes of `hole`. */
PF_INLINE void pf_discard_block(const pf_flop_views *views, const uint8_t *const *hole,
                                uint8_t (*kept)[PF_BLOCK]) {
    static const int KEPT[3][2] = {{0, 1}, {0, 2}, {1, 2}}; /* the lowest card is thrown first */
    const uint16_t *const flush = (const uint16_t *)views->policy->flush;
    uint8_t cards[3][PF_BLOCK], cells[3][PF_BLOCK], pairs[3][PF_BLOCK];
    uint16_t alone[3][PF_BLOCK], suited[2][PF_BLOCK];
    pf_pair_equity worths[3][PF_BLOCK];
    int32_t scores[3][PF_BLOCK];
    for (int deal = 0; deal < PF_BLOCK; deal++) { /* highest first */
        uint8_t a = hole[0][deal], b = hole[1][deal], c = hole[2][deal];
        uint8_t least = a < b ? a : b, most = a < b ? b : a;
        cards[0][deal] = most < c ? c : most;
        cards[2][deal] = least < c ? least : c;
        cards[1][deal] = a ^ b ^ c ^ cards[0][deal] ^ cards[2][deal];
    }
    for (int i = 0; i < 3; i++)
        for (int deal = 0; deal < PF_BLOCK; deal++) {
            /* `cells` index policy->flush as a flat array, and `pairs` index a row of `worth`. */
            uint8_t card = cards[i][deal], seen = 0, high = cards[KEPT[i][0]][deal] >> 2;
            for (uint8_t suit = 0; suit < 4; suit++)
                seen |= views->suits[suit][deal] & -((card & 3) == suit);
            cells[i][deal] = (uint8_t)(32 * seen + (card >> 2));
            pairs[i][deal] = (uint8_t)(high * (high + 1)) / 2 + (cards[KEPT[i][1]][deal] >> 2);
        }
    for (int deal = 0; deal < PF_BLOCK; deal++)
        for (int i = 0; i < 3; i++) {
            worths[i][deal] = views->worth[deal][pairs[i][deal]];
            alone[i][deal] = flush[cells[i][deal]];
            if (i < 2)
                suited[i][deal] = flush[cells[i][deal] + 16];
        }
    for (int i = 0; i < 3; i++)
        for (int deal = 0; deal < PF_BLOCK; deal++) {
            const int high = KEPT[i][0], low = KEPT[i][1];
            uint16_t apart = alone[high][deal] + alone[low][deal], together = suited[high][deal];
            uint16_t claim = (cards[high][deal] ^ cards[low][deal]) & 3 ? apart : together;
            scores[i][deal] = worths[i][deal].share + (worths[i][deal].room * claim >> 10);
        }
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        int32_t first = scores[0][deal], second = scores[1][deal], third = scores[2][deal];
        int32_t best = second > first ? second : first;
        uint8_t high = cards[0][deal], middle = cards[1][deal], low = cards[2][deal];
        kept[0][deal] = third > best ? middle : high;
        kept[1][deal] = ((third > best) | (second > first)) ? low : middle;
    }
}

#endif
