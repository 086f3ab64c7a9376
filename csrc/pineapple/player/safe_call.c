/* Finds the calls that cannot lose, by trying every runout and every hand that an opponent may
 * hold. The network ranks its hand among a sample, so it cannot tell a sure split from a likely
 * loss. */
#include "core/deal.h"
#include "pineapple/player/table.h"
#include "pineapple/pots.h"

/* How an opponent's hand compares with the caller's, for high or for low. Later ones are worse for
 * the caller. NEITHER is for the low alone: neither of the two has one. */
enum { NEITHER, BEHIND, TIED, AHEAD, COMPARISONS };

typedef struct {
    unsigned high, low;
} standing;

typedef struct {
    const pf_public_state *state;
    uint64_t kept, seen;
    /* By an opponent's standing: the deals that gave it, and its least_gain once that is known. */
    uint32_t deals[COMPARISONS][COMPARISONS];
    uint8_t known[COMPARISONS][COMPARISONS];
    double gains[COMPARISONS][COMPARISONS];
} search;

/* The caller's winnings after rake, if `opponents` reach the showdown all with this standing. The
 * comparisons serve as hand values: the caller holds TIED, so AHEAD beats it and BEHIND loses. */
static uint64_t winnings(const pf_public_state *state, unsigned opponents, standing opponent) {
    const unsigned caller = state->seat;
    const uint64_t level = state->bets[caller] + state->options.to_call;
    uint64_t put_in[PF_PA_MOST_SEATS], taken[PF_PA_MOST_SEATS] = {0};
    pf_bet_hands hands;
    pf_pa_middle middle = {.put_in = put_in,
                           .dead = state->dead,
                           .total = state->dead,
                           .rake = state->rake,
                           .seats = state->seats,
                           .live = opponents | pf_seat_bit(caller)};
    for (unsigned seat = 0; seat < state->seats; seat++) {
        const uint64_t bet = state->bets[seat], stack = state->stacks[seat];
        const uint64_t owed = middle.live & pf_seat_bit(seat) && bet < level ? level - bet : 0;
        middle.total += put_in[seat] = state->collected[seat] + bet + (owed < stack ? owed : stack);
        hands.high[seat] = seat == caller ? TIED : opponent.high;
        hands.low[seat] = seat == caller && opponent.low != NEITHER ? TIED : opponent.low;
    }
    pf_pa_award_pots(middle, &hands, 1, taken);
    return taken[caller];
}

/* What a call gains over a fold, at worst, whichever of the opponents yet to call do call. */
static double least_gain(const pf_public_state *state, standing opponent) {
    const unsigned opponents = state->live & ~pf_seat_bit(state->seat);
    const uint64_t call = state->options.to_call, level = state->bets[state->seat] + call;
    unsigned undecided = 0, folding = 0;
    uint64_t least = UINT64_MAX;
    PF_EACH_SEAT(seat, opponents) {
        undecided |= state->stacks[seat] && state->bets[seat] < level ? pf_seat_bit(seat) : 0;
    }
    do {
        const uint64_t won = winnings(state, opponents & ~folding, opponent);
        least = won < least ? won : least;
        folding = (folding - undecided) & undecided; /* the next subset */
    } while (folding);
    return least < call ? -(double)(call - least) : (double)(least - call);
}

/* Returns least_gain, which is worked out only once for each standing. */
static double gain_against(search *s, standing opponent) {
    if (!s->known[opponent.high][opponent.low])
        s->gains[opponent.high][opponent.low] = least_gain(s->state, opponent);
    s->known[opponent.high][opponent.low] = 1;
    return s->gains[opponent.high][opponent.low];
}

/* Whether the opponent takes more than half of a pot, and leaves too little to pay for the call. */
static int loses_to(search *s, standing opponent) {
    const unsigned low = opponent.low == NEITHER ? opponent.high : opponent.low;
    if (opponent.high == AHEAD && low == AHEAD)
        return 1;
    return opponent.high + low > 2 * TIED && gain_against(s, opponent) <= 0;
}

static unsigned compare(unsigned theirs, unsigned own) {
    return theirs > own ? AHEAD : theirs < own ? BEHIND : own ? TIED : NEITHER;
}

static standing standing_of(const search *s, uint64_t board, uint64_t held, unsigned high,
                            unsigned low) {
    return (standing){compare(pf_held_value(board, held, 0), high),
                      s->state->high_low ? compare(pf_held_value(board, held, 1), low) : NEITHER};
}

/* Loops over the bits of `cards`. `card` is the lowest bit left, and `left` has those after it. */
#define EACH_CARD(card, left, cards)                                                               \
    for (uint64_t left = (cards), card; (card = left & (0 - left), left ^= card, card);)

/* Whether no opponent's hand makes the call lose on this board. It counts the deals as it goes. */
static int safe_on_river(search *s, uint64_t board) {
    const uint64_t unseen = PF_DECK_BITS & ~(board | s->seen);
    const unsigned high = pf_held_value(board, s->kept, 0), low = pf_held_value(board, s->kept, 1);
    standing worst = {0};
    EACH_CARD(first, after_first, unseen) {
        EACH_CARD(second, after_second, after_first) {
            const standing opponent = standing_of(s, board, first | second, high, low);
            if (loses_to(s, opponent))
                return 0;
            s->deals[opponent.high][opponent.low]++;
            worst.high = opponent.high > worst.high ? opponent.high : worst.high;
            worst.low = opponent.low > worst.low ? opponent.low : worst.low;
        }
    }
    if (s->state->discard != PF_TIMING_AT_SHOWDOWN || !loses_to(s, worst))
        return 1;
    /* An opponent who keeps three cards may play two of them for high, and another two for low. */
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

int pf_call_is_safe(const pf_public_state *state, pf_hole hole) {
    if (state->street == PF_PREFLOP || !state->options.to_call)
        return 0;
    const uint8_t *cards = state->board;
    const pf_flop_view view = pf_discard_view(state->policy, state->discard, cards);
    const uint64_t board = pf_draw(&cards, 2 + (int)state->street);
    search s = {.state = state,
                .kept = pf_kept(view, state->discard, hole.held),
                .seen = hole.held | hole.thrown};
    if (!safe_on_every_runout(&s, board, PF_DECK_BITS & ~(board | s.seen),
                              PF_RIVER - state->street))
        return 0;
    /* The rake can make a split lose chips, so the deals that win must pay for those that split. */
    double gain = 0;
    for (unsigned high = BEHIND; high < COMPARISONS; high++)
        for (unsigned low = NEITHER; low < COMPARISONS; low++)
            if (s.deals[high][low])
                gain += s.deals[high][low] * gain_against(&s, (standing){high, low});
    return gain > 0;
}
