/* What the network reads at deuce to seven: the middle as a low. */
#include "ofc/net/features.h"
#include "ofc/variants/deuce.h"

#define TEN 4 /* its bit in a suit */

static void read_deck(const float *worth_features, uint64_t unseen, int street, pf_ofc_deck *deck,
                      pf_ofc_features *features) {
    const int size = (int)pf_popcount(unseen), to_come = 3 * (PF_OFC_STREETS - street);
    float missed = 1;
    pf_ofc_read_deck(worth_features, unseen, street, deck, features);
    for (int outs = 0; outs <= 4; outs++) {
        deck->comes[outs] = 1 - missed;
        missed *= size - outs > to_come ? (float)(size - outs - to_come) / (float)(size - outs) : 0;
    }
}

/* The chance that of `options` just the `wanted` ranks are dealt. Ranks are taken as independent.
 */
static float chance_of_just(const pf_ofc_deck *deck, unsigned wanted, unsigned options) {
    float chance = 1;
    for (; options; options &= options - 1) {
        float comes = deck->comes[deck->outs[pf_ctz(options)]];
        chance *= wanted >> pf_ctz(options) & 1 ? comes : 1 - comes;
    }
    return chance;
}

/* For each category, the chance that the ranks for it or for a better one are dealt. */
static void add_chances(const pf_ofc_deck *deck, unsigned ranks, int free, int at,
                        pf_ofc_features *features) {
    float at_least[6] = {1}; /* so many new ranks, of those from the deuce up to `high` */
    if (!(ranks & ~PF_OFC_PERFECT_RANKS)) {
        unsigned missing = PF_OFC_PERFECT_RANKS ^ ranks;
        pf_ofc_add_feature(features, at + PF_LOW_CHANCE + PF_OFC_PERFECT_LOW - 1,
                           2 * chance_of_just(deck, missing, missing));
    }
    for (int high = 12; high >= TEN; high--) {
        const unsigned allowed = PF_SUIT_BITS >> high << high;
        const float comes = ranks >> high & 1 ? 0 : deck->comes[deck->outs[high]];
        for (int count = free; count; count--)
            at_least[count] += comes * (at_least[count - 1] - at_least[count]);
        if (high >= TEN + PF_OFC_SEVEN_LOW || ranks & ~allowed)
            continue;
        float chance = at_least[free];
        for (unsigned run = 31u << high; run <= PF_SUIT_BITS; run <<= 1)
            if (!(ranks & ~run))
                chance -= chance_of_just(deck, run, allowed ^ ranks);
        pf_ofc_add_feature(features, at + PF_LOW_CHANCE + high - TEN, 2 * chance);
    }
}

/* The row's value is 1 while it may still become a low, and else 0. */
static void read_low(const pf_ofc_deck *deck, uint64_t mask, pf_ofc_row *row,
                     pf_ofc_features *features) {
    const unsigned ranks = pf_any_ranks(mask);
    const int length = (int)pf_popcount(mask), at = PF_LOW_FEATURES + length * PF_LOW_BY_LENGTH;
    *row = (pf_ofc_row){.free = 5 - length};
    features->count = 0;
    if (row->free ? pf_ofc_spoils_low(mask) : !pf_ofc_low(mask))
        return;
    row->value = 1;
    int reach = PF_OFC_PERFECT_LOW;
    if (ranks & ~PF_OFC_PERFECT_RANKS)
        reach = pf_ctz(ranks) < TEN + PF_OFC_SEVEN_LOW ? (int)pf_ctz(ranks) - TEN + 1
                                                       : PF_OFC_SEVEN_LOW;
    pf_ofc_add_feature(features, at + PF_LOW_BIAS, 1);
    pf_ofc_add_feature(features, at + PF_LOW_HIGHEST + reach - 1, 1);
    if (!row->free) {
        pf_ofc_add_feature(features, at + PF_LOW_STRENGTH,
                           (float)PF_LEAD_RANK(pf_ofc_low(mask)) / 6 - 1);
        return;
    }
    row->wanted = (uint16_t)(PF_OFC_LOW_RANKS ^ ranks);
    for (unsigned rest = ranks; rest; rest &= rest - 1)
        pf_ofc_add_feature(features, at + PF_LOW_RANK + (int)pf_ctz(rest) - TEN, 1);
    if (length > 1 && mask >> (pf_ctz(mask) & 48) <= PF_SUIT_BITS)
        pf_ofc_add_feature(features, at + PF_LOW_SUITED, 1);
    for (unsigned rest = row->wanted; rest && row->free == 1; rest &= rest - 1)
        if (pf_ofc_is_run(ranks | (rest & (0u - rest))))
            row->wanted ^= (uint16_t)(rest & (0u - rest));
    pf_ofc_add_feature(features, at + PF_LOW_OUTS, pf_ofc_density(deck, row->wanted) * 0.5f - 2);
    add_chances(deck, ranks, row->free, at, features);
}

static void read_row(const pf_ofc_deck *deck, int which, uint64_t mask, pf_ofc_row *row,
                     pf_ofc_features *features) {
    if (which == PF_OFC_MIDDLE)
        read_low(deck, mask, row, features);
    else
        pf_ofc_read_row(deck, which, mask, row, features);
}

const pf_ofc_reader pf_ofc_deuce_reader = {.deck = read_deck, .row = read_row};
