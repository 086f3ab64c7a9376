/* Makes the layouts of layout.h: drops the holdings that a board rules out, packs the rest into
 * blocks of sixteen rows, and ranks them for the showdown. */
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

/* Rows come longest first, so a block has no more positions than the block before it has members.
 * So the holdings, and one block of MOST_LAYERS, are room enough for all the positions. */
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
    layout.opponent = empty_rows(arena, stride);
    layout.ours = pf_solve_take(arena, stride + PF_SOLVE_AHEAD, sizeof *layout.ours);
    layout.theirs = pf_solve_take(arena, stride + PF_SOLVE_AHEAD, sizeof *layout.theirs);
    layout.tiers = pf_solve_take(arena, MOST_PAIRS + 1, sizeof *layout.tiers);
    return layout;
}

uint32_t pf_solve_blocks(const pf_solve_partition *partition, uint64_t board) {
    uint32_t rows = 0;
    for (uint32_t row = 0; row < partition->rows; row++)
        rows += !(partition->row_mask[row] & board);
    return (rows + PF_SOLVE_LANES - 1) / PF_SOLVE_LANES;
}

/* These two fill in `holding`, `layers` and `blocks`, and return the number of positions. */

static uint32_t place_single(pf_solve_rows *rows, const pf_solve_partition *partition,
                             uint64_t board) {
    uint32_t count = 0;
    for (uint32_t row = 0; row < partition->rows; row++) {
        rows->holding[count] = partition->members[row];
        count += !(partition->row_mask[row] & board);
    }
    while (count % PF_SOLVE_LANES)
        rows->holding[count++] = 0;
    rows->blocks = count / PF_SOLVE_LANES;
    memset(rows->layers, 1, rows->blocks);
    return count;
}

static uint32_t place_shared(pf_solve_rows *rows, const pf_solve_partition *partition,
                             const pf_solve_holding *holdings, uint64_t board) {
    uint32_t start = 0, end = 0, live = 0;
    rows->blocks = 0;
    for (uint32_t row = 0; row < partition->rows; row++) {
        if (partition->row_mask[row] & board)
            continue;
        const uint16_t *members = partition->members + partition->row_start[row];
        unsigned length = partition->row_start[row + 1] - partition->row_start[row];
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
        rows->copies[at] = partition->copies[rows->holding[at]];
    return end;
}

static uint32_t lay_out_rows(pf_solve_rows *rows, const pf_solve_range *range,
                             const pf_solve_board *from, const pf_solve_board *board) {
    const pf_solve_partition *partition = &range->partitions[board->partition];
    const uint16_t *sources = range->partitions[from->partition].canonical;
    uint32_t positions = partition->shared
                             ? place_shared(rows, partition, range->holdings, board->mask)
                             : place_single(rows, partition, board->mask);
    rows->shared = partition->shared;
    for (uint32_t at = 0; at < positions; at++)
        rows->source[at] = sources[rows->holding[at]];
    return positions;
}

/* Finds the weight of each holding's value in that of its source: the probability of the card,
 * averaged over the holdings that were isomorphic on the board before. */
static void find_shares(pf_solve_rows *rows, uint32_t positions, const pf_solve_range *range,
                        const pf_solve_board *from, const pf_solve_board *board) {
    const uint8_t *now = range->partitions[board->partition].copies;
    const uint8_t *before = range->partitions[from->partition].copies;
    float chance = from == board ? 1 : board->chance;
    for (uint32_t at = 0; at < positions; at++)
        rows->share[at] = chance;
    for (uint32_t at = 0; from->partition != board->partition && at < positions; at++)
        rows->share[at] = chance * now[rows->holding[at]] / before[rows->holding[at]];
}

PF_INLINE void write_ranked(pf_solve_ranked *ranked, unsigned canonical,
                            const pf_solve_holding *holding, int three_cards) {
    ranked->holding = (uint16_t)canonical;
    memcpy(ranked->subsets, holding->subsets, (three_cards ? 7 : 2) * sizeof *ranked->subsets);
}

typedef struct {
    unsigned first, count;
} run;

/* The holdings that keep a pair. With two cards that is always one, which may be the padding. */
PF_INLINE run holdings_of(const pf_solve_range *range, unsigned pair, int three_cards) {
    unsigned first = range->pair_start[pair], count = range->pair_start[pair + 1] - first;
    return three_cards ? (run){first, count} : (run){first * count, 1};
}

/* Lists all of the opponent's holdings, and our canonical ones, from the weakest. Whether one is
 * in play is hard to predict, so each is written down, and is counted only if it is. */
PF_INLINE void rank_holdings(pf_solve_layout *layout, const pf_solve_traversal *traversal,
                             const pf_solve_board *board, int three_cards) {
    const pf_solve_range own = *traversal->own, opponent = *traversal->opponent;
    const uint16_t *our_canonical = own.partitions[board->partition].canonical;
    const uint16_t *their_canonical = opponent.partitions[board->partition].canonical;
    const uint32_t *order = board->order, pairs = traversal->pairs;
    const uint64_t dealt = board->mask;
    pf_solve_layout out = *layout;
    unsigned ours = 0, theirs = 0, tiered = 0, weaker = 0, tiers = 0;
    for (uint32_t at = 0; at < pairs; at++) {
        unsigned pair = order[at] & 0xFFFF, same = 0;
        run theirs_kept = holdings_of(&opponent, pair, three_cards);
        for (unsigned i = 0, h = theirs_kept.first; i < theirs_kept.count; i++, h++) {
            write_ranked(&out.theirs[theirs], same = their_canonical[h], &opponent.holdings[h],
                         three_cards);
            theirs += !(opponent.holdings[h].mask & dealt) & (same != 0);
        }
        run ours_kept = holdings_of(&own, pair, three_cards);
        for (unsigned i = 0, h = ours_kept.first; i < ours_kept.count; i++, h++) {
            write_ranked(&out.ours[ours], h, &own.holdings[h], three_cards);
            if (!three_cards)
                out.ours[ours].subsets[2] = (uint16_t)same;
            ours += !(own.holdings[h].mask & dealt) & (our_canonical[h] == h) & (h != 0);
        }
        /* A tier is overwritten at each of its pairs, so it is correct once the last is done. */
        out.tiers[tiers] = (pf_solve_tier){(uint16_t)ours, (uint16_t)weaker, (uint16_t)theirs};
        /* A tier ends where the hand's value changes, and is kept only if it has a holding of
         * ours. The multiplications stand for branches. */
        unsigned ends_tier = at + 1 == pairs || (order[at + 1] ^ order[at]) >> 16;
        tiers += ends_tier & (ours > tiered);
        tiered += ends_tier * (ours - tiered);
        weaker += ends_tier * (theirs - weaker);
    }
    layout->our_count = ours;
    layout->their_count = theirs;
    layout->tier_count = tiers;
}

void pf_solve_lay_out(pf_solve_layout *layout, const pf_solve_traversal *traversal, uint32_t from,
                      uint32_t board) {
    const pf_solve_board *before = &traversal->boards[from], *now = &traversal->boards[board];
    layout->board = board;
    lay_out_rows(&layout->opponent, traversal->opponent, before, now);
    uint32_t positions = lay_out_rows(&layout->own, traversal->own, before, now);
    find_shares(&layout->own, positions, traversal->own, before, now);
    if (traversal->three_cards)
        rank_holdings(layout, traversal, now, 1);
    else
        rank_holdings(layout, traversal, now, 0);
}
