/* The part of exercise.c for the tables of a vector. */
#include "api/vector.h"

static const pf_vec_game *caribbean_tables(run *r) {
    pf_vec_caribbean *game = room(r, sizeof *game);
    for (size_t code = 0; code < sizeof game->nets / sizeof *game->nets; code++)
        game->nets[code] = (int64_t)code - 3;
    return pf_vec_make_caribbean(game) ? &game->game : NULL;
}

static const pf_vec_game *pineapple_tables(run *r) {
    pf_vec_pineapple *game = room(r, sizeof *game);
    const pf_bet_rules rules = betting_rules(r);
    const pf_bet_forced forced = {.blinds = {1, 2}};
    const unsigned seats = 2 + take(r, take(r, 2) ? 3 : PF_PA_MOST_SEATS - 1);
    for (unsigned seat = 0; seat < seats; seat++)
        game->stacks[seat] = 1 + some_chips(r, 40);
    game->size_count = take(r, PF_VEC_MOST_SIZES + 2);
    for (unsigned size = 0; size < PF_VEC_MOST_SIZES; size++)
        game->sizes[size] = (pf_vec_share){size % 4 ? size : UINT32_MAX, 1 + size % 7};
    game->sizes[0].denominator = take(r, 16);
    game->policy = policies[rules.high_low];
    if (!pf_bet_start(&game->start, &rules, &forced, seats, game->stacks))
        return NULL;
    return pf_vec_make_pineapple(game) ? &game->game : NULL;
}

static const pf_vec_game *ofc_tables(run *r) {
    pf_vec_ofc *game = room(r, sizeof *game);
    pf_ofc_rules rules = ofc_rules(r);
    pf_ofc_objective *objective = room(r, sizeof *objective);
    if (take(r, 2))
        rules.entry = 1; /* any live board */
    pf_ofc_make_objective(models[rules.variant], &rules, (const double[]){7, 9.5, 12, 15},
                          objective);
    game->table = (pf_sim_ofc_table){.stake = 1, .repeats_allowed = 1};
    game->table.players = number(r, 2, 3);
    game->table.button_moves = (int)take(r, 2);
    game->table.same_cards = (int)take(r, 2);
    game->objective = objective;
    game->no_repeat = &objective->rules;
    game->rake = any_rake(r);
    return pf_vec_make_ofc(game) ? &game->game : NULL;
}

/* Mostly legal actions. A step must be taken if the masks offer them, and otherwise not. */
static void vector(run *r) {
    static const pf_vec_game *(*const GAMES[])(run *) = {caribbean_tables, pineapple_tables,
                                                         pineapple_tables, ofc_tables};
    const pf_vec_game *game = GAMES[take(r, 4)](r);
    if (!game)
        return;
    pf_vec vec = {.game = game, .tables = 1 + take(r, game->actions > 100 ? 2 : 20)};
    vec.opponent = (pf_vec_opponent)number(r, PF_VEC_NOBODY, PF_VEC_BUILT_IN);
    vec.seat = take(r, 2) ? PF_VEC_ANY_SEAT : (unsigned)number(r, 0, (int)game->players - 1);
    const size_t paid = vec.tables * (vec.opponent ? 1 : game->players);
    vec.workspace = room(r, pf_vec_bytes(&vec));
    vec.observation = room(r, sizeof(float) * vec.tables * game->features);
    vec.mask = room(r, vec.tables * game->actions);
    vec.player = room(r, 8 * vec.tables);
    int64_t *actions = room(r, 8 * vec.tables), *rewards = room(r, 8 * paid);
    uint8_t *done = room(r, vec.tables);
    if (!pf_vec_reset(&vec, word(r)))
        return;
    for (unsigned steps = take(r, 24); steps; steps--) {
        size_t refused = vec.tables;
        for (size_t table = vec.tables; table--;) {
            const uint8_t *mask = vec.mask + table * game->actions;
            unsigned action = take(r, game->actions);
            while (!mask[action])
                action = (action + 1) % game->actions;
            actions[table] = rarely(r) ? number(r, 0, (int)game->actions - 1) : (int)action;
            if ((uint64_t)actions[table] >= game->actions || !mask[actions[table]])
                refused = table;
        }
        if (pf_vec_step(&vec, actions, rewards, done) != refused)
            abort();
        NOTE_ALL(r, rewards, paid);
    }
    for (size_t at = 0; at < vec.tables * game->features; at++)
        note_real(r, vec.observation[at]);
    note(r, pf_vec_deck(&vec, vec.tables - 1));
}
