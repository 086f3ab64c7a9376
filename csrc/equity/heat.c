#include "equity/heat.h"

/* Costs, in tenths of a nanosecond. They are constants, for a seed must mean the same anywhere. */
#define PICK_COST 4     /* of a hand from pick_hands, with the search for its clashes */
#define LOOKUP_COST 10  /* of any other hand from the cold chain */
#define HOT_COST 22     /* of a hand from a hot chain */
#define BUILD_COST 2500 /* of a hotter chain, for each hand and each step of this one */

#define FIRST_HOT_RANKS 3
#define FIRST_HOT_CARDS 8
#define MORE_HOT_CARDS 4
#define TRIES_WHEN_HOT 1.3 /* for each lineup: about the best that is worth trying for */
#define TRIES_TOO_MANY 4   /* for a chain by rank to be kept without a look at one by card */
#define TRIES_UNSURE 100   /* past which too few lineups may have come up to tell */

void pf_start_heat(pf_heat *heat, const pf_chain *chain) {
    *heat = (pf_heat){.next = PF_FIRST_HEAT, .cold_weight = chain->weight};
    for (int r = 0; r < chain->range_count; r++) {
        heat->cold_cost += pf_is_listed(&chain->ranges[r]) ? PICK_COST : LOOKUP_COST;
        heat->hands += chain->ranges[r].size;
    }
}

static void build_hotter(pf_heat *heat, pf_chain *chain) {
    int count = chain->hot_count;
    if (heat->next == PF_FIRST_HEAT) {
        int has_classes = pf_find_classes(&chain->classes, chain->ranges, chain->range_count);
        heat->next = has_classes ? PF_MORE_RANKS : PF_MORE_CARDS;
    }
    if (heat->next == PF_MORE_RANKS) {
        if (!pf_heat_chain(chain, 1, count ? count + 1 : FIRST_HOT_RANKS))
            heat->next = PF_TRY_CARDS;
    } else if (heat->next == PF_MORE_CARDS) {
        if (!pf_heat_chain(chain, 0, count ? count + MORE_HOT_CARDS : FIRST_HOT_CARDS))
            heat->next = PF_NO_MORE_HEAT;
    } else {
        double by_rank = chain->weight;
        pf_heat_chain(chain, 0, PF_MOST_HOT_CARDS);
        if (chain->weight > by_rank)
            pf_heat_chain(chain, 1, count);
        heat->next = PF_NO_MORE_HEAT;
    }
}

int pf_adjust_heat(pf_heat *heat, pf_chain *chain, double tries, uint64_t wanted) {
    /* The costs of a lineup. The tries that a chain takes are in proportion to its weight. */
    double hot_draw = HOT_COST * chain->range_count;
    double cold = tries * heat->cold_cost * (heat->cold_weight / chain->weight);
    double now = chain->hot_count ? tries * hot_draw : cold, least = now < cold ? now : cold;
    double hoped = (heat->next == PF_TRY_CARDS ? TRIES_TOO_MANY : TRIES_WHEN_HOT) * hot_draw;
    double building = (double)BUILD_COST * (chain->step_count + heat->hands);
    if (heat->next != PF_NO_MORE_HEAT && (least - hoped) * (double)wanted > building) {
        build_hotter(heat, chain);
        return 1;
    }
    if (cold >= now || (tries > TRIES_UNSURE && heat->next != PF_NO_MORE_HEAT))
        return 0;
    pf_heat_chain(chain, 0, 0);
    heat->next = PF_NO_MORE_HEAT;
    return 1;
}
