/* Equity jobs: checking them, their symmetries, and their counts. */
#include <string.h>

#include "equity/equity.h"

/* Where each of the 24 renamings sends the four suits. */
static const uint8_t RENAMINGS[24][4] = {
    {0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1},
    {1, 0, 2, 3}, {1, 0, 3, 2}, {1, 2, 0, 3}, {1, 2, 3, 0}, {1, 3, 0, 2}, {1, 3, 2, 0},
    {2, 0, 1, 3}, {2, 0, 3, 1}, {2, 1, 0, 3}, {2, 1, 3, 0}, {2, 3, 0, 1}, {2, 3, 1, 0},
    {3, 0, 1, 2}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 1, 2, 0}, {3, 2, 0, 1}, {3, 2, 1, 0},
};

static int seats_fit(const pf_job *job) {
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

static int range_is_sound(const uint32_t *hands, int size, int cards, uint64_t gone) {
    for (int i = 0; i < size; i++) {
        unsigned a = pf_hand_card(hands[i], 0), b = pf_hand_card(hands[i], 1);
        unsigned c = pf_hand_card(hands[i], 2);
        if (a >= 52 || b >= 52 || (cards == 3 ? c >= 52 : c != PF_NO_CARD) || a == b || a == c ||
            b == c || pf_hand_mask(hands[i]) & gone || !pf_hand_weight(hands[i]))
            return 0;
    }
    return 1;
}

int pf_job_is_sound(const pf_job *job, int least_size) {
    if (!seats_fit(job) || job->board_size < 0 || job->board_size > 5 || job->discard < 0 ||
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
            !range_is_sound(job->hands[seat], size, cards, board | job->dead))
            return 0;
        needed += cards;
    }
    return needed <= 52 && (job->policy || !pf_job_has_policy(job));
}

size_t pf_equity_work_bytes(const pf_job *job) {
    size_t sample = seats_fit(job) ? pf_sample_work_bytes(job) : 0;
    size_t sweep = pf_sweep_work_bytes(), lineups = pf_lineups_work_bytes();
    size_t exact = sweep > lineups ? sweep : lineups;
    return (sample > exact ? sample : exact) + PF_LINE;
}

size_t pf_equity_live_hands(const uint32_t *hands, size_t n, uint64_t gone, uint32_t *out) {
    size_t kept = 0;
    for (size_t i = 0; i < n; i++) {
        out[kept] = hands[i];
        kept += !(pf_hand_mask(hands[i]) & gone);
    }
    return kept;
}

uint64_t pf_choose(int n, int k) {
    uint64_t ways = n >= k;
    for (int i = 0; ways && i < k; i++)
        ways = ways * (uint64_t)(n - i) / (uint64_t)(i + 1);
    return ways;
}

uint64_t pf_subset_at(uint64_t index, int k) {
    uint64_t subset = 0;
    for (; k; k--) {
        int top = k - 1;
        while (pf_choose(top + 1, k) <= index)
            top++;
        subset |= UINT64_C(1) << top;
        index -= pf_choose(top, k);
    }
    return subset;
}

PF_INLINE uint64_t renamed(uint64_t mask, const uint8_t *to) {
    return (mask & 0xFFFF) << 16 * to[0] | (mask >> 16 & 0xFFFF) << 16 * to[1] |
           (mask >> 32 & 0xFFFF) << 16 * to[2] | mask >> 48 << 16 * to[3];
}

unsigned pf_orbit(const uint64_t *masks, int count, uint32_t symmetries) {
    unsigned all = 1, same = 1;
    for (uint32_t left = symmetries & 0xFFFFFE; left; left &= left - 1, all++) {
        const uint8_t *to = RENAMINGS[pf_ctz(left)];
        int i = 0;
        while (i < count && renamed(masks[i], to) == masks[i])
            i++;
        if (i < count && renamed(masks[i], to) < masks[i])
            return 0;
        same += i == count;
    }
    return all / same;
}

/* A number below PF_MOST_HANDS for each set of two cards, or for each set of three. */
static unsigned hand_number(uint32_t hand, int cards, const uint8_t *to) {
    unsigned c[3] = {0};
    for (int i = 0; i < cards; i++)
        c[i] = (pf_hand_card(hand, i) & ~3u) | to[pf_hand_card(hand, i) & 3];
    unsigned low = c[0] < c[1] ? c[0] : c[1], high = c[0] ^ c[1] ^ low;
    if (cards == 2)
        return high * (high - 1) / 2 + low;
    low = c[2] < low ? c[2] : low;
    high = c[2] > high ? c[2] : high;
    unsigned middle = c[0] ^ c[1] ^ c[2] ^ low ^ high;
    return high * (high - 1) * (high - 2) / 6 + middle * (middle - 1) / 2 + low;
}

uint32_t pf_equity_symmetries(const pf_job *job, void *work) {
    if (!pf_job_is_sound(job, 1))
        return 0;
    if (pf_job_has_policy(job))
        return 1; /* it settles equal choices by suit */
    uint32_t found = 0;
    uint16_t *weights = work;
    uint64_t board = pf_job_board(job);
    for (int i = 0; i < 24; i++)
        if (renamed(board, RENAMINGS[i]) == board && renamed(job->dead, RENAMINGS[i]) == job->dead)
            found |= 1u << i;
    for (int seat = 0; seat < job->players && found > 1; seat++) {
        const uint32_t *hands = job->hands[seat];
        int cards = job->cards[seat], size = job->sizes[seat];
        memset(weights, 0, PF_MOST_HANDS * sizeof *weights);
        for (int h = 0; h < size; h++)
            weights[hand_number(hands[h], cards, RENAMINGS[0])] =
                (uint16_t)pf_hand_weight(hands[h]);
        for (int i = 1; i < 24; i++)
            for (int h = 0; h < size && found >> i & 1; h++)
                if (weights[hand_number(hands[h], cards, RENAMINGS[i])] != pf_hand_weight(hands[h]))
                    found &= ~(1u << i);
    }
    return found;
}

static int lows_across(const pf_job *job) { return job->high_low ? job->players + 2 : 1; }

size_t pf_equity_cells(const pf_job *job) {
    return seats_fit(job) ? (size_t)(job->players * (job->players + 1) * lows_across(job)) + 1 : 0;
}

void pf_tally_start(pf_tally *tally, const pf_job *job, uint64_t *out) {
    size_t cells = pf_equity_cells(job);
    tally->players = job->players;
    tally->lows_across = lows_across(job);
    tally->last = cells - 1;
    tally->weight = 1;
    tally->out = out;
    memset(tally->cells, 0, cells * sizeof *out);
    memset(out, 0, 2 * cells * sizeof *out);
}

static void add_product(uint64_t *sum, uint64_t a, uint64_t b) {
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    sum[0] += a * b;
    sum[1] += a1 * b1 + (first >> 32) + (second >> 32) + (sum[0] < a * b);
}

void pf_tally_finish(pf_tally *tally) {
    for (size_t i = 0; i <= tally->last; i++)
        if (tally->cells[i]) {
            add_product(tally->out + 2 * i, tally->cells[i], tally->weight);
            tally->cells[i] = 0;
        }
}
