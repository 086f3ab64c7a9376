/* Tables that draw a hand from each range, seat after seat, and steer clear of clashes.
 *
 * The hot cards are those that the ranges most compete for. In a chain by card, a state is the hot
 * cards that the earlier seats hold, and no hot card is taken twice. In a chain by rank it is only
 * how many they hold of each hot rank, which covers more cards in fewer states (classes.h).
 *
 * A step from a state takes a group of hands, as often as the weight of all the lineups that go on
 * from there. So each lineup comes up by its own weight, whichever seat draws first.
 *
 * Chances are held to 32 bits, from sums that round alike on every platform. */
#ifndef PF_EQUITY_CHAIN_H
#define PF_EQUITY_CHAIN_H

#include "equity/classes.h"

#define PF_MOST_HOT_CARDS 16
#define PF_MOST_HOT_RANKS 7
#define PF_STATE_CODES 78125 /* five counts for each hot rank, which exceeds the sets of cards */
#define PF_MOST_STEPS (1 << 18)
#define PF_MOST_STATES (1 << 16)

typedef struct {
    pf_span hands, next; /* those that it chooses among, and the steps that may follow */
} pf_step;

typedef struct {
    uint32_t own; /* as in pf_hand_alias */
    pf_step steps[2];
} pf_step_alias;

typedef struct {
    int range_count, by_rank, hot_count;
    uint32_t step_count;
    double weight; /* of all that it draws. The less, the fewer lineups are thrown away */
    pf_span first; /* the first seat's steps: none, if there is no lineup */
    pf_step_alias aliases[PF_MOST_STEPS]; /* among the steps of each state */
    pf_range ranges[PF_MOST_PLAYERS];
    pf_classes classes; /* which the caller finds, before it asks for a chain by rank */
    /* The rest is needed only to build the tables. */
    pf_step steps[PF_MOST_STEPS];
    struct pf_state {
        double weight;
        pf_span steps;
        uint32_t hot; /* a bit for each hot card, or four bits for each hot rank */
    } states[PF_MOST_STATES];
    uint16_t number_of[PF_STATE_CODES], pending[PF_MOST_HANDS];
    uint32_t unsorted[PF_MOST_HANDS];
    double weights[PF_MOST_HANDS];
    struct pf_split {
        uint32_t own, other;
    } splits[PF_MOST_HANDS];
} pf_chain;

/* The bytes of `room` that pf_start_chain needs. */
size_t pf_chain_room(const pf_job *job);

/* Chains the ranges that have several hands, clear of the `known` cards, with no card hot. */
void pf_start_chain(pf_chain *chain, const pf_job *job, uint64_t known, uint32_t *room);

/* Builds the chain anew with `count` hot ranks or cards, or with as many as are contested and fit.
 * Returns whether a higher count might give a hotter chain. */
int pf_heat_chain(pf_chain *chain, int by_rank, int count);

#endif
