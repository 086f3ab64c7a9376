#include "ofc/rate.h"

#define PF_EACH_WIDTH "ofc/rate_lanes.h"
#include "simd/each_width.h"

void pf_ofc_rate_moves(const pf_ofc_layers *layers, const pf_ofc_objective *objective,
                       const uint64_t *rows, uint64_t unseen, pf_ofc_choice *choice) {
    PF_DISPATCH(rate)(layers, objective, rows, unseen, choice);
}
