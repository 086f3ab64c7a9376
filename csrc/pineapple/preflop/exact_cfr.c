/* Vector-form discounted CFR over all deals, with no sampling. It serves heads-up hold'em
 * without betting after the flop, where a table of how each class of hand fares against each
 * other gives the values at the terminal nodes. */
#include <string.h>

#include "pineapple/preflop/traversal.h"

#define OUTCOMES 3 /* a win, a tie and a loss */

typedef struct {
    const pf_preflop_game *game;
    pf_preflop_workspace *workspace;
    const float *matchups, *strategy;
    const pf_preflop_store *store; /* when training */
    pf_preflop_sums *sums;         /* when measuring */
    pf_preflop_street street;
    float positive_discount, negative_discount;
} traversal;

/* Writes each class's counterfactual value against the opponent's reach probabilities, given
 * what a win, a tie and a loss pay. */
static void terminal_values(const traversal *t, const float *reach, const float *pays,
                            float *restrict values) {
    const size_t classes = t->game->classes, table = classes * classes;
    memset(values, 0, classes * sizeof *values);
    for (size_t opponent = 0; opponent < classes; opponent++) {
        const float *wins = t->matchups + opponent * classes, *ties = wins + table;
        const float *losses = ties + table, share = reach[opponent];
        const float won = share * pays[0], tied = share * pays[1], lost = share * pays[2];
        for (size_t own = 0; share > 0 && own < classes; own++)
            values[own] += won * wins[own] + tied * ties[own] + lost * losses[own];
    }
}

/* Discounts a decision's cumulative regrets, and adds what each action gains over `values`. */
static void add_regrets(const traversal *t, const pf_preflop_node *node, const float *by_action,
                        const float *values) {
    const unsigned classes = t->game->classes;
    float *regrets = t->store->regrets + node->cell;
    t->store->visited[node->cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned at = 0; at < node->count; at++, regrets += classes, by_action += classes)
        for (unsigned own = 0; own < classes; own++)
            regrets[own] =
                regrets[own] * (regrets[own] > 0 ? t->positive_discount : t->negative_discount) +
                (by_action[own] - values[own]);
}

/* Records a decision's counterfactual values, and the opponent's reach, which is the value of a
 * game that always pays 1. */
static void add_sums(const traversal *t, const pf_preflop_node *node, const float *reach,
                     float *by_action) {
    static const float ANY[OUTCOMES] = {1, 1, 1};
    t->sums->visited[node->cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned at = 0; at < node->count * t->game->classes; at++)
        t->sums->values[node->cell + at] += by_action[at];
    terminal_values(t, reach, ANY, by_action);
    for (unsigned own = 0; own < t->game->classes; own++)
        t->sums->visits[node->cell + own] += by_action[own];
}

/* The CFR recursion: writes the traverser's counterfactual values at a node, by class. `reach`
 * is the opponent's, and `spare` is the top of a stack of rows. */
static void visit(const traversal *t, const pf_preflop_node *node, const float *reach, float *spare,
                  float *restrict values) {
    const unsigned classes = t->game->classes, seat = t->street.own;
    if (node->kind == PF_PREFLOP_END) {
        /* Only the payoffs matter, so any hand value will do that can both win and lose. */
        static const unsigned OPPONENTS[2] = {2, 2};
        pf_preflop_payoff payoff;
        pf_preflop_terminal_payoff(t->game, t->workspace, seat, &t->street, node, OPPONENTS,
                                   &payoff);
        const unsigned last = payoff.count - 1; /* 2 at a showdown, and 0 after a fold */
        const float pays[OUTCOMES] = {payoff.results[last], payoff.results[last / 2],
                                      payoff.results[0]};
        terminal_values(t, reach, pays, values);
        return;
    }
    float *next_reach = spare, *by_action = spare + classes;
    spare = by_action + node->count * classes;
    memset(values, 0, classes * sizeof *values);
    for (unsigned at = 0; at < node->count; at++) {
        const pf_preflop_node *child = t->game->nodes + node->first + at;
        const float *strategy = t->strategy + node->cell + at * classes;
        float *action_values = by_action + at * classes;
        const int own = node->player == seat;
        for (unsigned each = 0; !own && each < classes; each++)
            next_reach[each] = reach[each] * strategy[each];
        visit(t, child, own ? reach : next_reach, spare, action_values);
        for (unsigned each = 0; each < classes; each++)
            values[each] += own ? strategy[each] * action_values[each] : action_values[each];
    }
    if (node->player == seat && t->store)
        add_regrets(t, node, by_action, values);
    else if (node->player == seat)
        add_sums(t, node, reach, by_action);
}

/* Returns each class's value at the root, times the chance of being dealt it. */
static const float *traverse_root(const traversal *t) {
    const unsigned classes = t->game->classes;
    float *reach = (float *)t->workspace->rows, *values = reach + classes;
    for (unsigned each = 0; each < classes; each++)
        reach[each] = 1;
    visit(t, t->game->nodes, reach, values + classes, values);
    return values;
}

void pf_preflop_train_exactly(const pf_preflop_game *game, void *workspace, unsigned seat,
                              const float *matchups, const pf_preflop_store *store,
                              float positive_discount, float negative_discount) {
    const pf_preflop_street street = pf_first_street(game, seat);
    traverse_root(&(traversal){game, workspace, matchups, store->strategy, store, NULL, street,
                               positive_discount, negative_discount});
}

void pf_preflop_measure_exactly(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const float *matchups, const float *strategy,
                                pf_preflop_sums *sums) {
    const pf_preflop_street street = pf_first_street(game, seat);
    const float *values =
        traverse_root(&(traversal){game, workspace, matchups, strategy, NULL, sums, street, 0, 0});
    for (unsigned each = 0; each < game->classes; each++)
        sums->total += values[each];
}
