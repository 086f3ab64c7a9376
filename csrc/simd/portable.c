/* The kernels in plain C: the backend for any CPU, and the twin that the others must equal. */
#include "core/tables.h"
#include "simd/kernels.h"

PF_INLINE uint64_t row_mask(const uint8_t *row, int cards) {
    uint64_t mask = 0;
    for (int i = 0; i < cards; i++)
        mask |= pf_tables.card_bit[row[i]];
    return mask;
}

/* A repeated card and a byte that is no card both leave the mask a card short. */
PF_INLINE size_t evaluate_rows_of(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    for (size_t i = 0; i < n; i++, rows += cards) {
        uint64_t sum = pf_suit_sum(row_mask(rows, cards));
        if (pf_sum_cards(sum) != (unsigned)cards)
            return i;
        out[i] = pf_sum_value(sum);
    }
    return n;
}

static size_t evaluate_rows(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    return cards == 7   ? evaluate_rows_of(rows, n, 7, out)
           : cards == 5 ? evaluate_rows_of(rows, n, 5, out)
                        : evaluate_rows_of(rows, n, cards, out);
}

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

/* One draw below `bound` for each hand. A generator's word serves four hands, low bits first. */
static void draw_plane(pf_dealer *dealer, uint32_t bound, uint8_t *plane) {
    for (int hand = 0; hand < PF_BLOCK;) {
        int lane = hand / 4 % PF_DEALER_LANES;
        pf_rng rng = {
            {dealer->s[0][lane], dealer->s[1][lane], dealer->s[2][lane], dealer->s[3][lane]}};
        uint64_t word = pf_rng_next(&rng);
        for (int i = 0; i < 4; i++)
            dealer->s[i][lane] = rng.s[i];
        for (int i = 0; i < 4; i++, word >>= 16) {
            uint32_t product = (uint16_t)word * bound;
            plane[hand++] =
                (uint8_t)(pf_draw_is_fair(product, bound) ? product >> 16
                                                          : pf_rng_below(&dealer->spare, bound));
        }
    }
}

/* Draw i picks among the cards that the earlier draws left. Going backwards, each draw is put back
 * by moving the later ones at or above it up by one: no lookup, so all hands go in step. */
static void deal_block(pf_dealer *dealer, int size, int cards, uint8_t (*planes)[PF_BLOCK]) {
    for (int i = 0; i < cards; i++)
        draw_plane(dealer, (uint32_t)(size - i), planes[i]);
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

const struct pf_kernels pf_portable_kernels = {PF_PORTABLE,    evaluate_rows, evaluate_masks,
                                               evaluate_block, deal_block,    block_to_rows};

size_t pf_rows_to_masks(const uint8_t *rows, size_t n, int cards, uint64_t *out) {
    for (size_t i = 0; i < n; i++, rows += cards) {
        uint64_t mask = cards == 7 ? row_mask(rows, 7) : row_mask(rows, cards);
        if (pf_popcount(mask) != (unsigned)cards)
            return i;
        out[i] = mask;
    }
    return n;
}
