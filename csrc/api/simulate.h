/* Simulations of OFC, played by the quick player. */
#ifndef PF_API_SIMULATE_H
#define PF_API_SIMULATE_H

#include "ofc_advise.h"

/* The most for a stake and for a stack, so that a hand's chips fit 64 bits. */
#define PF_SIM_OFC_MOST_CHIPS 100000000000000

typedef struct {
    int players;
    int rotate;       /* round r starts with the button moved r seats */
    int button_moves; /* for Fantasyland hands too */
    int same_cards;   /* a repeat deals the same number again */
    int64_t repeats_allowed;
    int64_t stake, stacks[3]; /* by player; all 0 if the hands are not for table stakes */
} pf_sim_ofc_table;

/* How one hand went for one player. */
typedef struct {
    int64_t chips, fouled, royalties;
    int64_t dealt, earned; /* Fantasyland's cards in this hand and the next, or 0 */
    int64_t categories[3];
} pf_sim_ofc_record;

/* A round is a hand and all the Fantasyland hands that follow from it. Its hand k is dealt from
 * pf_shuffle_seeded(pf_sim_seed(seed, round, k)). Plays rounds `start` up to `stop`, but at most
 * `most_hands` hands, and writes a record for each player of each. Returns the hands played, or 0
 * if an argument is bad. `objective` must allow repeats if the table does, and `no_repeat` must
 * not. */
size_t pf_sim_ofc_play(const pf_sim_ofc_table *table, const pf_ofc_objective *objective,
                       const pf_ofc_rules *no_repeat, uint64_t seed, uint64_t start, uint64_t stop,
                       size_t most_hands, pf_sim_ofc_record *records);

#endif
