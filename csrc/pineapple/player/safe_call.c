/* Finds the calls that cannot lose, by trying every runout and every hand that a rival may hold.
 * The network ranks its hand among a sample, so it cannot tell a sure split from a likely loss. */
#include "core/deal.h"
#include "pineapple/player/table.h"
#include "pineapple/pots.h"

/* How a rival's hand compares with the caller's, for high or for low. Later ones are worse for the
 * caller. NEITHER is for the low alone: neither of the two has one. */
enum { NEITHER, BEHIND, TIED, AHEAD, COMPARISONS };

typedef struct {
    unsigned high, low;
} standing;

typedef struct {
    const pf_sight *sight;
    uint64_t kept, seen;
    /* By a rival's standing: the deals that gave it, and its least_gain once that is known. */
    uint32_t deals[COMPARISONS][COMPARISONS];
    uint8_t known[COMPARISONS][COMPARISONS];
    double gains[COMPARISONS][COMPARISONS];
} search;

/* The caller's winnings, after the rake, if `rivals` reach the showdown and all stand alike. */
static uint64_t winnings(const pf_sight *sight, unsigned rivals, standing rival) {
    const unsigned caller = sight->seat;
    const uint64_t level = sight->bets[caller] + sight->options.to_call;
    uint64_t put_in[PF_PA_MOST_SEATS], taken[PF_PA_MOST_SEATS] = {0};
    pf_bet_hands hands;
    pf_pa_middle middle = {.put_in = put_in,
                           .dead = sight->dead,
                           .total = sight->dead,
                           .rake = sight->rake,
                           .seats = sight->seats,
                           .live = rivals | pf_seat_bit(caller)};
    for (unsigned seat = 0; seat < sight->seats; seat++) {
        const uint64_t bet = sight->bets[seat], stack = sight->stacks[seat];
        const uint64_t owed = middle.live & pf_seat_bit(seat) && bet < level ? level - bet : 0;
        middle.total += put_in[seat] = sight->collected[seat] + bet + (owed < stack ? owed : stack);
        hands.high[seat] = seat == caller ? TIED : rival.high;
        hands.low[seat] = seat == caller && rival.low != NEITHER ? TIED : rival.low;
    }
    pf_pa_award_pots(middle, &hands, 1, taken);
    return taken[caller];
}

/* What a call gains over a fold, at worst, whichever of the rivals yet to call do call. */
static double least_gain(const pf_sight *sight, standing rival) {
    const unsigned rivals = sight->live & ~pf_seat_bit(sight->seat);
    const uint64_t call = sight->options.to_call, level = sight->bets[sight->seat] + call;
    unsigned undecided = 0, folding = 0;
    uint64_t least = UINT64_MAX;
    PF_EACH_SEAT(seat, rivals) {
        undecided |= sight->stacks[seat] && sight->bets[seat] < level ? pf_seat_bit(seat) : 0;
    }
    do {
        const uint64_t won = winnings(sight, rivals & ~folding, rival);
        least = won < least ? won : least;
        folding = (folding - undecided) & undecided; /* the next subset */
    } while (folding);
    return least < call ? -(double)(call - least) : (double)(least - call);
}

static double gain_against(search *s, standing rival) {
    if (!s->known[rival.high][rival.low])
        s->gains[rival.high][rival.low] = least_gain(s->sight, rival);
    s->known[rival.high][rival.low] = 1;
    return s->gains[rival.high][rival.low];
}

/* Whether the rival takes more than half of a pot, and leaves too little to pay for the call. */
static int loses_to(search *s, standing rival) {
    const unsigned low = rival.low == NEITHER ? rival.high : rival.low;
    if (rival.high == AHEAD && low == AHEAD)
        return 1;
    return rival.high + low > 2 * TIED && gain_against(s, rival) <= 0;
}

static unsigned compare(unsigned theirs, unsigned own) {
    return theirs > own ? AHEAD : theirs < own ? BEHIND : own ? TIED : NEITHER;
}

static standing standing_of(const search *s, uint64_t board, uint64_t held, unsigned high,
                            unsigned low) {
    return (standing){compare(pf_held_value(board, held, 0), high),
                      s->sight->high_low ? compare(pf_held_value(board, held, 1), low) : NEITHER};
}

#define EACH_CARD(card, left, cards)                                                               \
    for (uint64_t left = (cards), card; (card = left & (0 - left), left ^= card, card);)

/* Whether no rival's hand makes the call lose on this board. It counts the deals as it goes. */
static int safe_on_river(search *s, uint64_t board) {
    const uint64_t unseen = PF_DECK_BITS & ~(board | s->seen);
    const unsigned high = pf_held_value(board, s->kept, 0), low = pf_held_value(board, s->kept, 1);
    standing worst = {0};
    EACH_CARD(first, after_first, unseen) {
        EACH_CARD(second, after_second, after_first) {
            const standing rival = standing_of(s, board, first | second, high, low);
            if (loses_to(s, rival))
                return 0;
            s->deals[rival.high][rival.low]++;
            worst.high = rival.high > worst.high ? rival.high : worst.high;
            worst.low = rival.low > worst.low ? rival.low : worst.low;
        }
    }
    if (s->sight->discard != PF_TIMING_AT_SHOWDOWN || !loses_to(s, worst))
        return 1;
    /* A rival who keeps three cards may play two of them for high, and another two for low. */
    EACH_CARD(first, after_first, unseen) {
        EACH_CARD(second, after_second, after_first) {
            EACH_CARD(third, after_third, after_second) {
                if (loses_to(s, standing_of(s, board, first | second | third, high, low)))
                    return 0;
            }
        }
    }
    return 1;
}

/* Tries every way to add `missing` of the `cards` to the board. */
static int safe_on_every_runout(search *s, uint64_t board, uint64_t cards, unsigned missing) {
    if (!missing)
        return safe_on_river(s, board);
    EACH_CARD(card, later, cards) {
        if (!safe_on_every_runout(s, board | card, later, missing - 1))
            return 0;
    }
    return 1;
}

int pf_call_is_safe(const pf_sight *sight, pf_hole hole) {
    if (sight->street == PF_PREFLOP || !sight->options.to_call)
        return 0;
    const uint8_t *cards = sight->board;
    const pf_flop_view view = pf_discard_view(sight->policy, sight->discard, cards);
    const uint64_t board = pf_draw(&cards, 2 + (int)sight->street);
    search s = {.sight = sight,
                .kept = pf_kept(view, sight->discard, hole.held),
                .seen = hole.held | hole.thrown};
    if (!safe_on_every_runout(&s, board, PF_DECK_BITS & ~(board | s.seen),
                              PF_RIVER - sight->street))
        return 0;
    /* The rake can make a split lose chips, so the deals that win must pay for those that split. */
    double gain = 0;
    for (unsigned high = BEHIND; high < COMPARISONS; high++)
        for (unsigned low = NEITHER; low < COMPARISONS; low++)
            if (s.deals[high][low])
                gain += s.deals[high][low] * gain_against(&s, (standing){high, low});
    return gain > 0;
}
