/* How many hands of five or six cards fall in each category: the odds of the side bets. */
#include <string.h>

#include "caribbean/caribbean.h"

/* Counts the hands by their ranks alone, as if there were no flushes. */
static void count_ranks(uint64_t *counts, unsigned rank, unsigned wanted, uint32_t key,
                        uint64_t ways) {
    if (!wanted)
        counts[PF_CATEGORY(pf_rank_value(key))] += ways;
    for (; wanted && rank < 13; rank++)
        for (unsigned copies = 1; copies <= wanted && copies <= 4; copies++)
            count_ranks(counts, rank + 1, wanted - copies, key + copies * pf_tables.rank_key[rank],
                        ways * pf_cs_choose(4, copies));
}

/* Moves these flushes from the category of their ranks to their true one. */
static void move_flushes(uint64_t *counts, unsigned ranks, uint32_t other_key, uint64_t hands) {
    counts[PF_CATEGORY(pf_rank_value((uint32_t)pf_tables.suit[ranks] + other_key))] -= hands;
    counts[PF_CATEGORY(pf_flush_value(ranks))] += hands;
}

int pf_cs_count_categories(int cards, uint64_t *counts) {
    if (cards != 5 && cards != 6)
        return 0;
    memset(counts, 0, PF_CATEGORIES * sizeof *counts);
    count_ranks(counts, 0, (unsigned)cards, 0, 1);
    for (unsigned ranks = 0; ranks <= PF_SUIT_BITS; ranks++) {
        int suited = (int)pf_sum_cards(pf_tables.suit[ranks]);
        if (suited == cards)
            move_flushes(counts, ranks, 0, 4);
        else if (suited == 5) /* and a sixth card, in one of three other suits */
            for (unsigned rank = 0; rank < 13; rank++)
                move_flushes(counts, ranks, pf_tables.rank_key[rank], 4 * 3);
    }
    return 1;
}
