/* The showdown of sampled deals. Its loops run over a whole block without branches, so that they
 * vectorise. */
#include <string.h>

#include "core/low.h"
#include "equity/showdown.h"
#include "simd/multiversion.h"

typedef uint16_t by_deal[PF_BLOCK];

/* Adds a plane's low ranks: the ace as bit 0, up to the eight as bit 7. */
PF_INLINE void add_low_ranks(uint8_t *restrict ranks, const uint8_t *restrict plane) {
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        /* This builds 2 << rank from the rank's three bits, which multiply it by 2, 4 and 16,
         * because no vector unit shifts each byte by its own count. */
        uint8_t card = plane[deal], bit = (uint8_t)(2 + (card >> 1 & 2));
        bit += (uint8_t)(3 * bit) & (uint8_t)-((card & 8) != 0);
        bit += (uint8_t)(15 * bit) & (uint8_t)-((card & 16) != 0);
        ranks[deal] |= (bit & (uint8_t)-(card < 32)) | (card >= 48);
    }
}

/* Returns a number that orders lows as pf_low_value does, or 0 for no low. It keeps the five lowest
 * ranks and inverts them, so that the better low is higher. It uses no table, so loops over it
 * vectorise. */
PF_INLINE uint8_t low_of(uint8_t ranks) {
    uint8_t rest = ranks;
    for (int i = 0; i < 4; i++)
        rest &= (uint8_t)(rest - 1);
    uint8_t five = ranks ^ (rest & (uint8_t)(rest - 1));
    return (uint8_t)(~five & -(rest != 0));
}

/* Raises `lows` to what two hole cards make with the board's low ranks. */
PF_INLINE void evaluate_low(const uint8_t *board, const uint8_t *const *hole,
                            uint16_t *restrict lows) {
    uint8_t ranks[PF_BLOCK];
    memcpy(ranks, board, PF_BLOCK);
    add_low_ranks(ranks, hole[0]);
    add_low_ranks(ranks, hole[1]);
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        uint16_t low = low_of(ranks[deal]);
        lows[deal] = low > lows[deal] ? low : lows[deal];
    }
}

/* Without vectors a hand is evaluated from its mask, so the board's part of that is made once. */
PF_INLINE void mask_boards(const uint8_t *const *board, uint64_t *masks) {
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        uint64_t mask = 0;
        for (int i = 0; i < 5; i++)
            mask |= pf_tables.card_bit[board[i][deal]];
        masks[deal] = mask;
    }
}

/* `planes` are the board's five and two hole cards. */
PF_INLINE void evaluate_high(const uint8_t *const *planes, const uint64_t *boards,
                             uint16_t *restrict highs) {
    if (pf_has_vector_kernels()) {
        pf_kernels->evaluate_block(planes, 7, highs);
        return;
    }
    for (int deal = 0; deal < PF_BLOCK; deal++)
        highs[deal] = pf_value(boards[deal] | pf_tables.card_bit[planes[5][deal]] |
                               pf_tables.card_bit[planes[6][deal]]);
}

/* Finds each player's high, and unless `lows` is null their low. */
PF_INLINE void evaluate_players(const pf_deals *deals, by_deal *highs, by_deal *lows) {
    const pf_job *job = deals->job;
    const uint8_t *planes[7];
    uint8_t board_lows[PF_BLOCK] = {0}, kept[2][PF_BLOCK];
    uint64_t boards[PF_BLOCK];
    memcpy(planes, deals->board, sizeof deals->board);
    if (!pf_has_vector_kernels())
        mask_boards(planes, boards);
    for (int i = 0; lows && i < 5; i++)
        add_low_ranks(board_lows, planes[i]);
    for (int seat = 0; seat < job->players; seat++) {
        const uint8_t *const *hole = deals->holes[seat];
        /* In Lazy Pineapple nobody discards, so each two of the three cards are tried. */
        int three = job->cards[seat] == 3, lazy = three && job->discard == PF_DISCARD_NEVER;
        if (three && !lazy)
            pf_discard_block(&deals->views, hole, kept);
        if (lows)
            memset(lows[seat], 0, sizeof *lows);
        for (int choice = 0; choice < (lazy ? 3 : 1); choice++) {
            uint16_t other[PF_BLOCK], *best = highs[seat];
            planes[5] = three && !lazy ? kept[0] : hole[choice == 2];
            planes[6] = three && !lazy ? kept[1] : hole[choice ? 2 : 1];
            evaluate_high(planes, boards, choice ? other : best);
            for (int deal = 0; choice && deal < PF_BLOCK; deal++)
                best[deal] = other[deal] > best[deal] ? other[deal] : best[deal];
            if (lows)
                evaluate_low(board_lows, planes + 5, lows[seat]);
        }
    }
}

/* Replaces each winning value by the number of players who share it, and each other value by 0.
 * Returns the most who share any deal. If `if_none` is not 0, every player gets it in a deal whose
 * best value is 0, which marks a deal with no low. */
PF_INLINE int find_winners(by_deal *values, int players, uint16_t if_none) {
    uint16_t best[PF_BLOCK] = {0}, ways[PF_BLOCK] = {0}, most = 0;
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            best[deal] = values[seat][deal] > best[deal] ? values[seat][deal] : best[deal];
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            ways[deal] = (uint16_t)(ways[deal] + (values[seat][deal] == best[deal]));
    for (int deal = 0; if_none && deal < PF_BLOCK; deal++)
        ways[deal] = best[deal] ? ways[deal] : 0;
    for (int deal = 0; deal < PF_BLOCK; deal++)
        most = ways[deal] > most ? ways[deal] : most;
    for (int deal = 0; if_none && deal < PF_BLOCK; deal++)
        ways[deal] = best[deal] ? ways[deal] : if_none;
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            values[seat][deal] = (uint16_t)(ways[deal] & -(values[seat][deal] == best[deal]));
    return most;
}

PF_INLINE uint16_t count_equal(const uint16_t *ways, uint16_t wanted) {
    uint16_t count = 0;
    for (int deal = 0; deal < PF_BLOCK; deal++)
        count = (uint16_t)(count + (ways[deal] == wanted));
    return count;
}

PF_INLINE void show_high(const pf_deals *deals, int count, pf_tally *tally) {
    by_deal highs[PF_MOST_PLAYERS];
    evaluate_players(deals, highs, NULL);
    int most = find_winners(highs, tally->players, 0);
    for (int seat = 0; seat < tally->players; seat++) {
        for (int deal = count; deal < PF_BLOCK; deal++)
            highs[seat][deal] = 0;
        for (uint16_t ways = 1; ways <= most; ways++)
            *pf_tally_cell(tally, (unsigned)seat, ways) += count_equal(highs[seat], ways);
    }
}

PF_INLINE void show_high_low(const pf_deals *deals, int count, pf_tally *tally) {
    by_deal highs[PF_MOST_PLAYERS], lows[PF_MOST_PLAYERS], cells;
    uint16_t across = (uint16_t)tally->lows_across, no_low = across - 1;
    evaluate_players(deals, highs, lows);
    find_winners(highs, tally->players, 0);
    find_winners(lows, tally->players, no_low);
    for (int seat = 0; seat < tally->players; seat++) {
        uint64_t *own = pf_tally_cell(tally, (unsigned)seat, 0);
        for (int deal = 0; deal < PF_BLOCK; deal++)
            cells[deal] = (uint16_t)(highs[seat][deal] * across + lows[seat][deal]);
        for (int deal = 0; deal < count; deal++)
            own[cells[deal]]++;
        own[0] = own[no_low] = 0; /* those won nothing */
    }
}

PF_MULTIVERSION(show_high, (const pf_deals *deals, int count, pf_tally *tally),
                (deals, count, tally))
PF_MULTIVERSION(show_high_low, (const pf_deals *deals, int count, pf_tally *tally),
                (deals, count, tally))

void pf_show_down(const pf_deals *deals, int count, pf_tally *tally) {
    tally->cells[tally->last] += (uint64_t)count;
    (deals->job->high_low ? PF_DISPATCH(show_high_low) : PF_DISPATCH(show_high))(deals, count,
                                                                                 tally);
}
