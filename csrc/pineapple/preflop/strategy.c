/* The three passes over one seat's decisions that need no cards: regret matching, the update of
 * the current and average strategies after an iteration, and the best response to measured
 * values. */
#include <string.h>

#include "pineapple/preflop/traversal.h"
#include "simd/multiversion.h"

/* A hand that never comes to a decision still has an average there, of what it would do. */
#define LEAST_REACH 1e-6f
#define LEAST_WEIGHT 1e-20f
#define LEAST_CHANCE 1e-7f

/* A class adds its family's regrets to its own, weighted as BORROWED more samples of its own would
 * be. A family is the classes with the same best two cards. That guides a class at a decision that
 * it has seldom come to, and fades as its own samples grow. */
#define BORROWED 300
#define LEAST_BORROWED 0.02 /* a loan that is a smaller share of its own samples is not made */
#define ALL_HANDS 22100     /* of three cards */
#define USUAL_HANDS 12      /* in a class of the usual size */

/* Regret matching. Where no weight is positive, the actions are equally likely. */
PF_INLINE void match_rows(const float *restrict weights, float *restrict strategy, size_t actions,
                          size_t width, float *restrict totals) {
    for (size_t i = 0; i < width; i++)
        totals[i] = 0;
    for (size_t row = 0; row < actions * width; row += width)
        for (size_t i = 0; i < width; i++) {
            /* So small a floor shows only where there is nothing else. */
            const float weight = weights[row + i] > LEAST_WEIGHT ? weights[row + i] : LEAST_WEIGHT;
            strategy[row + i] = weight;
            totals[i] += weight;
        }
    for (size_t row = 0; row < actions * width; row += width)
        for (size_t i = 0; i < width; i++) {
            const float chance = strategy[row + i] / totals[i];
            strategy[row + i] = chance > LEAST_CHANCE ? chance : 0;
        }
}
PF_MULTIVERSION(match_rows,
                (const float *weights, float *strategy, size_t actions, size_t width,
                 float *totals),
                (weights, strategy, actions, width, totals))

/* Writes to `joined` each class's regrets, plus `share` of its family's for a class of the usual
 * size. */
static void add_family_regrets(const pf_preflop_game *game, const float *regrets, float share,
                               float *joined) {
    float sums[PF_PREFLOP_FAMILIES] = {0};
    for (unsigned i = 0; i < game->classes; i++)
        sums[game->family_of[i]] += regrets[i];
    for (unsigned family = 0; family < PF_PREFLOP_FAMILIES; family++)
        sums[family] *= share * USUAL_HANDS / game->family_sizes[family];
    for (unsigned i = 0; i < game->classes; i++)
        joined[i] = regrets[i] + sums[game->family_of[i]];
}

/* Sets one decision's strategy by regret matching on `weights`. The arrays are those of the
 * whole game. */
static void match_decision(const pf_preflop_game *game, const pf_preflop_street *street,
                           const pf_preflop_node *node, const float *weights, const double *hands,
                           float *strategy, float *spare) {
    const size_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    weights += cell;
    if (hands && game->family_of && !street->street && hands[cell / width] > 0) {
        const double share = BORROWED / (hands[cell / width] * USUAL_HANDS / ALL_HANDS);
        for (size_t at = 0; share > LEAST_BORROWED && at < node->count; at++)
            add_family_regrets(game, weights + at * width, (float)share, spare + (at + 1) * width);
        weights = share > LEAST_BORROWED ? spare + width : weights;
    }
    PF_DISPATCH(match_rows)(weights, strategy + cell, node->count, width, spare);
}

typedef struct {
    const pf_preflop_game *game;
    const float *weights;
    const double *hands;
    float *strategy, *spare;
} matching;

static void match_tree(const matching *m, const pf_preflop_street *street,
                       const pf_preflop_node *node) {
    const pf_preflop_game *game = m->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            match_tree(m, &next, game->nodes + node->first);
    } else if (node->kind == PF_PREFLOP_DECISION) {
        if (node->player == street->own)
            match_decision(game, street, node, m->weights, m->hands, m->strategy, m->spare);
        for (unsigned at = 0; at < node->count; at++)
            match_tree(m, street, game->nodes + node->first + at);
    }
}

void pf_preflop_regret_matching(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const float *weights, const double *hands, float *strategy) {
    const pf_preflop_street street = pf_first_street(game, seat);
    float *spare = (float *)((pf_preflop_workspace *)workspace)->rows;
    match_tree(&(matching){game, weights, hands, strategy, spare}, &street, game->nodes);
}

typedef struct {
    const pf_preflop_game *game;
    const pf_preflop_store *store;
    const float *ones;
    float weight;
} updating;

/* Updates the current and the average strategy at each decision that training has visited.
 * `reach` is the probability of the seat's own actions on this street alone, since a bucket has
 * no one history before it. */
static void update_tree(const updating *u, const pf_preflop_street *street,
                        const pf_preflop_node *node, const float *reach, float *spare) {
    const pf_preflop_game *game = u->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            update_tree(u, &next, game->nodes + node->first, u->ones, spare);
    }
    if (node->kind != PF_PREFLOP_DECISION)
        return;
    const pf_preflop_node *children = game->nodes + node->first;
    if (node->player != street->own) {
        for (unsigned at = 0; at < node->count; at++)
            update_tree(u, street, children + at, reach, spare);
        return;
    }
    const uint32_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    if (!u->store->visited[cell / PF_PREFLOP_LEAST_CELLS])
        return;
    u->store->visited[cell / PF_PREFLOP_LEAST_CELLS] = 0;
    match_decision(game, street, node, u->store->regrets, u->store->hands, u->store->strategy,
                   spare);
    for (unsigned at = 0; at < node->count; at++) {
        const float *strategy = u->store->strategy + cell + at * width, weight = u->weight;
        float *averages = u->store->averages + cell + at * width;
        for (size_t i = 0; i < width; i++) {
            spare[i] = reach[i] * strategy[i];
            averages[i] += weight * (spare[i] + LEAST_REACH * strategy[i]);
        }
        if (at || !node->may_fold)
            update_tree(u, street, children + at, spare, spare + width);
    }
}

void pf_preflop_update_strategy(const pf_preflop_game *game, void *workspace, unsigned seat,
                                const pf_preflop_store *store, float weight) {
    const pf_preflop_street street = pf_first_street(game, seat);
    const unsigned widest = game->classes > game->buckets ? game->classes : game->buckets;
    float *ones = (float *)((pf_preflop_workspace *)workspace)->rows;
    for (unsigned i = 0; i < widest; i++)
        ones[i] = 1;
    update_tree(&(updating){game, store, ones, weight}, &street, game->nodes, ones, ones + widest);
}

typedef struct {
    const pf_preflop_game *game;
    const float *strategy;
    const uint8_t *visited;
    const double *values[2]; /* the fitted and the scored */
    double after_flop;
} response;

/* Adds to `gains` what the response gains from here on before the flop: one row by the fitted
 * values, which choose its actions, and then one by the scored values. Gains after the flop go
 * to `after_flop`. */
static void best_response(response *r, const pf_preflop_street *street, const pf_preflop_node *node,
                          double *gains, double *spare) {
    const pf_preflop_game *game = r->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            best_response(r, &next, game->nodes + node->first, gains, spare);
    }
    if (node->kind != PF_PREFLOP_DECISION)
        return;
    const pf_preflop_node *children = game->nodes + node->first;
    if (node->player != street->own) {
        for (unsigned at = 0; at < node->count; at++)
            best_response(r, street, children + at, gains, spare);
        return;
    }
    const size_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    if (!r->visited[cell / PF_PREFLOP_LEAST_CELLS])
        return;
    const size_t both = 2 * width;
    memset(spare, 0, node->count * both * sizeof *spare);
    for (unsigned at = node->may_fold; at < node->count; at++)
        best_response(r, street, children + at, spare + at * both, spare + node->count * both);
    for (size_t i = 0; i < width; i++) {
        double played[2] = {0, 0}, best[2] = {0, 0}, probability_sum = 0;
        for (unsigned at = 0; at < node->count; at++) {
            const size_t here = cell + at * width + i;
            const double fitted = r->values[0][here] + spare[at * both + i];
            if (!at || fitted > best[0]) {
                best[0] = fitted;
                best[1] = r->values[1][here] + spare[at * both + width + i];
            }
            probability_sum += r->strategy[here];
            for (int side = 0; side < 2; side++)
                played[side] += r->strategy[here] * r->values[side][here];
        }
        const double gain = best[0] - played[0] / probability_sum;
        if (gain <= 0) /* with nothing to go by, the response plays as the strategy does */
            continue;
        if (street->street) {
            r->after_flop += best[1] - played[1] / probability_sum;
        } else {
            gains[i] += gain;
            gains[width + i] += best[1] - played[1] / probability_sum;
        }
    }
}

double pf_preflop_best_response_gain(const pf_preflop_game *game, void *workspace, unsigned seat,
                                     const float *strategy, const uint8_t *visited,
                                     const double *fitted, const double *scored) {
    const pf_preflop_street street = pf_first_street(game, seat);
    response r = {game, strategy, visited, {fitted, scored}, 0};
    double *gains = ((pf_preflop_workspace *)workspace)->rows;
    memset(gains, 0, 2 * game->classes * sizeof *gains);
    best_response(&r, &street, game->nodes, gains, gains + 2 * game->classes);
    /* The total is the gains after the flop, plus the scored row of those before it. */
    for (unsigned i = 0; i < game->classes; i++)
        r.after_flop += gains[game->classes + i];
    return r.after_flop;
}
