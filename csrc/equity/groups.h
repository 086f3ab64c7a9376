/* A range as a chain sees it: groups of hands that do the same to its state (chain.h). */
#ifndef PF_EQUITY_GROUPS_H
#define PF_EQUITY_GROUPS_H

#include "equity/job.h"

#define PF_MOST_GROUPS 697 /* the sets of up to three hot cards */

/* Neighbours in a list, as start | count << bits: one word, so that loops over spans can widen. */
typedef uint32_t pf_span;

#define PF_HAND_BITS 16 /* of the start of a span of hands */
#define PF_STEP_BITS 22 /* and of a span of steps */

PF_INLINE pf_span pf_span_of(uint32_t start, uint32_t count, int bits) {
    return start | count << bits;
}

PF_INLINE uint32_t pf_span_start(pf_span span, int bits) { return span & ((1u << bits) - 1); }

PF_INLINE uint32_t pf_span_count(pf_span span, int bits) { return span >> bits; }

/* Walker's method: draw a place and a word, and take the place's second choice unless the word is
 * below `own`. Both lie beside it, so that a draw waits for memory once. */
typedef struct {
    uint32_t own, hands[2];
} pf_hand_alias;

typedef struct {
    double weight; /* the mean of its hands */
    uint32_t start, count;
    uint32_t hot;   /* what it adds to a state */
    uint32_t reads; /* the bits of a state that limit it */
    /* In a chain by rank, `count` is that of its classes, which have these in common. */
    uint8_t pattern, shifts[2];
} pf_group;

typedef struct {
    int cards, weighted;
    uint32_t size, group_count;
    uint32_t *hands;        /* by group, in a chain by card */
    pf_hand_alias *aliases; /* within each of those groups, if the weights differ */
    pf_group groups[PF_MOST_GROUPS];
} pf_range;

#endif
