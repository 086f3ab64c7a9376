/* Rates the moves of a street with the network. */
#ifndef PF_OFC_RATE_H
#define PF_OFC_RATE_H

#include "ofc/moves.h"
#include "ofc/net/features.h"
#include "ofc/objective.h"

/* Fills in the values, on any street but the last. */
void pf_ofc_rate_moves(const pf_ofc_layers *layers, const pf_ofc_objective *objective,
                       const uint64_t *rows, uint64_t unseen, pf_ofc_choice *choice);

#endif
