/* Crazy Pineapple for rl's vectorised environment. Each table holds its cards, and its place in
 * the shared betting tree. The plain twin is PineappleEnv. */
#include <string.h>

#include "core/low.h"
#include "pineapple/discard.h"
#include "pineapple/vector_tree.h"
#include "simd/kernels.h"

#define AHEAD 6 /* a node is prefetched so many tables before it is needed */
#define CARD_FEATURES (5 * 52)

/* The numbers of the actions are those of the tree's edges, with the discards put in. */
enum { FOLD, STAY, FIRST_DISCARD, LEAST_RAISE = FIRST_DISCARD + 52 };

typedef struct {
    uint8_t hole[3]; /* in hold'em the last repeats the second */
    uint8_t discard; /* the last of those, until one has been `thrown` */
    uint8_t thrown;
    uint8_t low; /* this and `high` are the values, once the hand is over */
    uint16_t high;
} player;

typedef struct {
    uint32_t node, own_node;
    uint8_t board[5];
    player seats[];
} table;

static const pf_vec_pineapple *setup_of(const pf_vec *vec) {
    return (const pf_vec_pineapple *)vec->game;
}

PF_INLINE pf_tree_node *node_of(const pf_vec *vec, const table *t) {
    return pf_tree_at(vec, t->node);
}

static void number_table(const pf_vec *vec, void *state, size_t number) {
    ((table *)state)->own_node = ((const pf_tree *)vec->workspace)->first_own + (uint32_t)number;
}

static void deal(const pf_vec *vec, void *state, const uint8_t *deck, int new_episode) {
    (void)new_episode;
    const unsigned dealt = pf_bet_cards_dealt(&setup_of(vec)->start.rules);
    table *t = state;
    t->node = PF_TREE_ROOT;
    for (unsigned seat = 0, seats = vec->game->players; seat < seats; seat++, deck += dealt)
        t->seats[seat] =
            (player){.hole = {deck[0], deck[1], deck[dealt - 1]}, .discard = deck[dealt - 1]};
    for (int card = 0; card < 5; card++)
        t->board[card] = deck[pf_pa_board_place(card)];
}

static void to_act(const pf_vec *vec, void *const *tables, size_t count, int64_t *players) {
    for (size_t at = 0; at < count; at++)
        players[at] = node_of(vec, tables[at])->turn;
}

static void offer(const pf_vec *vec, void *const *tables, size_t count, uint8_t *restrict legal) {
    static const uint8_t FLAGS_OF[16][4] = {
        {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {1, 0, 1, 0},
        {0, 1, 1, 0}, {1, 1, 1, 0}, {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
        {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}}; /* by four bits */
    const size_t actions = vec->game->actions;
    for (size_t at = 0; at < count; at++, legal += actions) {
        const table *t = tables[at];
        const pf_tree_node *n = node_of(vec, t);
        /* The raises go four at a time from the end, and may spill zeros over the discards. */
        const uint64_t raises = n->legal >> PF_EDGE_LEAST << 3;
        for (size_t end = actions; end > LEAST_RAISE; end -= 4)
            memcpy(legal + end - 4, FLAGS_OF[raises >> (end - LEAST_RAISE - 1) & 15], 4);
        memcpy(legal + FOLD, FLAGS_OF[n->legal & 15], FIRST_DISCARD - FOLD);
        for (int card = 0; card < 3; card++)
            legal[FIRST_DISCARD + t->seats[n->turn].hole[card]] = n->discarding;
    }
}

/* The built-in opponent, which checks or calls, and discards by the policy. */
static unsigned call_down(const pf_vec *vec, void *state) {
    const table *t = state;
    const pf_tree_node *n = node_of(vec, t);
    if (!n->discarding)
        return STAY;
    const pf_policy *policy = setup_of(vec)->policy;
    const pf_flop_view view = n->street == PF_PREFLOP
                                  ? pf_see_nothing(policy)
                                  : pf_see_flop(policy, t->board[0], t->board[1], t->board[2]);
    const uint8_t *hole = t->seats[n->turn].hole;
    return FIRST_DISCARD + pf_discard(view, hole[0], hole[1], hole[2]);
}

/* Notes any discard, and returns the tree's edge for an action's number. It has no branches, since
 * the actions of a policy cannot be predicted. */
PF_INLINE unsigned take_number(table *t, const pf_tree_node *n, unsigned number) {
    player *own = &t->seats[n->turn];
    /* `a ^ ((a ^ b) & mask)` picks b where the mask is all ones, and otherwise a. */
    own->discard ^= (own->discard ^ (number - FIRST_DISCARD)) & (0u - n->discarding);
    own->thrown |= n->discarding;
    const unsigned raises = number >= LEAST_RAISE;
    return (number != FOLD) + raises * (number - LEAST_RAISE + PF_EDGE_LEAST - PF_EDGE_STAY);
}

/* Some of the tables that are playing, by their places. */
typedef struct {
    size_t count;
    uint8_t places[PF_VEC_BLOCK];
} list;
_Static_assert(PF_VEC_BLOCK <= UINT8_MAX + 1, "a byte must hold a table's place");

PF_INLINE table *listed(void *const *tables, const list *l, size_t at) {
    return tables[l->places[at]];
}

/* Gives a copy of its node to each table that is about to leave the tree. */
static void leave_the_tree(const pf_vec *vec, void *const *tables, const uint8_t *edges,
                           const list *moving) {
    list leaving;
    size_t count = 0;
    for (size_t at = 0; at < moving->count; at++) {
        leaving.places[count] = moving->places[at];
        count += !pf_tree_is_own(vec, listed(tables, moving, at)->node);
    }
    for (size_t at = 0; at < count; at++)
        pf_vec_prefetch(node_of(vec, listed(tables, &leaving, at)), pf_tree_node_bytes(vec));
    for (size_t at = 0; at < count; at++) {
        table *t = listed(tables, &leaving, at);
        t->node = pf_tree_branch(vec, t->node, edges[leaving.places[at]], t->own_node);
    }
}

/* Plays the moves that lead to no shared node. They are sorted by their situation and their kind of
 * action, so that the betting machine's branches go the same way many times running. */
static void play_off_the_tree(const pf_vec *vec, void *const *tables, const uint8_t *edges,
                              const list *moving) {
    const pf_tree *tree = vec->workspace;
    uint8_t kinds[PF_VEC_BLOCK], sorted[PF_VEC_BLOCK];
    uint16_t starts[3 * PF_SITUATIONS + 1] = {0};
    for (size_t at = 0; at < moving->count; at++) {
        const unsigned edge = edges[moving->places[at]];
        const unsigned action = edge < PF_EDGE_LEAST ? edge : PF_EDGE_LEAST;
        const pf_tree_node *n = node_of(vec, listed(tables, moving, at));
        kinds[at] = (uint8_t)(PF_SITUATIONS * action + n->situation);
    }
    /* A counting sort by kind. */
    for (size_t at = 0; at < moving->count; at++)
        starts[kinds[at] + 1]++;
    for (int kind = 1; kind < 3 * PF_SITUATIONS; kind++)
        starts[kind] += starts[kind - 1];
    for (size_t at = 0; at < moving->count; at++)
        sorted[starts[kinds[at]]++] = moving->places[at];
    for (size_t at = 0; at < moving->count; at++) {
        if (at + AHEAD < moving->count)
            pf_vec_prefetch(node_of(vec, tables[sorted[at + AHEAD]]), tree->node_bytes);
        pf_tree_apply(vec, node_of(vec, tables[sorted[at]]), edges[sorted[at]]);
    }
}

/* Writes the two cards that play if `card` is left out. The third card takes its place. */
PF_INLINE void two_without(const player *own, uint8_t card, uint8_t *two) {
    for (int kept = 0; kept < 2; kept++)
        two[kept] =
            own->hole[kept] ^ ((own->hole[kept] ^ own->hole[2]) & -(own->hole[kept] == card));
}

/* Values the cards of every seat, folded or not, at as many tables as fill a block of hands. The
 * kernel needs no lookup tables, which the observations would have pushed out of the cache. */
static void judge(const pf_vec *vec, void *const *tables, const uint8_t *places, size_t count) {
    const pf_bet_rules *rules = &setup_of(vec)->start.rules;
    const unsigned seats = vec->game->players, ways = pf_bet_cards_kept(rules) == 3 ? 3 : 1;
    uint8_t cards[7][PF_BLOCK];
    const uint8_t *planes[7];
    uint16_t values[PF_BLOCK];
    for (int card = 0; card < 7; card++)
        planes[card] = memset(cards[card], card, PF_BLOCK);
    for (unsigned way = 0; way < ways; way++) {
        for (size_t at = 0, hand = 0; at < count; at++) {
            table *t = tables[places[at]];
            for (player *own = t->seats; own < t->seats + seats; own++, hand++) {
                uint8_t seven[7];
                two_without(own, ways == 3 ? own->hole[way] : own->discard, seven);
                memcpy(seven + 2, t->board, 5);
                for (int card = 0; card < 7; card++)
                    cards[card][hand] = seven[card];
                if (rules->high_low) {
                    const unsigned low = pf_low_value(pf_draw(&(const uint8_t *){seven}, 7));
                    own->low = (uint8_t)(low > own->low ? low : own->low);
                }
            }
        }
        pf_kernels->evaluate_block(planes, 7, values);
        for (size_t at = 0, hand = 0; at < count; at++) {
            table *t = tables[places[at]];
            for (player *own = t->seats; own < t->seats + seats; own++, hand++)
                own->high = values[hand] > own->high ? values[hand] : own->high;
        }
    }
}

/* Plays an action at each table. Each loop prefetches what a later one reads, and has no branch to
 * wait on. */
static void play(const pf_vec *vec, void *const *tables, size_t count, const int64_t *numbers,
                 uint8_t *over) {
    uint8_t edges[PF_VEC_BLOCK];
    list unknown, ended;
    size_t found = 0;
    for (size_t at = 0; at < count; at++) {
        const pf_tree_node *n = node_of(vec, tables[at]);
        PF_PREFETCH(&n->turn);
        PF_PREFETCH(&n->next[PF_EDGE_FIRST_SIZE]);
        PF_PREFETCH((const char *)tables[at] + vec->game->table_bytes - 1);
    }
    for (size_t at = 0; at < count; at++) {
        table *t = tables[at];
        const pf_tree_node *n = node_of(vec, t);
        const unsigned edge = take_number(t, n, (unsigned)numbers[at]);
        const uint32_t next = n->next[edge], is_unknown = next < PF_TREE_ROOT;
        /* A table moves to the next node if there is a shared one. If not, it stays and is
         * listed. */
        t->node = next ^ ((next ^ t->node) & (0u - is_unknown));
        PF_PREFETCH(&node_of(vec, t)->over);
        edges[at] = (uint8_t)edge;
        unknown.places[found] = (uint8_t)at;
        found += is_unknown;
    }
    unknown.count = found;
    leave_the_tree(vec, tables, edges, &unknown);
    play_off_the_tree(vec, tables, edges, &unknown);
    found = 0;
    for (size_t at = 0; at < count; at++) {
        over[at] = node_of(vec, tables[at])->over;
        ended.places[found] = (uint8_t)at;
        found += over[at];
    }
    for (size_t at = 0; at < found; at++)
        pf_vec_prefetch(&node_of(vec, listed(tables, &ended, at))->betting, sizeof(pf_betting));
    const size_t at_once = PF_BLOCK / vec->game->players;
    for (size_t at = 0; at < found; at += at_once)
        judge(vec, tables, ended.places + at, found - at < at_once ? found - at : at_once);
}

static void pay(const pf_vec *vec, const table *t, int64_t *won) {
    static const uint8_t NONE_MUCKED[PF_PA_MOST_SEATS] = {0};
    const pf_betting *b = &node_of(vec, t)->betting;
    pf_bet_hands hands;
    for (unsigned seat = 0; seat < b->seats; seat++) {
        hands.high[seat] = t->seats[seat].high;
        hands.low[seat] = t->seats[seat].low;
        won[seat] = (int64_t)b->stacks[seat] - (int64_t)setup_of(vec)->stacks[seat];
    }
    pf_bet_pay(b, &hands, NONE_MUCKED, (uint64_t *)won);
}

static pf_vec_progress settle(const pf_vec *vec, void *state, int64_t *won) {
    pay(vec, state, won);
    return PF_VEC_EPISODE_OVER;
}

static size_t public_bytes_of(unsigned seats) {
    return sizeof(pf_table_features) + seats * sizeof(pf_seat_features);
}

/* Returns 0 or 1 from a table, since compilers would branch on what the cards decide. */
static float flag(int truth) {
    static const float FLAGS[2] = {0, 1};
    return FLAGS[truth];
}

/* A finished hand shows the stacks after the payout, which depends on the cards. */
static void observe_payout(const pf_vec *vec, const table *t, unsigned first,
                           pf_seat_features *seats) {
    int64_t won[PF_PA_MOST_SEATS];
    pay(vec, t, won);
    for (unsigned step = 0; step < vec->game->players; step++) {
        const unsigned seat = (first + step) % vec->game->players;
        seats[step].stack =
            pf_tree_share(vec->workspace, setup_of(vec)->stacks[seat] + (uint64_t)won[seat]);
    }
}

/* Writes one observation. The features of the cards must have been cleared. */
PF_INLINE void observe_table(const pf_vec *vec, const table *t, unsigned seat,
                             float *restrict features) {
    const pf_tree_node *n = node_of(vec, t);
    const player *own = &t->seats[seat];
    for (int card = 0; card < 3; card++)
        features[own->hole[card]] = 1;
    features[own->discard] = flag(!own->thrown);
    features[52 + own->discard] = flag(own->thrown);
    for (int card = 0; card < 3; card++)
        features[2 * 52 + t->board[card]] = flag(n->street >= PF_FLOP);
    features[3 * 52 + t->board[3]] = flag(n->street >= PF_TURN);
    features[4 * 52 + t->board[4]] = flag(n->street >= PF_RIVER);
    pf_table_features *shared = (pf_table_features *)(features + CARD_FEATURES);
    pf_seat_features *seats = (pf_seat_features *)(shared + 1);
    *shared = n->table;
    for (unsigned step = 0, count = vec->game->players; step < count; step++) {
        seats[step] = n->seats[seat];
        seat = seat + 1 < count ? seat + 1 : 0;
    }
    if (n->over)
        observe_payout(vec, t, seat, seats);
    else
        seats[0].to_act = 1; /* while the hand is on, only that seat looks */
}

static void observe(const pf_vec *vec, void *const *tables, size_t count, const int64_t *players,
                    float *features) {
    const size_t width = vec->game->features, public_bytes = public_bytes_of(vec->game->players);
    for (size_t at = 0; at < count; at++) {
        if (at + AHEAD < count)
            pf_vec_prefetch(&node_of(vec, tables[at + AHEAD])->table, public_bytes);
        /* The cards' features. For a constant size GCC would use a slow string instruction. */
        memset(features + at * width, 0, width * sizeof *features - public_bytes);
        observe_table(vec, tables[at], (unsigned)players[at], features + at * width);
    }
}

int pf_vec_make_pineapple(pf_vec_pineapple *pineapple) {
    static const pf_vec_hooks HOOKS = {.deal = deal,
                                       .to_act = to_act,
                                       .offer = offer,
                                       .choose = call_down,
                                       .play = play,
                                       .settle = settle,
                                       .observe = observe,
                                       .shared_bytes = pf_tree_bytes,
                                       .reset_shared = pf_tree_reset,
                                       .number_table = number_table};
    const unsigned seats = pineapple->start.seats;
    if (!pineapple->start.waiting || !pineapple->policy || pf_tree_chips(pineapple) > INT64_MAX ||
        pineapple->size_count > PF_VEC_MOST_SIZES)
        return 0;
    for (unsigned size = 0; size < pineapple->size_count; size++)
        if (!pineapple->sizes[size].denominator)
            return 0;
    pineapple->game = (pf_vec_game){
        .hooks = &HOOKS,
        .table_bytes = sizeof(table) + seats * sizeof(player),
        .players = seats,
        .features = CARD_FEATURES + (unsigned)(public_bytes_of(seats) / sizeof(float)),
        .actions = LEAST_RAISE + PF_EDGE_FIRST_SIZE - PF_EDGE_LEAST + pineapple->size_count,
        .cards = pf_bet_cards_dealt(&pineapple->start.rules) * seats + PF_PA_TABLE_CARDS,
    };
    return 1;
}
