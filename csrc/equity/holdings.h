/* A lineup of known hands, and who wins a given board. Nothing here checks its input. */
#ifndef PF_EQUITY_HOLDINGS_H
#define PF_EQUITY_HOLDINGS_H

#include "api/equity.h"
#include "core/low.h"
#include "core/tables.h"
#include "pineapple/discard.h"

PF_INLINE uint32_t pf_mask_key(uint64_t mask) { return (uint32_t)pf_suit_sum(mask); }

/* These are pf_rank_value and its steps, with bounds checks. The lists of ranks include impossible
 * hands, such as five of a rank, whose values are looked up but never used. */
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

/* The best value so far, and the players who hold it. */
typedef struct {
    uint32_t value, players;
} pf_winners;

/* Without a branch: a better value replaces the winners, and an equal one joins them. */
PF_INLINE void pf_update_winners(pf_winners *winners, uint32_t value, uint32_t player) {
    winners->players = (winners->players & (0u - (value <= winners->value))) |
                       (player & (0u - (value >= winners->value)));
    winners->value = value > winners->value ? value : winners->value;
}

/* A holding is two cards that may play. A player has one holding, or three if they never
 * discard. */
typedef struct {
    int count, high_low, to_come;
    uint64_t board, live;
    struct pf_holding {
        uint64_t mask;
        uint32_t key, player; /* the player as a bit */
        uint32_t ranks;       /* a number below PF_RANK_PAIRS */
    } holdings[3 * PF_MOST_PLAYERS];
} pf_lineup;

PF_INLINE pf_winners pf_best_high(const pf_lineup *lineup, uint64_t board) {
    pf_winners winners = {0, 0};
    for (int i = 0; i < lineup->count; i++)
        pf_update_winners(&winners, pf_value(board | lineup->holdings[i].mask),
                          lineup->holdings[i].player);
    return winners;
}

PF_INLINE pf_winners pf_best_low(const pf_lineup *lineup, uint64_t board) {
    pf_winners winners = {1, 0}; /* above "no low" */
    for (int i = 0; lineup->high_low && i < lineup->count; i++)
        pf_update_winners(&winners, pf_low_value(board | lineup->holdings[i].mask),
                          lineup->holdings[i].player);
    return winners;
}

#endif
