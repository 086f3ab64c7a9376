/* Caribbean Stud at a table of a vector. Its plain twin is CaribbeanEnv. */
#include <string.h>

#include "caribbean/caribbean.h"
#include "vector/hooks.h"

enum { FOLD, BET, ACTIONS };

typedef struct {
    uint64_t player, dealer, upcard;
    int64_t net;
} table;

static void deal(const pf_vec *vec, void *state, const uint8_t *deck, int new_episode) {
    (void)vec, (void)new_episode;
    table *t = state;
    t->player = pf_draw(&deck, 5);
    t->upcard = pf_draw(&deck, 1);
    t->dealer = t->upcard | pf_draw(&deck, 4);
}

static void to_act(const pf_vec *vec, void *const *tables, size_t count, int64_t *players) {
    (void)vec, (void)tables;
    memset(players, 0, count * sizeof *players);
}

static void offer(const pf_vec *vec, void *const *tables, size_t count, uint8_t *restrict legal) {
    (void)vec, (void)tables;
    memset(legal, 1, count * ACTIONS);
}

static void play(const pf_vec *vec, void *const *tables, size_t count, const int64_t *numbers,
                 uint8_t *over) {
    const int64_t *nets = ((const pf_vec_caribbean *)vec->game)->nets;
    for (size_t at = 0; at < count; at++) {
        table *t = tables[at];
        const uint16_t player = pf_value(t->player);
        const unsigned outcomes[ACTIONS] = {
            [FOLD] = PF_CS_FOLD,
            [BET] = pf_cs_outcome(player, pf_value(t->dealer), pf_cs_qualifying())};
        t->net = nets[outcomes[numbers[at]] + PF_CS_OUTCOMES * PF_CATEGORY(player)];
        over[at] = 1;
    }
}

static pf_vec_progress settle(const pf_vec *vec, void *state, int64_t *won) {
    (void)vec;
    *won = ((const table *)state)->net;
    return PF_VEC_EPISODE_OVER;
}

static void observe(const pf_vec *vec, void *const *tables, size_t count, const int64_t *players,
                    float *features) {
    (void)players;
    memset(features, 0, count * vec->game->features * sizeof *features);
    for (size_t at = 0; at < count; at++) {
        const table *t = tables[at];
        features = pf_vec_flag(features, t->player);
        features = pf_vec_flag(features, t->upcard);
    }
}

int pf_vec_make_caribbean(pf_vec_caribbean *caribbean) {
    /* With one player there is no opponent to choose for. */
    static const pf_vec_hooks HOOKS = {.deal = deal,
                                       .to_act = to_act,
                                       .offer = offer,
                                       .play = play,
                                       .settle = settle,
                                       .observe = observe};
    caribbean->game = (pf_vec_game){.hooks = &HOOKS,
                                    .table_bytes = sizeof(table),
                                    .players = 1,
                                    .features = 2 * 52,
                                    .actions = ACTIONS,
                                    .cards = 10};
    return 1;
}
