/* What a game gives vector.c, which deals, takes turns and keeps the arrays. */
#ifndef PF_VECTOR_HOOKS_H
#define PF_VECTOR_HOOKS_H

#include "api/vector.h"
#include "core/deal.h"

#define PF_VEC_MOST_ACTIONS 280
#define PF_VEC_BLOCK 256 /* the tables that go through each stage of a step together */

typedef enum {
    PF_VEC_IN_PLAY,
    PF_VEC_HAND_OVER, /* and another follows in the same episode */
    PF_VEC_EPISODE_OVER
} pf_vec_progress;

/* A `table` is the game's own record of one table. A hook that takes `count` of them, up to
 * PF_VEC_BLOCK, has a row or a number for each in its other arrays. */
struct pf_vec_hooks {
    void (*deal)(const pf_vec *vec, void *table, const uint8_t *deck, int new_episode);
    /* This gives any player for a hand that is over. */
    void (*to_act)(const pf_vec *vec, void *const *tables, size_t count, int64_t *players);
    /* Before each move comes one of these two: the legal numbers, or the built-in player's. `legal`
     * comes full of zeros, and what is written for a hand that is over is not used. */
    void (*offer)(const pf_vec *vec, void *const *tables, size_t count, uint8_t *legal);
    unsigned (*choose)(const pf_vec *vec, void *table);
    /* For each hand that this leaves `over`, `settle` then writes what each player `won`. */
    void (*play)(const pf_vec *vec, void *const *tables, size_t count, const int64_t *numbers,
                 uint8_t *over);
    pf_vec_progress (*settle)(const pf_vec *vec, void *table, int64_t *won);
    /* Writes whole rows, for the player to act, or for any once the episode is over. */
    void (*observe)(const pf_vec *vec, void *const *tables, size_t count, const int64_t *players,
                    float *features);

    /* For a game that needs more memory, which is at the start of the workspace. A reset prepares
     * that memory, and then tells each table its number. */
    size_t (*shared_bytes)(const pf_vec *vec);
    void (*reset_shared)(const pf_vec *vec);
    void (*number_table)(const pf_vec *vec, void *table, size_t number);
};

PF_INLINE void pf_vec_prefetch(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64)
        PF_PREFETCH((const char *)start + at);
    PF_PREFETCH((const char *)start + bytes - 1); /* the start may be inside a line */
}

/* Flags the cards of a mask among 52 features, and returns the feature after those, which is
 * where any jokers are flagged. */
PF_INLINE float *pf_vec_flag(float *features, uint64_t cards) {
    for (; cards; cards &= cards - 1)
        features[pf_bit_card(pf_ctz(cards))] = 1;
    return features + 52;
}

#endif
