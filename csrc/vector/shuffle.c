#include "vector/shuffle.h"

#include "core/deal.h"
#include "core/random.h"
#include "simd/multiversion.h"

/* Each deck's generator has a lane. A draw that pf_rng_below might take again is very rare, and
 * then that deck is shuffled by itself. */
PF_INLINE void shuffle(const uint64_t *seeds, unsigned jokers, unsigned cards,
                       uint8_t (*restrict decks)[PF_VEC_DECK_BYTES]) {
    uint64_t offsets[PF_VEC_DECK_BYTES][PF_VEC_DECKS], doubts[PF_VEC_DECKS] = {0};
    uint64_t states[4][PF_VEC_DECKS];
    for (int lane = 0; lane < PF_VEC_DECKS; lane++) {
        pf_rng rng;
        pf_rng_seed(&rng, seeds[lane], UINT64_MAX);
        for (int word = 0; word < 4; word++)
            states[word][lane] = rng.s[word];
    }
    for (unsigned i = 0; i < cards; i++) {
        const uint32_t bound = 52 + jokers - i;
        for (int lane = 0; lane < PF_VEC_DECKS; lane++) {
            pf_rng rng = {{states[0][lane], states[1][lane], states[2][lane], states[3][lane]}};
            const uint64_t product = (pf_rng_next(&rng) >> 32) * bound;
            for (int word = 0; word < 4; word++)
                states[word][lane] = rng.s[word];
            offsets[i][lane] = product >> 32;
            doubts[lane] |= (product & UINT32_MAX) - bound; /* its top bit is set if that wraps */
        }
    }
    for (int lane = 0; lane < PF_VEC_DECKS; lane++)
        for (int card = 0; card < PF_VEC_DECK_BYTES; card++)
            decks[lane][card] = (uint8_t)card;
    for (unsigned i = 0; i < cards; i++)
        for (int lane = 0; lane < PF_VEC_DECKS; lane++) {
            uint8_t *place = decks[lane] + i, *taken = place + offsets[i][lane];
            const uint8_t card = *taken;
            *taken = *place;
            *place = card;
        }
    for (int lane = 0; lane < PF_VEC_DECKS; lane++)
        if (doubts[lane] >> 63)
            pf_shuffle_top(seeds[lane], jokers, cards, decks[lane]);
}

PF_MULTIVERSION(shuffle,
                (const uint64_t *seeds, unsigned jokers, unsigned cards,
                 uint8_t (*restrict decks)[PF_VEC_DECK_BYTES]),
                (seeds, jokers, cards, decks))

void pf_vec_shuffle(const uint64_t *seeds, unsigned jokers, unsigned cards,
                    uint8_t (*decks)[PF_VEC_DECK_BYTES]) {
    PF_DISPATCH(shuffle)(seeds, jokers, cards, decks);
}
