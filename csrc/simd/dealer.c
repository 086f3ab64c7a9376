/* Seeded batches of deals. What a seed deals is frozen; docs/reference/shuffling.md describes every
 * step. */
#include <string.h>

#include "core/deal.h"
#include "simd/kernels.h"

void pf_dealer_seed(pf_dealer *dealer, uint64_t seed, uint64_t stream) {
    pf_rng_seed(&dealer->spare, seed, stream);
    for (int lane = 0; lane < PF_DEALER_LANES; lane++) {
        pf_rng rng;
        uint64_t lane_seed = pf_rng_next(&dealer->spare);
        pf_rng_seed(&rng, lane_seed, pf_rng_next(&dealer->spare));
        for (int i = 0; i < 4; i++)
            dealer->s[i][lane] = rng.s[i];
    }
}

size_t pf_deal_seeded(uint64_t seed, uint64_t stream, uint64_t dead, int cards, size_t n,
                      uint8_t *out) {
    uint8_t live[64] = {0}, planes[64][PF_BLOCK] = {{0}}, last[52 * PF_BLOCK + 16];
    int size = pf_live_cards(dead, live);
    if (cards < 0 || cards > size)
        return 0;
    pf_dealer dealer;
    pf_dealer_seed(&dealer, seed, stream);
    size_t block = (size_t)cards * PF_BLOCK;
    for (size_t left = n * (size_t)cards; left;) {
        size_t step = left < block ? left : block;
        int roomy = left >= block + 16;
        pf_kernels->deal_block(&dealer, size, cards, planes);
        pf_kernels->block_to_rows(planes, cards, dead ? live : NULL, roomy ? out : last);
        if (!roomy)
            memcpy(out, last, step);
        out += step;
        left -= step;
    }
    return n;
}
