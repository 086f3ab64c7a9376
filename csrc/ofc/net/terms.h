/* What the value function reads from a board: a few numbered terms, each with a size. */
#ifndef PF_OFC_QUICK_TERMS_H
#define PF_OFC_QUICK_TERMS_H

#include "ofc/quick.h"

#define PF_OFC_SHAPES 49 /* a row, its length and its category */

/* Where each family of terms starts. */
enum {
    PF_TERM_SHAPE = 0,                                  /* six for each shape */
    PF_TERM_LEAD = PF_TERM_SHAPE + 6 * PF_OFC_SHAPES,   /* row, full, category to trips, rank */
    PF_TERM_SINGLE = PF_TERM_LEAD + 3 * 2 * 4 * 13,     /* row, rank */
    PF_TERM_DRAW = PF_TERM_SINGLE + 3 * 13,             /* middle or bottom, length; six each */
    PF_TERM_DECK = PF_TERM_DRAW + 2 * 4 * 6,            /* street; twelve each */
    PF_TERM_ORDER = PF_TERM_DECK + PF_OFC_STREETS * 12, /* see pf_ofc_order_terms */
    PF_TERM_CHAIN = PF_TERM_ORDER + 2 * 2 * 2 * 4 * 3,  /* see pf_ofc_chain_terms */
    PF_TERM_SHARED = PF_TERM_CHAIN + 2 * 3 * 3 * 3,     /* outs that two rows both want */
    PF_TERMS = PF_TERM_SHARED + 2
};

typedef struct {
    int count;
    int index[20];
    float size[20];
} pf_ofc_terms;

PF_INLINE void pf_ofc_term(pf_ofc_terms *terms, int index, float size) {
    terms->index[terms->count] = index;
    terms->size[terms->count++] = size;
}

/* The cards that may still come. Ranks here are bits of a mask: the ace is 0 and the deuce 12. */
typedef struct {
    uint64_t cards;
    int16_t outs[13];
    float density[14]; /* outs, where 1 is a fresh deck's share; the ace again at 13 */
    float each;        /* the density of one out */
    int street;
} pf_ofc_deck;

PF_INLINE void pf_ofc_read_deck(const pf_ofc_style *style, uint64_t unseen, int street,
                                pf_ofc_deck *deck, pf_ofc_terms *terms) {
    int size = (int)pf_popcount(unseen), pairs = 0, height = 0, at = PF_TERM_DECK + 12 * street;
    deck->cards = unseen;
    deck->street = street;
    deck->each = 13.0f / (float)(size ? size : 1);
    for (int rank = 0; rank < 13; rank++) {
        int outs = (int)pf_popcount(unseen >> rank & UINT64_C(0x0001000100010001));
        deck->outs[rank] = (int16_t)outs;
        deck->density[rank] = (float)outs * deck->each;
        pairs += outs * (outs - 1);
        height += outs * (6 - rank);
    }
    deck->density[13] = deck->density[0];
    float square = deck->each * deck->each;
    terms->count = 0;
    pf_ofc_term(terms, at, 1);
    pf_ofc_term(terms, at + 1, (float)(size - 44 + 5 * street) * 0.125f);
    pf_ofc_term(terms, at + 2, (float)pairs * square * 0.4f - 4);
    pf_ofc_term(terms, at + 3, (float)height * deck->each * 0.1f);
    pf_ofc_term(terms, at + 10, style->greed[0]);
    pf_ofc_term(terms, at + 11, style->greed[1]);
    for (int rank = 0; rank < 3; rank++) { /* the ranks that earn Fantasyland */
        int outs = deck->outs[rank];
        pf_ofc_term(terms, at + 4 + rank, deck->density[rank] - 1);
        pf_ofc_term(terms, at + 7 + rank, (float)(outs * (outs - 1)) * square - 0.75f);
    }
}

/* A row, and the hands that one more card could make of it. */
typedef struct {
    int16_t better[8], outs[8]; /* values, halved so that they compare as signed */
    uint16_t value;
    int16_t free;
    uint16_t wanted; /* the ranks that it holds, if it has room for more */
} pf_ofc_row;

PF_INLINE void pf_ofc_add_outs(pf_ofc_row *row, int at, unsigned value, unsigned outs) {
    row->better[at] = (int16_t)(value >> 1);
    row->outs[at] = (int16_t)outs;
}

/* The terms of a middle or bottom row of one to four different ranks. */
PF_INLINE void pf_ofc_draw_terms(const pf_ofc_deck *deck, uint64_t mask, int at, pf_ofc_row *row,
                                 pf_ofc_terms *terms) {
    unsigned ranks = pf_any_ranks(mask), suit = pf_ctz(mask) >> 4;
    unsigned live = pf_suit_ranks(deck->cards, suit), fillers = 0, best = 0;
    int suited = pf_suit_ranks(mask, suit) == ranks, perfect = 0;
    float ways = 0;
    unsigned low_ace = (ranks & ~1u) | (ranks & 1) << 13, open = live | (live & 1) << 13;
    for (unsigned high = 0; high < 10; high++) {
        unsigned held = high == 9 ? low_ace : ranks, window = 31u << high, missing = window & ~held;
        if (held & ~window)
            continue;
        float product = 1;
        for (unsigned rest = missing; rest; rest &= rest - 1)
            product *= deck->density[pf_ctz(rest)];
        ways += product;
        best = fillers ? best : high;
        fillers |= missing;
        perfect += missing & ~open ? 0 : high ? 2 : 3; /* a royal pays more */
    }
    if (ways > 0) {
        pf_ofc_term(terms, at, 2 * ways / (1 + ways));
        pf_ofc_term(terms, at + 1, ways * 0.5f);
    }
    if (ways > 0 && row->free == 1) {
        int outs = 0;
        for (; fillers; fillers &= fillers - 1)
            outs += deck->outs[pf_ctz(fillers) % 13];
        pf_ofc_add_outs(row, 4, (PF_STRAIGHT << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (12 - best),
                        (unsigned)outs);
    }
    if (suited && (int)pf_popcount(live) >= row->free) {
        float density = (float)pf_popcount(live) * deck->each * (4.0f / 13);
        pf_ofc_term(terms, at + 2, 1);
        pf_ofc_term(terms, at + 3, 2 * density - 1.5f);
        pf_ofc_term(terms, at + 4, density * density);
        if (perfect)
            pf_ofc_term(terms, at + 5, (float)perfect * deck->each);
        if (row->free == 1)
            pf_ofc_add_outs(row, 5, PF_FLUSH << PF_CATEGORY_SHIFT | row->value, pf_popcount(live));
    }
}

PF_INLINE void pf_ofc_read_row(const pf_ofc_deck *deck, int which, uint64_t mask, pf_ofc_row *row,
                               pf_ofc_terms *terms) {
    /* By length and category. */
    static const uint8_t SHAPE[6][16] = {{0},
                                         {1},
                                         {2, 3},
                                         {4, 5, 0, 6},
                                         {7, 8, 9, 10, 0, 0, 0, 11},
                                         {12, 13, 14, 15, 16, 17, 18, 19, 20, 20}};
    uint64_t sum = pf_suit_sum(mask);
    int length = (int)pf_sum_cards(sum);
    *row = (pf_ofc_row){{0}, {0}, pf_sum_value(sum), (int16_t)((which ? 5 : 3) - length), 0};
    int category = (int)PF_CATEGORY(row->value);
    int shape = PF_TERM_SHAPE + 6 * ((which ? 21 * which - 14 : 0) + SHAPE[length][category]);
    terms->count = 0;
    pf_ofc_term(terms, shape, 1);
    if (!length)
        return;

    unsigned ranks = pf_any_ranks(mask);
    int unled = category == PF_HIGH_CARD || category == PF_FLUSH;
    int lead = unled ? 12 - (int)pf_ctz(ranks) : (int)PF_LEAD_RANK(row->value);
    unsigned others = ranks & ~(1u << (12 - lead));
    pf_ofc_term(terms, shape + 1, (float)(lead - 6) * 0.25f);
    if (others)
        pf_ofc_term(terms, shape + 2, (float)(6 - (int)pf_ctz(others)) * 0.125f);
    if (category <= PF_THREE_OF_A_KIND)
        pf_ofc_term(terms, PF_TERM_LEAD + ((2 * which + !row->free) * 4 + category) * 13 + lead, 1);
    if (!row->free)
        return;

    row->wanted = (uint16_t)ranks;
    float singles = 0, sets = 0, twice = 0;
    int at = 0;
    for (unsigned rest = ranks; rest; rest &= rest - 1) {
        unsigned rank = pf_ctz(rest);
        uint64_t copies = mask >> rank & UINT64_C(0x0001000100010001);
        if (!deck->outs[rank])
            continue;
        pf_ofc_add_outs(row, at++, pf_rank_value((uint32_t)sum + pf_tables.rank_key[12 - rank]),
                        (unsigned)deck->outs[rank]);
        if (copies & (copies - 1)) {
            sets += deck->density[rank];
        } else {
            singles += deck->density[rank];
            twice += deck->density[rank] * (deck->density[rank] - deck->each);
            pf_ofc_term(terms, PF_TERM_SINGLE + 13 * which + (int)rank, deck->density[rank]);
        }
    }
    if (singles > 0)
        pf_ofc_term(terms, shape + 3, singles);
    if (twice > 0 && row->free > 1)
        pf_ofc_term(terms, shape + 5, twice);
    if (sets > 0)
        pf_ofc_term(terms, shape + 4, 2 * sets);
    if (which && category == PF_HIGH_CARD)
        pf_ofc_draw_terms(deck, mask, PF_TERM_DRAW + 6 * (4 * which + length - 5), row, terms);
}

/* The outs that lift a row to `value` or above. */
PF_INLINE int pf_ofc_outs_to(const pf_ofc_row *row, unsigned value) {
    int16_t outs = 0, least = (int16_t)(value >> 1);
    for (int i = 0; i < 8; i++)
        outs = (int16_t)(outs + (row->outs[i] & -(row->better[i] >= least)));
    return outs;
}

/* For two neighbouring rows: which is ahead, the room in each, the outs that would change their
 * order, and the upper row's outs that would not. `need` is the best of the rows above `lower`. */
PF_INLINE void pf_ofc_order_terms(const pf_ofc_deck *deck, int pair, const pf_ofc_row *upper,
                                  const pf_ofc_row *lower, unsigned need, pf_ofc_terms *terms) {
    int behind = need > lower->value, room = lower->free < 3 ? lower->free : 3;
    int at = PF_TERM_ORDER + 3 * (4 * (4 * pair + 2 * behind + !upper->free) + room);
    int passing = pf_ofc_outs_to(upper, lower->value);
    int changing = behind ? pf_ofc_outs_to(lower, need) : passing;
    int keeping = pf_ofc_outs_to(upper, 0) - (behind ? 0 : passing);
    pf_ofc_term(terms, at, 1);
    pf_ofc_term(terms, at + 1, (float)changing * deck->each);
    pf_ofc_term(terms, at + 2, (float)keeping * deck->each);
}

/* The least value of `need` or more that one card can give a row, or INT16_MAX; all halved. */
PF_INLINE int16_t pf_ofc_least_lift(const pf_ofc_row *row, int16_t need) {
    int16_t least = INT16_MAX;
    for (int i = 0; i < 8; i++) {
        int16_t lift = row->better[i] >= need ? row->better[i] : INT16_MAX;
        least = lift < least ? lift : least;
    }
    return least;
}

/* What a top row of this value asks of the middle, and the middle then asks of the bottom. Each is
 * high enough already, one card short, or further off. `size` is the chance of that top. */
PF_INLINE void pf_ofc_chain_terms(const pf_ofc_deck *deck, int which, unsigned top, float size,
                                  const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                  pf_ofc_terms *terms) {
    int middle_short = top > middle->value,
        middle_outs = pf_ofc_outs_to(middle, top) * middle_short;
    unsigned lift = 2u * (unsigned)pf_ofc_least_lift(middle, (int16_t)(top >> 1));
    unsigned need = middle_outs ? lift : middle_short ? top : middle->value;
    int bottom_short = need > bottom->value,
        bottom_outs = pf_ofc_outs_to(bottom, need) * bottom_short;
    int at = PF_TERM_CHAIN + 3 * (9 * which + 3 * (2 * middle_short - (middle_outs > 0)) +
                                  2 * bottom_short - (bottom_outs > 0));
    pf_ofc_term(terms, at, size);
    pf_ofc_term(terms, at + 1, size * (float)middle_outs * deck->each);
    pf_ofc_term(terms, at + 2, size * (float)bottom_outs * deck->each);
}

PF_INLINE float pf_ofc_shared_outs(const pf_ofc_deck *deck, unsigned ranks) {
    return (float)pf_popcount(deck->cards & ranks * UINT64_C(0x0001000100010001)) * deck->each;
}

/* The terms between rows. Returns 0, and makes none, for a board that is sure to foul. */
PF_INLINE int pf_ofc_read_order(const pf_ofc_deck *deck, const pf_ofc_row *top,
                                const pf_ofc_row *middle, const pf_ofc_row *bottom,
                                pf_ofc_terms *terms) {
    unsigned above = top->value > middle->value ? top->value : middle->value;
    if ((!middle->free && top->value > middle->value) || (!bottom->free && above > bottom->value))
        return 0;
    terms->count = 0;
    pf_ofc_order_terms(deck, 0, top, middle, top->value, terms);
    pf_ofc_order_terms(deck, 1, middle, bottom, above, terms);
    pf_ofc_chain_terms(deck, 0, top->value, 1, middle, bottom, terms);
    if (top->outs[0]) /* of its highest rank that is live */
        pf_ofc_chain_terms(deck, 1, 2u * (unsigned)top->better[0], (float)top->outs[0] * deck->each,
                           middle, bottom, terms);
    pf_ofc_term(terms, PF_TERM_SHARED, pf_ofc_shared_outs(deck, top->wanted & middle->wanted));
    pf_ofc_term(terms, PF_TERM_SHARED + 1,
                pf_ofc_shared_outs(deck, middle->wanted & bottom->wanted));
    return 1;
}

#endif
