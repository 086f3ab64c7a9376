/* Many tables of one game, stepped together. The plain twins are the environments of poker_fast/rl,
 * and docs/reference/observations.md has their features and the numbers of their actions. */
#ifndef PF_API_VECTOR_H
#define PF_API_VECTOR_H

#include "caribbean.h"
#include "pineapple.h"
#include "simulate.h"

#define PF_VEC_MOST_SIZES 32

typedef struct pf_vec_hooks pf_vec_hooks;

/* The first member of each game below. The caller fills in the others, and the game's function
 * then fills in this one, or returns 0 if they are out of range. After that none may change. */
typedef struct {
    const pf_vec_hooks *hooks;
    size_t table_bytes;
    unsigned players, features, actions;
    unsigned cards;  /* the most that a hand takes from its deck */
    unsigned jokers; /* in that deck */
} pf_vec_game;

typedef struct {
    pf_vec_game game;
    int64_t nets[50]; /* by code, without the upcard's part */
} pf_vec_caribbean;

typedef struct {
    uint32_t numerator, denominator;
} pf_vec_share;

typedef struct {
    pf_vec_game game;
    pf_betting start;                  /* of every hand, with a seat to act */
    uint64_t stacks[PF_PA_MOST_SEATS]; /* before the antes and blinds; in all, below 2^63 */
    uint64_t blinds[PF_PA_MOST_SEATS]; /* as they were paid */
    pf_vec_share sizes[PF_VEC_MOST_SIZES];
    unsigned size_count;
    const pf_policy *policy;
} pf_vec_pineapple;

typedef struct {
    pf_vec_game game;
    pf_sim_ofc_table table; /* for points: a stake of 1, and no stacks */
    const pf_ofc_objective *objective;
    const pf_ofc_rules *no_repeat; /* both as for pf_sim_ofc_play */
    pf_rake rake;                  /* of each player's win */
} pf_vec_ofc;

int pf_vec_make_caribbean(pf_vec_caribbean *caribbean);
int pf_vec_make_pineapple(pf_vec_pineapple *pineapple);
int pf_vec_make_ofc(pf_vec_ofc *ofc);

typedef enum {
    PF_VEC_NOBODY,  /* every seat is the caller's */
    PF_VEC_RANDOM,  /* any legal number, each as likely */
    PF_VEC_BUILT_IN /* Pineapple's player who calls down, or OFC's quick player */
} pf_vec_opponent;

#define PF_VEC_ANY_SEAT 255

/* The arrays have a row for each table. The core writes them whole, and never reads them. */
typedef struct {
    const pf_vec_game *game;
    size_t tables;
    pf_vec_opponent opponent;
    unsigned seat;   /* the caller's, among opponents; PF_VEC_ANY_SEAT draws it for each episode */
    void *workspace; /* pf_vec_bytes of it. A copy plays on by itself. */
    float *observation;
    uint8_t *mask;
    int64_t *player;
} pf_vec;

size_t pf_vec_bytes(const pf_vec *vec);

/* Begins an episode at each table. Returns 0 if the seat or the opponent is out of range. */
int pf_vec_reset(const pf_vec *vec, uint64_t seed);

/* The seed from which pf_shuffle_seeded deals a table's hand. */
uint64_t pf_vec_deck(const pf_vec *vec, size_t table);

/* Plays an action at each table. Returns the number of tables, or else the first whose action is
 * illegal, and then changes nothing.
 *
 * With no opponent, a table has a reward for each player, and is dealt again as soon as it is done.
 * Among opponents it has one, the caller's, and the next step after it is done deals again. Until
 * then it shows the finished hand, and its mask offers only action 1. So does a hand that ended
 * before the caller had a turn, which is paid and done at its first step. */
size_t pf_vec_step(const pf_vec *vec, const int64_t *actions, int64_t *rewards, uint8_t *done);

#endif
