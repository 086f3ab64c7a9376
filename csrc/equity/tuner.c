/* The cost model by which the sampler's chain is tuned. */
#include "equity/tuner.h"

/* Costs are in tenths of a nanosecond. They are constants and never timings, because a seed must
 * give the same sample on every machine. */
#define PICK_COST 4      /* of a hand from pick_hands, with the search for its clashes */
#define LOOKUP_COST 10   /* of any other hand from the plain chain */
#define TRACKING_COST 22 /* of a hand from a chain that tracks cards or ranks */
#define BUILD_COST 2500  /* of the next chain, for each hand and each step of this one */

#define FIRST_RANKS 3
#define FIRST_CARDS 8
#define MORE_CARDS 4
#define TRIES_AT_BEST 1.3 /* draws for each lineup: about the best that tracking can give */
#define TRIES_TOO_MANY 4  /* past this, a chain by card is tried in place of one by rank */
#define TRIES_UNSURE 100  /* past this, too few lineups have come up to trust the rate */

void pf_start_tuner(pf_tuner *tuner, const pf_chain *chain) {
    *tuner = (pf_tuner){.next = PF_START_TRACKING, .plain_weight = chain->weight};
    for (int r = 0; r < chain->range_count; r++) {
        tuner->plain_cost += pf_is_listed(&chain->ranges[r]) ? PICK_COST : LOOKUP_COST;
        tuner->hands += chain->ranges[r].size;
    }
}

static void track_more(pf_tuner *tuner, pf_chain *chain) {
    int count = chain->tracked_count;
    if (tuner->next == PF_START_TRACKING) {
        int has_classes = pf_find_classes(&chain->classes, chain->ranges, chain->range_count);
        tuner->next = has_classes ? PF_MORE_RANKS : PF_MORE_CARDS;
    }
    if (tuner->next == PF_MORE_RANKS) {
        if (!pf_rebuild_chain(chain, 1, count ? count + 1 : FIRST_RANKS))
            tuner->next = PF_TRY_CARDS;
    } else if (tuner->next == PF_MORE_CARDS) {
        if (!pf_rebuild_chain(chain, 0, count ? count + MORE_CARDS : FIRST_CARDS))
            tuner->next = PF_TUNED;
    } else {
        /* Ranks have done all they can. Try single cards, and keep whichever rejects less. */
        double by_rank = chain->weight;
        pf_rebuild_chain(chain, 0, PF_MOST_TRACKED_CARDS);
        if (chain->weight > by_rank)
            pf_rebuild_chain(chain, 1, count);
        tuner->next = PF_TUNED;
    }
}

int pf_tune_chain(pf_tuner *tuner, pf_chain *chain, double tries, uint64_t wanted) {
    /* These are the costs of one accepted lineup. A chain's tries are in proportion to its
     * weight. */
    double tracking_draw = TRACKING_COST * chain->range_count;
    double plain = tries * tuner->plain_cost * (tuner->plain_weight / chain->weight);
    double now = chain->tracked_count ? tries * tracking_draw : plain;
    double least = now < plain ? now : plain;
    double hoped = (tuner->next == PF_TRY_CARDS ? TRIES_TOO_MANY : TRIES_AT_BEST) * tracking_draw;
    double building = (double)BUILD_COST * (chain->step_count + tuner->hands);
    if (tuner->next != PF_TUNED && (least - hoped) * (double)wanted > building) {
        track_more(tuner, chain);
        return 1;
    }
    /* Go back to the plain chain for good if it has turned out to be cheaper. */
    if (plain >= now || (tries > TRIES_UNSURE && tuner->next != PF_TUNED))
        return 0;
    pf_rebuild_chain(chain, 0, 0);
    tuner->next = PF_TUNED;
    return 1;
}
