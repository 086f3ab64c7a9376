/* Low hands, eight or better. Nothing here checks its input. */
#ifndef PF_CORE_LOW_H
#define PF_CORE_LOW_H

#include "core/bits.h"

/* By the low ranks held, from the eight in bit 0 to the ace in bit 7. A value is 256 less the sum
 * of 1 << (pips - 1) over the five lowest, so lows compare from their highest card. */
static const uint8_t PF_LOW_VALUES[256] = {
    0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,
    0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   8,   0,   0,   0,   0,   0,   0,
    0,   0,   0,   0,   0,   0,   0,   0,   0,   12,  0,   0,   0,   0,   0,   0,   0,   20,  0,
    0,   0,   36,  0,   68,  132, 132, 0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   0,
    0,   0,   0,   14,  0,   0,   0,   0,   0,   0,   0,   22,  0,   0,   0,   38,  0,   70,  134,
    134, 0,   0,   0,   0,   0,   0,   0,   26,  0,   0,   0,   42,  0,   74,  138, 138, 0,   0,
    0,   50,  0,   82,  146, 146, 0,   98,  162, 162, 194, 194, 194, 194, 0,   0,   0,   0,   0,
    0,   0,   0,   0,   0,   0,   0,   0,   0,   0,   15,  0,   0,   0,   0,   0,   0,   0,   23,
    0,   0,   0,   39,  0,   71,  135, 135, 0,   0,   0,   0,   0,   0,   0,   27,  0,   0,   0,
    43,  0,   75,  139, 139, 0,   0,   0,   51,  0,   83,  147, 147, 0,   99,  163, 163, 195, 195,
    195, 195, 0,   0,   0,   0,   0,   0,   0,   29,  0,   0,   0,   45,  0,   77,  141, 141, 0,
    0,   0,   53,  0,   85,  149, 149, 0,   101, 165, 165, 197, 197, 197, 197, 0,   0,   0,   57,
    0,   89,  153, 153, 0,   105, 169, 169, 201, 201, 201, 201, 0,   113, 177, 177, 209, 209, 209,
    209, 225, 225, 225, 225, 225, 225, 225, 225,
};

/* The best low among any number of cards: 0 if there is none, and the higher wins. */
PF_INLINE unsigned pf_low_value(uint64_t mask) {
    unsigned ranks = pf_any_ranks(mask);
    return PF_LOW_VALUES[ranks >> 6 | (ranks & 1) << 7];
}

#endif
