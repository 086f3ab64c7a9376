/* What a game gives vector.c, which deals, takes turns and keeps the arrays. */
#ifndef PF_VECTOR_HOOKS_H
#define PF_VECTOR_HOOKS_H

#include "api/vector.h"
#include "core/deal.h"

#define PF_VEC_MOST_ACTIONS 280

typedef enum {
    PF_VEC_IN_PLAY,
    PF_VEC_HAND_OVER, /* and another follows in the same episode */
    PF_VEC_EPISODE_OVER
} pf_vec_progress;

/* A `table` is the game's own record of one table. The arrays to fill come full of zeros. */
struct pf_vec_hooks {
    void (*deal)(const pf_vec_game *game, void *table, const uint8_t *deck, int new_episode);
    unsigned (*to_act)(const void *table);
    /* Before each move comes one of these two: the legal numbers, or the built-in player's. */
    void (*offer)(const pf_vec_game *game, void *table, uint8_t *legal);
    unsigned (*choose)(const pf_vec_game *game, void *table);
    /* If that ends a hand, it writes what each player `won`. */
    pf_vec_progress (*play)(const pf_vec_game *game, void *table, unsigned number, int64_t *won);
    /* For the player to act, or for any once the episode is over. */
    void (*observe)(const pf_vec_game *game, const void *table, unsigned player, float *features);
};

/* Flags the cards of a mask among 52 features, and returns the feature after those, which is
 * where any jokers are flagged. */
PF_INLINE float *pf_vec_flag(float *features, uint64_t cards) {
    for (; cards; cards &= cards - 1)
        features[pf_bit_card(pf_ctz(cards))] = 1;
    return features + 52;
}

#endif
