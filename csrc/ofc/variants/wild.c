#include "ofc/variants/wild.h"

#define ACES UINT64_C(0x0001000100010001)

PF_INLINE int is_suited(uint64_t cards) {
    return pf_suit_ranks(cards, pf_ctz(cards) >> 4) == cards >> (pf_ctz(cards) & 48);
}

/* The ranks of the highest straight that holds these, or 0. */
PF_INLINE unsigned straight_around(unsigned ranks) {
    const unsigned five_high = 0x1E01;
    unsigned top = pf_ctz(ranks), end = top + 4;
    while (end > 4 && (end > 12 || !(ranks >> end)))
        end--;
    unsigned run = 31u << (end - 4);
    return !(ranks & ~run) ? run : !(ranks & ~five_high) ? five_high : 0;
}

uint16_t pf_ofc_wild_best(uint64_t naturals, int jokers) {
    static const uint8_t COPIES[PF_CATEGORIES] = {[PF_HIGH_CARD] = 1,
                                                  [PF_PAIR] = 2,
                                                  [PF_TWO_PAIR] = 2,
                                                  [PF_THREE_OF_A_KIND] = 3,
                                                  [PF_FOUR_OF_A_KIND] = 4};
    const uint64_t sum = pf_suit_sum(naturals);
    const uint16_t value = pf_sum_value(sum);
    if (!jokers)
        return value;
    unsigned ranks = pf_any_ranks(naturals), category = PF_CATEGORY(value);
    if (category == PF_HIGH_CARD && (int)pf_sum_cards(sum) + jokers == 5) {
        unsigned run = straight_around(ranks);
        if (is_suited(naturals)) {
            for (; !run && jokers; jokers--)
                ranks |= ranks + 1; /* the highest that is missing */
            return pf_flush_value(run ? run : ranks);
        }
        if (run)
            return pf_rank_value((uint32_t)pf_tables.suit[run]);
    }
    /* Otherwise the jokers join the leading rank. A fifth of a kind becomes the best kicker. */
    unsigned lead = category ? PF_LEAD_RANK(value) : ranks ? 12 - pf_ctz(ranks) : PF_ACE;
    uint32_t key = (uint32_t)sum;
    for (int copies = COPIES[category]; jokers; jokers--, copies++)
        key += pf_tables.rank_key[copies < 4 ? lead : lead == PF_ACE ? PF_KING : PF_ACE];
    return pf_rank_value(key);
}

typedef struct {
    uint16_t ceiling, best, least;
} range;

PF_INLINE void meet(range *found, uint16_t value) {
    found->best = value <= found->ceiling && value > found->best ? value : found->best;
    found->least = value < found->least ? value : found->least;
}

/* Tries each choice of ranks. A joker can always take a suit that makes no flush. */
static void meet_ranks(range *found, uint64_t naturals, int jokers) {
    const uint32_t key = (uint32_t)pf_suit_sum(naturals);
    int room[13];
    for (int rank = 0; rank < 13; rank++)
        room[rank] = 4 - (int)((naturals >> (12 - rank) & ACES) * ACES >> 48);
    for (int a = 0; a < 13; a++) {
        if (room[a] && jokers == 1)
            meet(found, pf_rank_value(key + pf_tables.rank_key[a]));
        for (int b = a; b < 13 && room[a] && jokers == 2; b++)
            if (room[b] > (a == b))
                meet(found, pf_rank_value(key + pf_tables.rank_key[a] + pf_tables.rank_key[b]));
    }
}

static void meet_flushes(range *found, unsigned ranks, unsigned options, int jokers) {
    if (!jokers)
        meet(found, pf_flush_value(ranks));
    for (; jokers && options; options &= options - 1)
        meet_flushes(found, ranks | (options & (0u - options)), options & (options - 1),
                     jokers - 1);
}

uint16_t pf_ofc_wild_under(uint64_t cards, uint16_t ceiling) {
    const uint64_t naturals = cards & PF_DECK_BITS;
    const int jokers = pf_ofc_count_jokers(cards);
    const uint16_t best = pf_ofc_wild_best(naturals, jokers);
    if (best <= ceiling || !jokers)
        return best;
    range found = {.ceiling = ceiling, .least = best};
    if (PF_CATEGORY(ceiling) >= PF_FLUSH && is_suited(naturals))
        meet_flushes(&found, pf_any_ranks(naturals), PF_SUIT_BITS ^ pf_any_ranks(naturals), jokers);
    if (!found.best)
        meet_ranks(&found, naturals, jokers);
    return found.best ? found.best : found.least;
}
