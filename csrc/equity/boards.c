/* Counts the boards by their ranks, as boards.h explains. */
#include <string.h>

#include "equity/boards.h"
#include "equity/straight_flushes.h"
#include "simd/multiversion.h"

#define STEP 16       /* sets written at a time; any excess is overwritten by the next sets */
#define LOW_RANKS 7   /* the ranks that the low half of a rank key counts */
#define LOW_SETS 3180 /* the multisets of up to seven cards from those ranks */

enum join { ADD, UNITE, MULTIPLY };

/* Computes one number for every multiset of up to `size` ranks, by dynamic programming. A multiset
 * is some copies of its highest rank, joined to a smaller multiset of lower ranks, whose number is
 * known. parts[r][c] is what c cards of rank r contribute, and `join` says how. */
PF_INLINE void fill_lists(uint32_t *lists, int size, const uint32_t *const *parts, enum join join) {
    lists[0] = join == MULTIPLY;
    for (int n = 1; n <= size; n++) {
        uint32_t *out = lists + PF_LIST_AT[n];
        for (int rank = 0; rank < 13; rank++) {
            for (int copies = 1; copies < n; copies++) {
                const uint32_t *lower = lists + PF_LIST_AT[n - copies];
                uint32_t part = parts[rank][copies];
                int count = PF_SETS_BELOW[n - copies][rank];
                for (int at = 0; at < count; at += STEP) {
                    const uint32_t *restrict from = lower + at;
                    uint32_t *restrict to = out + at;
                    PF_AS_VECTOR
                    for (int i = 0; i < STEP; i++)
                        to[i] = join == ADD     ? from[i] + part
                                : join == UNITE ? from[i] | part
                                                : from[i] * part;
                }
                out += count;
            }
            *out++ = parts[rank][n];
        }
        memset(out, 0, PF_LANES * sizeof *out);
    }
}

void pf_list_boards(pf_boards_work *work, int to_come) {
    uint32_t keys[13][6], ranks[13][6];
    const uint32_t *key_parts[13], *rank_parts[13];
    for (unsigned rank = 0; rank < 13; rank++) {
        for (uint32_t copies = 0; copies < 6; copies++) {
            keys[rank][copies] = copies * pf_tables.rank_key[rank];
            ranks[rank][copies] = 1u << (12 - rank);
        }
        key_parts[rank] = keys[rank];
        rank_parts[rank] = ranks[rank];
    }
    fill_lists(work->keys, to_come, key_parts, ADD);
    fill_lists(work->ranks, to_come, rank_parts, UNITE);
    work->board_key = UINT32_MAX; /* matches no board, so the cache of values starts empty */
}

/* Counts the ways to deal each multiset of ranks from the live cards. With `suit` 4 that is a plain
 * count, for work->ways. With a real suit it is split into bytes, for work->suited. */
PF_INLINE void count_ways(uint32_t *lists, uint64_t live, unsigned suit, int to_come) {
    /* WAYS[n][k] is n choose k: the ways to take k of a rank's n live cards. */
    static const uint32_t WAYS[5][6] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    /* SPLIT[s][n][k] divides those ways up: byte y counts the ways in which y of the k cards are
     * outside the suit. s says whether the rank's card of that suit is live. */
    static const uint32_t SPLIT[2][5][6] = {
        {{1}, {1, 0x100}, {1, 0x200, 0x10000}, {1, 0x300, 0x30000}, {0}},
        {{0},
         {1, 0x001},
         {1, 0x101, 0x00100},
         {1, 0x201, 0x10200, 0x10000},
         {1, 0x301, 0x30300, 0x30000}}};
    const uint64_t each_suit = UINT64_C(0x0001000100010001);
    const uint32_t *parts[13];
    for (unsigned rank = 0; rank < 13; rank++) {
        /* The multiplication adds the rank's four bits up in the top 16. */
        uint64_t cards = live >> (12 - rank) & each_suit, supply = cards * each_suit >> 48;
        parts[rank] = suit < 4 ? SPLIT[cards >> 16 * suit & 1][supply] : WAYS[supply];
    }
    fill_lists(lists, to_come, parts, MULTIPLY);
}

/* The rank multisets that can complete one lineup's board, with each player's value on each. */
struct boards {
    int size, players, flush_count; /* size is that of the list, padded */
    const uint32_t *ranks, *ways;
    const uint16_t *values[2][PF_MOST_PLAYERS]; /* highs and lows */
    pf_flush flushes[4];
};

/* Writes pf_any_rank_value of `key` plus each multiset of `size` ranks, with one lookup each
 * instead of three. The list consists of runs that share their high ranks and go through the
 * multisets of low ranks. A value's index is a term for the high ranks plus a term for the low
 * ranks, so each term is looked up only once. */
PF_INLINE void evaluate_sets(uint32_t key, const uint32_t *keys, int size, uint16_t *restrict out) {
    uint16_t places[6][462];
    for (int n = 0; n <= size; n++)
        for (int i = 0; i < PF_SETS_BELOW[n][LOW_RANKS]; i++)
            places[n][i] = pf_any_low_place(key + keys[PF_LIST_AT[n] + i]);
    const uint32_t *run = keys + PF_LIST_AT[size], *end = run + PF_SETS_BELOW[size][13];
    while (run < end) {
        unsigned lows = *run & 0xFFFF; /* a run begins with deuces, whose key is 1 */
        uint32_t start = pf_any_high_start(key + *run);
        int length = PF_SETS_BELOW[lows][LOW_RANKS];
        /* Only a run near the end of the table needs its indexes checked. */
        if (start < PF_RANK_SETS - LOW_SETS)
            for (int i = 0; i < length; i++)
                out[i] = (pf_tables.rank_value + start)[places[lows][i]];
        else
            for (int i = 0; i < length; i++)
                out[i] = pf_any_value_at(start + places[lows][i]);
        run += length;
        out += length;
    }
    memset(out, 0, (size_t)(-PF_SETS_BELOW[size][13] & (PF_LANES - 1)) * sizeof *out);
}

/* Returns the offset in work->values of this holding's values, which it computes on first use. */
PF_INLINE size_t row_for(const pf_lineup *lineup, const struct pf_holding *holding,
                         const struct boards *boards, pf_boards_work *work) {
    if (work->row_of[holding->ranks])
        return (size_t)(work->row_of[holding->ranks] - 1) * (size_t)boards->size;
    size_t row = work->rows++ * (size_t)boards->size;
    work->row_of[holding->ranks] = (uint8_t)work->rows;
    uint32_t ranks = pf_any_ranks(lineup->board | holding->mask);
    evaluate_sets(work->board_key + holding->key, work->keys, lineup->to_come,
                  work->values[0] + row);
    for (int b = 0; lineup->high_low && b < boards->size; b++)
        work->values[1][row + b] = (uint16_t)pf_low_value(ranks | boards->ranks[b]);
    return row;
}

PF_INLINE void greater_of(uint16_t *out, const uint16_t *a, const uint16_t *b, int size) {
    for (int i = 0; i < size; i++)
        out[i] = a[i] > b[i] ? a[i] : b[i];
}

/* Finds each player's value on each multiset, ignoring flushes. A player who has several holdings
 * takes the best of them. */
PF_INLINE void evaluate_players(const pf_lineup *lineup, struct boards *boards,
                                pf_boards_work *work) {
    if (work->board_key != pf_mask_key(lineup->board)) {
        work->board_key = pf_mask_key(lineup->board);
        work->rows = 0;
        memset(work->row_of, 0, sizeof work->row_of);
    }
    for (int i = 0; i < lineup->count; i++) {
        const struct pf_holding *holding = &lineup->holdings[i];
        size_t row = row_for(lineup, holding, boards, work);
        int seat = (int)pf_ctz(holding->player);
        for (int half = 0; half <= lineup->high_low; half++) {
            const uint16_t *values = work->values[half] + row;
            if (i && holding[-1].player == holding->player) {
                uint16_t *merged = work->merged[half] + seat * boards->size;
                greater_of(merged, boards->values[half][seat], values, boards->size);
                values = merged;
            }
            boards->values[half][seat] = values;
        }
    }
}

PF_INLINE void find_best(const uint16_t *const *values, const struct boards *boards,
                         uint16_t *best) {
    greater_of(best, values[0], values[1], boards->size);
    for (int seat = 2; seat < boards->players; seat++)
        greater_of(best, best, values[seat], boards->size);
}

/* Lists the suits in which a flush can still be made. */
PF_INLINE void find_flushes(const pf_lineup *lineup, struct boards *boards, pf_boards_work *work) {
    boards->flush_count = 0;
    for (unsigned suit = 0; suit < 4; suit++) {
        pf_flush flush = {suit, pf_suit_ranks(lineup->board, suit), 1u << 13, 0, 0};
        /* The known board has so many cards of other suits. A third would rule out a flush. */
        int off_suit = 5 - lineup->to_come - (int)pf_sum_cards(pf_tables.suit[flush.shown]);
        unsigned top_of_two = flush.top;
        for (int i = 0; off_suit <= 2 && i < lineup->count; i++) {
            /* A lower bit is a higher rank, and bit 13 stands for no card of the suit. */
            unsigned held = pf_suit_ranks(lineup->holdings[i].mask, suit) | 1u << 13;
            unsigned top = held & (0u - held), player = lineup->holdings[i].player;
            int is_top = top < flush.top, is_two = (top < top_of_two) & ((held ^ top) != 1u << 13);
            flush.with_top = is_top ? player : flush.with_top;
            flush.top = is_top ? top : flush.top;
            flush.with_two = is_two ? player : flush.with_two;
            top_of_two = is_two ? top : top_of_two;
        }
        if (off_suit <= !!flush.with_top + !!flush.with_two) {
            boards->flushes[boards->flush_count++] = flush;
            count_ways(work->suited[suit], lineup->live, suit, lineup->to_come);
        }
    }
}

/* Tallies the ways in which a flush of this suit wins, and subtracts them from work->ways_left. */
PF_INLINE void take_flushes(const pf_lineup *lineup, const struct boards *boards,
                            const pf_flush *flush, uint32_t lows, uint64_t times,
                            pf_boards_work *work, pf_tally *tally) {
    const uint32_t *suited = work->suited[flush->suit] + PF_LIST_AT[lineup->to_come];
    int off_suit = 5 - lineup->to_come - (int)pf_sum_cards(pf_tables.suit[flush->shown]);
    /* Byte y of `split` counts the boards with y cards outside the suit. A flush there needs y hole
     * cards of the suit, so only the bytes that somebody can fill are kept. */
    uint32_t enough = flush->with_two ? 0xFFFFFF : flush->with_top ? 0xFFFF : 0xFF;
    uint32_t taken = 0, with_two = 0, shared = 0;
    for (int b = 0; b < boards->size; b++) {
        uint32_t open = (work->best[b] < PF_FULL_HOUSE_VALUE) & (work->ways_left[b] != 0);
        uint32_t split = suited[b] << 8 * off_suit & enough & (0u - open);
        uint32_t ways = (split + (split >> 8) + (split >> 16)) & 0xFF;
        work->ways_left[b] = (uint16_t)(work->ways_left[b] - ways);
        taken += ways;
        with_two += split >> 16;
        shared += split & ((boards->ranks[b] | flush->shown) < flush->top); /* the board plays */
    }
    if (with_two)
        pf_tally_add(tally, flush->with_two, lows, with_two * times);
    if (shared)
        pf_tally_add(tally, (1u << boards->players) - 1, lows, shared * times);
    if (taken - with_two - shared)
        pf_tally_add(tally, flush->with_top, lows, (taken - with_two - shared) * times);
}

/* Tallies the ways that remain in work->ways_left, which ranks alone decide. Their low goes to the
 * players in `lows`. */
PF_INLINE void count_by_ranks(const struct boards *boards, uint32_t lows, uint64_t times,
                              const pf_boards_work *work, pf_tally *tally) {
    unsigned low_ways = pf_popcount(lows), no_low = lows ? 0 : (unsigned)tally->lows_across - 1;
    uint32_t all = 0, left;
    for (int b = 0; b < boards->size; b++)
        all += work->ways_left[b];
    tally->cells[tally->last] += all * times;
    /* Each winner of the low is first credited with no share of the high, and corrected below. */
    for (uint32_t each = lows; each; each &= each - 1)
        pf_tally_cell(tally, pf_ctz(each), 0)[low_ways] += all * times;
    left = all;
    /* The boards are taken by how many players share the high: one, then two, and so on. */
    for (uint16_t sharing = 1; left; sharing++) {
        uint32_t at_this = 0;
        for (int b = 0; b < boards->size; b++)
            at_this += (uint16_t)(work->ways_left[b] & -(work->sharing[b] == sharing));
        left -= at_this;
        uint32_t unclaimed = at_this * sharing;
        for (int seat = 0; unclaimed; seat++) {
            const uint16_t *values = boards->values[0][seat];
            uint32_t won = 0;
            /* The pass over the boards is skipped where the shares that are left force the
             * answer. */
            if (unclaimed == at_this * (uint32_t)(boards->players - seat))
                won = at_this;
            else if (seat == boards->players - 1)
                won = unclaimed;
            else
                for (int b = 0; b < boards->size; b++)
                    won += (uint16_t)(work->ways_left[b] & -((work->sharing[b] == sharing) &
                                                             (values[b] == work->best[b])));
            unclaimed -= won;
            int has_low = lows >> seat & 1;
            pf_tally_cell(tally, (unsigned)seat, sharing)[has_low ? low_ways : no_low] +=
                won * times;
            if (has_low)
                pf_tally_cell(tally, (unsigned)seat, 0)[low_ways] -= won * times;
        }
    }
}

PF_INLINE void count_boards(const pf_lineup *lineup, uint64_t times, pf_boards_work *work,
                            pf_tally *tally) {
    int at = PF_LIST_AT[lineup->to_come];
    struct boards boards;
    boards.size = (PF_SETS_BELOW[lineup->to_come][13] + PF_LANES - 1) & -PF_LANES;
    boards.players = tally->players;
    boards.ranks = work->ranks + at;
    boards.ways = work->ways + at;
    evaluate_players(lineup, &boards, work);
    count_ways(work->ways, lineup->live, 4, lineup->to_come);
    find_flushes(lineup, &boards, work);
    if (lineup->high_low) {
        find_best(boards.values[1], &boards, work->best);
        memset(work->low_winners, 0, (size_t)boards.size * sizeof *work->low_winners);
        for (int seat = 0; seat < boards.players; seat++)
            for (int b = 0; b < boards.size; b++)
                work->low_winners[b] |=
                    (uint32_t)((boards.values[1][seat][b] == work->best[b]) & (work->best[b] != 0))
                    << seat;
    }
    find_best(boards.values[0], &boards, work->best);
    for (int b = 0; b < boards.size; b++)
        work->sharing[b] = boards.values[0][0][b] == work->best[b];
    for (int seat = 1; seat < boards.players; seat++)
        for (int b = 0; b < boards.size; b++)
            work->sharing[b] += boards.values[0][seat][b] == work->best[b];
    /* The boards are taken in groups that give the low to the same players. */
    for (uint32_t lows = 0, next; lows != UINT32_MAX; lows = next) {
        next = UINT32_MAX;
        for (int b = 0; !lineup->high_low && b < boards.size; b++)
            work->ways_left[b] = (uint16_t)boards.ways[b];
        for (int b = 0; lineup->high_low && b < boards.size; b++) {
            uint32_t own = work->low_winners[b];
            /* `next` becomes the least set of low winners above this one that some board has. */
            uint32_t later = own | (0u - ((own <= lows) | !boards.ways[b]));
            work->ways_left[b] = (uint16_t)(boards.ways[b] & (0u - (own == lows)));
            next = later < next ? later : next;
        }
        for (int i = 0; i < boards.flush_count; i++)
            take_flushes(lineup, &boards, &boards.flushes[i], lows, times, work, tally);
        count_by_ranks(&boards, lows, times, work, tally);
    }
    for (int i = 0; i < boards.flush_count; i++)
        pf_correct_straight_flushes(lineup, &boards.flushes[i], times, work, tally);
}

PF_MULTIVERSION(count_boards,
                (const pf_lineup *lineup, uint64_t times, pf_boards_work *work, pf_tally *tally),
                (lineup, times, work, tally))

void pf_count_boards(const pf_lineup *lineup, uint64_t times, pf_boards_work *work,
                     pf_tally *tally) {
    PF_DISPATCH(count_boards)(lineup, times, work, tally);
}
