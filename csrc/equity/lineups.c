/* Counts any job exactly. It enumerates the lineups, skips those that are suit-isomorphic to
 * another, and counts all the boards of each. api/equity.h explains how they are numbered. */
#include <string.h>

#include "core/deal.h"
#include "equity/boards.h"
#include "equity/field.h"
#include "equity/lineups.h"
#include "equity/river.h"
#include "equity/subsets.h"
#include "equity/symmetry.h"

struct walk {
    union {
        pf_boards_work boards;
        pf_field_work field;
        pf_river_work river;
    } work;
    const pf_job *job;
    uint32_t symmetries;
    int field, to_come;
    uint64_t start, stop, board, strides[PF_MOST_PLAYERS], masks[PF_MOST_PLAYERS];
    uint32_t hands[PF_MOST_PLAYERS];
    pf_flop_view view;
    pf_tally tally;
};

size_t pf_lineups_work_bytes(void) { return sizeof(struct walk); }

static void hold(pf_lineup *lineup, int seat, unsigned a, unsigned b) {
    unsigned high = (a > b ? a : b) >> 2, low = (a > b ? b : a) >> 2;
    struct pf_holding holding = {pf_tables.card_bit[a] | pf_tables.card_bit[b],
                                 pf_tables.rank_key[high] + pf_tables.rank_key[low], 1u << seat,
                                 high * (high + 1) / 2 + low};
    lineup->holdings[lineup->count++] = holding;
}

/* Adds each two cards of the hand that may play. */
static void seat_hand(const struct walk *walk, pf_lineup *lineup, int seat, uint32_t hand) {
    const pf_job *job = walk->job;
    unsigned a = pf_hand_card(hand, 0), b = pf_hand_card(hand, 1), c = pf_hand_card(hand, 2);
    if (job->cards[seat] == 3 && job->discard == PF_DISCARD_NEVER) {
        hold(lineup, seat, a, c);
        hold(lineup, seat, b, c);
    } else if (job->cards[seat] == 3) {
        unsigned thrown = pf_discard(walk->view, a, b, c);
        a = a == thrown ? c : a;
        b = b == thrown ? c : b;
    }
    hold(lineup, seat, a, b);
}

static void start_lineup(const struct walk *walk, pf_lineup *lineup, uint64_t used) {
    lineup->count = 0;
    lineup->high_low = walk->job->high_low;
    lineup->to_come = walk->to_come;
    lineup->board = walk->board;
    lineup->live = PF_DECK_BITS & ~used;
}

/* Evaluates each hand of the field once on a finished board, for all the lineups to share. */
static void evaluate_field(struct walk *walk) {
    walk->work.river.count = 0;
    for (int i = 0; i < walk->job->sizes[walk->field]; i++) {
        uint32_t hand = walk->job->hands[walk->field][i];
        pf_lineup alone;
        start_lineup(walk, &alone, walk->board);
        seat_hand(walk, &alone, walk->field, hand);
        pf_add_river_hand(&walk->work.river, hand, &alone);
    }
}

/* Tallies every board of one lineup of the players other than the field. */
static void count_lineup(struct walk *walk, uint64_t used, uint64_t weight) {
    const pf_job *job = walk->job;
    unsigned times = pf_orbit_size(walk->masks, job->players, walk->symmetries);
    if (!times)
        return;
    pf_lineup lineup;
    start_lineup(walk, &lineup, used);
    for (int seat = 0; seat < job->players; seat++)
        if (seat != walk->field)
            seat_hand(walk, &lineup, seat, walk->hands[seat]);
    pf_tally_weigh(&walk->tally, weight);
    if (walk->field >= 0 && !lineup.to_come)
        pf_count_river(&lineup, walk->field, times, &walk->work.river, &walk->tally);
    else if (walk->field >= 0)
        pf_count_field(&lineup, job, walk->field, walk->view, &walk->work.field, &walk->tally);
    else if (lineup.to_come)
        pf_count_boards(&lineup, times, &walk->work.boards, &walk->tally);
    else
        pf_tally_add(&walk->tally, pf_best_high(&lineup, lineup.board).players,
                     pf_best_low(&lineup, lineup.board).players, times);
}

/* Gives this seat each hand that does not clash, and recurses on the later seats. It visits only
 * the lineups from walk->start to walk->stop. `number` is that of the first lineup with the hands
 * already given. */
static void enumerate_from(struct walk *walk, int seat, uint64_t number, uint64_t used,
                           uint64_t weight) {
    const pf_job *job = walk->job;
    seat += seat == walk->field;
    if (seat == job->players) {
        count_lineup(walk, used, weight);
        return;
    }
    uint64_t stride = walk->strides[seat];
    uint64_t i = walk->start > number ? (walk->start - number) / stride : 0;
    for (; i < (uint64_t)job->sizes[seat] && number + i * stride < walk->stop; i++) {
        uint32_t hand = walk->hands[seat] = job->hands[seat][i];
        uint64_t mask = walk->masks[seat] = pf_hand_mask(hand);
        if (!(mask & used))
            enumerate_from(walk, seat + 1, number + i * stride, used | mask,
                           weight * pf_hand_weight(hand));
    }
}

int pf_equity_lineups(const pf_job *job, void *work, uint32_t symmetries, int field, uint64_t start,
                      uint64_t stop, uint64_t *out) {
    if (!pf_job_is_valid(job, 1) || field < -1 || field >= job->players)
        return 0;
    int discards = pf_job_has_policy(job);
    int on_flop = discards && job->discard == PF_DISCARD_ON_FLOP;
    int awaited = on_flop && job->board_size < 3 ? 3 - job->board_size : 0;
    struct walk *walk = pf_aligned(work);
    walk->job = job;
    walk->symmetries = discards ? 1 : symmetries;
    walk->field = field;
    walk->to_come = 5 - job->board_size - awaited;
    walk->start = start;
    walk->stop = stop;
    memset(walk->masks, 0,
           sizeof walk->masks); /* the field's mask stays 0, which every symmetry keeps */
    if (field >= 0 && walk->to_come && (!discards || job->cards[field] != 3 || walk->to_come > 2))
        return 0;
    uint64_t lineups = 1, given = pf_job_board(job);
    for (int seat = job->players - 1; seat >= 0; seat--) {
        walk->strides[seat] = lineups;
        lineups *= seat == field ? 1 : (uint64_t)job->sizes[seat];
        if (lineups >> 48)
            return 0;
    }
    uint8_t live[52], flop[3];
    uint64_t flops = pf_choose(pf_live_cards(given | job->dead, live), awaited);
    memcpy(flop, job->board, 3);
    pf_tally_start(&walk->tally, job, out);
    if (field < 0)
        pf_list_boards(&walk->work.boards, walk->to_come);
    /* If the discards wait for the flop, each flop has its own run of lineups. */
    uint64_t f = start / lineups, subset = f < flops ? pf_subset_at(f, awaited) : 0;
    for (; start < stop && f < flops && f * lineups < stop; f++, subset = pf_next_subset(subset)) {
        walk->board = given;
        int at = job->board_size;
        for (uint64_t left = subset; left; left &= left - 1)
            walk->board |= pf_card_bit(flop[at++] = live[pf_ctz(left)]);
        if (discards)
            walk->view = on_flop ? pf_see_flop(job->policy, flop[0], flop[1], flop[2])
                                 : pf_see_nothing(job->policy);
        if (field >= 0 && !walk->to_come)
            evaluate_field(walk);
        enumerate_from(walk, 0, f * lineups, walk->board | job->dead, 1);
    }
    pf_tally_finish(&walk->tally);
    return 1;
}
