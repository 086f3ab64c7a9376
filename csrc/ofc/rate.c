#include "ofc/rate.h"

#include "simd/targets.h"

#define NO_ROW UINT64_MAX
#define WORD_OF(member) (offsetof(pf_ofc_row, member) / sizeof(int32_t))

/* Returns the place of a row in its cache, where it may take that of the oldest. */
PF_INLINE unsigned find_row(pf_ofc_row_cache *cache, uint64_t mask) {
    unsigned place = cache->oldest, found = 0;
    for (unsigned at = 0; at < PF_OFC_ROWS_KEPT; at++)
        found |= (unsigned)(cache->masks[at] == mask) << at;
    if (found)
        return pf_ctz(found);
    cache->oldest = (place + 1) % PF_OFC_ROWS_KEPT;
    cache->masks[place] = mask;
    cache->subsets[place] = 0;
    return place;
}

/* This loop must be unrolled whole, for the loop over lanes around it to be vectorised. */
#ifdef PF_GNU_C
#define EACH_FEATURE(t, count) _Pragma("GCC unroll 20") for (int t = 0; t < (count); t++)
#else
#define EACH_FEATURE(t, count) for (int t = 0; t < (count); t++)
#endif

#define BATCH 32 /* moves: all those of a later street, and a multiple of any vector's lanes */

/* The features between the rows, for a batch of moves. */
typedef struct {
    int index[PF_OFC_MOST_ACTIVE][BATCH];
    float value[PF_OFC_MOST_ACTIVE][BATCH];
    uint32_t active[BATCH]; /* a bit for each feature that is not 0, and none for a sure foul */
} orders;

#define PF_EACH_WIDTH "ofc/rate_lanes.h"
#include "simd/each_width.h"

void pf_ofc_start_rating(pf_ofc_rater *rater, const pf_ofc_objective *objective, uint64_t unseen,
                         int street) {
    pf_ofc_sums *sums = (pf_ofc_sums *)pf_ofc_line_start(rater->memory);
    rater->objective = objective;
    rater->deck_sums = sums++;
    for (int which = 0; which < 3; which++, sums += PF_OFC_READINGS) {
        rater->row_sums[which] = sums;
        rater->caches[which].oldest = 0;
        for (int at = 0; at < PF_OFC_ROWS_KEPT; at++)
            rater->caches[which].masks[at] = NO_ROW;
    }
    PF_DISPATCH(read_deck)(rater, unseen, street);
}

void pf_ofc_rate_moves(pf_ofc_rater *rater, const uint64_t *rows, pf_ofc_choice *choice) {
    PF_DISPATCH(rate)(rater, rows, choice);
}
