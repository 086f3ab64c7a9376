/* The value of a row that holds jokers. Each stands for any card that is not in the row. */
#ifndef PF_OFC_VARIANTS_WILD_H
#define PF_OFC_VARIANTS_WILD_H

#include "ofc/rules.h"

PF_INLINE int pf_ofc_count_jokers(uint64_t cards) {
    return (int)((cards >> 15 & 1) + (cards >> 31 & 1));
}

/* The best value of these natural cards and so many jokers, which are five at most in all. */
uint16_t pf_ofc_wild_best(uint64_t naturals, int jokers);

/* The best value of a row that is not above `ceiling`, or the least if they all are. */
uint16_t pf_ofc_wild_under(uint64_t cards, uint16_t ceiling);

#endif
