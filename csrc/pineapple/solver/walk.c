/* The order of a walk: down a segment, through every next card, and up again. */
#include <string.h>

#include "core/bits.h"
#include "pineapple/solver/layout.h"

#define STREETS 3
#define PADDING_CELL PF_SOLVE_LANES

typedef struct {
    pf_solve_layout layout;
    pf_solve_lines *leaves, *leaf_values;
} street;

/* The last four are free again whenever a kernel returns. */
typedef struct {
    street streets[STREETS];
    pf_solve_lines *sums;
    void *cells, *chances, *sums_by_action;
} workspace;

/* One segment on one board. */
typedef struct {
    const pf_solve_walk *walk;
    const pf_solve_layout *layout;
    const pf_solve_segment *segment;
    workspace *scratch;
    float *cells, *chances; /* for a caller that looks on */
} visit;

static uint32_t sheets_of(const pf_solve_segment *segment) {
    return segment->exits + segment->showdowns + segment->folds;
}

#define PF_EACH_WIDTH "pineapple/solver/kernels.h"
#include "simd/each_width.h"

static workspace carve(pf_solve_arena *arena, const pf_solve_sizes *sizes) {
    workspace work;
    for (int i = 0; i < STREETS; i++) {
        size_t lines = (size_t)sizes->sheets[i] * sizes->stride;
        work.streets[i].layout = pf_solve_empty_layout(arena, sizes->stride);
        work.streets[i].leaves = pf_solve_take(arena, lines, sizeof(pf_solve_lines));
        work.streets[i].leaf_values = pf_solve_take(arena, lines, sizeof(pf_solve_lines));
    }
    work.sums = pf_solve_take(arena, sizes->subsets, sizeof(pf_solve_lines));
    work.cells = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    work.chances = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    work.sums_by_action = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    return work;
}

size_t pf_solve_room(const pf_solve_sizes *sizes) {
    pf_solve_arena counter = {0};
    carve(&counter, sizes);
    return counter.used;
}

static street *arrive(const pf_solve_walk *walk, workspace *work, uint32_t from, uint32_t board) {
    street *here = &work->streets[pf_popcount(walk->boards[board].mask) - walk->root_cards];
    pf_solve_lay_out(&here->layout, walk, from, board);
    return here;
}

static void clear_sheets(const pf_solve_walk *walk, pf_solve_lines *sheets, uint32_t count) {
    memset(sheets, 0, (size_t)count * walk->sizes.stride * sizeof *sheets);
}

/* Deals one of a board's children at the exits of `before`, and adds to their values. */
static void deal(const pf_solve_walk *walk, workspace *work, const pf_solve_segment *before,
                 uint32_t from, uint32_t child, const pf_solve_lines *reach,
                 pf_solve_lines *values) {
    uint32_t board = walk->boards[from].first_child + child;
    street *here = arrive(walk, work, from, board);
    for (size_t exit = 0; exit < before->exits; exit++) {
        const pf_solve_segment *segment = &walk->segments[before->first_next + exit];
        visit at = {.walk = walk, .layout = &here->layout, .segment = segment, .scratch = work};
        PF_DISPATCH(descend)(&at, reach + exit * walk->sizes.stride, here->leaves);
        clear_sheets(walk, here->leaf_values, segment->exits);
        for (uint32_t next = 0; segment->exits && next < walk->boards[board].children; next++)
            deal(walk, work, segment, board, next, here->leaves, here->leaf_values);
        PF_DISPATCH(settle)(&at, here->leaves, here->leaf_values);
        PF_DISPATCH(ascend)(&at, here->leaf_values, values + exit * walk->sizes.stride);
    }
}

static visit enter(const pf_solve_walk *walk, workspace *work, pf_solve_place place) {
    return (visit){.walk = walk,
                   .layout = &arrive(walk, work, place.from, place.board)->layout,
                   .segment = &walk->segments[place.segment],
                   .scratch = work};
}

void pf_solve_descend(const pf_solve_walk *walk, void *room, pf_solve_place place,
                      const pf_solve_lines *reach, pf_solve_lines *leaves, float *cells,
                      float *chances) {
    workspace work = carve(&(pf_solve_arena){.base = room}, &walk->sizes);
    visit at = enter(walk, &work, place);
    at.cells = cells;
    at.chances = chances;
    PF_DISPATCH(descend)(&at, reach, leaves);
}

void pf_solve_branch(const pf_solve_walk *walk, void *room, pf_solve_place place, uint32_t child,
                     const pf_solve_lines *leaves, pf_solve_lines *exit_values) {
    workspace work = carve(&(pf_solve_arena){.base = room}, &walk->sizes);
    const pf_solve_segment *segment = &walk->segments[place.segment];
    clear_sheets(walk, exit_values, segment->exits);
    deal(walk, &work, segment, place.board, child, leaves, exit_values);
}

void pf_solve_ascend(const pf_solve_walk *walk, void *room, pf_solve_place place,
                     const pf_solve_lines *leaves, pf_solve_lines *leaf_values,
                     pf_solve_lines *values, float *cells) {
    workspace work = carve(&(pf_solve_arena){.base = room}, &walk->sizes);
    visit at = enter(walk, &work, place);
    at.cells = cells;
    clear_sheets(walk, values, 1);
    PF_DISPATCH(settle)(&at, leaves, leaf_values);
    PF_DISPATCH(ascend)(&at, leaf_values, values);
}
