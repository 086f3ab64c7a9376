/* Finds the permutations of the suits that leave a job unchanged, and the orbits under them. */
#include "equity/symmetry.h"

#include <string.h>

/* Where each of the 24 permutations sends the four suits. */
static const uint8_t PERMUTATIONS[24][4] = {
    {0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1},
    {1, 0, 2, 3}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 2, 3, 0}, {1, 3, 0, 2}, {1, 3, 2, 0},
    {2, 0, 1, 3}, {2, 0, 3, 1}, {2, 1, 0, 3}, {2, 1, 3, 0}, {2, 3, 0, 1}, {2, 3, 1, 0},
    {3, 0, 1, 2}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 1, 2, 0}, {3, 2, 0, 1}, {3, 2, 1, 0},
};

PF_INLINE uint64_t permuted(uint64_t mask, const uint8_t *to) {
    return (mask & 0xFFFF) << 16 * to[0] | (mask >> 16 & 0xFFFF) << 16 * to[1] |
           (mask >> 32 & 0xFFFF) << 16 * to[2] | mask >> 48 << 16 * to[3];
}

unsigned pf_orbit_size(const uint64_t *masks, int count, uint32_t symmetries) {
    unsigned all = 1, same = 1;
    for (uint32_t left = symmetries & 0xFFFFFE; left; left &= left - 1, all++) {
        const uint8_t *to = PERMUTATIONS[pf_ctz(left)];
        int i = 0;
        while (i < count && permuted(masks[i], to) == masks[i])
            i++;
        if (i < count && permuted(masks[i], to) < masks[i])
            return 0;
        same += i == count;
    }
    /* By the orbit-stabiliser theorem, the orbit is the group's size over the stabiliser's. */
    return all / same;
}

/* Returns the colexicographic index of a hand, below PF_MOST_HANDS, after permuting its suits. */
static unsigned hand_number(uint32_t hand, int cards, const uint8_t *to) {
    unsigned c[3] = {0};
    for (int i = 0; i < cards; i++)
        c[i] = (pf_hand_card(hand, i) & ~3u) | to[pf_hand_card(hand, i) & 3];
    unsigned low = c[0] < c[1] ? c[0] : c[1], high = c[0] ^ c[1] ^ low;
    if (cards == 2)
        return high * (high - 1) / 2 + low;
    low = c[2] < low ? c[2] : low;
    high = c[2] > high ? c[2] : high;
    unsigned middle = c[0] ^ c[1] ^ c[2] ^ low ^ high;
    return high * (high - 1) * (high - 2) / 6 + middle * (middle - 1) / 2 + low;
}

uint32_t pf_equity_symmetries(const pf_job *job, void *work) {
    if (!pf_job_is_valid(job, 1))
        return 0;
    if (pf_job_has_policy(job))
        return 1; /* the policy breaks ties by suit, so only the identity is safe */
    uint32_t found = 0;
    uint16_t *weights = work;
    uint64_t board = pf_job_board(job);
    for (int i = 0; i < 24; i++)
        if (permuted(board, PERMUTATIONS[i]) == board &&
            permuted(job->dead, PERMUTATIONS[i]) == job->dead)
            found |= 1u << i;
    for (int seat = 0; seat < job->players && found > 1; seat++) {
        const uint32_t *hands = job->hands[seat];
        int cards = job->cards[seat], size = job->sizes[seat];
        memset(weights, 0, PF_MOST_HANDS * sizeof *weights);
        for (int h = 0; h < size; h++)
            weights[hand_number(hands[h], cards, PERMUTATIONS[0])] =
                (uint16_t)pf_hand_weight(hands[h]);
        for (int i = 1; i < 24; i++)
            for (int h = 0; h < size && found >> i & 1; h++)
                if (weights[hand_number(hands[h], cards, PERMUTATIONS[i])] !=
                    pf_hand_weight(hands[h]))
                    found &= ~(1u << i);
    }
    return found;
}
