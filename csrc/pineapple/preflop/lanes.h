/* The sampled walk for one width of vector, under the macros of simd/each_width.h. The lanes that
 * fill up a last vector hold stale numbers, which are never added to anything that is kept. */
#include "simd/floats.h"

#define EACH_VECTOR(count) for (size_t lane = 0; lane < (count); lane += PF_FLOAT_LANES)
#define VECTOR(floats) (*(PF_FLOATS *)((floats) + lane))

PF_VERSION_TARGET static void PF_VERSION(visit)(walk *w, const pf_preflop_street *street,
                                                const pf_preflop_node *node, range here,
                                                frame *spare, float *results);

/* Walks an action before the flop with only those hands for which it is not hopeless. */
PF_HELPER void PF_VERSION(try_hopeful)(walk *w, const pf_preflop_street *street,
                                       const pf_preflop_node *child, size_t row, range here,
                                       frame *own, action *taken) {
    const unsigned classes = w->game->classes, exploring = w->exploring;
    const float *regrets = w->store->regrets + row;
    const float hopeless = (float)(-HOPELESS * sqrt(w->store->noise[row / classes] / classes));
    const float weights[2] = {1, exploring ? EXPLORE : 0};
    size_t kept = 0;
    for (size_t lane = 0; lane < here.count; lane++) {
        const float regret = regrets[here.held->hands[lane].places[0]];
        const unsigned skip = (regret < hopeless) & (taken->chances[lane] <= 0);
        taken->weights[lane] = weights[skip];
        own->lanes[kept] = (uint8_t)lane;
        kept += exploring | !skip;
    }
    EACH_VECTOR(here.count) { VECTOR(taken->values) = PF_SPLAT(0.0f); }
    if (!kept)
        return;
    for (size_t at = 0; at < kept; at++) {
        const size_t lane = own->lanes[at];
        own->tried.hands[at] = here.held->hands[lane];
        own->tried.values[at] = here.held->values[lane];
        own->reach[at] = here.reach[lane] * taken->chances[lane];
    }
    const range next = {&own->tried, own->reach, NULL, kept};
    PF_VERSION(visit)(w, street, child, next, frame_after(w, own), own->values);
    for (size_t at = 0; at < kept; at++)
        taken->values[own->lanes[at]] = own->values[at];
}

PF_HELPER void PF_VERSION(add_sums)(walk *w, unsigned street, size_t cell, size_t width,
                                    size_t actions, range here, frame *own) {
    const hand *hands = here.held->hands;
    w->sums->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (size_t lane = 0; !street && lane < here.count; lane++)
        w->sums->visits[cell + hands[lane].places[0]] += 1;
    for (size_t at = 0; at < actions; at++) {
        double *sums = w->sums->values + cell + at * width;
        float *values = own->actions[at].values;
        EACH_VECTOR(street ? here.count : 0) { VECTOR(values) *= VECTOR(here.reach); }
        for (size_t lane = 0; lane < here.count; lane++)
            sums[hands[lane].places[street]] += values[lane];
    }
}

PF_HELPER void PF_VERSION(add_regrets)(walk *w, unsigned street, size_t cell, size_t width,
                                       size_t actions, range here, frame *own,
                                       const float *results) {
    const hand *hands = here.held->hands;
    const PF_FLOATS weight = PF_SPLAT(w->weight);
    w->store->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (size_t at = 0; at < actions; at++) {
        float *gains = own->actions[at].values;
        const float *weights = street ? here.weights : own->actions[at].weights;
        EACH_VECTOR(here.count) {
            VECTOR(gains) = (VECTOR(gains) - VECTOR(results)) * VECTOR(weights) * weight;
        }
    }
    for (size_t at = 0; at < actions; at++) {
        float *regrets = w->store->regrets + cell + at * width;
        const float *gains = own->actions[at].values;
        for (size_t lane = 0; lane < here.count; lane++)
            regrets[hands[lane].places[street]] += gains[lane];
    }
    if (street)
        return;
    w->store->hands[cell / width] += (double)here.count;
    for (size_t at = 0; w->game->buckets && !w->exploring && at < actions; at++) {
        const float *gains = own->actions[at].values;
        float squares = 0;
        for (size_t lane = 0; lane < here.count; lane += 4) /* a rough figure will do */
            squares += 4 * gains[lane] * gains[lane];
        w->store->noise[cell / width + at] += squares;
    }
}

PF_HELPER void PF_VERSION(decide)(walk *w, const pf_preflop_street *street,
                                  const pf_preflop_node *node, range here, frame *own,
                                  float *results) {
    const pf_preflop_game *game = w->game;
    const size_t width = pf_row_width(game, street), cell = street->cell + node->cell;
    const size_t actions = node->count, count = here.count;
    const unsigned round = street->street;
    if (w->store && round && !here.weights) {
        EACH_VECTOR(count) { VECTOR(own->weights) = VECTOR(here.reach) + LEAST_WEIGHT; }
        here.weights = own->weights;
    }
    for (size_t at = 0; at < actions; at++) {
        const float *row = w->strategy + cell + at * width;
        for (size_t lane = 0; lane < count; lane++)
            own->actions[at].chances[lane] = row[here.held->hands[lane].places[round]];
    }
    EACH_VECTOR(count) { VECTOR(results) = PF_SPLAT(0.0f); }
    for (size_t at = 0; at < actions; at++) {
        const pf_preflop_node *child = game->nodes + node->first + at;
        const int folds = !at && node->may_fold;
        action *taken = &own->actions[at];
        EACH_VECTOR(round ? 0 : count) { VECTOR(taken->weights) = PF_SPLAT(1.0f); }
        if (folds && !game->places) { /* the rest of the hand changes nothing */
            const PF_FLOATS lost = PF_SPLAT(pf_chips_won(game, w->seat, node->stack));
            EACH_VECTOR(count) { VECTOR(taken->values) = lost; }
        } else if (w->store && !round && game->buckets && !folds) {
            PF_VERSION(try_hopeful)(w, street, child, cell + at * width, here, own, taken);
        } else {
            EACH_VECTOR(count) { VECTOR(own->reach) = VECTOR(here.reach) * VECTOR(taken->chances); }
            const range next = {here.held, own->reach, here.weights, count};
            PF_VERSION(visit)(w, street, child, next, frame_after(w, own), taken->values);
        }
        EACH_VECTOR(count) { VECTOR(results) += VECTOR(taken->chances) * VECTOR(taken->values); }
    }
    if (w->store)
        PF_VERSION(add_regrets)(w, round, cell, width, actions, here, own, results);
    else
        PF_VERSION(add_sums)(w, round, cell, width, actions, here, own);
}

PF_VERSION_TARGET static void PF_VERSION(visit)(walk *w, const pf_preflop_street *street,
                                                const pf_preflop_node *node, range here,
                                                frame *spare, float *results) {
    const pf_preflop_game *game = w->game;
    while (node->kind == PF_PREFLOP_DECISION && node->player != street->own)
        node = game->nodes + node->first + draw_action(w, street, node);
    if (node->kind == PF_PREFLOP_DECISION) {
        PF_VERSION(decide)(w, street, node, here, spare, results);
    } else if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        here.weights = NULL;
        PF_VERSION(visit)(w, &next, game->nodes + node->first, here, spare, results);
    } else {
        pf_preflop_payoff payoff;
        pf_preflop_pay(game, w->room, w->seat, street, node, w->other_values, &payoff);
        EACH_VECTOR(here.count) {
            PF_FLOATS result = PF_SPLAT(payoff.results[0]);
            for (unsigned step = 1; step < payoff.count; step++)
                result = PF_WHERE(VECTOR(here.held->values) >= payoff.least[step],
                                  PF_SPLAT(payoff.results[step]), result);
            VECTOR(results) = result;
        }
    }
}
