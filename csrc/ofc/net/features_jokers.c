/* What the network reads with jokers. A row that holds one has two values: the best that it makes,
 * which supports the rows above, and the least, which is all that it asks of those below. */
#include "ofc/net/features.h"
#include "ofc/variants/wild.h"

#define ACES UINT64_C(0x0001000100010001)

/* Moves the features from number `first` on to another group. */
static void move_features(pf_ofc_features *features, int first, int by) {
    for (int i = first; i < features->count; i++)
        features->index[i] += by;
}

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
    move_features(features, 0, PF_WILD_COPY);
    row->free = (int16_t)(row->free - jokers);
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
    const uint16_t least = row->value;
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

/* The row when its jokers make as little as they can, but `need` if they can make that. */
static pf_ofc_row held_down(const pf_ofc_row *row, uint16_t need) {
    pf_ofc_row held = *row;
    held.value = need < row->least ? row->least : need < row->value ? need : row->value;
    return held;
}

static int read_order(const pf_ofc_deck *deck, const pf_ofc_row *top, const pf_ofc_row *middle,
                      const pf_ofc_row *bottom, pf_ofc_features *features) {
    const pf_ofc_row low_top = held_down(top, 0), low_middle = held_down(middle, top->least);
    if (!pf_ofc_read_order(deck, &low_top, &low_middle, bottom, features))
        return 0;
    if (middle->value != middle->least) {
        const int first = features->count;
        pf_ofc_order_features(deck, 0, middle, bottom, middle->value, features);
        move_features(features, first, PF_WILD_ORDER - PF_ORDER_FEATURES);
    }
    /* What the top hopes for: its jokers at their best, or else a middle's jokers under a pair. */
    const int wild_top = top->value != top->least;
    if (wild_top || (middle->value != middle->least && top->outs[0])) {
        const int first = features->count;
        const uint16_t hope = wild_top ? top->value : (uint16_t)(2 * top->better[0]);
        const pf_ofc_row under = held_down(middle, hope);
        pf_ofc_chain_features(deck, 0, hope, wild_top ? 1 : (float)top->outs[0] * deck->each * 0.5f,
                              &under, bottom, features);
        move_features(features, first, PF_WILD_CHAIN - PF_CHAIN_FEATURES);
    }
    return 1;
}

const pf_ofc_reader pf_ofc_jokers_reader = {
    .deck = read_deck, .row = read_row, .order = read_order};
