/* What dealing shares with the rest of the core. */
#ifndef PF_CORE_DEAL_H
#define PF_CORE_DEAL_H

#include "core/bits.h"

/* Lists the cards outside `dead` in rising order, and returns how many there are. */
int pf_live_cards(uint64_t dead, uint8_t *live);

#endif
