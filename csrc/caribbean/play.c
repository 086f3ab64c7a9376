/* Many hands, a block at a time: dealt from a seed or given by the caller, decided and judged. */
#include <string.h>

#include "caribbean/caribbean.h"
#include "core/columns.h"
#include "simd/kernels.h"

#define CARDS 10
#define UPCARD 5 /* planes 0 to 4 are the player's, and 5 to 9 the dealer's */
#define TALLIES 4

int pf_cs_strategy_fits(const pf_cs_strategy *strategy) {
    uint16_t last_row = 0;
    uint32_t last_set = 0;
    for (size_t value = 0; value < PF_CS_VALUES; value++)
        last_row = strategy->rows[value] > last_row ? strategy->rows[value] : last_row;
    for (size_t cell = 0; cell < 13 * strategy->row_count; cell++)
        last_set = strategy->cells[cell] > last_set ? strategy->cells[cell] : last_set;
    return last_row < strategy->row_count && last_set < strategy->suit_set_count;
}

static unsigned suits_of(uint8_t (*planes)[PF_BLOCK], int hand) {
    unsigned cards[5], suits = 0;
    for (int i = 0; i < 5; i++)
        cards[i] = planes[i][hand] ^ (planes[UPCARD][hand] & 3u);
    for (int i = 0; i < 5; i++) {
        unsigned place = 0;
        for (int other = 0; other < 5; other++)
            place += cards[other] < cards[i];
        suits |= (cards[i] & 3) << 2 * place;
    }
    return suits;
}

/* Suits decide few hands, so those wait for a second pass and the first has no branch. */
static void decide(pf_cs_strategy strategy, const uint16_t *values, uint8_t (*planes)[PF_BLOCK],
                   uint8_t *restrict bets) {
    uint32_t sets[PF_BLOCK], any = 0;
    for (int hand = 0; hand < PF_BLOCK; hand += 4)
        for (int i = hand; i < hand + 4; i++)
            sets[i] = pf_cs_cell(&strategy, values[i], planes[UPCARD][i] / 4u);
    for (int hand = 0; hand < PF_BLOCK; hand++) {
        bets[hand] = (uint8_t)sets[hand];
        any |= sets[hand];
    }
    if (any > PF_CS_ALWAYS)
        for (int hand = 0; hand < PF_BLOCK; hand++)
            if (sets[hand] > PF_CS_ALWAYS)
                bets[hand] = (uint8_t)pf_cs_in_set(&strategy, sets[hand], suits_of(planes, hand));
}

/* `bets` is filled in if there is a strategy, and read if there is none. */
static void judge_block(const pf_cs_strategy *strategy, uint8_t *restrict bets, int with_upcard,
                        uint8_t (*planes)[PF_BLOCK], uint16_t *restrict codes) {
    const uint8_t *cards[CARDS];
    uint16_t player[PF_BLOCK], other[PF_BLOCK], qualifying = pf_cs_qualifying();
    for (int i = 0; i < CARDS; i++)
        cards[i] = planes[i];
    pf_kernels->evaluate_block(cards, 5, player);
    pf_kernels->evaluate_block(cards + UPCARD, 5, other);
    if (strategy)
        decide(*strategy, player, planes, bets);
    for (int hand = 0; hand < PF_BLOCK; hand++)
        codes[hand] =
            (uint16_t)((bets[hand] != 0) * pf_cs_outcome(player[hand], other[hand], qualifying) +
                       PF_CS_OUTCOMES * PF_CATEGORY(player[hand]));
    if (with_upcard) {
        pf_kernels->evaluate_block(cards, 6, other);
        for (int hand = 0; hand < PF_BLOCK; hand++)
            codes[hand] += (uint16_t)(PF_CS_OUTCOMES * PF_CATEGORIES * PF_CATEGORY(other[hand]));
    }
}

int pf_cs_play(const pf_cs_strategy *strategy, int with_upcard, uint64_t seed, uint64_t stream,
               size_t n, uint64_t *counts, uint16_t *codes) {
    if (!strategy || !pf_cs_strategy_fits(strategy))
        return 0;
    /* A few codes take most hands: with one tally, each increment would wait for the last. */
    uint64_t tallies[TALLIES][PF_CS_CODES] = {{0}};
    uint8_t planes[CARDS][PF_BLOCK], bets[PF_BLOCK];
    uint16_t block[PF_BLOCK];
    pf_dealer dealer;
    pf_dealer_seed(&dealer, seed, stream);
    for (size_t done = 0; done < n;) {
        size_t hands = n - done < PF_BLOCK ? n - done : PF_BLOCK, hand = 0;
        pf_kernels->deal_block(&dealer, 52, CARDS, planes);
        judge_block(strategy, bets, with_upcard, planes, block);
        for (; hand + TALLIES <= hands; hand += TALLIES)
            for (size_t i = 0; i < TALLIES; i++)
                tallies[i][block[hand + i]]++;
        for (; hand < hands; hand++)
            tallies[0][block[hand]]++;
        if (codes)
            memcpy(codes + done, block, hands * sizeof *block);
        done += hands;
    }
    for (int code = 0; code < PF_CS_CODES; code++) {
        counts[code] = 0;
        for (int i = 0; i < TALLIES; i++)
            counts[code] += tallies[i][code];
    }
    return 1;
}

/* The first hand that holds a card twice, or a byte that is no card; PF_BLOCK if there is none. */
static size_t first_bad_hand(uint8_t (*planes)[PF_BLOCK]) {
    uint8_t bad[PF_BLOCK] = {0};
    for (int i = 0; i < CARDS; i++) {
        for (int hand = 0; hand < PF_BLOCK; hand++)
            bad[hand] |= planes[i][hand] >= 52;
        for (int other = 0; other < i; other++)
            for (int hand = 0; hand < PF_BLOCK; hand++)
                bad[hand] |= planes[i][hand] == planes[other][hand];
    }
    const uint8_t *first = memchr(bad, 1, PF_BLOCK);
    return first ? (size_t)(first - bad) : PF_BLOCK;
}

size_t pf_cs_judge(const pf_cs_strategy *strategy, const pf_columns *bets, int with_upcard,
                   const pf_columns *cards, uint16_t *codes) {
    const size_t n = cards->rows;
    if (cards->width != CARDS ||
        (strategy ? !pf_cs_strategy_fits(strategy) : !pf_has_shape(bets, n, 1)))
        return 0;
    uint8_t planes[CARDS][PF_BLOCK], chosen[PF_BLOCK] = {0};
    uint16_t block[PF_BLOCK];
    for (int i = 0; i < CARDS; i++) /* real hands, to fill a block that is short */
        memset(planes[i], i, PF_BLOCK);
    for (size_t done = 0; done < n;) {
        size_t hands = pf_rows_from(cards, done, PF_BLOCK);
        pf_read_planes(cards, done, hands, (uint8_t *)planes, PF_BLOCK);
        size_t bad = first_bad_hand(planes);
        if (bad < PF_BLOCK)
            return done + bad;
        if (!strategy)
            pf_read_planes(bets, done, hands, chosen, PF_BLOCK);
        judge_block(strategy, chosen, with_upcard, planes, block);
        memcpy(codes + done, block, hands * sizeof *block);
        done += hands;
    }
    return n;
}
