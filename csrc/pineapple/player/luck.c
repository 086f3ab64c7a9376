/* What the cards of a street give each seat, above what it could expect of them. Simulations take
 * this off their results as a control variate. The plain model is in tests/simulation. */
#include "core/deal.h"
#include "core/random.h"
#include "pineapple/player/strength.h"
#include "pineapple/pots.h"

/* A pot of so many parts divides evenly among any seats, and so does its half. */
#define POT_PARTS 720720
/* The boards sampled for the shares before the flop. Their noise has a mean of zero. */
#define SAMPLED_BOARDS 512

/* The pots, and what each seat has won of them on the boards that have been tried. */
typedef struct {
    const pf_luck_inputs *inputs;
    pf_pot pots[PF_PA_MOST_SEATS];
    unsigned pot_count, boards;
    uint64_t kept[PF_PA_MOST_SEATS];
    uint64_t parts[PF_PA_MOST_SEATS][PF_PA_MOST_SEATS]; /* by pot and seat */
} showdowns;

static void discard(showdowns *s, const uint8_t *flop) {
    const pf_luck_inputs *in = s->inputs;
    const pf_flop_view view = pf_discard_view(in->policy, in->discard, flop);
    PF_EACH_SEAT(seat, in->live) { s->kept[seat] = pf_kept(view, in->discard, in->held[seat]); }
}

static void show_down(showdowns *s, uint64_t board) {
    const pf_luck_inputs *in = s->inputs;
    pf_bet_hands hands;
    PF_EACH_SEAT(seat, in->live) {
        hands.high[seat] = pf_held_value(board, s->kept[seat], 0);
        hands.low[seat] = in->high_low ? pf_held_value(board, s->kept[seat], 1) : 0;
    }
    for (unsigned pot = 0; pot < s->pot_count; pot++) {
        const unsigned eligible = s->pots[pot].eligible;
        pf_pa_award_pot(POT_PARTS, pf_pa_best_of(hands.high, eligible),
                        in->high_low ? pf_pa_best_of(hands.low, eligible) : 0, s->parts[pot]);
    }
    s->boards++;
}

/* Tries random boards. Each is drawn to the front of `unseen` by a partial shuffle. */
static void sample_boards(showdowns *s, uint8_t *unseen, unsigned count, uint64_t seed) {
    pf_rng rng;
    pf_rng_seed(&rng, seed, 0);
    for (unsigned sample = 0; sample < SAMPLED_BOARDS; sample++) {
        uint64_t board = 0;
        for (unsigned at = 0; at < 5; at++) {
            const unsigned from = at + pf_rng_below(&rng, count - at);
            const uint8_t card = unseen[from];
            unseen[from] = unseen[at];
            unseen[at] = card;
            board |= pf_card_bit(card);
        }
        discard(s, unseen);
        show_down(s, board);
    }
}

/* Tries every way to add the `missing` cards to a board. */
static void complete_board(showdowns *s, uint64_t board, const uint8_t *unseen, unsigned count,
                           unsigned missing) {
    if (!missing)
        show_down(s, board);
    for (unsigned at = 0; missing && at < count; at++)
        complete_board(s, board | pf_card_bit(unseen[at]), unseen, at, missing - 1);
}

/* Writes each seat's mean chips from the pots, if the hand were checked down from this street. */
static void expected_chips(const pf_luck_inputs *in, unsigned street, uint64_t seed,
                           double *chips) {
    showdowns s = {.inputs = in};
    s.pot_count = pf_build_pots(in->put_in, in->seats, in->dead, in->live, &in->rake, s.pots);
    const uint8_t *cards = in->board;
    const uint64_t board = pf_draw(&cards, street == PF_PREFLOP ? 0 : 2 + (int)street);
    uint8_t unseen[52];
    const unsigned count = (unsigned)pf_live_cards(in->dealt | board, unseen);
    if (street == PF_PREFLOP) {
        sample_boards(&s, unseen, count, seed);
    } else {
        discard(&s, in->board);
        complete_board(&s, board, unseen, count, PF_RIVER - street);
    }
    PF_EACH_SEAT(seat, in->live) {
        chips[seat] = 0;
        for (unsigned pot = 0; pot < s.pot_count; pot++) {
            const double share = (double)s.parts[pot][seat] / ((double)POT_PARTS * s.boards);
            chips[seat] += share * (double)(s.pots[pot].amount - s.pots[pot].rake);
        }
    }
}

static int is_valid(const pf_luck_inputs *in, unsigned street) {
    if (!in->policy || in->seats > PF_PA_MOST_SEATS || !in->live || in->live >> in->seats ||
        street < PF_FLOP || street > PF_RIVER || in->dealt & ~PF_DECK_BITS ||
        pf_popcount(in->dealt) > 3 * PF_PA_MOST_SEATS)
        return 0;
    uint64_t seen = in->dealt;
    for (unsigned at = 0; at < 2 + street; at++) {
        if (in->board[at] >= 52 || seen & pf_card_bit(in->board[at]))
            return 0;
        seen |= pf_card_bit(in->board[at]);
    }
    PF_EACH_SEAT(seat, in->live) {
        const unsigned cards = pf_popcount(in->held[seat]);
        if (in->held[seat] & ~in->dealt || cards < 2 || cards > 3)
            return 0;
    }
    return 1;
}

int pf_add_luck(const pf_luck_inputs *inputs, unsigned street, uint64_t seed, double *luck) {
    if (!is_valid(inputs, street))
        return 0;
    double before[PF_PA_MOST_SEATS], after[PF_PA_MOST_SEATS];
    expected_chips(inputs, street - 1, seed, before);
    expected_chips(inputs, street, seed, after);
    PF_EACH_SEAT(seat, inputs->live) { luck[seat] += after[seat] - before[seat]; }
    return 1;
}
