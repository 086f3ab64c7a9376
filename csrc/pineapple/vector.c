/* Crazy Pineapple at a table of a vector, on the betting machine. Its twin is PineappleEnv. */
#include "pineapple/betting.h"
#include "pineapple/discard.h"
#include "vector/hooks.h"

#define STREETS 4
#define RAISES_COUNTED 4
#define TABLE_FEATURES (5 * 52 + STREETS + 6)
#define SEAT_FEATURES (sizeof(seat_features) / sizeof(float))

enum { FOLD, STAY, FIRST_DISCARD, LEAST_RAISE = FIRST_DISCARD + 52, MOST_RAISE, FIRST_SIZE };

typedef struct {
    float button, to_act, live, stack, bet, collected, paid[STREETS], raised[STREETS];
} seat_features;

typedef struct {
    uint8_t hole[3]; /* the last is the discard, once `thrown`; in hold'em it repeats the second */
    uint8_t thrown;
    seat_features shown; /* all but `to_act` and the three amounts that the machine holds */
} player;

typedef struct {
    pf_betting betting;
    uint64_t pot;
    uint64_t to_call, least, most; /* of the seat to act, as in pf_bet_options */
    uint8_t may_fold;
    double chips;    /* all that the players began with */
    float big_blind; /* as a feature */
    uint8_t board[5];
    player seats[];
} table;

static const pf_vec_pineapple *setup_of(const pf_vec_game *game) {
    return (const pf_vec_pineapple *)game;
}

static uint64_t all_chips(const pf_vec_pineapple *setup) {
    uint64_t chips = 0;
    for (unsigned seat = 0; seat < setup->start.seats; seat++)
        chips += setup->stacks[seat];
    return chips;
}

/* Every amount fits a signed word, which converts without a branch. */
static float share(const table *t, uint64_t amount) {
    return (float)((double)(int64_t)amount / t->chips);
}

static void take_stock(table *t) {
    const pf_bet_options options = pf_bet_legal(&t->betting);
    t->may_fold = options.actions >> PF_FOLD & 1;
    t->to_call = options.to_call;
    t->least = options.least;
    t->most = options.most;
    t->pot = pf_bet_pot(&t->betting);
}

static void deal(const pf_vec_game *game, void *state, const uint8_t *deck, int new_episode) {
    (void)new_episode;
    const pf_vec_pineapple *setup = setup_of(game);
    const unsigned dealt = pf_bet_cards_dealt(&setup->start.rules);
    table *t = state;
    t->chips = (double)all_chips(setup);
    t->betting = setup->start;
    const float big_blind = share(t, t->betting.rules.big_blind);
    t->big_blind = big_blind < 1 ? big_blind : 1;
    for (unsigned seat = 0; seat < game->players; seat++, deck += dealt)
        t->seats[seat] = (player){.hole = {deck[0], deck[1], deck[dealt - 1]},
                                  .shown = {.live = 1, .paid = {share(t, setup->blinds[seat])}}};
    t->seats[game->players - 1].shown.button = 1;
    for (int card = 0; card < 5; card++)
        t->board[card] = deck[pf_pa_board_place(card)];
    take_stock(t);
}

static unsigned to_act(const void *state) { return ((const table *)state)->betting.turn; }

/* Rounded down. Where that is more than any stack, so is the answer. */
static uint64_t part_of(uint64_t pot, pf_vec_share size) {
    if (pot <= UINT32_MAX)
        return pot * size.numerator / size.denominator;
    uint64_t whole = pot / size.denominator, rest = pot % size.denominator;
    if (size.numerator && whole > PF_BET_MOST_CHIPS / size.numerator)
        return PF_BET_MOST_CHIPS + 1;
    return whole * size.numerator + rest * size.numerator / size.denominator;
}

/* What a number would raise to, legal or not. */
static uint64_t total_of(const pf_vec_game *game, const table *t, unsigned number) {
    if (number < FIRST_SIZE)
        return number == LEAST_RAISE ? t->least : t->most;
    const uint64_t call = t->to_call, level = t->betting.bets[t->betting.turn] + call;
    return level + part_of(t->pot + call, setup_of(game)->sizes[number - FIRST_SIZE]);
}

static void offer(const pf_vec_game *game, void *state, uint8_t *restrict legal) {
    const table *t = state;
    if (t->betting.phase == PF_DISCARDING) {
        for (int card = 0; card < 3; card++)
            legal[FIRST_DISCARD + t->seats[t->betting.turn].hole[card]] = 1;
        return;
    }
    legal[FOLD] = t->may_fold;
    legal[STAY] = 1;
    if (!t->most)
        return;
    legal[LEAST_RAISE] = 1;
    legal[MOST_RAISE] = t->most > t->least;
    uint64_t totals[PF_VEC_MOST_SIZES], largest = 0;
    for (unsigned size = 0; FIRST_SIZE + size < game->actions; size++) {
        const uint64_t total = totals[size] = total_of(game, t, FIRST_SIZE + size);
        int is_new = (t->least < total) & (total < t->most);
        if (total > largest) /* as when the sizes rise: it can equal no earlier one */
            largest = total;
        else
            for (unsigned earlier = 0; earlier < size; earlier++)
                is_new &= totals[earlier] != total;
        legal[FIRST_SIZE + size] = (uint8_t)is_new;
    }
}

/* It checks or calls, and discards by the policy. */
static unsigned call_down(const pf_vec_game *game, void *state) {
    const table *t = state;
    if (t->betting.phase != PF_DISCARDING)
        return STAY;
    const pf_policy *policy = setup_of(game)->policy;
    const pf_flop_view view = t->betting.street == PF_PREFLOP
                                  ? pf_see_nothing(policy)
                                  : pf_see_flop(policy, t->board[0], t->board[1], t->board[2]);
    const uint8_t *hole = t->seats[t->betting.turn].hole;
    return FIRST_DISCARD + pf_discard(view, hole[0], hole[1], hole[2]);
}

static void throw_away(player *own, uint8_t card) {
    for (int kept = 0; kept < 2; kept++)
        own->hole[kept] = own->hole[kept] == card ? own->hole[2] : own->hole[kept];
    own->hole[2] = card;
    own->thrown = 1;
}

static void settle(const pf_vec_game *game, table *t, int64_t *won) {
    static const uint8_t NONE_MUCKED[PF_PA_MOST_SEATS] = {0};
    uint64_t holes[PF_PA_MOST_SEATS];
    for (unsigned seat = 0; seat < game->players; seat++) {
        const uint8_t *hole = t->seats[seat].hole;
        holes[seat] = pf_draw(&hole, (int)pf_bet_cards_kept(&t->betting.rules));
    }
    const uint8_t *board = t->board;
    pf_bet_showdown(&t->betting, holes, pf_draw(&board, 5), NONE_MUCKED);
    for (unsigned seat = 0; seat < game->players; seat++)
        won[seat] = (int64_t)t->betting.stacks[seat] - (int64_t)setup_of(game)->stacks[seat];
}

static pf_vec_progress play(const pf_vec_game *game, void *state, unsigned number, int64_t *won) {
    table *t = state;
    pf_betting *b = &t->betting;
    player *own = &t->seats[b->turn];
    if (number >= LEAST_RAISE) {
        const uint64_t total = total_of(game, t, number);
        own->shown.paid[b->street] = share(t, total);
        if (own->shown.raised[b->street] < 1)
            own->shown.raised[b->street] += 1.0f / RAISES_COUNTED;
        pf_bet_apply(b, PF_RAISE, total);
    } else if (number >= FIRST_DISCARD) {
        throw_away(own, (uint8_t)(number - FIRST_DISCARD));
        pf_bet_apply(b, PF_DISCARD, 0);
    } else if (number == STAY) {
        own->shown.paid[b->street] = share(t, b->bets[b->turn] + t->to_call);
        pf_bet_apply(b, t->to_call ? PF_CALL : PF_CHECK, 0);
    } else {
        own->shown.live = 0;
        pf_bet_apply(b, PF_FOLD, 0);
    }
    take_stock(t);
    if (b->waiting)
        return PF_VEC_IN_PLAY;
    settle(game, t, won);
    return PF_VEC_EPISODE_OVER;
}

/* Looked up, since compilers would branch on what the cards decide. */
static float flag(int truth) {
    static const float FLAGS[2] = {0, 1};
    return FLAGS[truth];
}

static void observe_seat(const table *t, unsigned seat, seat_features *restrict seen) {
    const pf_betting *b = &t->betting;
    *seen = t->seats[seat].shown;
    seen->stack = share(t, b->stacks[seat]);
    seen->bet = share(t, b->bets[seat]);
    seen->collected = share(t, b->collected[seat]);
}

static void observe(const pf_vec_game *game, const void *state, unsigned seat, float *features) {
    const table *t = state;
    const pf_betting *b = &t->betting;
    const player *own = &t->seats[seat];
    features[own->hole[0]] = features[own->hole[1]] = 1;
    features[(own->thrown ? 52 : 0) + own->hole[2]] = 1;
    features += 2 * 52;
    for (int card = 0; card < 3; card++)
        features[t->board[card]] = flag(b->street >= PF_FLOP);
    features[52 + t->board[3]] = flag(b->street >= PF_TURN);
    features[2 * 52 + t->board[4]] = flag(b->street >= PF_RIVER);
    features += 3 * 52;
    features[b->street] = 1;
    features += STREETS;
    *features++ = flag(b->phase == PF_DISCARDING);
    *features++ = t->big_blind;
    *features++ = share(t, t->pot);
    *features++ = share(t, t->to_call);
    *features++ = share(t, t->least);
    *features++ = share(t, t->most);
    seat_features *seats = (seat_features *)features;
    for (unsigned step = 0; step < game->players; step++) {
        observe_seat(t, seat, &seats[step]);
        seat = seat + 1 < game->players ? seat + 1 : 0;
    }
    seats[0].to_act = flag(b->waiting != 0); /* while the hand is on, only that seat looks */
}

int pf_vec_make_pineapple(pf_vec_pineapple *pineapple) {
    static const pf_vec_hooks HOOKS = {.deal = deal,
                                       .to_act = to_act,
                                       .offer = offer,
                                       .choose = call_down,
                                       .play = play,
                                       .observe = observe};
    const unsigned seats = pineapple->start.seats;
    if (!pineapple->start.waiting || !pineapple->policy || all_chips(pineapple) > INT64_MAX ||
        pineapple->size_count > PF_VEC_MOST_SIZES)
        return 0;
    for (unsigned size = 0; size < pineapple->size_count; size++)
        if (!pineapple->sizes[size].denominator)
            return 0;
    pineapple->game = (pf_vec_game){
        .hooks = &HOOKS,
        .table_bytes = sizeof(table) + seats * sizeof(player),
        .players = seats,
        .features = TABLE_FEATURES + SEAT_FEATURES * seats,
        .actions = FIRST_SIZE + pineapple->size_count,
        .cards = pf_bet_cards_dealt(&pineapple->start.rules) * seats + PF_PA_TABLE_CARDS,
    };
    return 1;
}
