/* Counts known hands against a whole range on a finished board, in one pass over the range. */
#include "equity/river.h"
#include "simd/multiversion.h"

enum { BELOW, LEVEL, ABOVE }; /* how a hand compares with the best of the others */

void pf_add_river_hand(pf_river_work *work, uint32_t hand, const pf_lineup *alone) {
    int at = work->count++;
    work->low_halves[at] = (uint32_t)pf_hand_mask(hand);
    work->high_halves[at] = (uint32_t)(pf_hand_mask(hand) >> 32);
    work->highs[at] = pf_best_high(alone, alone->board).value;
    pf_winners low = pf_best_low(alone, alone->board);
    work->lows[at] = low.players ? low.value : 0;
    work->weights[at] = pf_hand_weight(hand);
}

PF_INLINE uint32_t standing(uint32_t value, uint32_t best) {
    return value > best ? ABOVE : value == best ? LEVEL : BELOW;
}

PF_INLINE uint32_t winners(pf_winners others, uint32_t player, uint32_t place) {
    return place == ABOVE ? player : place == LEVEL ? others.players | player : others.players;
}

PF_INLINE void count_river(const pf_lineup *lineup, uint32_t player, uint64_t times,
                           const pf_river_work *work, pf_tally *tally) {
    pf_winners high = pf_best_high(lineup, lineup->board), low = pf_best_low(lineup, lineup->board);
    uint32_t low_halves = (uint32_t)~lineup->live, high_halves = (uint32_t)(~lineup->live >> 32);
    for (uint32_t for_low = BELOW; for_low <= (lineup->high_low ? ABOVE : BELOW); for_low++) {
        uint32_t all = 0, level = 0, above = 0;
        for (int i = 0; i < work->count; i++) {
            uint32_t clash =
                (work->low_halves[i] & low_halves) | (work->high_halves[i] & high_halves);
            /* A hand counts in this pass only if it has no clash and its low stands `for_low`. */
            uint32_t other_low = standing(work->lows[i], low.value) ^ for_low;
            uint32_t weight = work->weights[i] & (0u - !(clash | other_low));
            all += weight;
            level += weight & (0u - (work->highs[i] == high.value));
            above += weight & (0u - (work->highs[i] > high.value));
        }
        uint32_t deals[] = {[BELOW] = all - level - above, [LEVEL] = level, [ABOVE] = above};
        for (uint32_t for_high = BELOW; for_high <= ABOVE; for_high++)
            pf_tally_add(tally, winners(high, player, for_high), winners(low, player, for_low),
                         deals[for_high] * times);
    }
}

PF_MULTIVERSION(count_river,
                (const pf_lineup *lineup, uint32_t player, uint64_t times,
                 const pf_river_work *work, pf_tally *tally),
                (lineup, player, times, work, tally))

void pf_count_river(const pf_lineup *lineup, int seat, uint64_t times, const pf_river_work *work,
                    pf_tally *tally) {
    PF_DISPATCH(count_river)(lineup, 1u << seat, times, work, tally);
}
