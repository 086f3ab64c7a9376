/* Known hands against a whole three-card range, with at most two cards to come.
 *
 * Once they have discarded, the range's 17,000 hands are a thousand pairs of cards, and only those
 * need judging. A pair weighs as much as the hands that kept it, less those that hold the turn or
 * the river, be it as the discard. */
#include <string.h>

#include "equity.h"

#define UNDEALT 52 /* the turn or river when it is on the board already */
#define UNSEEN 0xFFFF

static unsigned add_pair(pf_field_work *work, unsigned high, unsigned low) {
    unsigned pair = (unsigned)work->count++;
    work->place[high][low] = (uint16_t)pair;
    work->mask[pair] = pf_card_bit(high) | pf_card_bit(low);
    work->ranks[pair] = (uint8_t)((high >> 2) * ((high >> 2) + 1) / 2 + (low >> 2));
    work->weight[pair] = 0;
    if ((high & 3) == (low & 3))
        work->suited[high & 3][work->suited_count[high & 3]++] = (uint16_t)pair;
    return pair;
}

static void gather_pairs(const uint32_t *hands, int size, uint64_t live, pf_sight sight,
                         pf_field_work *work) {
    memset(work->place, 0xFF, sizeof work->place);
    memset(work->suited_count, 0, sizeof work->suited_count);
    work->count = 0;
    size = (int)pf_equity_live_hands(hands, (size_t)size, ~live, work->kept);
    for (int i = 0; i < size; i++) {
        uint32_t hand = work->kept[i];
        unsigned a = pf_hand_card(hand, 0), b = pf_hand_card(hand, 1), c = pf_hand_card(hand, 2);
        unsigned thrown = pf_discard(sight, a, b, c);
        a = a == thrown ? c : a;
        b = b == thrown ? c : b;
        unsigned high = a > b ? a : b, low = a ^ b ^ high, pair = work->place[high][low];
        if (pair == UNSEEN)
            pair = add_pair(work, high, low);
        work->weight[pair] += (int32_t)pf_hand_weight(hand);
        work->kept[i] = pair << 6 | thrown | pf_hand_weight(hand) << PF_WEIGHT_SHIFT;
    }
    for (int card = 0; card <= UNDEALT; card++)
        memset(work->lost[card], 0, (size_t)work->count * sizeof(int32_t));
    for (int i = 0; i < size; i++)
        work->lost[work->kept[i] & 63][work->kept[i] >> 6 & 0xFFF] +=
            (int32_t)pf_hand_weight(work->kept[i]);
    for (int pair = 0; pair < work->count; pair++)
        for (uint64_t left = work->mask[pair]; left; left &= left - 1)
            work->lost[pf_bit_card(pf_ctz(left))][pair] = work->weight[pair];
}

/* Values every pair on this board's ranks, as if there were no flushes. */
static void judge_ranks(uint64_t board, int high_low, pf_field_work *work) {
    int32_t values[PF_RANK_PAIRS];
    int copies[13] = {0};
    uint32_t key = pf_mask_key(board);
    for (uint64_t left = board; left; left &= left - 1)
        copies[pf_bit_card(pf_ctz(left)) >> 2]++;
    for (int high = 0, i = 0; high < 13; high++)
        for (int low = 0; low <= high; low++, i++)
            values[i] =
                copies[high] + (high == low) < 4 && copies[low] < 4
                    ? pf_rank_value(key + pf_tables.rank_key[high] + pf_tables.rank_key[low])
                    : 0;
    for (int pair = 0; pair < work->count; pair++)
        work->high[pair] = values[work->ranks[pair]];
    for (int pair = 0; high_low && pair < work->count; pair++)
        work->low[pair] = (int32_t)pf_low_value(board | work->mask[pair]);
}

/* The pairs' values on this very board. */
static const int32_t *with_flushes(uint64_t board, pf_field_work *work) {
    for (unsigned suit = 0; suit < 4; suit++) {
        unsigned shown = pf_sum_cards(pf_tables.suit[pf_suit_ranks(board, suit)]);
        if (shown < 3)
            continue;
        memcpy(work->flushed, work->high, (size_t)work->count * sizeof(int32_t));
        for (int i = 0, n = shown == 3 ? work->suited_count[suit] : work->count; i < n; i++) {
            int pair = shown == 3 ? work->suited[suit][i] : i;
            int32_t flush = pf_flush_value(pf_suit_ranks(board | work->mask[pair], suit));
            work->flushed[pair] = flush > work->high[pair] ? flush : work->high[pair];
        }
        return work->flushed;
    }
    return work->high;
}

/* A hand that holds both cards is taken off twice, but then so is its whole pair. */
PF_INLINE int32_t weight_left(const pf_field_work *work, int pair, unsigned turn, unsigned river) {
    int32_t weight = work->weight[pair] - work->lost[turn][pair] - work->lost[river][pair];
    return weight > 0 ? weight : 0;
}

static void count_board(const pf_lineup *lineup, uint32_t player, unsigned turn, unsigned river,
                        uint32_t *judged, pf_field_work *work, pf_tally *tally) {
    uint64_t board = lineup->board | pf_tables.card_bit[turn] | pf_tables.card_bit[river];
    if (*judged != pf_mask_key(board)) {
        *judged = pf_mask_key(board);
        judge_ranks(board, lineup->high_low, work);
    }
    const int32_t *values = with_flushes(board, work);
    pf_lead high = pf_best_high(lineup, board), low = pf_best_low(lineup, board);
    int32_t best = (int32_t)high.value, best_low = (int32_t)low.value;
    /* The winners, by whether the range's hand is below, level with or above the others. */
    uint32_t highs[3] = {high.players, high.players | player, player};
    uint32_t lows[3] = {low.players, low.players | player, player};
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

void pf_count_field(const pf_lineup *lineup, const pf_job *job, int seat, pf_sight sight,
                    pf_field_work *work, pf_tally *tally) {
    uint32_t player = 1u << seat, judged = 0;
    gather_pairs(job->hands[seat], job->sizes[seat], lineup->live, sight, work);
    if (lineup->to_come == 0)
        count_board(lineup, player, UNDEALT, UNDEALT, &judged, work, tally);
    for (unsigned river = 0; lineup->to_come == 1 && river < 52; river++)
        if (lineup->live & pf_card_bit(river))
            count_board(lineup, player, UNDEALT, river, &judged, work, tally);
    /* Boards of the same ranks come together, so that each set of ranks is judged once. */
    for (unsigned high = 0; lineup->to_come == 2 && high < 13; high++)
        for (unsigned low = 0; low <= high; low++)
            for (unsigned suits = 0; suits < 16; suits++) {
                unsigned turn = 4 * high + suits / 4, river = 4 * low + suits % 4;
                if (turn > river && lineup->live & pf_card_bit(turn) &&
                    lineup->live & pf_card_bit(river))
                    count_board(lineup, player, turn, river, &judged, work, tally);
            }
}
