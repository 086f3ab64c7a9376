/* The value of a seat's hand at the showdown. */
#ifndef PF_PINEAPPLE_JUDGE_H
#define PF_PINEAPPLE_JUDGE_H

#include "api/betting.h"
#include "core/low.h"
#include "core/tables.h"

PF_INLINE unsigned pf_pa_higher(unsigned a, unsigned b) { return a > b ? a : b; }

/* The best high and low from the board and two of the `size` hole cards, each of them a mask. */
PF_INLINE void pf_pa_judge_seat(pf_bet_hands *hands, unsigned seat, uint64_t board,
                                const uint64_t *hole, int size, int high_low) {
    const uint64_t twos[3] = {hole[0] | hole[1], hole[0] | hole[2], hole[1] | hole[2]};
    unsigned high = 0, low = 0;
    for (int i = 0; i < (size == 3 ? 3 : 1); i++) {
        high = pf_pa_higher(high, pf_value(board | twos[i]));
        low = high_low ? pf_pa_higher(low, pf_low_value(board | twos[i])) : 0;
    }
    hands->high[seat] = high;
    hands->low[seat] = low;
}

#endif
