/* Low hands, eight or better: what Python may call. */
#ifndef PF_API_LOW_H
#define PF_API_LOW_H

#include <stdint.h>

/* The best low among a mask's cards: 0 if there is none, and the higher wins. */
uint8_t pf_evaluate_low(uint64_t mask);

#endif
