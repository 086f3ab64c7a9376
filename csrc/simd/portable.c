/* The kernels in plain C: the backend for any CPU, and the twin that the others must equal.
 * On x86-64 it takes its batches of rows through SSE2, which is part of that architecture. */
#include "core/tables.h"
#include "simd/kernels.h"

#ifdef PF_X86
#include "simd/sse2.h"
#endif

static size_t evaluate_masks(const uint64_t *masks, size_t n, uint16_t *out) {
    for (size_t i = 0; i < n; i++) {
        uint64_t mask = masks[i];
        if (mask & ~PF_DECK_BITS)
            return i;
        uint64_t sum = pf_suit_sum(mask);
        if (pf_sum_cards(sum) - 1 >= 7)
            return i;
        out[i] = pf_sum_value(sum);
    }
    return n;
}

static void evaluate_block(const uint8_t *const *planes, int cards, uint16_t *out) {
    for (int hand = 0; hand < PF_BLOCK; hand++) {
        uint64_t mask = 0;
        for (int i = 0; i < cards; i++)
            mask |= pf_tables.card_bit[planes[i][hand]];
        out[hand] = pf_value(mask);
    }
}

/* Draws 16 random bits for each of `count` hands. The generators take turns, and a word serves four
 * hands, low bits first. */
PF_INLINE void draw_words(pf_dealer *dealer, int count, uint16_t *restrict out) {
    for (int lane = 0; lane < PF_DEALER_LANES; lane++) {
        pf_rng rng = {
            {dealer->s[0][lane], dealer->s[1][lane], dealer->s[2][lane], dealer->s[3][lane]}};
        for (int hand = 4 * lane; hand < count; hand += 4 * PF_DEALER_LANES) {
            uint64_t word = pf_rng_next(&rng);
            out[hand] = (uint16_t)word;
            out[hand + 1] = (uint16_t)(word >> 16);
            out[hand + 2] = (uint16_t)(word >> 32);
            out[hand + 3] = (uint16_t)(word >> 48);
        }
        for (int i = 0; i < 4; i++)
            dealer->s[i][lane] = rng.s[i];
    }
}

/* One draw below `bound` for each hand. */
static void draw_plane(pf_dealer *dealer, uint16_t bound, uint8_t *restrict plane) {
    uint16_t words[PF_BLOCK], unfair = (uint16_t)(0x10000 % bound), any_unfair = 0;
    draw_words(dealer, PF_BLOCK, words);
    for (int hand = 0; hand < PF_BLOCK; hand++) {
        plane[hand] = (uint8_t)((uint32_t)words[hand] * bound >> 16);
        any_unfair |= (uint16_t)(words[hand] * bound) < unfair;
    }
    for (int hand = 0; any_unfair && hand < PF_BLOCK; hand++)
        if (!pf_draw_is_fair((uint32_t)words[hand] * bound, bound))
            plane[hand] = (uint8_t)pf_rng_below(&dealer->spare, bound);
}

/* Draw i is an index among the cards that the earlier draws left, so the draws form a Lehmer code.
 * It is decoded backwards: each draw moves the later ones that are at or above it up by one. That
 * needs no lookup, so all the hands go in step. */
static void deal_block(pf_dealer *dealer, int size, int cards, uint8_t (*planes)[PF_BLOCK]) {
    for (int i = 0; i < cards; i++)
        draw_plane(dealer, (uint16_t)(size - i), planes[i]);
    for (int later = cards - 1; later > 0; later--)
        for (int i = later - 1; i >= 0; i--)
            for (int hand = 0; hand < PF_BLOCK; hand++)
                planes[later][hand] += planes[later][hand] >= planes[i][hand];
}

static void block_to_rows(uint8_t (*planes)[PF_BLOCK], int cards, const uint8_t *live,
                          uint8_t *out) {
    for (int hand = 0; hand < PF_BLOCK; hand++)
        for (int i = 0; i < cards; i++)
            *out++ = live ? live[planes[i][hand]] : planes[i][hand];
}

static void pick_hands(pf_dealer *dealer, const uint8_t (*list)[PF_LIST_ROOM], int size, int cards,
                       uint8_t (*picks)[PF_PICKS]) {
    uint16_t entries[PF_PICKS], bound = (uint16_t)size, unfair = (uint16_t)(0x10000 % size);
    draw_words(dealer, PF_PICKS, entries);
    for (int hand = 0; hand < PF_PICKS; hand++) {
        uint16_t low = (uint16_t)(entries[hand] * bound);
        uint16_t entry = (uint16_t)((uint32_t)entries[hand] * bound >> 16);
        entries[hand] = low < unfair ? 0 : (uint16_t)(entry + 1);
    }
    uint16_t pairs[PF_LIST_ROOM], picked[PF_PICKS]; /* two cards for one lookup */
    for (int entry = 0; entry <= size; entry++)
        pairs[entry] = (uint16_t)(list[0][entry] | list[1][entry] << 8);
    PF_EACH_LOOKUP(hand, PF_PICKS)
        picked[hand] = pairs[entries[hand]];
    for (int hand = 0; hand < PF_PICKS; hand++) {
        picks[0][hand] = (uint8_t)picked[hand];
        picks[1][hand] = (uint8_t)(picked[hand] >> 8);
    }
    for (int hand = 0; cards == 3 && hand < PF_PICKS; hand++)
        picks[2][hand] = list[2][entries[hand]];
}

const struct pf_kernels pf_portable_kernels = {.backend = PF_PORTABLE,
#ifdef PF_X86
                                               .read_planes = read_planes,
                                               .evaluate_tile = evaluate_tile,
#endif
                                               .evaluate_masks = evaluate_masks,
                                               .evaluate_block = evaluate_block,
                                               .deal_block = deal_block,
                                               .block_to_rows = block_to_rows,
                                               .pick_hands = pick_hands};
