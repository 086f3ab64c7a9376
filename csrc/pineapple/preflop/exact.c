/* A walk over all deals, for two seats whose hands are decided before the flop. */
#include <string.h>

#include "pineapple/preflop/table.h"

#define OUTCOMES 3 /* a win, a tie and a loss */

typedef struct {
    const pf_preflop_game *game;
    pf_preflop_space *room;
    const float *matchups, *strategy;
    const pf_preflop_store *store; /* when training */
    pf_preflop_sums *sums;         /* when measuring */
    pf_preflop_street street;
    float keep_gains, keep_losses;
} walk;

/* Writes each class's value against the other seat's `reach`, given what each outcome pays. */
static void weigh(const walk *w, const float *reach, const float *pays, float *restrict values) {
    const size_t classes = w->game->classes, table = classes * classes;
    memset(values, 0, classes * sizeof *values);
    for (size_t other = 0; other < classes; other++) {
        const float *wins = w->matchups + other * classes, *ties = wins + table;
        const float *losses = ties + table, share = reach[other];
        const float won = share * pays[0], tied = share * pays[1], lost = share * pays[2];
        for (size_t own = 0; share > 0 && own < classes; own++)
            values[own] += won * wins[own] + tied * ties[own] + lost * losses[own];
    }
}

static void add_regrets(const walk *w, const pf_preflop_node *node, const float *by_action,
                        const float *values) {
    const unsigned classes = w->game->classes;
    float *regrets = w->store->regrets + node->cell;
    w->store->visited[node->cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned at = 0; at < node->count; at++, regrets += classes, by_action += classes)
        for (unsigned own = 0; own < classes; own++)
            regrets[own] = regrets[own] * (regrets[own] > 0 ? w->keep_gains : w->keep_losses) +
                           (by_action[own] - values[own]);
}

static void add_sums(const walk *w, const pf_preflop_node *node, const float *reach,
                     float *by_action) {
    static const float ANY[OUTCOMES] = {1, 1, 1};
    w->sums->visited[node->cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned at = 0; at < node->count * w->game->classes; at++)
        w->sums->values[node->cell + at] += by_action[at];
    weigh(w, reach, ANY, by_action);
    for (unsigned own = 0; own < w->game->classes; own++)
        w->sums->visits[node->cell + own] += by_action[own];
}

static void visit(const walk *w, const pf_preflop_node *node, const float *reach, float *spare,
                  float *restrict values) {
    const unsigned classes = w->game->classes, seat = w->street.own;
    if (node->kind == PF_PREFLOP_END) {
        static const unsigned OTHERS[2] = {2, 2}; /* any value that can be lost to */
        pf_preflop_payoff payoff;
        pf_preflop_pay(w->game, w->room, seat, &w->street, node, OTHERS, &payoff);
        const unsigned last = payoff.count - 1; /* 2 at a showdown, and 0 after a fold */
        const float pays[OUTCOMES] = {payoff.results[last], payoff.results[last / 2],
                                      payoff.results[0]};
        weigh(w, reach, pays, values);
        return;
    }
    float *next_reach = spare, *by_action = spare + classes;
    spare = by_action + node->count * classes;
    memset(values, 0, classes * sizeof *values);
    for (unsigned at = 0; at < node->count; at++) {
        const pf_preflop_node *child = w->game->nodes + node->first + at;
        const float *chances = w->strategy + node->cell + at * classes;
        float *taken = by_action + at * classes;
        const int own = node->player == seat;
        for (unsigned each = 0; !own && each < classes; each++)
            next_reach[each] = reach[each] * chances[each];
        visit(w, child, own ? reach : next_reach, spare, taken);
        for (unsigned each = 0; each < classes; each++)
            values[each] += own ? chances[each] * taken[each] : taken[each];
    }
    if (node->player == seat && w->store)
        add_regrets(w, node, by_action, values);
    else if (node->player == seat)
        add_sums(w, node, reach, by_action);
}

/* Returns each class's value at the root, times the chance of being dealt it. */
static const float *walk_all(const walk *w) {
    const unsigned classes = w->game->classes;
    float *reach = (float *)w->room->rows, *values = reach + classes;
    for (unsigned each = 0; each < classes; each++)
        reach[each] = 1;
    visit(w, w->game->nodes, reach, values + classes, values);
    return values;
}

void pf_preflop_train_exactly(const pf_preflop_game *game, void *room, unsigned seat,
                              const float *matchups, const pf_preflop_store *store,
                              float keep_gains, float keep_losses) {
    const pf_preflop_street street = pf_first_street(game, seat);
    walk_all(&(walk){game, room, matchups, store->strategy, store, NULL, street, keep_gains,
                     keep_losses});
}

void pf_preflop_measure_exactly(const pf_preflop_game *game, void *room, unsigned seat,
                                const float *matchups, const float *strategy,
                                pf_preflop_sums *sums) {
    const pf_preflop_street street = pf_first_street(game, seat);
    const float *values =
        walk_all(&(walk){game, room, matchups, strategy, NULL, sums, street, 0, 0});
    for (unsigned each = 0; each < game->classes; each++)
        sums->total += values[each];
}
