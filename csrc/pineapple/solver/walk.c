/* The order of a walk: down a segment, through every next card, and up again. */
#include <string.h>

#include "core/bits.h"
#include "pineapple/solver/layout.h"

#define STREETS 3
#define PADDING_CELL PF_SOLVE_LANES
#define FIRST_ACTION_SLOT (PADDING_CELL + 1)
#define MOST_SHEETS_SWEPT 8

typedef struct {
    pf_solve_layout layout;
    pf_solve_lines *leaves, *leaf_values;
} street;

/* All but the streets are free again whenever a kernel returns. */
typedef struct {
    street streets[STREETS];
    pf_solve_lines *sums;
    void *cells, *chances, *regrets, *sums_by_action;
    pf_solve_decision *choices;
    uint32_t *slots, *leaf_slots;
} workspace;

/* One segment on one board. */
typedef struct {
    const pf_solve_walk *walk;
    const pf_solve_layout *layout;
    const pf_solve_segment *segment;
    workspace *scratch;
    float *cells, *chances; /* for a caller that looks on */
} visit;

typedef struct {
    const pf_solve_decision *first, *end;
} decisions;

typedef struct {
    float positive, negative;
} discounts;

/* In a sweep, holdings lie `pitch` apart. Each has `width` vectors, of which the first are those
 * of `showdowns`, and the rest those of folds. */
typedef struct {
    size_t pitch;
    unsigned width, showdowns;
    int three_cards;
} sweep_shape;

static uint32_t sheets_of(const pf_solve_segment *segment) {
    return segment->exits + segment->showdowns + segment->folds;
}

/* Where a sheet of leaves starts, and how far apart its holdings lie. */
typedef struct {
    size_t start, pitch;
} sheet_place;

/* With two cards the sheets of a segment's ends are interleaved, so that a sweep finds all the
 * lines of a holding together. With three, a sweep takes one sheet, which is large. */
static sheet_place place_of(const visit *at, size_t sheet) {
    size_t stride = at->walk->sizes.stride, exits = at->segment->exits;
    if (sheet < exits || at->walk->three_cards)
        return (sheet_place){sheet * stride, 1};
    return (sheet_place){exits * stride + (sheet - exits), sheets_of(at->segment) - exits};
}

/* Holding 0 has no weight or value, whatever another segment has left in its place. */
static void clear_padding(const visit *at, pf_solve_lines *sheets) {
    for (size_t sheet = 0; sheet < sheets_of(at->segment); sheet++)
        memset(&sheets[place_of(at, sheet).start], 0, sizeof *sheets);
}

/* Sharp regret matching saves iterations on the flop and turn. On the river it costs some. */
static int is_sharp(const visit *at) { return at->walk->boards[at->layout->board].children > 0; }

/* Returns the decisions of one seat, in the workspace. */
static decisions choices_of(const visit *at, unsigned seat) {
    pf_solve_decision *first = at->scratch->choices, *end = first;
    const pf_solve_decision *all = at->segment->decisions;
    for (uint32_t i = 0, count = at->segment->decision_count; i < count; i++) {
        *end = all[i];
        end += all[i].seat == seat;
    }
    return (decisions){first, end};
}

/* Only the other's own actions change its range. So on the way down a cell needs no numbers of its
 * own, and reads the slot of the last of those actions, or of its way in. */
static void find_slots(const visit *at) {
    const pf_solve_segment *segment = at->segment;
    uint32_t *slots = at->scratch->slots, *leaf_slots = at->scratch->leaf_slots;
    for (uint32_t cell = 0; cell <= PADDING_CELL; cell++)
        slots[cell] = cell;
    for (uint32_t i = 0; i < segment->decision_count; i++) {
        pf_solve_decision d = segment->decisions[i];
        for (uint32_t a = 0; a < d.actions; a++)
            slots[d.first_child + a] =
                d.seat == at->walk->seat ? slots[d.cell] : FIRST_ACTION_SLOT + d.first_action + a;
    }
    for (uint32_t leaf = 0; leaf < sheets_of(segment) * PF_SOLVE_LANES; leaf++)
        leaf_slots[leaf] = slots[segment->leaves[leaf]];
}

/* A sweep takes several sheets if the subsets are single cards, and otherwise one. */
static size_t sum_count(const pf_solve_sizes *sizes) {
    return sizes->subsets > 52 * MOST_SHEETS_SWEPT ? sizes->subsets : 52 * MOST_SHEETS_SWEPT;
}

#define PF_EACH_WIDTH "pineapple/solver/kernels.h"
#include "simd/each_width.h"

static workspace carve(pf_solve_arena *arena, const pf_solve_sizes *sizes) {
    workspace work;
    for (int i = 0; i < STREETS; i++) {
        size_t lines = (size_t)sizes->sheets[i] * sizes->stride;
        work.streets[i].layout = pf_solve_empty_layout(arena, sizes->stride);
        /* The leaves of the first street are always the caller's. */
        work.streets[i].leaves = pf_solve_take(arena, i ? lines : 0, sizeof(pf_solve_lines));
        work.streets[i].leaf_values = pf_solve_take(arena, lines, sizeof(pf_solve_lines));
    }
    work.sums = pf_solve_take(arena, sum_count(sizes), sizeof(pf_solve_lines));
    work.cells = pf_solve_take(arena, sizes->cells + 1, sizeof(pf_solve_lines));
    work.chances = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    work.sums_by_action = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    work.regrets = pf_solve_take(arena, sizes->cells, sizeof(pf_solve_lines));
    work.choices = pf_solve_take(arena, sizes->cells, sizeof *work.choices);
    work.slots = pf_solve_take(arena, sizes->cells, sizeof *work.slots);
    /* The exits and the ends may each leave a sheet part empty. */
    work.leaf_slots =
        pf_solve_take(arena, sizes->cells + 2 * PF_SOLVE_LANES, sizeof *work.leaf_slots);
    return work;
}

size_t pf_solve_room(const pf_solve_sizes *sizes) {
    pf_solve_arena counter = {0};
    carve(&counter, sizes);
    return counter.used;
}

static street *street_of(const pf_solve_walk *walk, workspace *work, uint32_t board) {
    return &work->streets[pf_popcount(walk->boards[board].mask) - walk->root_cards];
}

static street *arrive(const pf_solve_walk *walk, workspace *work, uint32_t from, uint32_t board) {
    street *here = street_of(walk, work, board);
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

PF_INLINE void add_floats(float *restrict sums, const float *restrict parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] += parts[i];
}
PF_MULTIVERSION(add_floats, (float *restrict sums, const float *restrict parts, size_t count),
                (sums, parts, count))

void pf_solve_branch(const pf_solve_walk *walk, void *room, pf_solve_place place, uint32_t first,
                     uint32_t count, const pf_solve_lines *leaves, pf_solve_lines *exit_values) {
    workspace work = carve(&(pf_solve_arena){.base = room}, &walk->sizes);
    const pf_solve_segment *segment = &walk->segments[place.segment];
    size_t floats = (size_t)segment->exits * walk->sizes.stride * PF_SOLVE_LANES;
    for (uint32_t i = 0; i < count; i++) {
        pf_solve_lines *part = i ? street_of(walk, &work, place.board)->leaf_values : exit_values;
        clear_sheets(walk, part, segment->exits);
        deal(walk, &work, segment, place.board, first + i, leaves, part);
        if (i)
            PF_DISPATCH(add_floats)((float *)exit_values, (const float *)part, floats);
    }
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
