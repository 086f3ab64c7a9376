/* The entry points of api/solver.h, and the recursion over the chance nodes. A traversal goes
 * down a segment, through every next card, and up the segment again.
 *
 * This file carves up the workspace and puts those steps in order. The arithmetic is in the
 * kernels, which kernels.h lists and which are compiled here once for each width of vector. */
#include <string.h>

#include "core/bits.h"
#include "pineapple/solver/layout.h"

#define STREETS 3
/* A segment's first sixteen nodes are its entries, and the next fills the unused lanes of a batch.
 * On the way down, the slots of the opponent's actions follow those: see find_slots. */
#define PADDING_NODE PF_SOLVE_LANES
#define FIRST_ACTION_SLOT (PADDING_NODE + 1)
#define MOST_BATCHES_SWEPT 8

/* The layout and the leaves of the board that is being traversed on one street. */
typedef struct {
    pf_solve_layout layout;
    pf_solve_lines *leaves, *leaf_values;
} street;

/* One thread's memory. All but the streets is scratch, which is free again whenever a kernel
 * returns. */
typedef struct {
    street streets[STREETS];
    pf_solve_lines *sums;
    void *by_node, *strategy, *regrets, *sums_by_action;
    pf_solve_decision *seat_decisions;
    uint32_t *slots, *leaf_slots;
} workspace;

/* What a kernel works on: one segment on one board. */
typedef struct {
    const pf_solve_traversal *traversal;
    const pf_solve_layout *layout;
    const pf_solve_segment *segment;
    workspace *scratch;
    float *by_node, *strategy; /* outputs for a caller that reads a solution, or NULL */
} visit;

typedef struct {
    const pf_solve_decision *first, *end;
} decisions;

/* What an iteration multiplies the old regrets by. */
typedef struct {
    float positive, negative;
} discounts;

/* In a sweep of showdown.h, holdings lie `pitch` apart. Each has `width` vectors, of which the
 * first `showdowns` are for showdowns and the rest for folds. */
typedef struct {
    size_t pitch;
    unsigned width, showdowns;
    int three_cards;
} sweep_shape;

static uint32_t batches_of(const pf_solve_segment *segment) {
    return segment->exits + segment->showdowns + segment->folds;
}

/* Where a batch of leaves starts, and how far apart its holdings lie. */
typedef struct {
    size_t start, pitch;
} batch_place;

/* With two cards the batches of a segment's terminal nodes are interleaved, so that a sweep
 * finds all the lines of a holding together. With three, a sweep takes one batch, which is
 * large. */
static batch_place place_of(const visit *at, size_t batch) {
    size_t stride = at->traversal->sizes.stride, exits = at->segment->exits;
    if (batch < exits || at->traversal->three_cards)
        return (batch_place){batch * stride, 1};
    return (batch_place){exits * stride + (batch - exits), batches_of(at->segment) - exits};
}

/* Holding 0 has no weight or value, whatever another segment has left in its place. */
static void clear_padding(const visit *at, pf_solve_lines *batches) {
    for (size_t batch = 0; batch < batches_of(at->segment); batch++)
        memset(&batches[place_of(at, batch).start], 0, sizeof *batches);
}

/* Sharp regret matching (see regrets.h) saves iterations on the flop and turn. On the river, whose
 * boards have no children, it costs some. */
static int is_sharp(const visit *at) {
    return at->traversal->boards[at->layout->board].children > 0;
}

/* Returns the decisions of one seat, in the workspace. */
static decisions decisions_of(const visit *at, unsigned seat) {
    pf_solve_decision *first = at->scratch->seat_decisions, *end = first;
    const pf_solve_decision *all = at->segment->decisions;
    for (uint32_t i = 0, count = at->segment->decision_count; i < count; i++) {
        *end = all[i]; /* the next overwrites it if it is another seat's, which saves a branch */
        end += all[i].seat == seat;
    }
    return (decisions){first, end};
}

/* Only the opponent's own actions change its reach probabilities. So on the way down a node
 * needs no numbers of its own, and reads the slot of the last of those actions, or that of its
 * entry. */
static void find_slots(const visit *at) {
    const pf_solve_segment *segment = at->segment;
    uint32_t *slots = at->scratch->slots, *leaf_slots = at->scratch->leaf_slots;
    for (uint32_t node = 0; node <= PADDING_NODE; node++)
        slots[node] = node;
    for (uint32_t i = 0; i < segment->decision_count; i++) {
        pf_solve_decision d = segment->decisions[i];
        for (uint32_t a = 0; a < d.actions; a++)
            slots[d.first_child + a] = d.seat == at->traversal->seat
                                           ? slots[d.node]
                                           : FIRST_ACTION_SLOT + d.first_action + a;
    }
    for (uint32_t leaf = 0; leaf < batches_of(segment) * PF_SOLVE_LANES; leaf++)
        leaf_slots[leaf] = slots[segment->leaves[leaf]];
}

/* Returns the room for a sweep's running sums. With two cards a sweep has 52 for each of several
 * batches. With three it takes one batch, with a sum for every subset of cards. */
static size_t sum_count(const pf_solve_sizes *sizes) {
    return sizes->subsets > 52 * MOST_BATCHES_SWEPT ? sizes->subsets : 52 * MOST_BATCHES_SWEPT;
}

#define PF_EACH_WIDTH "pineapple/solver/kernels.h"
#include "simd/each_width.h"

/* Divides the caller's memory into the parts of a workspace. It writes nothing. */
static workspace carve_workspace(pf_solve_arena *arena, const pf_solve_sizes *sizes) {
    workspace work;
    for (int i = 0; i < STREETS; i++) {
        size_t lines = (size_t)sizes->batches[i] * sizes->stride;
        work.streets[i].layout = pf_solve_empty_layout(arena, sizes->stride);
        /* The leaves of the first street are always the caller's. */
        work.streets[i].leaves = pf_solve_take(arena, i ? lines : 0, sizeof(pf_solve_lines));
        work.streets[i].leaf_values = pf_solve_take(arena, lines, sizeof(pf_solve_lines));
    }
    work.sums = pf_solve_take(arena, sum_count(sizes), sizeof(pf_solve_lines));
    work.by_node = pf_solve_take(arena, sizes->node_count + 1, sizeof(pf_solve_lines));
    work.strategy = pf_solve_take(arena, sizes->node_count, sizeof(pf_solve_lines));
    work.sums_by_action = pf_solve_take(arena, sizes->node_count, sizeof(pf_solve_lines));
    work.regrets = pf_solve_take(arena, sizes->node_count, sizeof(pf_solve_lines));
    work.seat_decisions = pf_solve_take(arena, sizes->node_count, sizeof *work.seat_decisions);
    work.slots = pf_solve_take(arena, sizes->node_count, sizeof *work.slots);
    /* The exits and the ends may each leave a batch part empty. */
    work.leaf_slots =
        pf_solve_take(arena, sizes->node_count + 2 * PF_SOLVE_LANES, sizeof *work.leaf_slots);
    return work;
}

size_t pf_solve_workspace_bytes(const pf_solve_sizes *sizes) {
    pf_solve_arena counter = {0};
    carve_workspace(&counter, sizes);
    return counter.used;
}

static street *street_of(const pf_solve_traversal *traversal, workspace *work, uint32_t board) {
    return &work->streets[pf_popcount(traversal->boards[board].mask) - traversal->root_cards];
}

static street *lay_out_board(const pf_solve_traversal *traversal, workspace *work, uint32_t from,
                             uint32_t board) {
    street *here = street_of(traversal, work, board);
    pf_solve_lay_out(&here->layout, traversal, from, board);
    return here;
}

static void clear_batches(const pf_solve_traversal *traversal, pf_solve_lines *batches,
                          uint32_t count) {
    memset(batches, 0, (size_t)count * traversal->sizes.stride * sizeof *batches);
}

/* The chance node: deals one of a board's next cards at the exits of `before`, traverses all
 * that follows, and adds to the counterfactual values at those exits. */
static void deal(const pf_solve_traversal *traversal, workspace *work,
                 const pf_solve_segment *before, uint32_t from, uint32_t child,
                 const pf_solve_lines *reach, pf_solve_lines *values) {
    uint32_t board = traversal->boards[from].first_child + child;
    street *here = lay_out_board(traversal, work, from, board);
    for (size_t exit = 0; exit < before->exits; exit++) {
        const pf_solve_segment *segment = &traversal->segments[before->first_next + exit];
        visit at = {
            .traversal = traversal, .layout = &here->layout, .segment = segment, .scratch = work};
        PF_DISPATCH(descend)(&at, reach + exit * traversal->sizes.stride, here->leaves);
        clear_batches(traversal, here->leaf_values, segment->exits);
        for (uint32_t next = 0; segment->exits && next < traversal->boards[board].children; next++)
            deal(traversal, work, segment, board, next, here->leaves, here->leaf_values);
        PF_DISPATCH(terminal_values)(&at, here->leaves, here->leaf_values);
        PF_DISPATCH(ascend)(&at, here->leaf_values, values + exit * traversal->sizes.stride);
    }
}

static visit start_visit(const pf_solve_traversal *traversal, workspace *work,
                         pf_solve_place place) {
    return (visit){.traversal = traversal,
                   .layout = &lay_out_board(traversal, work, place.from, place.board)->layout,
                   .segment = &traversal->segments[place.segment],
                   .scratch = work};
}

void pf_solve_descend(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                      const pf_solve_lines *reach, pf_solve_lines *leaves, float *by_node,
                      float *strategy) {
    workspace work = carve_workspace(&(pf_solve_arena){.base = memory}, &traversal->sizes);
    visit at = start_visit(traversal, &work, place);
    at.by_node = by_node;
    at.strategy = strategy;
    PF_DISPATCH(descend)(&at, reach, leaves);
}

PF_INLINE void add_floats(float *restrict sums, const float *restrict parts, size_t count) {
    for (size_t i = 0; i < count; i++)
        sums[i] += parts[i];
}
PF_MULTIVERSION(add_floats, (float *restrict sums, const float *restrict parts, size_t count),
                (sums, parts, count))

void pf_solve_deal(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                   uint32_t first, uint32_t count, const pf_solve_lines *leaves,
                   pf_solve_lines *exit_values) {
    workspace work = carve_workspace(&(pf_solve_arena){.base = memory}, &traversal->sizes);
    const pf_solve_segment *segment = &traversal->segments[place.segment];
    size_t floats = (size_t)segment->exits * traversal->sizes.stride * PF_SOLVE_LANES;
    for (uint32_t i = 0; i < count; i++) {
        pf_solve_lines *part =
            i ? street_of(traversal, &work, place.board)->leaf_values : exit_values;
        clear_batches(traversal, part, segment->exits);
        deal(traversal, &work, segment, place.board, first + i, leaves, part);
        if (i)
            PF_DISPATCH(add_floats)((float *)exit_values, (const float *)part, floats);
    }
}

void pf_solve_ascend(const pf_solve_traversal *traversal, void *memory, pf_solve_place place,
                     const pf_solve_lines *leaves, pf_solve_lines *leaf_values,
                     pf_solve_lines *values, float *by_node) {
    workspace work = carve_workspace(&(pf_solve_arena){.base = memory}, &traversal->sizes);
    visit at = start_visit(traversal, &work, place);
    at.by_node = by_node;
    clear_batches(traversal, values, 1);
    PF_DISPATCH(terminal_values)(&at, leaves, leaf_values);
    PF_DISPATCH(ascend)(&at, leaf_values, values);
}
