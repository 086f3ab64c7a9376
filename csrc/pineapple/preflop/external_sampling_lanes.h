/* The recursion of external sampling, for one width of vector, under the macros of
 * simd/each_width.h. Start at `visit`, at the end. Each lane is one hand of the traverser's. The
 * lanes that fill up a last vector hold stale numbers, which are never added to anything that is
 * kept. */
#include "simd/floats.h"

#define EACH_VECTOR(count) for (size_t lane = 0; lane < (count); lane += PF_FLOAT_LANES)
#define VECTOR(floats) (*(PF_FLOATS *)((floats) + lane))

PF_VERSION_TARGET static void PF_VERSION(visit)(traversal *t, const pf_preflop_street *street,
                                                const pf_preflop_node *node, range here,
                                                frame *spare, float *results);

/* Traverses an action before the flop with only those hands for which it is not pruned. They are
 * packed into the first lanes, and their values are unpacked afterwards. */
PF_HELPER void PF_VERSION(visit_with_pruning)(traversal *t, const pf_preflop_street *street,
                                              const pf_preflop_node *child, size_t row, range here,
                                              frame *own, action *taken) {
    const unsigned classes = t->game->classes, exploring = t->exploring;
    const float *regrets = t->store->regrets + row;
    const float threshold =
        (float)(-PRUNING_THRESHOLD * sqrt(t->store->noise[row / classes] / classes));
    const float weights[2] = {1, exploring ? EXPLORE : 0};
    size_t kept = 0;
    for (size_t lane = 0; lane < here.count; lane++) {
        const float regret = regrets[here.held->hands[lane].columns[0]];
        const unsigned skip = (regret < threshold) & (taken->strategy[lane] <= 0);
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
        own->reach[at] = here.reach[lane] * taken->strategy[lane];
    }
    const range next = {&own->tried, own->reach, NULL, kept};
    PF_VERSION(visit)(t, street, child, next, frame_after(t, own), own->values);
    for (size_t at = 0; at < kept; at++)
        taken->values[own->lanes[at]] = own->values[at];
}

/* When measuring, adds each action's sampled values to the cells of the lanes' information sets. */
PF_HELPER void PF_VERSION(add_sums)(traversal *t, unsigned street, size_t cell, size_t width,
                                    size_t actions, range here, frame *own) {
    const hand *hands = here.held->hands;
    t->sums->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (size_t lane = 0; !street && lane < here.count; lane++)
        t->sums->visits[cell + hands[lane].columns[0]] += 1;
    for (size_t at = 0; at < actions; at++) {
        double *sums = t->sums->values + cell + at * width;
        float *values = own->actions[at].values;
        EACH_VECTOR(street ? here.count : 0) { VECTOR(values) *= VECTOR(here.reach); }
        for (size_t lane = 0; lane < here.count; lane++)
            sums[hands[lane].columns[street]] += values[lane];
    }
}

/* When training, adds each action's sampled instantaneous regret, which is its value less
 * `results`, to the cells of the lanes' information sets. */
PF_HELPER void PF_VERSION(add_regrets)(traversal *t, unsigned street, size_t cell, size_t width,
                                       size_t actions, range here, frame *own,
                                       const float *results) {
    const hand *hands = here.held->hands;
    const PF_FLOATS weight = PF_SPLAT(t->weight);
    t->store->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (size_t at = 0; at < actions; at++) {
        float *instant_regrets = own->actions[at].values;
        const float *weights = street ? here.weights : own->actions[at].weights;
        EACH_VECTOR(here.count) {
            VECTOR(instant_regrets) =
                (VECTOR(instant_regrets) - VECTOR(results)) * VECTOR(weights) * weight;
        }
    }
    for (size_t at = 0; at < actions; at++) {
        float *regrets = t->store->regrets + cell + at * width;
        const float *instant_regrets = own->actions[at].values;
        for (size_t lane = 0; lane < here.count; lane++)
            regrets[hands[lane].columns[street]] += instant_regrets[lane];
    }
    if (street)
        return;
    t->store->hands[cell / width] += (double)here.count;
    for (size_t at = 0; t->game->buckets && !t->exploring && at < actions; at++) {
        const float *instant_regrets = own->actions[at].values;
        float squares = 0;
        for (size_t lane = 0; lane < here.count; lane += 4) /* a rough figure will do */
            squares += 4 * instant_regrets[lane] * instant_regrets[lane];
        t->store->noise[cell / width + at] += squares;
    }
}

/* Tries every action at one of the traverser's decisions, and writes each lane's value under the
 * current strategy to `results`. */
PF_HELPER void PF_VERSION(visit_decision)(traversal *t, const pf_preflop_street *street,
                                          const pf_preflop_node *node, range here, frame *own,
                                          float *results) {
    const pf_preflop_game *game = t->game;
    const size_t width = pf_row_width(game, street), cell = street->cell + node->cell;
    const size_t actions = node->count, count = here.count;
    const unsigned round = street->street;
    if (t->store && round && !here.weights) {
        EACH_VECTOR(count) { VECTOR(own->weights) = VECTOR(here.reach) + LEAST_WEIGHT; }
        here.weights = own->weights;
    }
    for (size_t at = 0; at < actions; at++) {
        const float *row = t->strategy + cell + at * width;
        for (size_t lane = 0; lane < count; lane++)
            own->actions[at].strategy[lane] = row[here.held->hands[lane].columns[round]];
    }
    EACH_VECTOR(count) { VECTOR(results) = PF_SPLAT(0.0f); }
    for (size_t at = 0; at < actions; at++) {
        const pf_preflop_node *child = game->nodes + node->first + at;
        const int folds = !at && node->may_fold;
        action *taken = &own->actions[at];
        EACH_VECTOR(round ? 0 : count) { VECTOR(taken->weights) = PF_SPLAT(1.0f); }
        if (folds && !game->places) { /* the rest of the hand changes nothing */
            const PF_FLOATS lost = PF_SPLAT(pf_chips_won(game, t->seat, node->stack));
            EACH_VECTOR(count) { VECTOR(taken->values) = lost; }
        } else if (t->store && !round && game->buckets && !folds) {
            PF_VERSION(visit_with_pruning)(t, street, child, cell + at * width, here, own, taken);
        } else {
            EACH_VECTOR(count) {
                VECTOR(own->reach) = VECTOR(here.reach) * VECTOR(taken->strategy);
            }
            const range next = {here.held, own->reach, here.weights, count};
            PF_VERSION(visit)(t, street, child, next, frame_after(t, own), taken->values);
        }
        EACH_VECTOR(count) { VECTOR(results) += VECTOR(taken->strategy) * VECTOR(taken->values); }
    }
    if (t->store)
        PF_VERSION(add_regrets)(t, round, cell, width, actions, here, own, results);
    else
        PF_VERSION(add_sums)(t, round, cell, width, actions, here, own);
}

PF_VERSION_TARGET static void PF_VERSION(visit)(traversal *t, const pf_preflop_street *street,
                                                const pf_preflop_node *node, range here,
                                                frame *spare, float *results) {
    const pf_preflop_game *game = t->game;
    /* Each opponent takes one sampled action, which is the same for all the lanes. */
    while (node->kind == PF_PREFLOP_DECISION && node->player != street->own)
        node = game->nodes + node->first + sample_action(t, street, node);
    if (node->kind == PF_PREFLOP_DECISION) {
        PF_VERSION(visit_decision)(t, street, node, here, spare, results);
    } else if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        here.weights = NULL;
        PF_VERSION(visit)(t, &next, game->nodes + node->first, here, spare, results);
    } else {
        pf_preflop_payoff payoff;
        pf_preflop_terminal_payoff(game, t->workspace, t->seat, street, node, t->opponent_values,
                                   &payoff);
        EACH_VECTOR(here.count) {
            PF_FLOATS result = PF_SPLAT(payoff.results[0]);
            for (unsigned step = 1; step < payoff.count; step++)
                result = PF_WHERE(VECTOR(here.held->values) >= payoff.least[step],
                                  PF_SPLAT(payoff.results[step]), result);
            VECTOR(results) = result;
        }
    }
}
