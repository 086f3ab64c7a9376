/* Counts one wide range against another, in a thousand steps for each board instead of a million.
 *
 * The hands of both ranges are sorted by value, and swept from the weakest up. A hand of the first
 * range beats all the weight of the second that has been passed, except for the hands that share a
 * card with it. Those are removed by inclusion and exclusion, from a running sum for each card. */
#include <string.h>

#include "core/deal.h"
#include "equity/holdings.h"
#include "equity/subsets.h"
#include "equity/sweep.h"
#include "equity/symmetry.h"
#include "equity/tally.h"

struct pair {
    uint64_t mask;
    uint32_t key, weights[2];
    uint8_t a, b;
};

struct sweep {
    int count;
    struct pair pairs[PF_CARD_PAIRS];
    uint32_t order[PF_CARD_PAIRS + 1], spare[PF_CARD_PAIRS]; /* value << 16 | pair */
    pf_tally tally;
};

/* The second range's weight among the hands passed so far: the total, and that with each card. */
struct passed {
    uint32_t all, with[52];
};

size_t pf_sweep_work_bytes(void) { return sizeof(struct sweep); }

static void merge_ranges(const pf_job *job, struct sweep *sweep) {
    uint16_t place[52][52] = {{0}}; /* one more than the index, or 0 */
    sweep->count = 0;
    for (int seat = 0; seat < 2; seat++)
        for (int i = 0; i < job->sizes[seat]; i++) {
            uint32_t hand = job->hands[seat][i];
            unsigned a = pf_hand_card(hand, 0), b = pf_hand_card(hand, 1);
            if (!place[a][b]) {
                uint64_t mask = pf_hand_mask(hand);
                struct pair pair = {mask, pf_mask_key(mask), {0, 0}, (uint8_t)a, (uint8_t)b};
                sweep->pairs[sweep->count++] = pair;
                place[a][b] = place[b][a] = (uint16_t)sweep->count;
            }
            sweep->pairs[place[a][b] - 1].weights[seat] += pf_hand_weight(hand);
        }
}

/* One pass of a radix sort: a stable counting sort on one byte. */
static void sort_by_byte(const uint32_t *from, uint32_t *to, int count, int shift) {
    uint16_t next[256] = {0}, before = 0;
    for (int i = 0; i < count; i++)
        next[from[i] >> shift & 255]++;
    for (int byte = 0; byte < 256; byte++) {
        uint16_t here = next[byte];
        next[byte] = before;
        before = (uint16_t)(before + here);
    }
    for (int i = 0; i < count; i++)
        to[next[from[i] >> shift & 255]++] = from[i];
}

/* Sorts the hands that the board does not block into sweep->order by value, and returns how many
 * they are. */
static int sort_hands(struct sweep *sweep, uint64_t board) {
    unsigned suit = 0;
    for (unsigned other = 1; other < 4; other++)
        if (pf_sum_cards(pf_tables.suit[pf_suit_ranks(board, other)]) >= 3)
            suit = other;
    uint32_t key = pf_mask_key(board);
    int count = 0;
    for (int i = 0; i < sweep->count; i++) {
        sweep->order[count] = (uint32_t)i;
        count += !(sweep->pairs[i].mask & board);
    }
    for (int i = 0; i < count; i++) {
        const struct pair *pair = &sweep->pairs[sweep->order[i]];
        uint32_t plain = pf_rank_value(key + pair->key);
        uint32_t flush = pf_flush_value(pf_suit_ranks(board | pair->mask, suit));
        sweep->order[i] |= (flush > plain ? flush : plain) << 16;
    }
    sort_by_byte(sweep->order, sweep->spare, count, 16);
    sort_by_byte(sweep->spare, sweep->order, count, 24);
    sweep->order[count] = 0; /* a sentinel, since no hand has the value 0 */
    return count;
}

/* Returns the weight of the deals between the first range's hands `from` to `to` - 1 and the second
 * range's passed hands that share no card with them. */
PF_INLINE uint64_t weight_against(const struct sweep *sweep, int from, int to,
                                  const struct passed *passed) {
    uint64_t deals = 0;
    for (int i = from; i < to; i++) {
        const struct pair *pair = &sweep->pairs[(uint16_t)sweep->order[i]];
        deals += pair->weights[0] *
                 ((uint64_t)passed->all - passed->with[pair->a] - passed->with[pair->b]);
    }
    return deals;
}

static void count_board(struct sweep *sweep, uint64_t board, uint64_t times) {
    int count = sort_hands(sweep, board);
    struct passed passed = {0, {0}};
    uint64_t wins = 0, wins_or_ties = 0, identical = 0;
    for (int from = 0, to = 0; from < count; from = to) {
        while (sweep->order[to] >> 16 == sweep->order[from] >> 16)
            to++;
        wins += weight_against(sweep, from, to, &passed);
        for (int i = from; i < to; i++) {
            const struct pair *pair = &sweep->pairs[(uint16_t)sweep->order[i]];
            passed.all += pair->weights[1];
            passed.with[pair->a] += pair->weights[1];
            passed.with[pair->b] += pair->weights[1];
            identical += (uint64_t)pair->weights[0] * pair->weights[1];
        }
        wins_or_ties += weight_against(sweep, from, to, &passed);
    }
    /* Inclusion and exclusion: the identical hand in the other range was subtracted once for each
     * of its two cards, so it is added back once. */
    uint64_t deals = weight_against(sweep, 0, count, &passed) + identical;
    wins_or_ties += identical;
    /* The winners are a bit for each player, so 3 is a tie. */
    pf_tally_add(&sweep->tally, 1, 0, wins * times);
    pf_tally_add(&sweep->tally, 3, 0, (wins_or_ties - wins) * times);
    pf_tally_add(&sweep->tally, 2, 0, (deals - wins_or_ties) * times);
    pf_tally_finish(&sweep->tally); /* fine weights would soon fill 64 bits */
}

int pf_equity_sweep(const pf_job *job, void *work, uint32_t symmetries, uint64_t start,
                    uint64_t stop, uint64_t *out) {
    if (!pf_job_is_valid(job, 1) || job->players != 2 || job->high_low || job->cards[0] != 2 ||
        job->cards[1] != 2)
        return 0;
    struct sweep *sweep = work;
    uint8_t live[52];
    uint64_t given = pf_job_board(job);
    int to_come = 5 - job->board_size;
    uint64_t boards = pf_choose(pf_live_cards(given | job->dead, live), to_come);
    uint64_t subset = start < boards ? pf_subset_at(start, to_come) : 0;
    merge_ranges(job, sweep);
    pf_tally_start(&sweep->tally, job, out);
    for (uint64_t number = start; number < stop && number < boards; number++) {
        uint64_t board = given;
        for (uint64_t left = subset; left; left &= left - 1)
            board |= pf_tables.card_bit[live[pf_ctz(left)]];
        unsigned times = pf_orbit_size(&board, 1, symmetries);
        if (times)
            count_board(sweep, board, times);
        subset = pf_next_subset(subset);
    }
    return 1;
}
