/* Counts known hands against a whole three-card range, the field, with at most two cards to come.
 *
 * After the discard, the range's 17,000 hands are only a thousand pairs of cards, so only those are
 * evaluated. A pair's weight is that of the hands that kept it. Card removal then subtracts the
 * hands that hold the turn or the river, even as their discard. */
#include <string.h>

#include "core/deal.h"
#include "equity/field.h"
#include "simd/multiversion.h"

#define UNDEALT 52    /* the turn or river when it is on the board already */
#define SAME_RANKS 16 /* the most pairs that can have the same ranks */

static void add_pair(pf_field_work *work, pf_flop_view view, unsigned high, unsigned low) {
    uint16_t pair = (uint16_t)work->count++;
    work->place[high][low] = work->place[low][high] = pair;
    work->score[high][low] = work->score[low][high] = (uint16_t)pf_keep_score(view, high, low);
    work->mask[pair] = pf_tables.card_bit[high] | pf_tables.card_bit[low];
    if ((high & 3) == (low & 3)) {
        work->with_two[high & 3][work->twos[high & 3]++] = pair;
    } else {
        work->with_one[high & 3][work->ones[high & 3]++] = pair;
        work->with_one[low & 3][work->ones[low & 3]++] = pair;
    }
}

static void list_pairs(uint64_t live, pf_flop_view view, pf_field_work *work) {
    memset(work->ones, 0, sizeof work->ones);
    memset(work->twos, 0, sizeof work->twos);
    work->count = 0;
    for (unsigned high = 0, i = 0; high < 13; high++)
        for (unsigned low = 0; low <= high; low++, i++) {
            for (unsigned suits = 0; suits < 16; suits++) {
                unsigned a = 4 * high + suits / 4, b = 4 * low + suits % 4;
                if (a > b && live & pf_tables.card_bit[a] && live & pf_tables.card_bit[b])
                    add_pair(work, view, a, b);
            }
            work->ends[i] = (uint16_t)work->count;
        }
}

/* Makes each hand's discard, and adds its weight to the pair that it keeps.
 * work->blocked[card][pair] becomes the weight that the pair loses if that card comes on the
 * board. */
static void weigh_pairs(const uint32_t *hands, int size, uint64_t live, pf_field_work *work) {
    size_t bytes = (size_t)work->count * sizeof(int32_t);
    memset(work->weight, 0, bytes);
    for (int card = 0; card <= UNDEALT; card++)
        memset(work->blocked[card], 0, bytes);
    for (int i = 0; i < size; i++) {
        if (pf_hand_mask(hands[i]) & ~live)
            continue;
        unsigned a = pf_hand_card(hands[i], 0), b = pf_hand_card(hands[i], 1);
        unsigned c = pf_hand_card(hands[i], 2);
        unsigned thrown =
            pf_best_discard(a, work->score[b][c], b, work->score[a][c], c, work->score[a][b]);
        /* Without a branch: `one` is a kept card, and the XOR of the rest leaves the other. */
        unsigned one = a ^ ((a ^ c) & (0u - (a == thrown)));
        unsigned pair = work->place[one][a ^ b ^ c ^ thrown ^ one];
        work->weight[pair] += (int32_t)pf_hand_weight(hands[i]);
        work->blocked[thrown][pair] += (int32_t)pf_hand_weight(hands[i]);
    }
    for (int pair = 0; pair < work->count; pair++)
        for (uint64_t left = work->mask[pair]; left; left &= left - 1)
            work->blocked[pf_bit_card(pf_ctz(left))][pair] = work->weight[pair];
}

/* Gives a value to the pairs that start at `out`. The next ranks overwrite any excess. */
PF_INLINE void spread(int32_t *out, int32_t value) {
    PF_AS_VECTOR
    for (int i = 0; i < SAME_RANKS; i++)
        out[i] = value;
}

/* Evaluates every pair on this board's ranks, as if there were no flushes. */
PF_INLINE void evaluate_ranks(uint64_t board, int high_low, pf_field_work *work) {
    uint32_t key = pf_mask_key(board), ranks = pf_any_ranks(board);
    for (int high = 0, i = 0, at = 0; high < 13; high++)
        for (int low = 0; low <= high; low++, at = work->ends[i++]) {
            spread(work->high + at,
                   pf_any_rank_value(key + pf_tables.rank_key[high] + pf_tables.rank_key[low]));
            if (high_low)
                spread(work->low + at,
                       (int32_t)pf_low_value(ranks | 0x1000u >> high | 0x1000u >> low));
        }
}

PF_INLINE void add_flushes(uint64_t board, unsigned suit, const uint16_t *pairs, int count,
                           pf_field_work *work) {
    for (int i = 0; i < count; i++) {
        int32_t flush = pf_flush_value(pf_suit_ranks(board | work->mask[pairs[i]], suit));
        work->flushed[pairs[i]] = flush > work->high[pairs[i]] ? flush : work->high[pairs[i]];
    }
}

/* Returns the pairs' values on this board, flushes included. */
PF_INLINE const int32_t *with_flushes(uint64_t board, pf_field_work *work) {
    for (unsigned suit = 0; suit < 4; suit++) {
        unsigned ranks = pf_suit_ranks(board, suit), shown = pf_sum_cards(pf_tables.suit[ranks]);
        if (shown < 3)
            continue;
        int32_t on_board = pf_flush_value(ranks);
        for (int pair = 0, count = work->count; pair < count; pair++)
            work->flushed[pair] = on_board > work->high[pair] ? on_board : work->high[pair];
        add_flushes(board, suit, work->with_two[suit], work->twos[suit], work);
        add_flushes(board, suit, work->with_one[suit], shown > 3 ? work->ones[suit] : 0, work);
        return work->flushed;
    }
    return work->high;
}

/* Returns a pair's weight after card removal. Inclusion and exclusion would add back the hands that
 * hold both cards. But such a hand keeps one of the two, which blocks the whole pair, so it is
 * enough to stop at 0. */
PF_INLINE int32_t weight_left(const pf_field_work *work, int pair, unsigned turn, unsigned river) {
    int32_t weight = work->weight[pair] - work->blocked[turn][pair] - work->blocked[river][pair];
    return weight > 0 ? weight : 0;
}

PF_INLINE void count_board(const pf_lineup *lineup, uint32_t player, unsigned turn, unsigned river,
                           uint32_t *evaluated, pf_field_work *work, pf_tally *tally) {
    uint64_t board = lineup->board | pf_tables.card_bit[turn] | pf_tables.card_bit[river];
    if (*evaluated != pf_mask_key(board)) {
        *evaluated = pf_mask_key(board);
        evaluate_ranks(board, lineup->high_low, work);
    }
    const int32_t *values = with_flushes(board, work);
    pf_winners high = pf_best_high(lineup, board), low = pf_best_low(lineup, board);
    int32_t best = (int32_t)high.value, best_low = (int32_t)low.value;
    /* The winners, by whether the range's hand is below, level with or above the others. */
    uint32_t highs[3] = {high.players, high.players | player, player};
    uint32_t lows[3] = {low.players, low.players | player, player};
    /* In high-low there is a pass for each way that the range's low can compare with the best. */
    for (int side = 0; side < (lineup->high_low ? 3 : 1); side++) {
        int32_t all = 0, level = 0, above = 0;
        for (int pair = 0; pair < work->count; pair++) {
            int32_t weight = weight_left(work, pair, turn, river);
            if (lineup->high_low)
                weight &= -((work->low[pair] >= best_low) + (work->low[pair] > best_low) == side);
            all += weight;
            level += weight & -(values[pair] == best);
            above += weight & -(values[pair] > best);
        }
        pf_tally_add(tally, highs[0], lows[side], (uint64_t)(all - level - above));
        pf_tally_add(tally, highs[1], lows[side], (uint64_t)level);
        pf_tally_add(tally, highs[2], lows[side], (uint64_t)above);
    }
}

PF_INLINE void count_field(const pf_lineup *lineup, int seat, pf_field_work *work,
                           pf_tally *tally) {
    uint8_t cards[52];
    uint32_t evaluated = 0;
    int live = pf_live_cards(PF_DECK_BITS & ~lineup->live, cards), first = 0;
    int turns = lineup->to_come == 2, rivers = lineup->to_come >= 1;
    /* The turns of one rank take each river together, so that boards of the same ranks are
     * neighbours and are evaluated once. */
    for (int last = 1; first < (turns ? live : 1); first = last++) {
        while (turns && last < live && cards[last] >> 2 == cards[first] >> 2)
            last++;
        for (int river = 0; river < (turns ? last : rivers ? live : 1); river++)
            for (int turn = turns && river >= first ? river + 1 : first; turn < last; turn++)
                count_board(lineup, 1u << seat, turns ? cards[turn] : UNDEALT,
                            rivers ? cards[river] : UNDEALT, &evaluated, work, tally);
    }
}

PF_MULTIVERSION(count_field,
                (const pf_lineup *lineup, int seat, pf_field_work *work, pf_tally *tally),
                (lineup, seat, work, tally))

void pf_count_field(const pf_lineup *lineup, const pf_job *job, int seat, pf_flop_view view,
                    pf_field_work *work, pf_tally *tally) {
    list_pairs(lineup->live, view, work);
    weigh_pairs(job->hands[seat], job->sizes[seat], lineup->live, work);
    PF_DISPATCH(count_field)(lineup, seat, work, tally);
}
