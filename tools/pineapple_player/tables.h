/* The tables that the player learns at: their rules and stacks, and who else sits there. */
#include "core/random.h"
#include "pineapple/player/table.h"

#define BIG_BLIND 20

/* All but the first ignore their cards. */
enum { LEARNER, SHOVER, CALLER, LEAST_RAISER, STABBER, WILD };

static pf_rng rng;

static float uniform(void) { return (float)(pf_rng_next(&rng) >> 40) / (1 << 24); }
static int happens(float chance) { return uniform() < chance; }
static float between(float least, float most) { return least * powf(most / least, uniform()); }

#define ONE_OF(...)                                                                                \
    ((const unsigned[]){__VA_ARGS__})[pf_rng_below(&rng, sizeof((const unsigned[]){__VA_ARGS__}) / \
                                                             sizeof(unsigned))]

static pf_bet_rules some_rules(void) {
    pf_bet_rules rules = {.big_blind = BIG_BLIND,
                          .small_bet = BIG_BLIND,
                          .big_bet = BIG_BLIND,
                          .structure = PF_NO_LIMIT,
                          .discard = PF_TIMING_ON_FLOP,
                          .high_low = (uint8_t)happens(0.2f)};
    if (happens(0.3f))
        rules.structure = ONE_OF(PF_FIXED_LIMIT, PF_SPREAD_LIMIT, PF_POT_LIMIT, PF_HALF_POT_LIMIT);
    if (happens(0.35f))
        rules.discard = ONE_OF(PF_TIMING_BEFORE_FLOP, PF_TIMING_BEFORE_TURN, PF_TIMING_AT_SHOWDOWN,
                               PF_TIMING_NEVER);
    if (rules.structure == PF_FIXED_LIMIT)
        rules.big_bet *= ONE_OF(1, 2, 2);
    if (rules.structure <= PF_SPREAD_LIMIT)
        rules.cap = ONE_OF(0, 4, 4, 5);
    rules.spread_most = BIG_BLIND * ONE_OF(3, 5, 5, 10);
    return rules;
}

static uint64_t some_stack(void) {
    const float depth = happens(0.4f) ? 100 : happens(0.9f) ? between(6, 200) : between(1, 2000);
    return (uint64_t)(BIG_BLIND * depth);
}

static unsigned some_seats(void) {
    return happens(0.45f)   ? 6
           : happens(0.85f) ? 3 + pf_rng_below(&rng, 7)
                            : 10 + pf_rng_below(&rng, 5);
}

static void start_hand(pf_betting *b, const pf_bet_rules *rules, unsigned seats) {
    uint64_t stacks[PF_PA_MOST_SEATS];
    const uint64_t usual = some_stack(), ante = happens(0.12f) ? ONE_OF(2, 4, 10) : 0;
    const int uneven = happens(0.25f);
    pf_bet_forced forced = {.bomb_pot = (uint8_t)happens(0.01f)};
    for (unsigned seat = 0; seat < seats; seat++) {
        stacks[seat] = uneven ? some_stack() : usual;
        forced.antes[seat] = forced.bomb_pot ? 2 * BIG_BLIND : ante;
    }
    if (!forced.bomb_pot) {
        forced.blinds[seats == 2 ? 1 : 0] = BIG_BLIND / 2;
        forced.blinds[seats == 2 ? 0 : 1] = BIG_BLIND;
        forced.blinds[2] = seats > 2 && happens(0.04f) ? 2 * BIG_BLIND : 0;
    }
    pf_bet_start(b, rules, &forced, seats, stacks);
}

typedef struct {
    unsigned kinds[PF_PA_MOST_SEATS];
    unsigned most_raises; /* of those who raise the least, in a round */
    float stab;           /* in pots */
} rivals;

static rivals some_rivals(unsigned seats) {
    const unsigned kind =
        ONE_OF(SHOVER, SHOVER, CALLER, LEAST_RAISER, LEAST_RAISER, STABBER, STABBER, WILD);
    const unsigned learner = pf_rng_below(&rng, seats);
    const float share = happens(0.05f) ? (happens(0.6f) ? 1 : 0.3f) : 0;
    rivals some = {.most_raises = share == 1 ? 120 : 12, .stab = between(0.2f, 6)};
    for (unsigned seat = 0; seat < seats; seat++)
        some.kinds[seat] = seat != learner && happens(share) ? kind : LEARNER;
    return some;
}

static uint64_t within(const pf_bet_options *options, double total) {
    return total < options->least  ? options->least
           : total > options->most ? options->most
                                   : (uint64_t)total;
}

static void play_blind(pf_betting *b, pf_action_history *history, const rivals *table,
                       uint64_t word) {
    const unsigned kind = table->kinds[b->turn];
    const float size = table->stab;
    const pf_bet_options options = pf_bet_legal(b);
    const int unopened = !history->raises[b->street];
    const uint64_t stab = within(&options, b->level + size * (pf_bet_pot(b) + options.to_call));
    uint64_t total = 0;
    if (kind == SHOVER)
        total = options.most;
    if (kind == LEAST_RAISER && history->raises[b->street] < table->most_raises)
        total = options.least;
    if ((kind == STABBER && unopened) || (kind == WILD && word % 3 == 0))
        total = stab;
    const int folds = (kind == STABBER && !unopened) || (kind == WILD && word % 6 == 1);
    pf_make_move(b, history, folds && options.to_call ? PF_MOVE_FOLD : PF_MOVE_STAY, total);
}
