/* Fills the lookup tables at start-up.
 *
 * The index of a rank multiset is high_start[its high ranks] + low_place[its low ranks]. The low
 * multisets are numbered smallest first, so those that fit beside h high cards are a prefix of the
 * numbering. The index is therefore dense, and needs no search for a hash function. */
#include "core/tables.h"

#define LOW_RANKS 7
#define LOW_SETS 3180 /* multisets of 0 to 7 cards from seven ranks */
#define HIGH_SETS 1548

struct pf_tables pf_tables;

/* Each is the least weight that keeps the sums of all multisets of up to seven cards apart. */
static const uint32_t WEIGHTS[LOW_RANKS] = {1, 5, 24, 112, 521, 2247, 9244};

struct multiset {
    uint64_t mask;
    uint32_t key;
    unsigned cards;
};

/* Appends every way to add `left` cards of ranks in [rank, end). Suits are taken in rotation,
 * so that no suit gets more than four of a hand's seven cards. */
static struct multiset *list(struct multiset *out, struct multiset set, unsigned rank, unsigned end,
                             unsigned left) {
    if (!left) {
        *out = set;
        return out + 1;
    }
    for (unsigned copies = 0; rank < end && copies <= 4 && copies <= left; copies++) {
        out = list(out, set, rank + 1, end, left - copies);
        set.mask |= pf_card_bit(4 * rank + (set.cards++ & 3));
        set.key += pf_tables.rank_key[rank];
    }
    return out;
}

static void build_rank_values(void) {
    static struct multiset low[LOW_SETS], high[HIGH_SETS];
    const struct multiset empty = {0, 0, 0};
    struct multiset *low_end = low, *high_end = high;
    for (unsigned cards = 0; cards <= 7; cards++) {
        low_end = list(low_end, empty, 0, LOW_RANKS, cards);
        high_end = list(high_end, empty, LOW_RANKS, 13, cards);
    }
    for (struct multiset *l = low; l < low_end; l++)
        pf_tables.low_place[l->key] = (uint16_t)(l - low);
    uint32_t next = 0;
    for (struct multiset *h = high; h < high_end; h++) {
        pf_tables.high_start[h->key >> 16] = next;
        for (struct multiset *l = low; l < low_end && l->cards + h->cards <= 7; l++)
            pf_tables.rank_value[next++] = pf_evaluate_plain(h->mask | l->mask);
    }
}

void pf_build_tables(void) {
    if (pf_tables.rank_key[0])
        return; /* a second import must not rewrite tables that threads are reading */
    for (unsigned rank = 0; rank < 13; rank++)
        pf_tables.rank_key[rank] =
            rank < LOW_RANKS ? WEIGHTS[rank] : WEIGHTS[rank - LOW_RANKS] << 16;
    for (unsigned card = 0; card < 52; card++)
        pf_tables.card_bit[card] = pf_card_bit(card);
    for (unsigned ranks = 1; ranks <= PF_SUIT_BITS; ranks++) {
        uint64_t cards = pf_popcount(ranks);
        uint32_t key =
            (uint32_t)pf_tables.suit[ranks & (ranks - 1)] + pf_tables.rank_key[12 - pf_ctz(ranks)];
        uint64_t flush = cards >= 5 ? pf_evaluate_plain(ranks) : 0;
        pf_tables.suit[ranks] = key | cards << 32 | flush << 48;
    }
    build_rank_values();
}

size_t pf_table_bytes(void) { return sizeof pf_tables; }

uint16_t pf_evaluate(uint64_t mask) {
    if (mask & ~PF_DECK_BITS)
        return 0;
    uint64_t sum = pf_suit_sum(mask);
    return pf_sum_cards(sum) <= 7 ? pf_sum_value(sum) : 0;
}

/* The rank key, and above it a nibble that counts each suit. */
uint64_t pf_card_key(unsigned card) {
    return pf_tables.rank_key[card / 4 % 13] | UINT64_C(1) << (32 + 4 * (card & 3));
}

uint16_t pf_evaluate_keyed(uint64_t mask, uint64_t keys) {
    return ((keys >> 32) + 0x3333) & 0x8888 ? pf_value(mask) : pf_rank_value((uint32_t)keys);
}
