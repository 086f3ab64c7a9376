/* A Markov chain that draws a hand from each range in turn, and avoids most clashes. It is the
 * proposal distribution for the rejection sampling of draws.h.
 *
 * The chain tracks only the cards that the ranges most compete for. In a chain by card, a state is
 * the set of tracked cards that the earlier seats hold, and none of those is drawn twice. In a
 * chain by rank, a state is only how many cards they hold of each tracked rank, which covers more
 * cards with fewer states (classes.h). A plain chain tracks nothing, so its seats draw
 * independently.
 *
 * A step from a state takes a group of hands. Its probability is proportional to the total weight
 * of the lineups that can be completed through it, which a backward pass computes. So each lineup
 * comes up in proportion to its own weight, whichever seat draws first.
 *
 * Probabilities are held to 32 bits, and come from sums that round alike on every platform. */
#ifndef PF_EQUITY_CHAIN_H
#define PF_EQUITY_CHAIN_H

#include "equity/classes.h"

#define PF_MOST_TRACKED_CARDS 16
#define PF_MOST_TRACKED_RANKS 7
#define PF_STATE_CODES 78125 /* 5^7 states by rank, which is more than the 2^16 by card */
#define PF_MOST_STEPS (1 << 18)
#define PF_MOST_STATES (1 << 16)

typedef struct {
    pf_span hands, next; /* the hands that it chooses among, and the steps that may follow */
} pf_step;

typedef struct {
    uint32_t threshold; /* as in pf_hand_alias */
    pf_step steps[2];
} pf_step_alias;

typedef struct {
    int range_count, by_rank, tracked_count;
    uint32_t step_count;
    double weight; /* of all the lineups it can propose; the less, the fewer are rejected */
    pf_span first; /* the first seat's steps: none, if there is no lineup */
    pf_step_alias aliases[PF_MOST_STEPS]; /* an alias table for the steps of each state */
    pf_range ranges[PF_MOST_PLAYERS];
    pf_classes classes; /* which the caller finds, before it asks for a chain by rank */
    /* The rest is needed only to build the tables. */
    pf_step steps[PF_MOST_STEPS];
    struct pf_state {
        double weight;
        pf_span steps;
        uint32_t tracked; /* a bit for each tracked card, or four bits for each tracked rank */
    } states[PF_MOST_STATES];
    uint16_t number_of[PF_STATE_CODES], pending[PF_MOST_HANDS];
    uint32_t unsorted[PF_MOST_HANDS];
    double weights[PF_MOST_HANDS];
    struct pf_alias_entry {
        uint32_t threshold, other;
    } alias_entries[PF_MOST_HANDS];
} pf_chain;

/* Returns the bytes of `room` that pf_start_chain needs. */
size_t pf_chain_room(const pf_job *job);

/* Builds the plain chain of the ranges that have several hands, without the `known` cards. */
void pf_start_chain(pf_chain *chain, const pf_job *job, uint64_t known, uint32_t *room);

/* Rebuilds the chain to track `count` ranks or cards, or as many as are contested and fit. Returns
 * whether a higher count might track more. */
int pf_rebuild_chain(pf_chain *chain, int by_rank, int count);

#endif
