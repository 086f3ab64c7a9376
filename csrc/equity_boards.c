/* Every board for known hands, without visiting the boards.
 *
 * But for flushes, only a board's ranks matter, so the two million boards before the flop are 6,175
 * sets of ranks, each with a number of ways to give it suits. A flush needs three of its suit on
 * the board, which only one suit can have. Its value depends on the ranks in that suit alone. So
 * for each suit, and each set of ranks in it that makes a flush for someone, the best flush is
 * found once. It then takes from each set of ranks the ways in which it is the better hand. */
#include "equity.h"

/* Appends each way to add `left` cards at bit `from` or later. supply[bit] is what a rank has. */
static pf_ranks *extend(pf_ranks *out, const uint8_t *supply, pf_ranks set, unsigned from,
                        int left) {
    static const uint8_t CHOOSE[5][5] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    if (!left) {
        *out = set;
        return out + 1;
    }
    for (unsigned bit = from; bit < 13; bit++) {
        pf_ranks more = {set.key, (uint16_t)(set.ranks | 1u << bit), 0};
        for (int copies = 1; copies <= left && copies <= supply[bit]; copies++) {
            more.key += pf_tables.rank_key[12 - bit];
            more.ways = (uint16_t)(set.ways * CHOOSE[supply[bit]][copies]);
            if (copies == left)
                *out++ = more;
            else
                out = extend(out, supply, more, bit + 1, left - copies);
        }
    }
    return out;
}

/* Lists the sets of ranks that `cards` of the `live` cards can have. */
static int list_ranks(pf_ranks *out, uint64_t live, int cards) {
    const pf_ranks none = {0, 0, 1};
    uint8_t supply[13];
    for (int bit = 0; cards && bit < 13; bit++)
        supply[bit] =
            (uint8_t)((live >> bit & UINT64_C(0x0001000100010001)) * UINT64_C(0x0001000100010001) >>
                      48);
    return (int)(extend(out, supply, none, 0, cards) - out);
}

static void judge_ranks(const pf_lineup *lineup, int boards, pf_boards_work *work) {
    uint32_t known = pf_mask_key(lineup->board);
    for (int b = 0; b < boards; b++) {
        pf_ranks board = work->boards[b];
        pf_lead lead = {0, 0};
        for (int i = 0; i < lineup->count; i++)
            pf_challenge(&lead, pf_rank_value(known + board.key + lineup->holdings[i].key),
                         lineup->holdings[i].player);
        uint32_t place = pf_rank_index(board.key);
        work->places[b] = place;
        work->highs[b] = lead.players;
        work->plain[place].best = (uint16_t)lead.value;
        work->plain[place].ways = board.ways;
        if (lineup->high_low)
            work->lows[place] = pf_best_low(lineup, lineup->board | board.ranks).players;
    }
}

/* The boards on which just `suited` of the cards to come are of `suit`. */
static void count_flushes(const pf_lineup *lineup, unsigned suit, int suited, uint64_t times,
                          pf_boards_work *work, pf_tally *tally) {
    uint64_t in_suit = (uint64_t)PF_SUIT_BITS << 16 * suit;
    struct {
        uint32_t ranks, player;
    } drawing[3 * PF_MOST_PLAYERS];
    int drawers = 0;
    for (int i = 0; i < lineup->count; i++) {
        drawing[drawers].ranks = pf_suit_ranks(lineup->board | lineup->holdings[i].mask, suit);
        drawing[drawers].player = lineup->holdings[i].player;
        drawers += (int)pf_sum_cards(pf_tables.suit[drawing[drawers].ranks]) + suited >= 5;
    }
    if (!drawers)
        return;
    int sets = list_ranks(work->suited, lineup->live & in_suit, suited);
    int others = list_ranks(work->others, lineup->live & ~in_suit, lineup->to_come - suited);
    for (int s = 0; s < sets; s++) {
        pf_ranks set = work->suited[s];
        pf_lead lead = {0, 0};
        for (int i = 0; i < drawers; i++)
            pf_challenge(&lead, pf_flush_value(drawing[i].ranks | set.ranks), drawing[i].player);
        uint64_t taken = 0;
        for (int o = 0; o < others; o++) {
            uint32_t place = pf_rank_index(set.key + work->others[o].key);
            uint32_t ways = work->others[o].ways & (0u - (lead.value > work->plain[place].best));
            work->plain[place].ways = (uint16_t)(work->plain[place].ways - ways);
            if (lineup->high_low)
                pf_tally_add(tally, lead.players, work->lows[place], ways * times);
            else
                taken += ways;
        }
        if (taken)
            pf_tally_add(tally, lead.players, 0, taken * times);
    }
}

void pf_count_boards(const pf_lineup *lineup, uint64_t times, pf_boards_work *work,
                     pf_tally *tally) {
    int boards = list_ranks(work->boards, lineup->live, lineup->to_come);
    judge_ranks(lineup, boards, work);
    for (unsigned suit = 0; suit < 4; suit++) {
        int shown = (int)pf_sum_cards(pf_tables.suit[pf_suit_ranks(lineup->board, suit)]);
        for (int suited = shown < 3 ? 3 - shown : 0; suited <= lineup->to_come; suited++)
            count_flushes(lineup, suit, suited, times, work, tally);
    }
    for (int b = 0; b < boards; b++) {
        uint32_t place = work->places[b];
        pf_tally_add(tally, work->highs[b], lineup->high_low ? work->lows[place] : 0,
                     work->plain[place].ways * times);
    }
}
