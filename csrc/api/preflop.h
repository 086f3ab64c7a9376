/* The solver before the flop: what Python may call. docs/preflop.md describes the method.
 *
 * A decision has a row of cells for each action, and a row has a cell for each class of hand or,
 * after the flop, for each bucket. A call for one seat writes only that seat's cells and its own
 * room, so the seats can be walked side by side. Nothing here checks its input. */
#ifndef PF_API_PREFLOP_H
#define PF_API_PREFLOP_H

#include <stddef.h>
#include <stdint.h>

#include "api/betting.h"
#include "api/discard.h"

#define PF_PREFLOP_SEATS 9
#define PF_PREFLOP_LANES 128 /* the most hands that walk one deal together */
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
    unsigned buckets; /* or 0 if nobody decides anything after the flop */
    unsigned blind;   /* whether the discard is before the flop */
    unsigned lanes;   /* the hands that the walking seat tries against one deal */
    unsigned deals;   /* on each board */
    unsigned depth;   /* the most decisions in a line */
    unsigned actions; /* the most at a decision */
} pf_preflop_game;

/* What iterating keeps. By row before the flop, `noise` is the sum of the squares of all that was
 * added to its regrets, and `hands` has at a decision's first row how many have come there. */
typedef struct {
    float *strategy, *regrets, *averages;
    double *noise, *hands;
    uint8_t *visited;
} pf_preflop_store;

/* What measuring a strategy adds to. `values` are by cell, and after the flop are weighed by the
 * seat's own reach. `visits` are in the first row of each decision before the flop. `total` and
 * `squares` are of the seat's mean result on each board. */
typedef struct {
    double *values, *visits;
    uint8_t *visited;
    double total, squares;
} pf_preflop_sums;

/* The bytes of a seat's room, which must be all zero at first and then left as it is. */
size_t pf_preflop_room(const pf_preflop_game *game);

/* The pots of a hand between two streets or at its end, with their rake. Returns how many. */
unsigned pf_preflop_pots(const pf_betting *betting, pf_pot *pots);

/* Adds `weight` times the seat's regrets over so many sampled boards. */
void pf_preflop_train(const pf_preflop_game *game, void *room, unsigned seat,
                      const pf_preflop_store *store, float weight, uint64_t seed, uint64_t stream,
                      unsigned boards);
void pf_preflop_measure(const pf_preflop_game *game, void *room, unsigned seat,
                        const float *strategy, pf_preflop_sums *sums, uint64_t seed,
                        uint64_t stream, unsigned boards);

/* The same over all deals, for two seats and no buckets. `matchups` has three tables, by the other
 * seat's class and then by this one's: the chance of the two and a win, a tie and a loss. The old
 * regrets are first multiplied by `keep_gains` or `keep_losses`. */
void pf_preflop_train_exactly(const pf_preflop_game *game, void *room, unsigned seat,
                              const float *matchups, const pf_preflop_store *store,
                              float keep_gains, float keep_losses);
void pf_preflop_measure_exactly(const pf_preflop_game *game, void *room, unsigned seat,
                                const float *matchups, const float *strategy,
                                pf_preflop_sums *sums);

/* At each decision that the seat has visited, matches its strategy to its regrets, adds `weight`
 * times that to the averages, and clears the mark. No other seat may be training meanwhile. */
void pf_preflop_update(const pf_preflop_game *game, void *room, unsigned seat,
                       const pf_preflop_store *store, float weight);

/* Writes the seat's whole strategy in proportion to the positive parts of `shares`: the averages,
 * with `hands` NULL, or the regrets. */
void pf_preflop_match(const pf_preflop_game *game, void *room, unsigned seat, const float *shares,
                      const double *hands, float *strategy);

/* What a response to `strategy` gains on the `scored` values, when it is chosen by the `fitted`.
 * Before the flop it is the best response. After it, each decision's gain is counted by itself. */
double pf_preflop_respond(const pf_preflop_game *game, void *room, unsigned seat,
                          const float *strategy, const uint8_t *visited, const double *fitted,
                          const double *scored);

/* The bucket of two cards on a board of three to five, in a game that has buckets. */
unsigned pf_preflop_bucket(const pf_preflop_game *game, void *room, const uint8_t *board,
                           unsigned size, unsigned high, unsigned low);

#endif
