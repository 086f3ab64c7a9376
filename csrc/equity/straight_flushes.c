/* Moves the boards on which somebody makes a straight flush from the winners that
 * boards.c gave them to the true ones. */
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

/* The boards whose cards to come have just these ranks in the suit. */
static void correct(const struct correction *m, unsigned coming) {
    const pf_lineup *lineup = m->lineup;
    const pf_flush *flush = m->flush;
    unsigned suited = flush->shown | coming;
    uint32_t assumed = count_of(suited) == 3 ? flush->with_two : flush->with_top;
    if (count_of(suited) == 5 && suited < flush->top)
        assumed = (1u << m->tally->players) - 1;
    pf_winners winners = {0, 0};
    for (int i = 0; i < lineup->count; i++)
        pf_update_winners(
            &winners, pf_flush_value(suited | pf_suit_ranks(lineup->holdings[i].mask, flush->suit)),
            lineup->holdings[i].player);
    int others = lineup->to_come - count_of(coming), first = PF_LIST_AT[others];
    uint32_t known = m->work->board_key + (uint32_t)pf_tables.suit[coming];
    unsigned ranks = pf_any_ranks(lineup->board) | coming;
    for (int at = first; at < first + PF_SETS_BELOW[others][13]; at++) {
        uint64_t ways = m->work->suited[flush->suit][at] >> 8 * others & 0xFF;
        unsigned all_ranks = ranks | m->work->ranks[at];
        uint32_t credited = assumed;
        if (ways && count_of(all_ranks) < 5) { /* a full house needs a pair on the board */
            pf_winners plain = {0, 0};
            for (int i = 0; i < lineup->count; i++)
                pf_update_winners(
                    &plain, pf_rank_value(known + m->work->keys[at] + lineup->holdings[i].key),
                    lineup->holdings[i].player);
            credited = plain.value < PF_FULL_HOUSE_VALUE ? assumed : plain.players;
        }
        if (credited != winners.players) {
            uint32_t lows = pf_best_low(lineup, all_ranks).players;
            pf_tally_add(m->tally, credited, lows, 0 - ways * m->times);
            pf_tally_add(m->tally, winners.players, lows, ways * m->times);
        }
    }
}

/* Corrects these ranks, and these with up to `room` of the `spare` ones. */
static void correct_all(struct correction *m, unsigned coming, unsigned spare, int room) {
    if (!(m->seen[coming / 64] >> coming % 64 & 1)) {
        m->seen[coming / 64] |= UINT64_C(1) << coming % 64;
        correct(m, coming);
    }
    for (; room && spare; spare &= spare - 1)
        correct_all(m, coming | (spare & (0u - spare)), spare & (spare - 1), room - 1);
}

void pf_correct_straight_flushes(const pf_lineup *lineup, const pf_flush *flush, uint64_t times,
                                 const pf_boards_work *work, pf_tally *tally) {
    static const uint16_t STRAIGHTS[10] = {0x001F, 0x003E, 0x007C, 0x00F8, 0x01F0,
                                           0x03E0, 0x07C0, 0x0F80, 0x1F00, 0x1E01};
    unsigned live = pf_suit_ranks(lineup->live, flush->suit);
    struct correction m;
    m.lineup = NULL; /* most lineups on a flop have nothing to correct */
    for (int i = 0; i < lineup->count; i++) {
        unsigned held = flush->shown | pf_suit_ranks(lineup->holdings[i].mask, flush->suit);
        for (int s = 0; count_of(held) + lineup->to_come >= 5 && s < 10; s++) {
            unsigned missing = STRAIGHTS[s] & ~held;
            int room = lineup->to_come - count_of(missing);
            if (room < 0 || missing & ~live)
                continue;
            if (!m.lineup)
                m = (struct correction){lineup, flush, work, tally, times, {0}};
            correct_all(&m, missing, live & ~missing, room);
        }
    }
}
