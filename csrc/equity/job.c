/* Validates an equity job, and answers simple questions about it. */
#include "equity/job.h"

int pf_job_seats_fit(const pf_job *job) {
    return job->players >= 2 && job->players <= PF_MOST_PLAYERS;
}

uint64_t pf_job_board(const pf_job *job) {
    uint64_t board = 0;
    for (int i = 0; i < job->board_size; i++)
        board |= pf_tables.card_bit[job->board[i]];
    return board;
}

int pf_job_has_policy(const pf_job *job) {
    for (int seat = 0; seat < job->players; seat++)
        if (job->cards[seat] == 3 && job->discard != PF_DISCARD_NEVER)
            return 1;
    return 0;
}

static int range_is_valid(const uint32_t *hands, int size, int cards, uint64_t gone) {
    for (int i = 0; i < size; i++) {
        unsigned a = pf_hand_card(hands[i], 0), b = pf_hand_card(hands[i], 1);
        unsigned c = pf_hand_card(hands[i], 2);
        if (a >= 52 || b >= 52 || (cards == 3 ? c >= 52 : c != PF_NO_CARD) || a == b || a == c ||
            b == c || pf_hand_mask(hands[i]) & gone || !pf_hand_weight(hands[i]))
            return 0;
    }
    return 1;
}

int pf_job_is_valid(const pf_job *job, int least_size) {
    if (!pf_job_seats_fit(job) || job->board_size < 0 || job->board_size > 5 || job->discard < 0 ||
        job->discard > PF_DISCARD_NEVER || job->dead & ~PF_DECK_BITS)
        return 0;
    uint64_t board = pf_job_board(job);
    if (pf_popcount(board) != (unsigned)job->board_size || board & job->dead)
        return 0;
    int needed = 5 + (int)pf_popcount(job->dead);
    for (int seat = 0; seat < job->players; seat++) {
        int cards = job->cards[seat], size = job->sizes[seat];
        if ((cards != 2 && cards != 3) || size < least_size || size > PF_MOST_HANDS ||
            (size && !job->hands[seat]) ||
            !range_is_valid(job->hands[seat], size, cards, board | job->dead))
            return 0;
        needed += cards;
    }
    return needed <= 52 && (job->policy || !pf_job_has_policy(job));
}

size_t pf_equity_live_hands(const uint32_t *hands, size_t n, uint64_t gone, uint32_t *out) {
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        out[kept] = hands[i];
        kept += !(pf_hand_mask(hands[i]) & gone);
    }
    return kept;
}
