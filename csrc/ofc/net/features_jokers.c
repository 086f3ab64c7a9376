/* What the network reads with jokers. A row that holds one has two values: the best that it makes,
 * which supports the rows above, and the least, which is all that it asks of those below. */
#include "ofc/net/features.h"
#include "ofc/variants/wild.h"

#define ACES UINT64_C(0x0001000100010001)

static void read_deck(const float *worth_features, uint64_t unseen, int street, pf_ofc_deck *deck,
                      pf_ofc_features *features) {
    pf_ofc_read_deck(worth_features, unseen & PF_DECK_BITS, street, deck, features);
    deck->jokers = pf_ofc_count_jokers(unseen);
    pf_ofc_add_feature(features, PF_WILD_LIVE + street, 2 * (float)deck->jokers * deck->each);
}

/* Makes a reading of the natural cards into that of the row with its jokers. */
static void add_jokers(const pf_ofc_deck *deck, int which, uint64_t naturals, int jokers,
                       pf_ofc_row *row, pf_ofc_features *features) {
    const int by_row = which * PF_CATEGORIES, unpaired = !PF_CATEGORY(row->value);
    for (int i = 0; i < features->count; i++)
        features->index[i] += PF_WILD_COPY;
    row->free -= jokers;
    if (which != PF_OFC_TOP && unpaired && row->free == 1) {
        pf_ofc_features unused = {.count = 0};
        pf_ofc_draw_features(deck, naturals, 0, row, &unused); /* for its outs */
    }
    row->value = pf_ofc_wild_best(naturals, jokers);
    if (jokers == 2)
        pf_ofc_add_feature(features, PF_WILD_TWICE + 4 * which + row->free, 1);
    if (!row->free) {
        const int category = (int)PF_CATEGORY(row->value);
        pf_ofc_add_feature(features, PF_WILD_MADE + by_row + category, 1);
        pf_ofc_add_feature(features, PF_WILD_MADE_LEAD + by_row + category,
                           (float)PF_LEAD_RANK(row->value) * 0.25f - 1.5f);
        *row = (pf_ofc_row){.value = row->value};
    }
    int at = 0;
    for (unsigned rest = row->wanted; rest; rest &= rest - 1) {
        const uint64_t outs = deck->cards & ACES << pf_ctz(rest);
        if (outs)
            pf_ofc_add_outs(row, at++, pf_ofc_wild_best(naturals | (outs & (0 - outs)), jokers),
                            pf_popcount(outs));
    }
}

static void read_row(const pf_ofc_deck *deck, int which, uint64_t mask, pf_ofc_row *row,
                     pf_ofc_features *features) {
    static const pf_ofc_deck NO_OUTS;
    const uint64_t naturals = mask & PF_DECK_BITS;
    const int jokers = pf_ofc_count_jokers(mask);
    const int full = jokers && (int)pf_popcount(mask) == pf_ofc_row_size(which);
    pf_ofc_read_row(full ? &NO_OUTS : deck, which, naturals, row, features);
    const int least = row->value;
    if (jokers)
        add_jokers(deck, which, naturals, jokers, row, features);
    row->least = least;
    if (row->free && deck->jokers && mask) {
        const uint16_t lifted = pf_ofc_wild_best(naturals, jokers + 1);
        pf_ofc_add_outs(row, PF_OFC_JOKER_OUTS, lifted, (unsigned)deck->jokers);
        pf_ofc_add_feature(features,
                           PF_WILD_DRAW + which * PF_CATEGORIES + (int)PF_CATEGORY(lifted),
                           2 * (float)deck->jokers * deck->each);
    }
}

const pf_ofc_reader pf_ofc_jokers_reader = {.deck = read_deck, .row = read_row};
