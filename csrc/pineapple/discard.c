/* Works out the discard policy's table, in integers, so that it is the same on every machine. */
#include <string.h>

#include "core/low.h"
#include "core/tables.h"
#include "pineapple/discard.h"

#define LANES 96   /* PF_RANK_PAIRS, padded to whole vectors */
#define HANDS 1081 /* that the 47 cards beside a board make */
/* The whole pot on one board. Sums over a flop's 64 * 16 * 1081 deals must fit 32 bits. */
#define POT 3600
#define FINE 8 /* a mean of many boards is worth more digits than one board */

/* One flop's sums over the boards that follow it, by the ranks kept. pf_pair_equity describes
 * `share` and `room`, and both are weighted by `deals`. */
struct sums {
    uint32_t deals[LANES], share[LANES], room[LANES];
};

size_t pf_policy_bytes(void) { return sizeof(pf_policy); }

size_t pf_policy_scratch_bytes(void) { return PF_RANK_FLOPS * sizeof(struct sums); }

/* The chance, out of POT, that `value` beats two random hands. A tie counts half. */
static uint32_t beats_two(const int16_t *values, const int16_t *hands, int16_t value) {
    int16_t halves = 0;
    for (int i = 0; i < LANES; i++)
        /* `hands[i] & -(test)` is hands[i] or 0 with no branch, so the loop becomes vector code. */
        halves += (hands[i] & -(values[i] < value)) + (hands[i] & -(values[i] <= value));
    return (uint32_t)((uint64_t)halves * (uint64_t)halves * POT / (4 * HANDS * HANDS));
}

/* Fills in the sums of one board, given only its ranks, for each two ranks that may be kept. */
static void judge_board(const unsigned *ranks, int high_low, struct sums *board) {
    /* The ways to choose suits for so many cards of one rank. */
    static const uint32_t SUITINGS[6] = {1, 4, 6, 4, 1, 0};
    int16_t highs[LANES] = {0}, lows[LANES] = {0}, hands[LANES] = {0};
    unsigned copies[13] = {0};
    uint32_t key = 0, boards = 1, lowless = 0;
    uint64_t mask = 0;
    for (int i = 0; i < 5; i++) {
        copies[ranks[i]]++;
        key += pf_tables.rank_key[ranks[i]];
        mask |= pf_card_bit(4 * ranks[i]);
    }
    for (unsigned rank = 0; rank < 13; rank++)
        boards *= SUITINGS[copies[rank]];
    memset(board, 0, sizeof *board);
    if (!boards)
        return;
    for (unsigned high = 0, i = 0; high < 13; high++)
        for (unsigned low = 0; low <= high; low++, i++) {
            int a = 4 - (int)copies[high], b = 4 - (int)copies[low];
            hands[i] = (int16_t)(high == low ? a * (a - 1) / 2 : a * b);
            if (!hands[i])
                continue;
            /* Without flushes no value reaches the sign bit. */
            highs[i] =
                (int16_t)pf_rank_value(key + pf_tables.rank_key[high] + pf_tables.rank_key[low]);
            lows[i] = (int16_t)pf_low_value(mask | pf_card_bit(4 * high) | pf_card_bit(4 * low));
            lowless += lows[i] ? 0 : (uint32_t)hands[i];
        }
    /* The chance, out of POT, that neither of two opponents has a low. */
    uint32_t no_low = high_low ? lowless * lowless / HANDS * POT / HANDS : POT;
    for (int i = 0; i < PF_RANK_PAIRS; i++) {
        int has_low = high_low && lows[i];
        uint32_t high = beats_two(highs, hands, highs[i]);
        uint32_t stake = has_low ? POT / 2 : (POT + no_low) / 2; /* what the best high wins */
        uint32_t low = has_low ? beats_two(lows, hands, lows[i]) / 2 : 0;
        board->deals[i] = boards * (uint32_t)hands[i];
        board->share[i] = board->deals[i] * (stake * high / POT + low);
        board->room[i] = board->deals[i] * (stake * (POT - high) / POT);
    }
}

/* Any three of a board's five cards are as likely as any others to have been its flop. */
static void add_to_flops(const pf_policy *policy, const unsigned *ranks, const struct sums *board,
                         struct sums *flops) {
    for (int a = 0; a < 5; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++) {
                struct sums *flop = &flops[policy->flop_row[ranks[a]][ranks[b]][ranks[c]]];
                for (int i = 0; i < LANES; i++) {
                    flop->deals[i] += board->deals[i];
                    flop->share[i] += board->share[i];
                    flop->room[i] += board->room[i];
                }
            }
}

static pf_pair_equity mean(const struct sums *flops, int count, int pair) {
    uint64_t deals = 0, share = 0, room = 0;
    for (int i = 0; i < count; i++) {
        deals += flops[i].deals[pair];
        share += flops[i].share[pair];
        room += flops[i].room[pair];
    }
    pf_pair_equity worth = {0, 0};
    if (deals) {
        worth.share = (uint16_t)(share * FINE / deals);
        worth.room = (uint16_t)(room * FINE / deals);
    }
    return worth;
}

/* Numbers the multisets of two ranks and of three, so that a flop's order does not matter. */
static void number_ranks(pf_policy *policy) {
    uint16_t row = 0;
    for (unsigned a = 0; a < 13; a++) {
        policy->pair_start[a] = (uint8_t)(a * (a + 1) / 2);
        for (unsigned b = 0; b <= a; b++)
            for (unsigned c = 0; c <= b; c++, row++) {
                policy->flop_row[a][b][c] = policy->flop_row[a][c][b] = row;
                policy->flop_row[b][a][c] = policy->flop_row[b][c][a] = row;
                policy->flop_row[c][a][b] = policy->flop_row[c][b][a] = row;
            }
    }
}

static void price_flushes(pf_policy *policy) {
    /* The chance of five of the suit by the river, in 1024ths, holding one card of it or two. */
    static const unsigned CHANCE[PF_NO_FLOP + 1][2] = {
        {0, 0}, {0, 43}, {43, 358}, {358, 1024}, {20, 66}};
    for (int seen = 0; seen <= PF_NO_FLOP; seen++)
        for (unsigned rank = 0; rank < 13; rank++) {
            /* The percentage of such flushes that win. Four on the board make a low one weak. */
            policy->flush[seen][0][rank] = (uint16_t)(CHANCE[seen][0] * (40 + 5 * rank) / 100);
            policy->flush[seen][1][rank] = (uint16_t)(CHANCE[seen][1] * (88 + rank) / 100);
        }
}

void pf_policy_build(pf_policy *policy, void *scratch, int high_low) {
    struct sums *flops = scratch, board;
    unsigned r[5];
    memset(policy, 0, sizeof *policy);
    memset(flops, 0, pf_policy_scratch_bytes());
    number_ranks(policy);
    price_flushes(policy);
    for (r[0] = 0; r[0] < 13; r[0]++)
        for (r[1] = 0; r[1] <= r[0]; r[1]++)
            for (r[2] = 0; r[2] <= r[1]; r[2]++)
                for (r[3] = 0; r[3] <= r[2]; r[3]++)
                    for (r[4] = 0; r[4] <= r[3]; r[4]++) {
                        judge_board(r, high_low, &board);
                        add_to_flops(policy, r, &board, flops);
                    }
    for (int pair = 0; pair < PF_RANK_PAIRS; pair++) {
        for (int flop = 0; flop < PF_RANK_FLOPS; flop++)
            policy->worth[flop][pair] = mean(&flops[flop], 1, pair);
        policy->worth[PF_RANK_FLOPS][pair] = mean(flops, PF_RANK_FLOPS, pair);
    }
}

int pf_policy_discard(const pf_policy *policy, const uint8_t *hole, const uint8_t *flop,
                      size_t flop_size) {
    if (flop_size != 0 && flop_size != 3)
        return -1;
    for (int i = 0; i < 3; i++)
        if (hole[i] >= 52 || (flop_size && flop[i] >= 52))
            return -1;
    pf_flop_view view =
        flop_size ? pf_see_flop(policy, flop[0], flop[1], flop[2]) : pf_see_nothing(policy);
    return (int)pf_discard(view, hole[0], hole[1], hole[2]);
}
