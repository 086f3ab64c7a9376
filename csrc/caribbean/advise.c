/* One hand against every hand that the dealer can hold.
 *
 * Suits matter only to a flush, and the dealer's can only be in the upcard's suit. So the hands
 * are counted by their ranks (1,820 sets at most), and then the flushes (495) are moved. */
#include <string.h>

#include "caribbean/caribbean.h"

struct search {
    uint16_t value, qualifying;
    uint8_t left[13]; /* the unseen cards of each rank */
    uint32_t *counts;
};

static uint32_t *count_of(const struct search *s, uint16_t dealer) {
    return &s->counts[pf_cs_outcome(s->value, dealer, s->qualifying)];
}

static void count_ranks(const struct search *s, unsigned rank, unsigned wanted, uint32_t key,
                        uint32_t ways) {
    for (; rank < 13; rank++)
        for (unsigned copies = 1; copies <= wanted && copies <= s->left[rank]; copies++) {
            uint32_t more = key + copies * pf_tables.rank_key[rank];
            uint32_t hands = ways * pf_cs_choose(s->left[rank], copies);
            if (copies == wanted)
                *count_of(s, pf_rank_value(more)) += hands;
            else
                count_ranks(s, rank + 1, wanted - copies, more, hands);
        }
}

static void move_flushes(const struct search *s, unsigned held, unsigned unseen, unsigned wanted) {
    if (!wanted) {
        --*count_of(s, pf_rank_value((uint32_t)pf_tables.suit[held]));
        ++*count_of(s, pf_flush_value(held));
        return;
    }
    for (; unseen; unseen &= unseen - 1)
        move_flushes(s, held | (unseen & (0u - unseen)), unseen & (unseen - 1), wanted - 1);
}

int pf_cs_count_dealer_hands(uint16_t value, unsigned upcard, uint64_t known, uint32_t *counts) {
    if (upcard >= 52)
        return 0;
    uint64_t unseen = PF_DECK_BITS & ~known & ~pf_card_bit(upcard);
    struct search s = {value, pf_cs_qualifying(), {0}, counts};
    for (unsigned card = 0; card < 52; card++)
        s.left[card >> 2] += (unseen & pf_card_bit(card)) != 0;
    memset(counts, 0, PF_CS_OUTCOMES * sizeof *counts);
    count_ranks(&s, 0, 4, pf_tables.rank_key[upcard >> 2], 1);
    move_flushes(&s, pf_cs_rank_bit(upcard >> 2), pf_suit_ranks(unseen, upcard & 3), 4);
    return 1;
}
