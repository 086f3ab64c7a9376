/* The definition of a hand's value. The tables are filled from it and the kernels mirror it.
 *
 *   value = category << 12 | strength
 *   high card, flush:  strength = order(the five best ranks)
 *   all others:        strength = 299 * lead + 16 * second + order(kickers)
 *
 * `lead` is the rank of the quads, trips, higher pair or the straight's top card; `second` is that
 * of the lower pair of two pair or the pair of a full house. order() is the place of a set among
 * all sets of at most that many ranks, so a missing kicker is lower than any card. Kickers above
 * the lead count one rank lower, which is what fits a pair into twelve bits.
 *
 * Each term depends on one rank, so a vector unit finds it with one 16-entry byte shuffle. */
#include "core/value.h"
#include "api/core.h"
#include "core/bits.h"

/* SETS[k - 1][r]: how many sets of at most k ranks can be made from r ranks. */
static const uint16_t SETS[5][13] = {
    {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13},
    {1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 67, 79},
    {1, 2, 4, 8, 15, 26, 42, 64, 93, 130, 176, 232, 299},
    {1, 2, 4, 8, 16, 31, 57, 99, 163, 256, 386, 562, 794},
    {1, 2, 4, 8, 16, 32, 63, 120, 219, 382, 638, 1024, 1586},
};

/* Returns the bit of the highest rank, which is the lowest bit because the ace is bit 0. */
static unsigned best(unsigned ranks) { return ranks & (0u - ranks); }

static unsigned rank_of(unsigned ranks) { return ranks ? 12 - pf_ctz(ranks) : 0; }

static unsigned order(unsigned ranks, int keep) {
    unsigned place = 0;
    for (; ranks && keep; ranks &= ranks - 1)
        place += SETS[--keep][rank_of(ranks)];
    return place;
}

/* The top cards of all the straights among these ranks. */
static unsigned straights(unsigned ranks) {
    unsigned run = ranks | (ranks & 1) << 13;
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4;
}

static uint16_t unpaired(unsigned category, unsigned ranks) {
    return (uint16_t)(category << PF_CATEGORY_SHIFT | order(ranks, 5));
}

static uint16_t led(unsigned category, unsigned lead, unsigned second, unsigned ranks, int keep) {
    unsigned kickers = ranks & ~lead & ~second;
    /* Doubling the bits below the lead's moves each higher kicker down by one rank. */
    kickers += kickers & (lead - 1);
    return (uint16_t)((category << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * rank_of(lead) +
                      PF_SECOND_STEP * rank_of(second) + order(kickers, keep));
}

uint16_t pf_evaluate_plain(uint64_t mask) {
    if (!mask || mask & ~PF_DECK_BITS || pf_popcount(mask) > 7)
        return 0;
    unsigned once = 0, twice = 0, thrice = 0, four = 0;
    for (unsigned suit = 0; suit < 4; suit++) {
        unsigned ranks = pf_suit_ranks(mask, suit);
        if (pf_popcount(ranks) >= 5) { /* seven cards leave no room for a full house beside it */
            unsigned top = best(straights(ranks));
            return top ? led(top == 1 ? PF_ROYAL_FLUSH : PF_STRAIGHT_FLUSH, top, 0, 0, 0)
                       : unpaired(PF_FLUSH, ranks);
        }
        four |= thrice & ranks;
        thrice |= twice & ranks;
        twice |= once & ranks;
        once |= ranks;
    }
    unsigned lead = best(thrice ? thrice : twice), second = best(twice & ~lead);
    if (four)
        return led(PF_FOUR_OF_A_KIND, four, 0, once, 1);
    if (thrice && second)
        return led(PF_FULL_HOUSE, lead, second, 0, 0);
    if (straights(once))
        return led(PF_STRAIGHT, best(straights(once)), 0, 0, 0);
    if (thrice)
        return led(PF_THREE_OF_A_KIND, lead, 0, once, 2);
    if (second)
        return led(PF_TWO_PAIR, lead, second, once, 1);
    if (twice)
        return led(PF_PAIR, lead, 0, once, 3);
    return unpaired(PF_HIGH_CARD, once);
}
