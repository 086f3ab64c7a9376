/* What the equity counters share. Nothing here checks its input, save pf_job_is_sound. */
#ifndef PF_EQUITY_H
#define PF_EQUITY_H

#include "api/equity.h"
#include "core/low.h"
#include "core/tables.h"
#include "pineapple/discard.h"
#include "simd/kernels.h"

#define PF_LINE 64
#define PF_CARD_PAIRS 1326
#define PF_MOST_CELLS (PF_MOST_PLAYERS * (PF_MOST_PLAYERS + 1) * (PF_MOST_PLAYERS + 2) + 1)

/* Defines `void name PARAMETERS` as a call of the inline function `body`. That is plain C, compiled
 * once for each width of vector so that the compiler may widen its loops. */
#ifdef PF_X86
#define PF_WIDENED(name, body, PARAMETERS, ARGUMENTS)                                              \
    PF_TARGET("avx512f,avx512bw") static void name##_avx512 PARAMETERS { body ARGUMENTS; }         \
    PF_TARGET("avx2") static void name##_avx2 PARAMETERS { body ARGUMENTS; }                       \
    static void name##_plain PARAMETERS { body ARGUMENTS; }                                        \
    void name PARAMETERS {                                                                         \
        if (pf_kernels->backend == PF_AVX512)                                                      \
            name##_avx512 ARGUMENTS;                                                               \
        else if (pf_kernels->backend == PF_AVX2)                                                   \
            name##_avx2 ARGUMENTS;                                                                 \
        else                                                                                       \
            name##_plain ARGUMENTS;                                                                \
    }
#else
#define PF_WIDENED(name, body, PARAMETERS, ARGUMENTS)                                              \
    void name PARAMETERS { body ARGUMENTS; }
#endif

/* Before a loop that is one vector long, which GCC would else unroll before it looks for vectors.
 */
#if defined(__GNUC__) && !defined(__clang__)
#define PF_AS_VECTOR _Pragma("GCC unroll 1") _Pragma("GCC ivdep")
#else
#define PF_AS_VECTOR
#endif

PF_INLINE unsigned pf_hand_card(uint32_t hand, int at) { return hand >> 6 * at & 63; }

PF_INLINE uint32_t pf_hand_weight(uint32_t hand) { return hand >> PF_WEIGHT_SHIFT; }

PF_INLINE uint64_t pf_hand_mask(uint32_t hand) {
    return pf_tables.card_bit[pf_hand_card(hand, 0)] | pf_tables.card_bit[pf_hand_card(hand, 1)] |
           pf_tables.card_bit[pf_hand_card(hand, 2)];
}

PF_INLINE uint32_t pf_mask_key(uint64_t mask) { return (uint32_t)pf_suit_sum(mask); }

/* pf_rank_value and its steps, but safe for five of a rank, whose value is never used. */
PF_INLINE uint32_t pf_any_high_start(uint32_t key) {
    return pf_tables.high_start[key >> 16 < PF_HIGH_KEYS ? key >> 16 : 0];
}

PF_INLINE uint16_t pf_any_low_place(uint32_t key) {
    return pf_tables.low_place[(key & 0xFFFF) < PF_LOW_KEYS ? key & 0xFFFF : 0];
}

PF_INLINE uint16_t pf_any_value_at(uint32_t index) {
    return pf_tables.rank_value[index < PF_RANK_SETS ? index : 0];
}

PF_INLINE uint16_t pf_any_rank_value(uint32_t key) {
    return pf_any_value_at(pf_any_high_start(key) + pf_any_low_place(key));
}

/* ---- Jobs (equity.c) ---- */

int pf_job_is_sound(const pf_job *job, int least_size);
uint64_t pf_job_board(const pf_job *job);
int pf_job_has_policy(const pf_job *job);
uint64_t pf_choose(int n, int k);

/* The k-subset of 0, 1, 2... that comes at `index` when subsets are ordered as integers. */
uint64_t pf_subset_at(uint64_t index, int k);

/* The subset after that one. */
PF_INLINE uint64_t pf_next_subset(uint64_t subset) {
    uint64_t carried = subset + (subset & (0 - subset));
    return subset ? carried | (subset ^ carried) >> (pf_ctz(subset) + 2) : 0;
}

/* How many different lists of masks the symmetries make of this one, or 0 if one of them is less
 * than it. So each family is counted once, by its least member. */
unsigned pf_orbit(const uint64_t *masks, int count, uint32_t symmetries);

/* ---- Counting (equity.c) ---- */

/* Counts gather in 64 bits, and reach the 128 of `out` only when their common weight changes. */
typedef struct {
    int players, lows_across;
    size_t last;
    uint64_t weight, *out;
    uint64_t cells[PF_MOST_CELLS];
} pf_tally;

void pf_tally_start(pf_tally *tally, const pf_job *job, uint64_t *out);
void pf_tally_finish(pf_tally *tally);

PF_INLINE void pf_tally_weigh(pf_tally *tally, uint64_t weight) {
    if (weight != tally->weight) {
        pf_tally_finish(tally);
        tally->weight = weight;
    }
}

PF_INLINE uint64_t *pf_tally_cell(pf_tally *tally, unsigned player, unsigned highs) {
    return &tally->cells[(player * (unsigned)(tally->players + 1) + highs) *
                         (unsigned)tally->lows_across];
}

/* Deals with these sets of winners. `lows` is empty if nobody has a low. */
PF_INLINE void pf_tally_add(pf_tally *tally, uint32_t highs, uint32_t lows, uint64_t deals) {
    tally->cells[tally->last] += deals;
    if (tally->lows_across == 1 && !(highs & (highs - 1))) {
        *pf_tally_cell(tally, pf_ctz(highs), 1) += deals;
        return;
    }
    unsigned high_ways = pf_popcount(highs), low_ways = pf_popcount(lows);
    unsigned no_low = lows ? 0 : (unsigned)tally->lows_across - 1;
    for (uint32_t left = highs | lows; left; left &= left - 1) {
        unsigned player = pf_ctz(left);
        pf_tally_cell(tally, player,
                      highs >> player & 1 ? high_ways
                                          : 0)[lows >> player & 1 ? low_ways : no_low] += deals;
    }
}

/* The best value so far, and the players who hold it. */
typedef struct {
    uint32_t value, players;
} pf_lead;

PF_INLINE void pf_challenge(pf_lead *lead, uint32_t value, uint32_t player) {
    lead->players =
        (lead->players & (0u - (value <= lead->value))) | (player & (0u - (value >= lead->value)));
    lead->value = value > lead->value ? value : lead->value;
}

/* ---- Known hands ---- */

/* Each two cards that may play: one entry for a player, or three for one who never discards. */
typedef struct {
    int count, high_low, to_come;
    uint64_t board, live;
    struct pf_holding {
        uint64_t mask;
        uint32_t key, player; /* the player as a bit */
        uint32_t ranks;       /* a number below PF_RANK_PAIRS */
    } holdings[3 * PF_MOST_PLAYERS];
} pf_lineup;

PF_INLINE pf_lead pf_best_high(const pf_lineup *lineup, uint64_t board) {
    pf_lead lead = {0, 0};
    for (int i = 0; i < lineup->count; i++)
        pf_challenge(&lead, pf_value(board | lineup->holdings[i].mask), lineup->holdings[i].player);
    return lead;
}

PF_INLINE pf_lead pf_best_low(const pf_lineup *lineup, uint64_t board) {
    pf_lead lead = {1, 0}; /* above "no low" */
    for (int i = 0; lineup->high_low && i < lineup->count; i++)
        pf_challenge(&lead, pf_low_value(board | lineup->holdings[i].mask),
                     lineup->holdings[i].player);
    return lead;
}

#define PF_PADDED_PAIRS 1344 /* PF_CARD_PAIRS in whole vectors */

typedef struct {
    /* By the pairs of live cards, with those of the same ranks together. */
    int32_t weight[PF_PADDED_PAIRS], lost[53][PF_PADDED_PAIRS];
    int32_t high[PF_PADDED_PAIRS], flushed[PF_PADDED_PAIRS], low[PF_PADDED_PAIRS];
    uint64_t mask[PF_CARD_PAIRS];
    uint16_t score[52][52], place[52][52], ends[PF_RANK_PAIRS];
    uint16_t with_one[4][13 * 39], with_two[4][78]; /* the pairs with cards of each suit */
    int count, ones[4], twos[4];
} pf_field_work;

/* Tallies every board against every hand of one more player (equity_field.c). */
void pf_count_field(const pf_lineup *lineup, const pf_job *job, int seat, pf_sight sight,
                    pf_field_work *work, pf_tally *tally);

/* The first cache line of a caller's `work`. Vectors that straddle lines take twice as long. */
PF_INLINE void *pf_aligned(void *work) {
    return (char *)work + ((0 - (uintptr_t)work) & (PF_LINE - 1));
}

size_t pf_sweep_work_bytes(void);
size_t pf_lineups_work_bytes(void);
size_t pf_sample_work_bytes(const pf_job *job);

#endif
