/* Crazy Pineapple: showdowns of the caller's cards, and seeded hands dealt to the showdown. */
#ifndef PF_API_PINEAPPLE_H
#define PF_API_PINEAPPLE_H

#include "betting.h"
#include "columns.h"
#include "discard.h"

/* n showdowns, as views of n rows. */
typedef struct {
    const pf_columns *holes, *boards;         /* (n, seats * hole_cards) and (n, 5) */
    const pf_columns *put_in, *dead, *folded; /* (n, seats) */
    const pf_columns *saw_flop;               /* (n, 1). A row that has a contest always did. */
    int seats, hole_cards, high_low;
    pf_rake rake;
} pf_pa_showdowns;

/* Writes (n, seats) net chips, and returns how many rows it finished. It stops at a bad or repeated
 * card among those shown, at a row where all have folded, and at a pot that overflows. */
size_t pf_pa_settle(const pf_pa_showdowns *rows, int64_t *nets);

#define PF_PA_PREFLOP 0 /* when the policy discards */
#define PF_PA_ON_FLOP 1
#define PF_PA_NEVER 2

/* These two keep the sums of a pf_pa_tally within 64 bits. */
#define PF_PA_STREAM_HANDS 65536
#define PF_PA_MOST_CHIPS 100000000000000

#define PF_PA_SPLIT_BITS 23

/* A table where nobody bets or folds, so that the pots are the same in every hand. */
typedef struct {
    int seats, hole_cards, discard, high_low, pots;
    int64_t amounts[PF_PA_MOST_SEATS];
    uint16_t eligible[PF_PA_MOST_SEATS]; /* a bit for each seat */
} pf_pa_table;

/* One seat's sums. The chips that it takes in a hand are upper << PF_PA_SPLIT_BITS | lower. */
typedef struct {
    uint64_t taken, upper_upper, upper_lower, lower_lower;
    uint64_t wins, splits; /* it took all of every pot that it was in, or only a part */
    uint64_t lows, categories[10];
} pf_pa_tally;

/* Plays hands `start` up to `stop` of one stream, which are the rows of pf_deal_seeded, and fills a
 * tally for each seat. `policy` is read only for a discard. Returns 0 if an argument is bad. */
int pf_pa_play(const pf_pa_table *table, const pf_policy *policy, uint64_t seed, uint64_t stream,
               size_t start, size_t stop, pf_pa_tally *tallies);

#endif
