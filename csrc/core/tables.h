/* One hand at a time, by lookup and without a branch. Nothing here checks its input. */
#ifndef PF_CORE_TABLES_H
#define PF_CORE_TABLES_H

#include "api/core.h"
#include "core/bits.h"
#include "core/value.h"

/* A rank key is a sum over cards: the seven low ranks add into its low 16 bits and the six high
 * ranks into the rest. Keys add, so cards that many hands share are summed once. */
#define PF_LOW_KEYS 43718
#define PF_HIGH_KEYS 10552
#define PF_RANK_SETS 76155 /* the multisets of 0 to 7 ranks, four of each at most */

struct pf_tables {
    /* By one suit's ranks: rank key | cards << 32 | flush value << 48. Seven cards hold one flush
     * at most, so the sum over the four suits has the same form. */
    uint64_t suit[1 << 13];
    uint64_t card_bit[256]; /* 0 for a byte that is no card */
    uint32_t rank_key[13];
    uint32_t high_start[PF_HIGH_KEYS];
    uint16_t low_place[PF_LOW_KEYS];
    uint16_t rank_value[PF_RANK_SETS];
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("hidden"))) /* spares every lookup a trip through the GOT */
#endif
extern struct pf_tables pf_tables;

/* A dense number, below PF_RANK_SETS, for the ranks of up to seven cards. */
PF_INLINE uint32_t pf_rank_index(uint32_t key) {
    return pf_tables.high_start[key >> 16] + pf_tables.low_place[key & 0xFFFF];
}

/* The value of up to seven cards if they hold no flush. */
PF_INLINE uint16_t pf_rank_value(uint32_t key) { return pf_tables.rank_value[pf_rank_index(key)]; }

/* The value of up to seven ranks in one suit, or 0 if they are fewer than five. */
PF_INLINE uint16_t pf_flush_value(unsigned ranks) {
    return (uint16_t)(pf_tables.suit[ranks] >> 48);
}

PF_INLINE uint64_t pf_suit_sum(uint64_t mask) {
    return pf_tables.suit[(uint16_t)mask] + pf_tables.suit[(uint32_t)mask >> 16] +
           pf_tables.suit[(uint16_t)(mask >> 32)] + pf_tables.suit[mask >> 48];
}

PF_INLINE unsigned pf_sum_cards(uint64_t sum) { return (uint16_t)(sum >> 32); }

PF_INLINE uint16_t pf_sum_value(uint64_t sum) {
    uint16_t flush = (uint16_t)(sum >> 48), ranks = pf_rank_value((uint32_t)sum);
    return flush > ranks ? flush : ranks;
}

/* The value of a mask of 0 to 7 cards. */
PF_INLINE uint16_t pf_value(uint64_t mask) { return pf_sum_value(pf_suit_sum(mask)); }

#endif
