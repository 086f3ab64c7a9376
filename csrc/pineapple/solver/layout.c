#include "pineapple/solver/layout.h"

#include <string.h>

#include "core/bits.h"

#define MOST_PAIRS 1326
#define MOST_LAYERS 52

void *pf_solve_take(pf_solve_arena *arena, size_t count, size_t size) {
    void *piece = arena->base ? arena->base + arena->used : NULL;
    arena->used += (count * size + 63) / 64 * 64;
    return piece;
}

/* Rows come longest first, so no block has more positions than the one before has members. */
static pf_solve_rows empty_rows(pf_solve_arena *arena, uint32_t stride) {
    size_t positions = stride + PF_SOLVE_LANES * MOST_LAYERS + PF_SOLVE_AHEAD;
    pf_solve_rows rows = {0};
    rows.holding = pf_solve_take(arena, positions, sizeof *rows.holding);
    rows.source = pf_solve_take(arena, positions, sizeof *rows.source);
    rows.share = pf_solve_take(arena, positions, sizeof *rows.share);
    rows.copies = pf_solve_take(arena, positions, sizeof *rows.copies);
    rows.layers = pf_solve_take(arena, positions / PF_SOLVE_LANES, sizeof *rows.layers);
    return rows;
}

pf_solve_layout pf_solve_empty_layout(pf_solve_arena *arena, uint32_t stride) {
    pf_solve_layout layout = {0};
    layout.own = empty_rows(arena, stride);
    layout.other = empty_rows(arena, stride);
    layout.ours = pf_solve_take(arena, stride + PF_SOLVE_AHEAD, sizeof *layout.ours);
    layout.theirs = pf_solve_take(arena, stride + PF_SOLVE_AHEAD, sizeof *layout.theirs);
    layout.tiers = pf_solve_take(arena, MOST_PAIRS + 1, sizeof *layout.tiers);
    return layout;
}

uint32_t pf_solve_blocks(const pf_solve_view *view, uint64_t board) {
    uint32_t rows = 0;
    for (uint32_t row = 0; row < view->rows; row++)
        rows += !(view->row_mask[row] & board);
    return (rows + PF_SOLVE_LANES - 1) / PF_SOLVE_LANES;
}

/* These two fill in `holding`, `layers` and `blocks`, and return the number of positions. */

static uint32_t place_single(pf_solve_rows *rows, const pf_solve_view *view, uint64_t board) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < view->rows; row++) {
        rows->holding[count] = view->members[row];
        count += !(view->row_mask[row] & board);
    }
    while (count % PF_SOLVE_LANES)
        rows->holding[count++] = 0;
    rows->blocks = count / PF_SOLVE_LANES;
    memset(rows->layers, 1, rows->blocks);
    return count;
}

static uint32_t place_shared(pf_solve_rows *rows, const pf_solve_view *view,
                             const pf_solve_holding *holdings, uint64_t board) {
    uint32_t start = 0, end = 0, live = 0;
    rows->blocks = 0;
    for (uint32_t row = 0; row < view->rows; row++) {
        if (view->row_mask[row] & board)
            continue;
        const uint16_t *members = view->members + view->row_start[row];
        unsigned length = view->row_start[row + 1] - view->row_start[row];
        if (live % PF_SOLVE_LANES == 0) {
            rows->layers[rows->blocks++] = (uint8_t)length;
            start = end;
            end += length * PF_SOLVE_LANES;
            memset(rows->holding + start, 0, (end - start) * sizeof *rows->holding);
        }
        uint16_t *position = rows->holding + start + live++ % PF_SOLVE_LANES;
        for (unsigned i = 0; i < length; i++) {
            *position = holdings[members[i]].mask & board ? 0 : members[i];
            position += *position ? PF_SOLVE_LANES : 0;
        }
    }
    for (uint32_t at = 0; at < end; at++)
        rows->copies[at] = view->copies[rows->holding[at]];
    return end;
}

static uint32_t lay_out_rows(pf_solve_rows *rows, const pf_solve_range *range,
                             const pf_solve_board *from, const pf_solve_board *board) {
    const pf_solve_view *view = &range->views[board->view];
    const uint16_t *sources = range->views[from->view].walked;
    uint32_t positions = view->shared ? place_shared(rows, view, range->holdings, board->mask)
                                      : place_single(rows, view, board->mask);
    rows->shared = view->shared;
    for (uint32_t at = 0; at < positions; at++)
        rows->source[at] = sources[rows->holding[at]];
    return positions;
}

/* A value on the board before is the mean over the holdings that were alike there. */
static void find_shares(pf_solve_rows *rows, uint32_t positions, const pf_solve_range *range,
                        const pf_solve_board *from, const pf_solve_board *board) {
    const uint8_t *now = range->views[board->view].copies;
    const uint8_t *before = range->views[from->view].copies;
    float chance = from == board ? 1 : board->chance;
    for (uint32_t at = 0; at < positions; at++)
        rows->share[at] = chance;
    for (uint32_t at = 0; from->view != board->view && at < positions; at++)
        rows->share[at] = chance * now[rows->holding[at]] / before[rows->holding[at]];
}

PF_INLINE void enter(pf_solve_entrant *entrant, unsigned walked, const pf_solve_holding *holding,
                     int three_cards) {
    entrant->holding = (uint16_t)walked;
    memcpy(entrant->subsets, holding->subsets, (three_cards ? 7 : 2) * sizeof *entrant->subsets);
}

typedef struct {
    unsigned first, count;
} run;

/* The holdings that keep a pair. With two cards that is always one, which may be the padding. */
PF_INLINE run holdings_of(const pf_solve_range *range, unsigned pair, int three_cards) {
    unsigned first = range->pair_start[pair], count = range->pair_start[pair + 1] - first;
    return three_cards ? (run){first, count} : (run){first * count, 1};
}

/* Every holding of the other's is entered, and those of ours that are walked. Whether one is in
 * play is hard to predict, so each is written down, and only counted if it is. */
PF_INLINE void rank_holdings(pf_solve_layout *layout, const pf_solve_walk *walk,
                             const pf_solve_board *board, int three_cards) {
    const pf_solve_range own = *walk->own, other = *walk->other;
    const uint16_t *we_walk = own.views[board->view].walked;
    const uint16_t *they_walk = other.views[board->view].walked;
    const uint32_t *order = board->order, pairs = walk->pairs;
    const uint64_t dealt = board->mask;
    pf_solve_layout out = *layout;
    unsigned ours = 0, theirs = 0, tiered = 0, weaker = 0, tiers = 0;
    for (uint32_t at = 0; at < pairs; at++) {
        unsigned pair = order[at] & 0xFFFF, same = 0;
        run theirs_kept = holdings_of(&other, pair, three_cards);
        for (unsigned i = 0, h = theirs_kept.first; i < theirs_kept.count; i++, h++) {
            enter(&out.theirs[theirs], same = they_walk[h], &other.holdings[h], three_cards);
            theirs += !(other.holdings[h].mask & dealt) & (same != 0);
        }
        run ours_kept = holdings_of(&own, pair, three_cards);
        for (unsigned i = 0, h = ours_kept.first; i < ours_kept.count; i++, h++) {
            enter(&out.ours[ours], h, &own.holdings[h], three_cards);
            if (!three_cards)
                out.ours[ours].subsets[2] = (uint16_t)same;
            ours += !(own.holdings[h].mask & dealt) & (we_walk[h] == h) & (h != 0);
        }
        /* A tier is written at each of its pairs, and so is right after the last. */
        out.tiers[tiers] = (pf_solve_tier){(uint16_t)ours, (uint16_t)weaker, (uint16_t)theirs};
        unsigned ends_tier = at + 1 == pairs || (order[at + 1] ^ order[at]) >> 16;
        tiers += ends_tier & (ours > tiered);
        tiered += ends_tier * (ours - tiered);
        weaker += ends_tier * (theirs - weaker);
    }
    layout->our_count = ours;
    layout->their_count = theirs;
    layout->tier_count = tiers;
}

void pf_solve_lay_out(pf_solve_layout *layout, const pf_solve_walk *walk, uint32_t from,
                      uint32_t board) {
    const pf_solve_board *before = &walk->boards[from], *now = &walk->boards[board];
    layout->board = board;
    lay_out_rows(&layout->other, walk->other, before, now);
    uint32_t positions = lay_out_rows(&layout->own, walk->own, before, now);
    find_shares(&layout->own, positions, walk->own, before, now);
    if (walk->three_cards)
        rank_holdings(layout, walk, now, 1);
    else
        rank_holdings(layout, walk, now, 0);
}
