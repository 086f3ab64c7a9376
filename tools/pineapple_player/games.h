/* The games that the player trains on. The rules, the stacks and the opponents are drawn at
 * random, so that one set of weights can play every structure and variant. */
#include "core/random.h"
#include "pineapple/player/table.h"

#define BIG_BLIND 20

/* The styles of play. A LEARNER plays by the network. The others are scripted and ignore their
 * cards: they teach it to answer play that self-play would never show it. */
enum { LEARNER, SHOVER, CALLER, LEAST_RAISER, STABBER, WILD };

static pf_rng rng;

static float uniform(void) { return (float)(pf_rng_next(&rng) >> 40) / (1 << 24); }
static int with_chance(float chance) { return uniform() < chance; }
static float log_uniform(float least, float most) { return least * powf(most / least, uniform()); }

#define ONE_OF(...)                                                                                \
    ((const unsigned[]){__VA_ARGS__})[pf_rng_below(&rng, sizeof((const unsigned[]){__VA_ARGS__}) / \
                                                             sizeof(unsigned))]

static pf_bet_rules random_rules(void) {
    pf_bet_rules rules = {.big_blind = BIG_BLIND,
                          .small_bet = BIG_BLIND,
                          .big_bet = BIG_BLIND,
                          .structure = PF_NO_LIMIT,
                          .discard = PF_TIMING_ON_FLOP,
                          .high_low = (uint8_t)with_chance(0.2f)};
    if (with_chance(0.3f))
        rules.structure = ONE_OF(PF_FIXED_LIMIT, PF_SPREAD_LIMIT, PF_POT_LIMIT, PF_HALF_POT_LIMIT);
    if (with_chance(0.35f))
        rules.discard = ONE_OF(PF_TIMING_BEFORE_FLOP, PF_TIMING_BEFORE_TURN, PF_TIMING_AT_SHOWDOWN,
                               PF_TIMING_NEVER);
    if (rules.structure == PF_FIXED_LIMIT)
        rules.big_bet *= ONE_OF(1, 2, 2);
    if (rules.structure <= PF_SPREAD_LIMIT)
        rules.cap = ONE_OF(0, 4, 4, 5);
    rules.spread_most = BIG_BLIND * ONE_OF(3, 5, 5, 10);
    return rules;
}

/* Often 100 big blinds, usually 6 to 200, and now and then anything from 1 to 2,000. */
static uint64_t random_stack(void) {
    const float depth = with_chance(0.4f)   ? 100
                        : with_chance(0.9f) ? log_uniform(6, 200)
                                            : log_uniform(1, 2000);
    return (uint64_t)(BIG_BLIND * depth);
}

static unsigned random_seats(void) {
    return with_chance(0.45f)   ? 6
           : with_chance(0.85f) ? 3 + pf_rng_below(&rng, 7)
                                : 10 + pf_rng_below(&rng, 5);
}

static void start_hand(pf_betting *b, const pf_bet_rules *rules, unsigned seats) {
    uint64_t stacks[PF_PA_MOST_SEATS];
    const uint64_t usual = random_stack(), ante = with_chance(0.12f) ? ONE_OF(2, 4, 10) : 0;
    const int uneven = with_chance(0.25f);
    pf_bet_forced forced = {.bomb_pot = (uint8_t)with_chance(0.01f)};
    for (unsigned seat = 0; seat < seats; seat++) {
        stacks[seat] = uneven ? random_stack() : usual;
        forced.antes[seat] = forced.bomb_pot ? 2 * BIG_BLIND : ante;
    }
    if (!forced.bomb_pot) {
        forced.blinds[seats == 2 ? 1 : 0] = BIG_BLIND / 2;
        forced.blinds[seats == 2 ? 0 : 1] = BIG_BLIND;
        forced.blinds[2] = seats > 2 && with_chance(0.04f) ? 2 * BIG_BLIND : 0;
    }
    pf_bet_start(b, rules, &forced, seats, stacks);
}

typedef struct {
    unsigned styles[PF_PA_MOST_SEATS];
    unsigned most_raises; /* of those who raise the least, in a round */
    float stab;           /* in pots */
} opponents;

/* One table in twenty has scripted players, all of one style. Some seat is always a learner. */
static opponents random_opponents(unsigned seats) {
    const unsigned style =
        ONE_OF(SHOVER, SHOVER, CALLER, LEAST_RAISER, LEAST_RAISER, STABBER, STABBER, WILD);
    const unsigned learner = pf_rng_below(&rng, seats);
    const float share = with_chance(0.05f) ? (with_chance(0.6f) ? 1 : 0.3f) : 0;
    opponents some = {.most_raises = share == 1 ? 120 : 12, .stab = log_uniform(0.2f, 6)};
    for (unsigned seat = 0; seat < seats; seat++)
        some.styles[seat] = seat != learner && with_chance(share) ? style : LEARNER;
    return some;
}

/* Returns the legal raise that is nearest to `total`. */
static uint64_t legal_raise(const pf_bet_options *options, double total) {
    return total < options->least  ? options->least
           : total > options->most ? options->most
                                   : (uint64_t)total;
}

/* Plays for a scripted seat. A STABBER bets if nobody has, and otherwise folds. A WILD player
 * raises, folds or calls by the random `word`. */
static void play_scripted(pf_betting *b, pf_action_history *history, const opponents *table,
                          uint64_t word) {
    const unsigned style = table->styles[b->turn];
    const float size = table->stab;
    const pf_bet_options options = pf_bet_legal(b);
    const int unopened = !history->raises[b->street];
    const uint64_t stab =
        legal_raise(&options, b->level + size * (pf_bet_pot(b) + options.to_call));
    uint64_t total = 0;
    if (style == SHOVER)
        total = options.most;
    if (style == LEAST_RAISER && history->raises[b->street] < table->most_raises)
        total = options.least;
    if ((style == STABBER && unopened) || (style == WILD && word % 3 == 0))
        total = stab;
    const int folds = (style == STABBER && !unopened) || (style == WILD && word % 6 == 1);
    pf_make_move(b, history, folds && options.to_call ? PF_NET_FOLD : PF_NET_CHECK_OR_CALL, total);
}
