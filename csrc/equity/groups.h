/* A range as the chain of chain.h sees it: in groups of hands that change its state in the same
 * way. */
#ifndef PF_EQUITY_GROUPS_H
#define PF_EQUITY_GROUPS_H

#include "equity/job.h"

#define PF_MOST_GROUPS 697 /* the sets of up to three tracked cards */

/* A run of entries in a list, packed as start | count << bits so that loops over spans
 * vectorise. */
typedef uint32_t pf_span;

#define PF_HAND_BITS 16 /* of the start of a span of hands */
#define PF_STEP_BITS 22 /* and of a span of steps */

PF_INLINE pf_span pf_span_of(uint32_t start, uint32_t count, int bits) {
    return start | count << bits;
}

PF_INLINE uint32_t pf_span_start(pf_span span, int bits) { return span & ((1u << bits) - 1); }

PF_INLINE uint32_t pf_span_count(pf_span span, int bits) { return span >> bits; }

/* An entry of an alias table (Walker's method). A draw picks an entry uniformly, and takes its
 * first hand if a random word is below `threshold`, or else its second. Both hands are stored in
 * the entry, so a draw waits for memory only once. */
typedef struct {
    uint32_t threshold, hands[2];
} pf_hand_alias;

typedef struct {
    double weight; /* the mean of its hands */
    uint32_t start, count;
    uint32_t tracked; /* what it adds to a state */
    uint32_t reads;   /* the bits of a state that decide which of its hands are left */
    /* In a chain by rank, `count` is the number of classes in the group, which share these. */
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
