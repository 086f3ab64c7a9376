/* Shuffling. What a seed deals is frozen; docs/reference/shuffling.md describes every step. */
#include <string.h>

#include "api/core.h"
#include "core/deal.h"
#include "core/random.h"

int pf_live_cards(uint64_t dead, uint8_t *live) {
    int size = 0;
    for (unsigned card = 0; card < 52; card++)
        if (!dead || !(dead & pf_card_bit(card)))
            live[size++] = (uint8_t)card;
    return size;
}

/* One step of Fisher-Yates: deals deck[i + offset], and leaves the undealt cards after position i.
 */
PF_INLINE uint8_t take(uint8_t *deck, int i, uint32_t offset) {
    uint8_t card = deck[(uint32_t)i + offset];
    deck[(uint32_t)i + offset] = deck[i];
    return card;
}

size_t pf_deal_random(const uint8_t *random, size_t size, uint64_t dead, int cards, size_t n,
                      uint8_t *out) {
    uint8_t live[52] = {0}, deck[52];
    int count = pf_live_cards(dead, live);
    if (cards < 0 || cards > count)
        return 0;
    size_t used = 0;
    for (size_t row = 0; row < n; row++) {
        memcpy(deck, live, sizeof deck);
        for (int i = 0; i < cards; i++) {
            uint32_t bound = (uint32_t)(count - i), product;
            do {
                if (size - used < 2)
                    return row;
                product = (random[used] | (uint32_t)random[used + 1] << 8) * bound;
                used += 2;
            } while (!pf_draw_is_fair(product, bound));
            *out++ = take(deck, i, product >> 16);
        }
    }
    return n;
}

void pf_shuffle_top(uint64_t seed, unsigned jokers, unsigned cards, uint8_t *deck) {
    pf_rng rng;
    pf_rng_seed(&rng, seed, UINT64_MAX); /* a stream that no batch reaches */
    for (unsigned card = 0; card < 52 + jokers; card++)
        deck[card] = (uint8_t)card;
    for (unsigned i = 0; i < cards; i++)
        deck[i] = take(deck, (int)i, pf_rng_below(&rng, 52 + jokers - i));
}

void pf_shuffle_seeded(uint64_t seed, unsigned jokers, uint8_t *deck) {
    pf_shuffle_top(seed, jokers, 52 + jokers, deck);
}

uint64_t pf_sim_seed(uint64_t seed, uint64_t round, uint64_t step) {
    pf_rng rng;
    pf_rng_seed(&rng, seed, round);
    return pf_mix(rng.s[0] + pf_mix(rng.s[1] + step));
}
