/* The core of the solver from the flop on: vector-form discounted CFR for two players. Python
 * builds every struct here, in poker_fast/pineapple/solver, and the core trusts them.
 * docs/solver-design.md maps the terms of the papers to the code.
 *
 * A traversal is for one seat, "ours". It carries the opponent's reach probabilities down the
 * tree, and brings up the counterfactual value of each of our holdings. A holding is two kept
 * cards, and in Pineapple a discard. Holding 0 is padding, and has no weight or value. An
 * information set is a betting node, a board and a holding.
 *
 * The betting of a street is the same on every board. It is cut into segments, each of which
 * begins at up to sixteen nodes, its entries. Numbers pass between segments in batches, which
 * have a row for each holding and a vector lane for each of sixteen lines of betting. */
#ifndef PF_API_SOLVER_H
#define PF_API_SOLVER_H

#include <stddef.h>
#include <stdint.h>

#define PF_SOLVE_LANES 16

/* One number for each of sixteen lines of betting. A batch is `stride` of these, one for each
 * holding. */
typedef struct {
    float lane[PF_SOLVE_LANES];
} pf_solve_lines;

/* One seat's private cards. */
typedef struct {
    uint64_t mask;
    /* A number for each set of its cards: the two cards, or three cards, three pairs and all. */
    uint16_t subsets[7];
} pf_solve_holding;

/* How a range falls into information sets on a board. Of holdings that differ only in suits that
 * the board treats alike, only the canonical one is traversed. Holdings that must play alike
 * share a row of regrets, and the rows with the most members come first. */
typedef struct {
    const uint16_t *canonical; /* by holding: the one that stands for it, or 0 if it is left out */
    const uint8_t *copies;     /* by holding: how many are isomorphic to it */
    const uint16_t *members;   /* the canonical holdings, row by row */
    const uint16_t *row_start; /* in `members`, and the end of the last */
    const uint64_t *row_mask;  /* the cards that all of a row hold */
    uint32_t rows;
    uint8_t shared; /* whether any row has several members */
} pf_solve_partition;

/* A strategy that the user has fixed at one decision on one board. */
typedef struct {
    uint32_t board, segment, decision;
    const float *strategy; /* by action and holding; negative for a holding that is free */
} pf_solve_lock;

/* One seat's holdings, with a partition for each group of suit symmetries. */
typedef struct {
    const pf_solve_holding *holdings; /* in the order of their kept pairs */
    const uint16_t *pair_start;       /* by pair, and the end of the last */
    const pf_solve_partition *partitions;
    const pf_solve_lock *locks;
    uint32_t lock_count;
} pf_solve_range;

/* One outcome of the chance nodes so far. Its children have one card more. */
typedef struct {
    uint64_t mask;
    const uint32_t *order; /* value << 16 | pair, for every pair, ascending */
    uint32_t first_child, children, partition;
    uint32_t first_block[2]; /* by seat: the blocks of rows on this street's earlier boards */
    float chance;            /* of its last card or one like it, given both players' holdings */
} pf_solve_board;

/* A node at which a seat acts. The nodes of a segment are numbered: the first sixteen are its
 * entries, and the next is padding. */
typedef struct {
    uint32_t node, first_child; /* the children's numbers are in a run */
    uint32_t first_action;      /* among this seat's in the segment */
    uint8_t actions, seat;
    uint8_t entry; /* the entry that leads here */
} pf_solve_decision;

/* What one seat gets at the ends of sixteen lines. After a fold the three are the same. */
typedef struct {
    pf_solve_lines win, tie, lose;
} pf_solve_payoffs;

/* One street's betting below up to sixteen entries. Its leaves are exits, where the next card is
 * dealt, and terminal nodes, which are showdowns and folds. */
typedef struct {
    const pf_solve_decision *decisions; /* each before its children */
    const uint32_t *leaves;             /* nodes, by the batch: exits, then showdowns, then folds */
    const pf_solve_payoffs *payoffs[2]; /* by seat, for each batch after the exits */
    /* By seat, then by block, action and row. Unless `wide`, two actions share a word. */
    uint32_t *regrets[2], *averages[2];
    uint32_t actions[2];
    uint32_t beliefs[PF_SOLVE_LANES]; /* by entry: which of the traversal's beliefs holds there */
    /* `exits`, `showdowns` and `folds` count batches of leaves. */
    uint32_t node_count, decision_count, exits, showdowns, folds;
    uint32_t first_next; /* the segment that the first exit leads to; the others follow it */
    uint8_t wide;        /* whether the store holds floats, and not 16-bit numbers */
} pf_solve_segment;

typedef enum {
    PF_SOLVE_TRAIN,         /* updates our regrets and the opponent's average strategy */
    PF_SOLVE_BEST_RESPONSE, /* we play the best response to the opponent's average strategy */
    PF_SOLVE_AVERAGE        /* both play their average strategies */
} pf_solve_mode;

/* What decides the size of a workspace. `batches` is by street, from the root's. */
typedef struct {
    uint32_t stride, subsets, node_count;
    uint32_t batches[3];
} pf_solve_sizes;

/* All that stays the same during one traversal of the tree. */
typedef struct {
    pf_solve_sizes sizes;
    const pf_solve_board *boards;
    const pf_solve_segment *segments;
    const pf_solve_range *own, *opponent;
    /* Where holdings share a row, the weight of each among the row's members. There is one array
     * by holding for each line of the flop that ends in a discard. */
    const float *beliefs;
    uint32_t pairs, root_cards;
    uint32_t dither; /* 16 bits that round this iteration's narrow numbers */
    float positive_discount, negative_discount; /* of old regrets; the first is no less */
    float average_rate;                         /* this iteration's share of the average */
    pf_solve_mode mode;
    uint8_t seat, three_cards;
} pf_solve_traversal;

/* A segment on a board. The batch at its entries is indexed by the canonical holdings of the
 * board `from`, which is the board's parent, or the board itself. */
typedef struct {
    uint32_t from, board, segment;
} pf_solve_place;

/* Returns how many blocks of sixteen rows a partition has, without the rows that the board rules
 * out. */
uint32_t pf_solve_blocks(const pf_solve_partition *partition, uint64_t board);

/* Returns the bytes of a workspace. It must start on a multiple of 64, and serves one call at a
 * time. */
size_t pf_solve_workspace_bytes(const pf_solve_sizes *sizes);

/* A segment is traversed in three calls, descend, deal and ascend, so that Python can spread the
 * next cards over threads.
 *
 * This one carries the opponent's reach probabilities from the batch `reach` to the batches of
 * `leaves`, of which the caller may read those of the exits. Unless they are null, `by_node`
 * gets the reach probabilities at every node, and `strategy` the probability of the action that
 * leads to it. */
void pf_solve_descend(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                      const pf_solve_lines *reach, pf_solve_lines *leaves, float *by_node,
                      float *strategy);

/* Traverses all that follows `count` next cards from `first` on, and writes their part of the
 * counterfactual values at the exits. Each card's part is found apart and then added, so the
 * digits are the same however the cards are shared out among calls. */
void pf_solve_deal(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                   uint32_t first, uint32_t count, const pf_solve_lines *leaves,
                   pf_solve_lines *exit_values);

/* Writes our counterfactual values at the entries to `values`, and those at every node to
 * `by_node` unless it is null. `leaf_values` comes with the exits filled in. */
void pf_solve_ascend(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                     const pf_solve_lines *leaves, pf_solve_lines *leaf_values,
                     pf_solve_lines *values, float *by_node);

#endif
