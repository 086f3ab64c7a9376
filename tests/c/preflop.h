/* A part of exercise.c: the preflop solver on a small tree, with made-up classes and matchups. */
#include "api/preflop.h"

#define PREFLOP_CLASSES 19

/* The button folds or limps. Then the hand is shown down, or the big blind may go all-in. */
static pf_preflop_game small_game(run *r, unsigned buckets) {
    static const pf_pot POTS[] = {{2, 0, 1}, {4, 0, 3}, {4, 0, 1}, {20, 1, 3}};
    static const uint64_t STACKS[] = {9, 9, 8, 8, 0, 0};
    const pf_preflop_node shown = {.kind = PF_PREFLOP_END, .first = 1, .stacks = 2, .count = 1};
    const pf_preflop_node flop = {
        .kind = PF_PREFLOP_DEAL, .first = 3, .cell = 2 * PREFLOP_CLASSES, .stacks = 2, .live = 3};
    const pf_preflop_node nodes[] = {
        {.stack = 9, .first = 1, .player = 1, .count = 2, .may_fold = 1},
        {.kind = PF_PREFLOP_END, .count = 1},
        buckets ? flop : shown,
        {.stack = 8, .first = 4, .count = 2},
        shown,
        {.stack = 8, .first = 6, .cell = 2 * buckets, .player = 1, .count = 2, .may_fold = 1},
        {.kind = PF_PREFLOP_END, .first = 2, .stacks = 2, .count = 1},
        {.kind = PF_PREFLOP_END, .first = 3, .stacks = 4, .count = 1}};
    pf_preflop_game game = {.nodes = memcpy(room(r, sizeof nodes), nodes, sizeof nodes),
                            .pots = POTS,
                            .stacks = STACKS,
                            .policy = policies[0],
                            .starting = {10, 10},
                            .prizes = {70, 30},
                            .chip = 0.5,
                            .seats = 2,
                            .classes = PREFLOP_CLASSES,
                            .buckets = buckets,
                            .deals = 3,
                            .depth = 3,
                            .actions = 2};
    game.places = 2 * take(r, 2);
    game.hole_cards = 2 + take(r, 2);
    game.discards_blind = take(r, 2);
    game.lanes = 1 + take(r, PF_PREFLOP_LANES);
    const size_t hands = 52 * 52 * (game.hole_cards == 3 ? 52 : 1);
    uint16_t *class_of = room(r, 2 * hands);
    uint8_t *family_of = room(r, PREFLOP_CLASSES);
    float *family_sizes = room(r, 4 * PF_PREFLOP_FAMILIES);
    for (size_t at = 0; at < hands; at++)
        class_of[at] = (uint16_t)(at % 16);
    for (unsigned at = 0; at < PREFLOP_CLASSES; at++)
        family_of[at] = (uint8_t)(at / 4);
    for (unsigned at = 0; at < PF_PREFLOP_FAMILIES; at++)
        family_sizes[at] = 48;
    game.class_of = class_of;
    game.family_of = family_of;
    game.family_sizes = family_sizes;
    return game;
}

static void preflop(run *r) {
    const unsigned buckets = take(r, 3) ? 16 + take(r, 241) : 0, exact = !buckets && take(r, 2);
    const pf_preflop_game game = small_game(r, buckets);
    const size_t cells = 2 * PREFLOP_CLASSES + 4 * buckets,
                 pairs = PREFLOP_CLASSES * PREFLOP_CLASSES;
    const size_t marks = cells / PF_PREFLOP_LEAST_CELLS + 1;
    pf_preflop_store store = {room(r, 4 * cells), NULL, NULL, NULL, NULL, NULL};
    store.regrets = room(r, 4 * cells);
    store.averages = room(r, 4 * cells);
    store.noise = room(r, 16);
    store.hands = room(r, 16);
    store.visited = room(r, marks);
    pf_preflop_sums sums = {room(r, 8 * cells), NULL, NULL, 0, 0};
    sums.visits = room(r, 8 * 2 * PREFLOP_CLASSES);
    sums.visited = room(r, marks);
    float *matchups = room(r, 4 * 3 * pairs);
    for (size_t at = 0; at < 3 * pairs; at++)
        matchups[at] = (float)(at % 7) / 1024;
    void *work = room(r, pf_preflop_workspace_bytes(&game));
    const unsigned seat = take(r, 2);
    const uint64_t seed = word(r);
    for (unsigned each = 0; each < 2; each++)
        pf_preflop_regret_matching(&game, work, each, store.regrets, store.hands, store.strategy);
    for (unsigned number = 1; number <= 2; number++) {
        if (exact)
            pf_preflop_train_exactly(&game, work, seat, matchups, &store, 0.75f, 0.5f);
        else
            pf_preflop_train(&game, work, seat, &store, (float)number, seed, number, 1);
        pf_preflop_update_strategy(&game, work, seat, &store, (float)number);
    }
    pf_preflop_regret_matching(&game, work, seat, store.averages, NULL, store.strategy);
    if (exact)
        pf_preflop_measure_exactly(&game, work, seat, matchups, store.strategy, &sums);
    else
        pf_preflop_measure(&game, work, seat, store.strategy, &sums, seed, 0, 1);
    note_real(r, sums.total);
    note_real(r, pf_preflop_best_response_gain(&game, work, seat, store.strategy, sums.visited,
                                               sums.values, sums.values));
    for (size_t at = 0; at < cells; at++)
        note_real(r, store.regrets[at]);
}
