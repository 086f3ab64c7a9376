/* Seeded hands dealt to the showdown, a block at a time. */
#include <string.h>

#include "core/low.h"
#include "core/tables.h"
#include "pineapple/betting.h"
#include "pineapple/discard_block.h"
#include "pineapple/pots.h"
#include "simd/multiversion.h"

#define EACH_HAND for (int hand = 0; hand < PF_BLOCK; hand++)

typedef uint16_t by_hand[PF_BLOCK];

typedef struct {
    uint8_t planes[3 * PF_PA_MOST_SEATS + PF_PA_TABLE_CARDS][PF_BLOCK];
    by_hand high[PF_PA_MOST_SEATS], low[PF_PA_MOST_SEATS];   /* values, by seat */
    by_hand highs[PF_PA_MOST_SEATS], lows[PF_PA_MOST_SEATS]; /* winners, by pot */
} block;

/* Leaves each seat's two kept cards in its first two planes. */
PF_INLINE void discard(const pf_pa_table *table, const pf_policy *policy, block *b) {
    const int end = 3 * table->seats;
    const uint8_t *flop[3] = {b->planes[end + 1], b->planes[end + 2], b->planes[end + 3]};
    pf_flop_views views;
    pf_see_block(&views, policy, table->discard == PF_PA_PREFLOP ? NULL : flop);
    for (int at = 0; at < end; at += 3) {
        const uint8_t *hole[3] = {b->planes[at], b->planes[at + 1], b->planes[at + 2]};
        pf_discard_block(&views, hole, &b->planes[at]);
    }
}

PF_INLINE void keep_larger(uint16_t *restrict best, const uint16_t *restrict values) {
    EACH_HAND best[hand] = values[hand] > best[hand] ? values[hand] : best[hand];
}

PF_INLINE void judge(const pf_pa_table *table, block *b) {
    static const int TWOS[3][2] = {{0, 1}, {0, 2}, {1, 2}};
    const int size = table->hole_cards, twos = size == 3 && table->discard == PF_PA_NEVER ? 3 : 1;
    const uint8_t *cards[7];
    uint64_t boards[PF_BLOCK];
    by_hand values;
    for (int i = 0; i < 5; i++)
        cards[i] = b->planes[size * table->seats + pf_pa_board_place(i)];
    if (table->high_low)
        EACH_HAND {
            boards[hand] = 0;
            for (int i = 0; i < 5; i++)
                boards[hand] |= pf_tables.card_bit[cards[i][hand]];
        }
    for (int seat = 0; seat < table->seats; seat++)
        for (int two = 0; two < twos; two++) {
            cards[5] = b->planes[size * seat + TWOS[two][0]];
            cards[6] = b->planes[size * seat + TWOS[two][1]];
            pf_kernels->evaluate_block(cards, 7, two ? values : b->high[seat]);
            if (two)
                keep_larger(b->high[seat], values);
            if (!table->high_low)
                continue;
            uint16_t *low = two ? values : b->low[seat];
            EACH_HAND low[hand] =
                (uint16_t)pf_low_value(boards[hand] | pf_tables.card_bit[cards[5][hand]] |
                                       pf_tables.card_bit[cards[6][hand]]);
            if (two)
                keep_larger(b->low[seat], values);
        }
}

/* For each hand, the eligible seats that hold the best value, or none if that is 0. */
PF_INLINE void find_winners(by_hand *values, unsigned eligible, uint16_t *restrict winners) {
    by_hand best;
    EACH_HAND {
        best[hand] = 1;
        winners[hand] = 0;
    }
    for (unsigned rest = eligible; rest; rest &= rest - 1)
        keep_larger(best, values[pf_ctz(rest)]);
    for (unsigned rest = eligible; rest; rest &= rest - 1) {
        const uint16_t *own = values[pf_ctz(rest)], bit = (uint16_t)(rest & (0 - rest));
        EACH_HAND winners[hand] |= own[hand] == best[hand] ? bit : 0;
    }
}

PF_INLINE void show_down(const pf_pa_table *table, const pf_policy *policy, block *b) {
    if (table->discard != PF_PA_NEVER)
        discard(table, policy, b);
    judge(table, b);
    for (int pot = 0; pot < table->pots; pot++) {
        find_winners(b->high, table->eligible[pot], b->highs[pot]);
        if (table->high_low)
            find_winners(b->low, table->eligible[pot], b->lows[pot]);
    }
}

PF_MULTIVERSION(show_down, (const pf_pa_table *table, const pf_policy *policy, block *b),
                (table, policy, b))

static void count(const pf_pa_table *table, const int64_t *reach, const block *b, size_t start,
                  size_t stop, pf_pa_tally *restrict tallies) {
    const int seats = table->seats, pots = table->pots;
    int64_t taken[PF_PA_MOST_SEATS] = {0};
    for (size_t hand = start; hand < stop; hand++) {
        unsigned winners = 0;
        for (int seat = 0; seat < seats; seat++)
            tallies[seat].categories[PF_CATEGORY(b->high[seat][hand])]++;
        for (int pot = 0; pot < pots; pot++) {
            pf_pa_award(table->amounts[pot], b->highs[pot][hand], b->lows[pot][hand], taken);
            winners |= (unsigned)(b->highs[pot][hand] | b->lows[pot][hand]);
        }
        for (; winners; winners &= winners - 1) {
            unsigned seat = pf_ctz(winners);
            uint64_t chips = (uint64_t)taken[seat], upper = chips >> PF_PA_SPLIT_BITS;
            uint64_t lower = chips & ((1u << PF_PA_SPLIT_BITS) - 1);
            pf_pa_tally *tally = &tallies[seat];
            tally->taken += chips;
            tally->upper_upper += upper * upper;
            tally->upper_lower += upper * lower;
            tally->lower_lower += lower * lower;
            tally->wins += taken[seat] == reach[seat];
            tally->splits += (chips != 0) & (taken[seat] != reach[seat]);
            taken[seat] = 0;
        }
    }
    for (int seat = 0; table->high_low && seat < seats; seat++)
        for (size_t hand = start; hand < stop; hand++)
            tallies[seat].lows += b->low[seat][hand] != 0;
}

/* If the table is good, adds up what each seat can win. */
static int check(const pf_pa_table *table, int64_t *reach) {
    int64_t total = 0;
    if (table->seats < 2 || table->seats > PF_PA_MOST_SEATS || table->pots < 1 ||
        table->pots > table->seats ||
        (table->hole_cards != 3 && (table->hole_cards != 2 || table->discard != PF_PA_NEVER)))
        return 0;
    for (int pot = 0; pot < table->pots; pot++) {
        int64_t amount = table->amounts[pot];
        unsigned eligible = table->eligible[pot];
        if (amount < 1 || amount > PF_PA_MOST_CHIPS - total || !eligible ||
            eligible >> table->seats)
            return 0;
        total += amount;
        for (; eligible; eligible &= eligible - 1)
            reach[pf_ctz(eligible)] += amount;
    }
    return 1;
}

int pf_pa_play(const pf_pa_table *table, const pf_policy *policy, uint64_t seed, uint64_t stream,
               size_t start, size_t stop, pf_pa_tally *tallies) {
    int64_t reach[PF_PA_MOST_SEATS] = {0};
    if (!check(table, reach) || start > stop || stop > PF_PA_STREAM_HANDS ||
        (!policy && table->discard != PF_PA_NEVER))
        return 0;
    block b;
    pf_dealer dealer;
    memset(b.lows, 0, sizeof b.lows);
    memset(tallies, 0, (size_t)table->seats * sizeof *tallies);
    pf_dealer_seed(&dealer, seed, stream);
    for (size_t at = 0; at < stop; at += PF_BLOCK) {
        pf_kernels->deal_block(&dealer, 52, table->hole_cards * table->seats + PF_PA_TABLE_CARDS,
                               b.planes);
        if (at + PF_BLOCK <= start)
            continue;
        PF_DISPATCH(show_down)(table, policy, &b);
        count(table, reach, &b, start > at ? start - at : 0,
              stop - at < PF_BLOCK ? stop - at : PF_BLOCK, tallies);
    }
    return 1;
}
