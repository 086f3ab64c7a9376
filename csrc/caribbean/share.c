/* A table whose players show each other their cards. Only the deal is sampled: each decision is
 * made, and valued, over every hand that the dealer can then hold. */
#include <string.h>

#include "caribbean/caribbean.h"
#include "simd/kernels.h"

/* Adds the dealer's hands where best play bets less than a pair, and subtracts them where it folds
 * a pair or better. */
static void play_deal(int players, const int64_t *gains, uint8_t (*planes)[PF_BLOCK], size_t deal,
                      int64_t *counts) {
    uint64_t hands[PF_CS_MOST_PLAYERS] = {0}, seen = 0;
    for (int card = 0; card < 5 * players; card++) {
        hands[card / 5] |= pf_card_bit(planes[card][deal]);
        seen |= hands[card / 5];
    }
    pf_cs_dealer_hands list;
    pf_cs_list_dealer_hands(planes[5 * players][deal], seen, &list);
    for (int seat = 0; seat < players; seat++) {
        uint16_t value = pf_value(hands[seat]);
        unsigned row = PF_CS_OUTCOMES * PF_CATEGORY(value);
        int64_t dealer[PF_CS_OUTCOMES];
        pf_cs_count_outcomes(&list, value, dealer);
        int bets = pf_cs_bet_gains(gains + row, dealer);
        int pair_or_better = PF_CATEGORY(value) >= PF_PAIR;
        if (bets != pair_or_better)
            for (unsigned outcome = 0; outcome < PF_CS_OUTCOMES; outcome++)
                counts[row + outcome] += bets ? dealer[outcome] : -dealer[outcome];
    }
}

int pf_cs_share_cards(int players, const int64_t *gains, uint64_t seed, uint64_t stream, size_t n,
                      int64_t *counts) {
    if (players < 1 || players > PF_CS_MOST_PLAYERS)
        return 0;
    uint8_t planes[5 * PF_CS_MOST_PLAYERS + 1][PF_BLOCK];
    pf_dealer dealer;
    pf_dealer_seed(&dealer, seed, stream);
    memset(counts, 0, PF_CATEGORIES * PF_CS_OUTCOMES * sizeof *counts);
    for (size_t deal = 0; deal < n; deal++) {
        if (deal % PF_BLOCK == 0)
            pf_kernels->deal_block(&dealer, 52, 5 * players + 1, planes);
        play_deal(players, gains, planes, deal % PF_BLOCK, counts);
    }
    return 1;
}
