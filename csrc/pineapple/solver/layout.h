/* The two ranges on one board, in the orders that the kernels want: by row of the store for
 * cfr.h, and by strength for showdown.h. A layout is made again each time that a traversal comes
 * to a board, since there are too many boards to keep them all. */
#ifndef PF_PINEAPPLE_SOLVER_LAYOUT_H
#define PF_PINEAPPLE_SOLVER_LAYOUT_H

#include "api/solver.h"

#define PF_SOLVE_AHEAD 16 /* prefetching may read this many items past the end of a list */

/* The rows that the board does not rule out, sixteen to a block. A row is one information set at
 * each decision, and its members are the holdings that share it. A block is a stack of layers: the
 * first member of each of its rows, then the second, and so on. A position is one of the sixteen
 * places in a layer, and all the arrays but `layers` are by position. */
typedef struct {
    uint16_t *holding, *source; /* the canonical holding on this board, and on the one before */
    float *share;               /* the weight of its value in the value of its source */
    float *copies;              /* how many holdings it stands for; set only if rows are shared */
    uint8_t *layers;            /* how many each block has */
    uint32_t blocks;
    uint8_t shared;
} pf_solve_rows;

/* A holding in the order of strength. With two cards, subsets[2] of one of ours is the
 * opponent's holding of the same two cards. */
typedef struct {
    uint16_t holding, subsets[7];
} pf_solve_ranked;

/* A run of our holdings of equal strength, which ends at `own`. The opponent's holdings lose to
 * them up to `weaker`, tie with them up to `tied`, and beat them from there on. */
typedef struct {
    uint16_t own, weaker, tied;
} pf_solve_tier;

typedef struct {
    uint32_t board;
    pf_solve_rows own, opponent;
    pf_solve_ranked *ours, *theirs; /* weakest first */
    pf_solve_tier *tiers;
    uint32_t our_count, their_count, tier_count;
} pf_solve_layout;

/* Hands out a workspace in pieces that start on cache lines. With no base, it only counts. */
typedef struct {
    char *base;
    size_t used;
} pf_solve_arena;

void *pf_solve_take(pf_solve_arena *arena, size_t count, size_t size);
pf_solve_layout pf_solve_empty_layout(pf_solve_arena *arena, uint32_t stride);
/* Fills in the layout of `board`, to which the traversal has come from the board `from`. */
void pf_solve_lay_out(pf_solve_layout *layout, const pf_solve_traversal *traversal, uint32_t from,
                      uint32_t board);

#endif
