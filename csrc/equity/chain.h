/* Tables that draw a hand from each range, seat after seat, and never take a hot card twice.
 *
 * The hot cards are those that the ranges most compete for. Hands with the same hot cards are a
 * group, and a state is the hot cards that the earlier seats hold. A step from a state takes a
 * group, as often as the weight of all the lineups that go on from there. So each lineup without a
 * clash among the hot cards comes up by its own weight, whichever seat draws first.
 *
 * Chances are held to 32 bits, from sums that round alike on every platform. */
#ifndef PF_EQUITY_CHAIN_H
#define PF_EQUITY_CHAIN_H

#include "equity/job.h"

#define PF_MOST_HOT 16
#define PF_MOST_GROUPS 697 /* the sets of up to three hot cards */
#define PF_MOST_STEPS 65535

/* Neighbours in a list, as start | count << 16: one word, so that loops over spans can widen. */
typedef uint32_t pf_span;

PF_INLINE uint32_t pf_span_start(pf_span span) { return span & 0xFFFF; }

PF_INLINE uint32_t pf_span_count(pf_span span) { return span >> 16; }

/* Walker's method: draw a place and a word, and take the place's second choice unless the word is
 * below `own`. Both lie beside it, so that a draw waits for memory once. */
typedef struct {
    uint32_t own, hands[2];
} pf_hand_alias;

typedef struct {
    pf_span hands, next; /* the group that it takes, and the steps that may follow */
} pf_step;

typedef struct {
    uint32_t own;
    pf_step steps[2];
} pf_step_alias;

typedef struct {
    int cards, weighted;
    uint32_t size, group_count;
    uint32_t *hands;        /* by group */
    pf_hand_alias *aliases; /* within each group, if the weights differ */
    struct pf_group {
        double weight;
        pf_span hands;
        uint32_t hot;
    } groups[PF_MOST_GROUPS];
} pf_range;

typedef struct {
    int range_count, hot_count;
    uint32_t step_count;
    pf_span first;                        /* the first seat's steps: none, if there is no lineup */
    pf_step_alias aliases[PF_MOST_STEPS]; /* among the steps of each state */
    pf_range ranges[PF_MOST_PLAYERS];
    /* The rest is needed only to build the tables. */
    pf_step steps[PF_MOST_STEPS];
    struct pf_state {
        double weight;
        pf_span steps;
        uint32_t hot;
    } states[PF_MOST_STEPS + 1];
    uint16_t number_of[1 << PF_MOST_HOT], pending[PF_MOST_HANDS];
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

/* Makes `more` cards hot, or as many as there is room for. Returns 0 once there is no more room. */
int pf_heat_chain(pf_chain *chain, int more);

#endif
