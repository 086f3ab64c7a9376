/* Corrects the count for straight flushes. boards.c credits such a board as if it held an ordinary
 * flush, and this file moves it from those winners to the true ones. */
#include "equity/straight_flushes.h"

struct correction {
    const pf_lineup *lineup;
    const pf_flush *flush;
    const pf_boards_work *work;
    pf_tally *tally;
    uint64_t times;
    uint64_t seen[(PF_SUIT_BITS + 1) / 64];
};

PF_INLINE int count_of(unsigned ranks) { return (int)pf_sum_cards(pf_tables.suit[ranks]); }

/* Corrects the boards whose cards to come have exactly these ranks in the flush's suit. */
static void correct(const struct correction *fix, unsigned coming) {
    const pf_lineup *lineup = fix->lineup;
    const pf_flush *flush = fix->flush;
    unsigned suited = flush->shown | coming;
    /* These are the winners by the rule for ordinary flushes, as take_flushes applied it. */
    uint32_t assumed = count_of(suited) == 3 ? flush->with_two : flush->with_top;
    if (count_of(suited) == 5 && suited < flush->top)
        assumed = (1u << fix->tally->players) - 1;
    pf_winners winners = {0, 0};
    for (int i = 0; i < lineup->count; i++)
        pf_update_winners(
            &winners, pf_flush_value(suited | pf_suit_ranks(lineup->holdings[i].mask, flush->suit)),
            lineup->holdings[i].player);
    int others = lineup->to_come - count_of(coming), first = PF_LIST_AT[others];
    uint32_t known = fix->work->board_key + (uint32_t)pf_tables.suit[coming];
    unsigned ranks = pf_any_ranks(lineup->board) | coming;
    for (int at = first; at < first + PF_SETS_BELOW[others][13]; at++) {
        uint64_t ways = fix->work->suited[flush->suit][at] >> 8 * others & 0xFF;
        unsigned all_ranks = ranks | fix->work->ranks[at];
        uint32_t credited = assumed;
        if (ways && count_of(all_ranks) < 5) { /* a full house needs a pair on the board */
            pf_winners plain = {0, 0};
            for (int i = 0; i < lineup->count; i++)
                pf_update_winners(
                    &plain, pf_rank_value(known + fix->work->keys[at] + lineup->holdings[i].key),
                    lineup->holdings[i].player);
            credited = plain.value < PF_FULL_HOUSE_VALUE ? assumed : plain.players;
        }
        if (credited != winners.players) {
            uint32_t lows = pf_best_low(lineup, all_ranks).players;
            /* The cells are unsigned, so adding the negative takes the boards back. */
            pf_tally_add(fix->tally, credited, lows, 0 - ways * fix->times);
            pf_tally_add(fix->tally, winners.players, lows, ways * fix->times);
        }
    }
}

/* Corrects these ranks, alone and with up to `room` of the `spare` ones. Several straights can lead
 * to the same ranks, so `seen` makes sure that each set is corrected once. */
static void correct_all(struct correction *fix, unsigned coming, unsigned spare, int room) {
    if (!(fix->seen[coming / 64] >> coming % 64 & 1)) {
        fix->seen[coming / 64] |= UINT64_C(1) << coming % 64;
        correct(fix, coming);
    }
    for (; room && spare; spare &= spare - 1)
        correct_all(fix, coming | (spare & (0u - spare)), spare & (spare - 1), room - 1);
}

void pf_correct_straight_flushes(const pf_lineup *lineup, const pf_flush *flush, uint64_t times,
                                 const pf_boards_work *work, pf_tally *tally) {
    static const uint16_t STRAIGHTS[10] = {0x001F, 0x003E, 0x007C, 0x00F8, 0x01F0,
                                           0x03E0, 0x07C0, 0x0F80, 0x1F00, 0x1E01};
    unsigned live = pf_suit_ranks(lineup->live, flush->suit);
    struct correction fix;
    fix.lineup = NULL; /* most lineups on a flop have nothing to correct */
    for (int i = 0; i < lineup->count; i++) {
        unsigned held = flush->shown | pf_suit_ranks(lineup->holdings[i].mask, flush->suit);
        for (int s = 0; count_of(held) + lineup->to_come >= 5 && s < 10; s++) {
            unsigned missing = STRAIGHTS[s] & ~held;
            int room = lineup->to_come - count_of(missing);
            if (room < 0 || missing & ~live)
                continue;
            if (!fix.lineup)
                fix = (struct correction){lineup, flush, work, tally, times, {0}};
            correct_all(&fix, missing, live & ~missing, room);
        }
    }
}
