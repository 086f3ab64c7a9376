/* Rates the moves of a street with the network. */
#ifndef PF_OFC_RATE_H
#define PF_OFC_RATE_H

#include "ofc/moves.h"
#include "ofc/net/features.h"
#include "ofc/objective.h"

/* Whether a finished row is already beaten by one above it. Further cards never weaken a row. */
PF_INLINE int pf_ofc_already_fouled(const pf_ofc_row *top, const pf_ofc_row *middle,
                                    const pf_ofc_row *bottom) {
    uint16_t above = top->value > middle->value ? top->value : middle->value;
    return (!middle->free && pf_ofc_fouls_over(top->value, middle->value)) ||
           (!bottom->free && pf_ofc_fouls_over(above, bottom->value));
}

/* Fills in the values, on any street but the last. */
void pf_ofc_rate_moves(const pf_ofc_layers *layers, const pf_ofc_objective *objective,
                       const uint64_t *rows, uint64_t unseen, pf_ofc_choice *choice);

#endif
