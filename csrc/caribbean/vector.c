/* Caribbean Stud at a table of a vector. Its plain twin is CaribbeanEnv. */
#include "caribbean/caribbean.h"
#include "vector/hooks.h"

enum { FOLD, BET, ACTIONS };

typedef struct {
    uint64_t player, dealer, upcard;
} table;

static void deal(const pf_vec_game *game, void *state, const uint8_t *deck, int new_episode) {
    (void)game, (void)new_episode;
    table *t = state;
    t->player = pf_draw(&deck, 5);
    t->upcard = pf_draw(&deck, 1);
    t->dealer = t->upcard | pf_draw(&deck, 4);
}

static unsigned to_act(const void *state) {
    (void)state;
    return 0;
}

static void offer(const pf_vec_game *game, void *state, uint8_t *legal) {
    (void)game, (void)state;
    legal[FOLD] = legal[BET] = 1;
}

static pf_vec_progress play(const pf_vec_game *game, void *state, unsigned number, int64_t *won) {
    const table *t = state;
    const uint16_t player = pf_value(t->player);
    const unsigned on_a_bet = pf_cs_outcome(player, pf_value(t->dealer), pf_cs_qualifying());
    const unsigned outcome = number == BET ? on_a_bet : PF_CS_FOLD;
    *won = ((const pf_vec_caribbean *)game)->nets[outcome + PF_CS_OUTCOMES * PF_CATEGORY(player)];
    return PF_VEC_EPISODE_OVER;
}

static void observe(const pf_vec_game *game, const void *state, unsigned player, float *features) {
    (void)game, (void)player;
    const table *t = state;
    features = pf_vec_flag(features, t->player);
    pf_vec_flag(features, t->upcard);
}

int pf_vec_make_caribbean(pf_vec_caribbean *caribbean) {
    /* With one player there is no opponent to choose for. */
    static const pf_vec_hooks HOOKS = {
        .deal = deal, .to_act = to_act, .offer = offer, .play = play, .observe = observe};
    caribbean->game = (pf_vec_game){.hooks = &HOOKS,
                                    .table_bytes = sizeof(table),
                                    .players = 1,
                                    .features = 2 * 52,
                                    .actions = ACTIONS,
                                    .cards = 10};
    return 1;
}
