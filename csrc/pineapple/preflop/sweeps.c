/* The passes over one seat's decisions that need no cards. */
#include <string.h>

#include "pineapple/preflop/table.h"
#include "simd/multiversion.h"

/* A hand that never comes to a decision still has an average there, of what it would do. */
#define LEAST_REACH 1e-6f
#define LEAST_SHARE 1e-20f
#define LEAST_CHANCE 1e-7f

/* Each class's regrets are joined by its family's, as if by so many more hands of its own. That
 * guides a class where it has seldom been, and fades as it comes there more often. */
#define BORROWED 300
#define LEAST_BORROWED 0.02 /* as a share of its own hands, below which none are */
#define ALL_HANDS 22100
#define USUAL_HANDS 12 /* of a class */

/* Regret matching. Where no share is positive, the actions are equally likely. */
PF_INLINE void match_rows(const float *restrict shares, float *restrict strategy, size_t actions,
                          size_t width, float *restrict totals) {
    for (size_t i = 0; i < width; i++)
        totals[i] = 0;
    for (size_t row = 0; row < actions * width; row += width)
        for (size_t i = 0; i < width; i++) {
            /* So small a floor shows only where there is nothing else. */
            const float share = shares[row + i] > LEAST_SHARE ? shares[row + i] : LEAST_SHARE;
            strategy[row + i] = share;
            totals[i] += share;
        }
    for (size_t row = 0; row < actions * width; row += width)
        for (size_t i = 0; i < width; i++) {
            const float chance = strategy[row + i] / totals[i];
            strategy[row + i] = chance > LEAST_CHANCE ? chance : 0;
        }
}
PF_MULTIVERSION(match_rows,
                (const float *shares, float *strategy, size_t actions, size_t width, float *totals),
                (shares, strategy, actions, width, totals))

static void borrow(const pf_preflop_game *game, const float *regrets, float share, float *joined) {
    float sums[PF_PREFLOP_FAMILIES] = {0};
    for (unsigned i = 0; i < game->classes; i++)
        sums[game->family_of[i]] += regrets[i];
    for (unsigned family = 0; family < PF_PREFLOP_FAMILIES; family++)
        sums[family] *= share * USUAL_HANDS / game->family_sizes[family];
    for (unsigned i = 0; i < game->classes; i++)
        joined[i] = regrets[i] + sums[game->family_of[i]];
}

/* Matches one decision's strategy to its `shares`. The arrays are those of the whole game. */
static void match_decision(const pf_preflop_game *game, const pf_preflop_street *street,
                           const pf_preflop_node *node, const float *shares, const double *hands,
                           float *strategy, float *spare) {
    const size_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    shares += cell;
    if (hands && game->family_of && !street->street && hands[cell / width] > 0) {
        const double share = BORROWED / (hands[cell / width] * USUAL_HANDS / ALL_HANDS);
        for (size_t at = 0; share > LEAST_BORROWED && at < node->count; at++)
            borrow(game, shares + at * width, (float)share, spare + (at + 1) * width);
        shares = share > LEAST_BORROWED ? spare + width : shares;
    }
    PF_DISPATCH(match_rows)(shares, strategy + cell, node->count, width, spare);
}

typedef struct {
    const pf_preflop_game *game;
    const float *shares;
    const double *hands;
    float *strategy, *spare;
} matching;

static void match(const matching *m, const pf_preflop_street *street, const pf_preflop_node *node) {
    const pf_preflop_game *game = m->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            match(m, &next, game->nodes + node->first);
    } else if (node->kind == PF_PREFLOP_DECISION) {
        if (node->player == street->own)
            match_decision(game, street, node, m->shares, m->hands, m->strategy, m->spare);
        for (unsigned at = 0; at < node->count; at++)
            match(m, street, game->nodes + node->first + at);
    }
}

void pf_preflop_match(const pf_preflop_game *game, void *room, unsigned seat, const float *shares,
                      const double *hands, float *strategy) {
    const pf_preflop_street street = pf_first_street(game, seat);
    float *spare = (float *)((pf_preflop_space *)room)->rows;
    match(&(matching){game, shares, hands, strategy, spare}, &street, game->nodes);
}

typedef struct {
    const pf_preflop_game *game;
    const pf_preflop_store *store;
    const float *ones;
    float weight;
} updating;

/* `reach` is of the seat's own actions on this street, before which a bucket has no one history. */
static void update(const updating *u, const pf_preflop_street *street, const pf_preflop_node *node,
                   const float *reach, float *spare) {
    const pf_preflop_game *game = u->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            update(u, &next, game->nodes + node->first, u->ones, spare);
    }
    if (node->kind != PF_PREFLOP_DECISION)
        return;
    const pf_preflop_node *children = game->nodes + node->first;
    if (node->player != street->own) {
        for (unsigned at = 0; at < node->count; at++)
            update(u, street, children + at, reach, spare);
        return;
    }
    const uint32_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    if (!u->store->visited[cell / PF_PREFLOP_LEAST_CELLS])
        return;
    u->store->visited[cell / PF_PREFLOP_LEAST_CELLS] = 0;
    match_decision(game, street, node, u->store->regrets, u->store->hands, u->store->strategy,
                   spare);
    for (unsigned at = 0; at < node->count; at++) {
        const float *chances = u->store->strategy + cell + at * width, weight = u->weight;
        float *averages = u->store->averages + cell + at * width;
        for (size_t i = 0; i < width; i++) {
            spare[i] = reach[i] * chances[i];
            averages[i] += weight * (spare[i] + LEAST_REACH * chances[i]);
        }
        if (at || !node->may_fold)
            update(u, street, children + at, spare, spare + width);
    }
}

void pf_preflop_update(const pf_preflop_game *game, void *room, unsigned seat,
                       const pf_preflop_store *store, float weight) {
    const pf_preflop_street street = pf_first_street(game, seat);
    const unsigned widest = game->classes > game->buckets ? game->classes : game->buckets;
    float *ones = (float *)((pf_preflop_space *)room)->rows;
    for (unsigned i = 0; i < widest; i++)
        ones[i] = 1;
    update(&(updating){game, store, ones, weight}, &street, game->nodes, ones, ones + widest);
}

typedef struct {
    const pf_preflop_game *game;
    const float *strategy;
    const uint8_t *visited;
    const double *values[2]; /* the fitted and the scored */
    double after_flop;
} responding;

/* Adds to `gains` what the response gains from here on before the flop: a row by the fitted values,
 * and then a row by the scored. */
static void respond(responding *r, const pf_preflop_street *street, const pf_preflop_node *node,
                    double *gains, double *spare) {
    const pf_preflop_game *game = r->game;
    if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        if (next.own != PF_FOLDED)
            respond(r, &next, game->nodes + node->first, gains, spare);
    }
    if (node->kind != PF_PREFLOP_DECISION)
        return;
    const pf_preflop_node *children = game->nodes + node->first;
    if (node->player != street->own) {
        for (unsigned at = 0; at < node->count; at++)
            respond(r, street, children + at, gains, spare);
        return;
    }
    const size_t cell = street->cell + node->cell, width = pf_row_width(game, street);
    if (!r->visited[cell / PF_PREFLOP_LEAST_CELLS])
        return;
    const size_t both = 2 * width;
    memset(spare, 0, node->count * both * sizeof *spare);
    for (unsigned at = node->may_fold; at < node->count; at++)
        respond(r, street, children + at, spare + at * both, spare + node->count * both);
    for (size_t i = 0; i < width; i++) {
        double played[2] = {0, 0}, best[2] = {0, 0}, chances = 0;
        for (unsigned at = 0; at < node->count; at++) {
            const size_t here = cell + at * width + i;
            const double fitted = r->values[0][here] + spare[at * both + i];
            if (!at || fitted > best[0]) {
                best[0] = fitted;
                best[1] = r->values[1][here] + spare[at * both + width + i];
            }
            chances += r->strategy[here];
            for (int side = 0; side < 2; side++)
                played[side] += r->strategy[here] * r->values[side][here];
        }
        const double gain = best[0] - played[0] / chances;
        if (gain <= 0) /* with nothing to go by, the response plays as the strategy does */
            continue;
        if (street->street) {
            r->after_flop += best[1] - played[1] / chances;
        } else {
            gains[i] += gain;
            gains[width + i] += best[1] - played[1] / chances;
        }
    }
}

double pf_preflop_respond(const pf_preflop_game *game, void *room, unsigned seat,
                          const float *strategy, const uint8_t *visited, const double *fitted,
                          const double *scored) {
    const pf_preflop_street street = pf_first_street(game, seat);
    responding r = {game, strategy, visited, {fitted, scored}, 0};
    double *gains = ((pf_preflop_space *)room)->rows;
    memset(gains, 0, 2 * game->classes * sizeof *gains);
    respond(&r, &street, game->nodes, gains, gains + 2 * game->classes);
    for (unsigned i = 0; i < game->classes; i++)
        r.after_flop += gains[game->classes + i];
    return r.after_flop;
}
