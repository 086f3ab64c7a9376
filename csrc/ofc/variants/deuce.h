/* The low of deuce to seven: five ranks from the ten down, and no straight or flush. */
#ifndef PF_OFC_VARIANTS_DEUCE_H
#define PF_OFC_VARIANTS_DEUCE_H

#include "ofc/rules.h"

#define PF_OFC_LOW_RANKS 0x1FF0u     /* the ten to the deuce, as a suit's bits */
#define PF_OFC_PERFECT_RANKS 0x1E80u /* 7-5-4-3-2 */

PF_INLINE int pf_ofc_is_run(unsigned ranks) { return ranks == 31 * (ranks & (0u - ranks)); }

/* Whether these cards hold a pair or a card above the ten. */
PF_INLINE int pf_ofc_spoils_low(uint64_t cards) {
    unsigned ranks = pf_any_ranks(cards);
    return ranks & ~PF_OFC_LOW_RANKS || pf_popcount(ranks) != pf_popcount(cards);
}

/* The value of five low ranks that are no run, if they are not of one suit. The lower hand has the
 * higher value, and those of a category are spread over the leading ranks of PF_LEAD_RANK. */
PF_INLINE uint16_t pf_ofc_low_of_ranks(unsigned ranks) {
    unsigned highest = pf_ctz(ranks), missing = 255;
    unsigned category = ranks == PF_OFC_PERFECT_RANKS ? PF_OFC_PERFECT_LOW : highest - 3;
    for (unsigned rest = ranks & (ranks - 1); rest; rest &= rest - 1)
        missing -= 256u >> (pf_ctz(rest) - highest);
    return (uint16_t)(category << PF_CATEGORY_SHIFT | 15 * missing);
}

/* The value of a middle row, or 0 if it is no low. */
PF_INLINE uint16_t pf_ofc_low(uint64_t cards) {
    unsigned ranks = pf_any_ranks(cards);
    if (ranks & ~PF_OFC_LOW_RANKS || pf_popcount(ranks) != 5 ||
        pf_value(cards) >> PF_CATEGORY_SHIFT)
        return 0;
    return pf_ofc_low_of_ranks(ranks);
}

#endif
