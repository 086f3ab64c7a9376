/* Discounted CFR over whole ranges, for two players after the flop. Python builds every table here,
 * in poker_fast/pineapple/solver, and the core trusts them.
 *
 * A walk finds the value of each holding of one seat, against the range of the other. A holding is
 * two kept cards, and in Pineapple a dead one. Holding 0 is padding: it has no weight or value.
 *
 * The betting of a street is the same on every board. It is cut into segments, each with up to
 * sixteen ways in, and lines of betting pass between segments sixteen to a vector. */
#ifndef PF_API_SOLVER_H
#define PF_API_SOLVER_H

#include <stddef.h>
#include <stdint.h>

#define PF_SOLVE_LANES 16

/* One number for each of sixteen lines. A sheet is `stride` of these, one for each holding. */
typedef struct {
    float lane[PF_SOLVE_LANES];
} pf_solve_lines;

typedef struct {
    uint64_t mask;
    /* A number for each set of its cards: the two cards, or three cards, three pairs and all. */
    uint16_t subsets[7];
} pf_solve_holding;

/* A range as a board leaves it. Of holdings that differ only in suits that the board treats alike,
 * one is walked. Those that must play alike share a row of the strategy; the longest are first. */
typedef struct {
    const uint16_t *walked;    /* by holding: the one that stands for it, or 0 if it is left out */
    const uint8_t *copies;     /* by holding: how many are like it */
    const uint16_t *members;   /* the walked holdings, row by row */
    const uint16_t *row_start; /* in `members`, and the end of the last */
    const uint64_t *row_mask;  /* the cards that all of a row hold */
    uint32_t rows;
    uint8_t shared; /* whether any row has several members */
} pf_solve_view;

typedef struct {
    uint32_t board, segment, decision;
    const float *chances; /* by action and holding; negative for a holding that is free */
} pf_solve_lock;

typedef struct {
    const pf_solve_holding *holdings; /* in the order of their kept pairs */
    const uint16_t *pair_start;       /* by pair, and the end of the last */
    const pf_solve_view *views;
    const pf_solve_lock *locks;
    uint32_t lock_count;
} pf_solve_range;

typedef struct {
    uint64_t mask;
    const uint32_t *order; /* value << 16 | pair, for every pair, ascending */
    uint32_t first_child, children, view;
    uint32_t
        first_block[2]; /* by seat: the blocks of sixteen rows on this street's earlier boards */
    float chance;       /* of its last card or one like it, given both players' holdings */
} pf_solve_board;

/* Each point of a segment has a cell. The first sixteen are its ways in, the next is padding. */
typedef struct {
    uint32_t cell, first_child; /* the children's cells are in a run */
    uint32_t first_action;      /* among this seat's in the segment */
    uint8_t actions, seat;
    uint8_t entry; /* the way in that leads here */
} pf_solve_decision;

/* What one seat gets at the ends of sixteen lines. After a fold the three are the same. */
typedef struct {
    pf_solve_lines win, tie, lose;
} pf_solve_payoffs;

typedef struct {
    const pf_solve_decision *decisions; /* each before its children */
    const uint32_t *leaves;             /* cells, by the sheet: exits, then showdowns, then folds */
    const pf_solve_payoffs *payoffs[2]; /* by seat, for each sheet after the exits */
    /* By seat, then by block, action and row. Unless `wide`, two actions share a word. */
    uint32_t *regrets[2], *averages[2];
    uint32_t actions[2];
    uint32_t beliefs[PF_SOLVE_LANES]; /* by way in: which of the walk's beliefs holds there */
    uint32_t cells, decision_count, exits, showdowns, folds;
    uint32_t first_next; /* the segment that the first exit leads to; the others follow it */
    uint8_t wide;
} pf_solve_segment;

typedef enum {
    PF_SOLVE_TRAIN,   /* both play by their regrets; ours are updated, and the other's average */
    PF_SOLVE_RESPOND, /* we play the best response to the other's average */
    PF_SOLVE_PLAY     /* both play their averages, or by their regrets where they have none */
} pf_solve_mode;

/* What decides the size of a workspace. By street, from the root's. */
typedef struct {
    uint32_t stride, subsets, cells;
    uint32_t sheets[3];
} pf_solve_sizes;

typedef struct {
    pf_solve_sizes sizes;
    const pf_solve_board *boards;
    const pf_solve_segment *segments;
    const pf_solve_range *own, *other;
    /* By belief and holding: its weight among the members of its row, when regrets are shared. */
    const float *beliefs;
    uint32_t pairs, root_cards;
    uint32_t dither;                    /* 16 bits that round this iteration's narrow numbers */
    float keep_positive, keep_negative; /* the discounts of regrets; the first is no less */
    float average_rate;                 /* this iteration's share of the average */
    pf_solve_mode mode;
    uint8_t seat, three_cards;
} pf_solve_walk;

/* A segment on a board. Its ways in are by the holdings walked on `from`: its parent, or itself. */
typedef struct {
    uint32_t from, board, segment;
} pf_solve_place;

/* The blocks of sixteen rows that the cards of a board leave. */
uint32_t pf_solve_blocks(const pf_solve_view *view, uint64_t board);

/* The bytes of a workspace. It starts on a multiple of 64, and serves one call at a time. */
size_t pf_solve_room(const pf_solve_sizes *sizes);

/* A segment is walked in three steps, so that the branches can run on several threads.
 *
 * Carries the other's range from the sheet `reach` to a sheet for every sixteen leaves, of which
 * the caller may read those of the exits. Unless they are null, `cells` gets the range at every
 * cell, and `chances` the chance of the action to it. */
void pf_solve_descend(const pf_solve_walk *walk, void *work, pf_solve_place place,
                      const pf_solve_lines *reach, pf_solve_lines *leaves, float *cells,
                      float *chances);

/* Walks all that follows `count` next cards from `first` on, and gives their part of the values at
 * the exits. Each card's part is found apart and then added, as a caller of one at a time would. */
void pf_solve_branch(const pf_solve_walk *walk, void *work, pf_solve_place place, uint32_t first,
                     uint32_t count, const pf_solve_lines *leaves, pf_solve_lines *exit_values);

/* `leaf_values` comes with the exits filled in. Gives the values at the ways in, and at every cell
 * unless `cells` is null. */
void pf_solve_ascend(const pf_solve_walk *walk, void *work, pf_solve_place place,
                     const pf_solve_lines *leaves, pf_solve_lines *leaf_values,
                     pf_solve_lines *values, float *cells);

#endif
