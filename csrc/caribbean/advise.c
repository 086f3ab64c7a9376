/* One hand against every hand that the dealer can hold.
 *
 * Suits matter only to a flush, and the dealer's can only be in the upcard's suit. So the hands
 * are counted by their ranks (1,820 sets at most), and then the flushes (495) are moved. */
#include "caribbean/caribbean.h"

static void add(pf_cs_dealer_hands *list, uint16_t value, int hands) {
    list->values[list->count] = value;
    list->hands[list->count++] = (int16_t)hands;
}

/* Lists each way to draw `wanted` more cards from `rank` up, ignoring flushes. `left` counts the
 * unseen cards of each rank. */
static void list_ranks(pf_cs_dealer_hands *list, const uint8_t *left, unsigned rank,
                       unsigned wanted, uint32_t key, uint32_t ways) {
    if (wanted == 1) { /* most of the work, so without a branch */
        int count = list->count;
        for (; rank < 13; count += left[rank++] != 0) {
            list->values[count] = pf_rank_value(key + (left[rank] != 0) * pf_tables.rank_key[rank]);
            list->hands[count] = (int16_t)(ways * left[rank]);
        }
        list->count = count;
        return;
    }
    for (; rank < 13; rank++)
        for (unsigned copies = 1; copies <= wanted && copies <= left[rank]; copies++) {
            uint32_t more = key + copies * pf_tables.rank_key[rank];
            uint32_t hands = ways * pf_cs_choose(left[rank], copies);
            if (copies == wanted)
                add(list, pf_rank_value(more), (int)hands);
            else
                list_ranks(list, left, rank + 1, wanted - copies, more, hands);
        }
}

/* Moves each possible flush from the value of its ranks to its value as a flush. */
static void move_flushes(pf_cs_dealer_hands *list, unsigned held, unsigned unseen,
                         unsigned wanted) {
    if (!wanted) {
        add(list, pf_rank_value((uint32_t)pf_tables.suit[held]), -1);
        add(list, pf_flush_value(held), 1);
        return;
    }
    for (; unseen; unseen &= unseen - 1)
        move_flushes(list, held | (unseen & (0u - unseen)), unseen & (unseen - 1), wanted - 1);
}

void pf_cs_list_dealer_hands(unsigned upcard, uint64_t known, pf_cs_dealer_hands *list) {
    uint64_t unseen = PF_DECK_BITS & ~known & ~pf_card_bit(upcard);
    uint8_t left[13] = {0};
    for (unsigned card = 0; card < 52; card++)
        left[card >> 2] += (unseen & pf_card_bit(card)) != 0;
    list->count = 0;
    list_ranks(list, left, 0, 4, pf_tables.rank_key[upcard >> 2], 1);
    move_flushes(list, pf_cs_rank_bit(upcard >> 2), pf_suit_ranks(unseen, upcard & 3), 4);
}

static int32_t hands_below(const pf_cs_dealer_hands *list, int32_t value) {
    int32_t hands = 0;
    for (int i = 0; i < list->count; i++) {
        int32_t these = list->hands[i];
        hands += list->values[i] < value ? these : 0;
    }
    return hands;
}

void pf_cs_count_outcomes(const pf_cs_dealer_hands *list, uint16_t value, int64_t *counts) {
    uint16_t qualifying = pf_cs_qualifying();
    int32_t unqualified = hands_below(list, qualifying);
    int32_t lower = value < qualifying ? unqualified : hands_below(list, value);
    int32_t no_higher = value < qualifying ? unqualified : hands_below(list, value + 1);
    counts[PF_CS_FOLD] = 0;
    counts[PF_CS_NO_QUALIFY] = unqualified;
    counts[PF_CS_WIN] = lower - unqualified;
    counts[PF_CS_PUSH] = no_higher - lower;
    counts[PF_CS_LOSE] = hands_below(list, PF_CS_VALUES) - no_higher;
}

int pf_cs_count_dealer_hands(uint16_t value, unsigned upcard, uint64_t known, int64_t *counts) {
    if (upcard >= 52)
        return 0;
    pf_cs_dealer_hands list;
    pf_cs_list_dealer_hands(upcard, known, &list);
    pf_cs_count_outcomes(&list, value, counts);
    return 1;
}
