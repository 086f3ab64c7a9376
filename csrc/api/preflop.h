/* The core of the solver before the flop: what Python may call. docs/solver-design.md describes
 * the method.
 *
 * The regrets and strategies lie in flat arrays of cells, with one cell for each information set
 * and action. A decision has a row of cells for each action, and a row has a column for each
 * class of hand or, after the flop, for each bucket. A call for one seat, the traverser, writes
 * only that seat's cells and its own workspace, so the seats can be traversed side by side.
 * Nothing here checks its input. */
#ifndef PF_API_PREFLOP_H
#define PF_API_PREFLOP_H

#include <stddef.h>
#include <stdint.h>

#include "api/betting.h"
#include "api/discard.h"

#define PF_PREFLOP_SEATS 9
#define PF_PREFLOP_LANES 128 /* the most hands that traverse one deal together */
#define PF_PREFLOP_FAMILIES 169
#define PF_PREFLOP_LEAST_CELLS 16 /* of a decision, which has one byte in `visited` */

typedef enum { PF_PREFLOP_DECISION, PF_PREFLOP_DEAL, PF_PREFLOP_END } pf_preflop_kind;

/* Lines that begin a street with the same pots and stacks share its nodes, though not its cells.
 * So a node counts `players` among those who began its street, and cells from that street's first.
 */
typedef struct {
    uint64_t stack;  /* of the player to act */
    uint32_t first;  /* of the children; of the next street's nodes; or of the pots */
    uint32_t cell;   /* the first of a decision, or of the street that a deal begins */
    uint32_t stacks; /* at a deal or an end, where the players' chips lie in the game's `stacks` */
    uint16_t live;   /* the players who see the next street */
    uint8_t kind, player;
    uint8_t count;    /* of the children, or of the pots */
    uint8_t may_fold; /* by the first action */
} pf_preflop_node;

/* The tree, the payoffs and the card abstraction, none of which changes. */
typedef struct {
    const pf_preflop_node *nodes;
    const pf_pot *pots;
    const uint64_t *stacks;
    const uint16_t *class_of; /* by the two or three cards in any order, as digits in base 52 */
    const pf_policy *policy;  /* or NULL in hold'em without buckets */
    /* By class, its family of similar hands, and by family its hands. NULL if there are none. */
    const uint8_t *family_of;
    const float *family_sizes;
    uint64_t starting[PF_PREFLOP_SEATS];
    double prizes[PF_PREFLOP_SEATS];
    double chip; /* what one is worth, if there are no prizes */
    unsigned seats, places, classes, hole_cards;
    unsigned buckets;        /* or 0 if nobody decides anything after the flop */
    unsigned discards_blind; /* whether the discard is before the flop */
    unsigned lanes;          /* the hands that the traverser tries against one deal */
    unsigned deals;          /* on each board */
    unsigned depth;          /* the most decisions in a line */
    unsigned actions;        /* the most at a decision */
} pf_preflop_game;

/* The current strategy, the cumulative regrets and the cumulative strategy, by cell. For each
 * row before the flop, `noise` is the sum of the squares of all that was added to its regrets,
 * and `hands` has, at a decision's first row, how many hands have come there. */
typedef struct {
    float *strategy, *regrets, *averages;
    double *noise, *hands;
    uint8_t *visited;
} pf_preflop_store;

/* What measuring a strategy adds to. `values` has the sums of the sampled counterfactual values
 * by cell, which after the flop are weighted by the seat's own reach. `visits` counts the hands,
 * in the first row of each decision before the flop. `total` and `squares` sum the seat's mean
 * result on each board, and its square. */
typedef struct {
    double *values, *visits;
    uint8_t *visited;
    double total, squares;
} pf_preflop_sums;

/* Returns the bytes of a seat's workspace, which must be all zero at first and then left as it
 * is. */
size_t pf_preflop_workspace_bytes(const pf_preflop_game *game);

/* The pots of a hand between two streets or at its end, with their rake. Returns how many. */
unsigned pf_preflop_pots(const pf_betting *betting, pf_pot *pots);

/* Monte Carlo CFR: adds `weight` times the seat's instantaneous regrets over so many sampled
 * boards. */
void pf_preflop_train(const pf_preflop_game *game, void *workspace, unsigned seat,
                      const pf_preflop_store *store, float weight, uint64_t seed, uint64_t stream,
                      unsigned boards);
/* Plays `strategy` on so many sampled boards, and adds the seat's values to `sums`. */
void pf_preflop_measure(const pf_preflop_game *game, void *workspace, unsigned seat,
                        const float *strategy, pf_preflop_sums *sums, uint64_t seed,
                        uint64_t stream, unsigned boards);

/* These two do as the two above, but over all deals, for two seats and no buckets. `matchups`
 * has three tables, by the opponent's class and then by the seat's: the probability of that deal
 * and a win, a tie and a loss. The old regrets are first multiplied by the discount for their
 * sign. */
void pf_preflop_train_exactly(const pf_preflop_game *game, void *workspace, unsigned seat,
                              const float *matchups, const pf_preflop_store *store,
                              float positive_discount, float negative_discount);
void pf_preflop_measure_exactly(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const float *matchups, const float *strategy,
                                pf_preflop_sums *sums);

/* At each decision that the seat has visited, sets its current strategy by regret matching, adds
 * `weight` times that to the cumulative strategy, and clears the mark. No other seat may be
 * training meanwhile. */
void pf_preflop_update_strategy(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const pf_preflop_store *store, float weight);

/* Writes the seat's whole strategy in proportion to the positive parts of `weights`. These are
 * the regrets or, with `hands` NULL, the cumulative strategy. */
void pf_preflop_regret_matching(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const float *weights, const double *hands, float *strategy);

/* Returns what a response to `strategy` gains on the `scored` values, when it is chosen by the
 * `fitted` ones. Before the flop it is the best response. After the flop, each decision's gain
 * is counted by itself. */
double pf_preflop_best_response_gain(const pf_preflop_game *game, void *workspace, unsigned seat,
                                     const float *strategy, const uint8_t *visited,
                                     const double *fitted, const double *scored);

/* The bucket of two cards on a board of three to five, in a game that has buckets. */
unsigned pf_preflop_bucket(const pf_preflop_game *game, void *workspace, const uint8_t *board,
                           unsigned size, unsigned high, unsigned low);

#endif
