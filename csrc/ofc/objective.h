/* What the quick player plays for, and what its network was trained for. */
#ifndef PF_OFC_OBJECTIVE_H
#define PF_OFC_OBJECTIVE_H

#include "api/ofc_advise.h"
#include "ofc/net/features.h"
#include "ofc/net/network.h"
#include "ofc/rules.h"

/* The place in pf_ofc_objective.worth of a Fantasyland of these cards, or of none. */
PF_INLINE int pf_ofc_worth_index(int cards) {
    const int index = cards - PF_OFC_FANTASYLAND_CARDS + 1;
    return index > 0 ? index : 0;
}

/* A variant's network. It was trained on these rules, with Fantasyland worth 0 to `most_worth`
 * points for 14 cards, and 0 to `most_rise` more for 15. The heads make up for any other rules. */
typedef struct {
    const pf_ofc_reader *reader; /* NULL for the usual features */
    pf_ofc_rules rules;
    float most_worth, most_rise;
} pf_ofc_network;

extern const pf_ofc_network pf_ofc_networks[3]; /* by variant */

void pf_ofc_trained_worth(double least, double rise, double *worth);

#endif
