/* External sampling, with many hands at once. The board, the other seats' cards and their actions
 * are drawn. The walking seat tries each of its own actions with many hands from the cards that are
 * left, one to a lane, so that all the work on the tree and on the others is shared among them. */
#include <math.h>
#include <string.h>

#include "core/random.h"
#include "pineapple/preflop/table.h"

#define LANES PF_PREFLOP_LANES
#define VALUE 4 /* the field of a hand that follows its place in each street's rows */
#define FIELDS 5

/* Before the flop, an action whose regret is below this many standard errors is tried on only one
 * deal in EXPLORE, and there counts for as many. */
#define HOPELESS 1.5
#define EXPLORE 8
/* A bucket holds hands from many earlier ones, and each counts by how often the seat brings it this
 * far. Those that it never brings count a little, so that every bucket learns to play. */
#define LEAST_WEIGHT 1e-3f

typedef struct {
    unsigned count;
    uint16_t fields[FIELDS][LANES];
} hands;

typedef struct {
    float chances[LANES], values[LANES], tried[LANES];
} action;

typedef struct {
    hands tried;
    uint8_t lanes[LANES];
    float reach[LANES], weights[LANES], values[LANES];
    action actions[];
} frame;

typedef struct {
    const pf_preflop_game *game;
    pf_preflop_space *room;
    const float *strategy;
    const pf_preflop_store *store; /* when training */
    pf_preflop_sums *sums;         /* when measuring */
    pf_rng rng;
    unsigned seat, exploring;
    float weight;
    unsigned others[FIELDS][PF_PREFLOP_SEATS];
} walk;

/* The seat's hands at a node, with the chance of its own actions so far, and their `weights` in the
 * regrets. Those are NULL until its first decision on a street. */
typedef struct {
    const hands *held;
    const float *reach, *weights;
} range;

static size_t frame_bytes(const pf_preflop_game *game) {
    return sizeof(frame) + game->actions * sizeof(action);
}

size_t pf_preflop_room(const pf_preflop_game *game) {
    /* The other walks keep two doubles for each action and cell of a row, and two more. */
    const size_t widest = game->classes > game->buckets ? game->classes : game->buckets;
    const size_t rows = 2 * (game->actions + 1) * widest * sizeof(double), own = frame_bytes(game);
    return sizeof(pf_preflop_space) + (game->depth + 2) * (rows > own ? rows : own);
}

static frame *frame_after(const walk *w, frame *last) {
    return (frame *)((char *)last + frame_bytes(w->game));
}

static void visit(walk *w, const pf_preflop_street *street, const pf_preflop_node *node,
                  range hands_here, frame *spare, float *results);

/* Walks an action before the flop with only those hands for which it is not hopeless. */
static void try_hopeful(walk *w, const pf_preflop_street *street, const pf_preflop_node *child,
                        uint32_t row, range here, frame *own, action *taken) {
    const unsigned classes = w->game->classes, count = here.held->count;
    const float *regrets = w->store->regrets + row;
    const float hopeless = (float)(-HOPELESS * sqrt(w->store->noise[row / classes] / classes));
    const float rarely = w->exploring ? EXPLORE : 0;
    unsigned kept = 0;
    for (unsigned lane = 0; lane < count; lane++) {
        const int skip =
            (regrets[here.held->fields[0][lane]] < hopeless) & (taken->chances[lane] == 0);
        taken->tried[lane] = skip ? rarely : 1;
        taken->values[lane] = 0;
        own->lanes[kept] = (uint8_t)lane;
        kept += w->exploring | !skip;
    }
    if (!kept)
        return;
    own->tried.count = kept;
    for (unsigned at = 0; at < kept; at++) {
        const unsigned lane = own->lanes[at];
        for (unsigned field = 0; field < FIELDS; field++)
            own->tried.fields[field][at] = here.held->fields[field][lane];
        own->reach[at] = here.reach[lane] * taken->chances[lane];
    }
    visit(w, street, child, (range){&own->tried, own->reach, NULL}, frame_after(w, own),
          own->values);
    for (unsigned at = 0; at < kept; at++)
        taken->values[own->lanes[at]] = own->values[at];
}

static void add_sums(walk *w, unsigned street, uint32_t cell, unsigned width, unsigned actions,
                     range here, const frame *own) {
    const uint16_t *places = here.held->fields[street];
    const unsigned count = here.held->count;
    w->sums->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned lane = 0; !street && lane < count; lane++)
        w->sums->visits[cell + places[lane]] += 1;
    for (unsigned at = 0; at < actions; at++) {
        double *sums = w->sums->values + cell + at * width;
        const float *values = own->actions[at].values;
        for (unsigned lane = 0; lane < count; lane++)
            sums[places[lane]] += street ? here.reach[lane] * values[lane] : values[lane];
    }
}

static void add_regrets(walk *w, unsigned street, uint32_t cell, unsigned width, unsigned actions,
                        range here, frame *own, const float *results) {
    const uint16_t *places = here.held->fields[street];
    const unsigned count = here.held->count;
    w->store->visited[cell / PF_PREFLOP_LEAST_CELLS] = 1;
    for (unsigned at = 0; at < actions; at++) {
        float *regrets = w->store->regrets + cell + at * width, *gains = own->values;
        const action *taken = &own->actions[at];
        const float *weights = street ? here.weights : taken->tried;
        for (unsigned lane = 0; lane < count; lane++)
            gains[lane] = (taken->values[lane] - results[lane]) * weights[lane] * w->weight;
        for (unsigned lane = 0; lane < count; lane++)
            regrets[places[lane]] += gains[lane];
        if (street || w->exploring)
            continue;
        float squares = 0;
        for (unsigned lane = 0; lane < count; lane++)
            squares += gains[lane] * gains[lane];
        w->store->noise[cell / width + at] += squares;
    }
}

static void decide(walk *w, const pf_preflop_street *street, const pf_preflop_node *node,
                   range here, frame *own, float *restrict results) {
    const pf_preflop_game *game = w->game;
    const unsigned width = pf_row_width(game, street), count = here.held->count;
    const uint32_t cell = street->cell + node->cell;
    const uint16_t *places = here.held->fields[street->street];
    if (w->store && street->street && !here.weights) {
        for (unsigned lane = 0; lane < count; lane++)
            own->weights[lane] = here.reach[lane] + LEAST_WEIGHT;
        here.weights = own->weights;
    }
    memset(results, 0, count * sizeof *results);
    for (unsigned at = 0; at < node->count; at++) {
        const pf_preflop_node *child = game->nodes + node->first + at;
        const float *row = w->strategy + cell + at * width;
        action *taken = &own->actions[at];
        for (unsigned lane = 0; lane < count; lane++)
            taken->chances[lane] = row[places[lane]];
        if (!at && node->may_fold && !game->places) { /* the rest of the hand changes nothing */
            const float lost = pf_chips_won(game, w->seat, node->stack);
            for (unsigned lane = 0; lane < count; lane++) {
                taken->values[lane] = lost;
                taken->tried[lane] = 1;
            }
        } else if (w->store && !street->street) {
            try_hopeful(w, street, child, cell + at * width, here, own, taken);
        } else {
            for (unsigned lane = 0; lane < count; lane++)
                own->reach[lane] = here.reach[lane] * taken->chances[lane];
            const range next = {here.held, own->reach, here.weights};
            visit(w, street, child, next, frame_after(w, own), taken->values);
        }
        for (unsigned lane = 0; lane < count; lane++)
            results[lane] += taken->chances[lane] * taken->values[lane];
    }
    if (w->store)
        add_regrets(w, street->street, cell, width, node->count, here, own, results);
    else
        add_sums(w, street->street, cell, width, node->count, here, own);
}

static unsigned draw_action(walk *w, const pf_preflop_street *street, const pf_preflop_node *node) {
    const unsigned width = pf_row_width(w->game, street);
    const float *chance = w->strategy + street->cell + node->cell +
                          w->others[street->street][street->seats[node->player]];
    float left = (float)(int32_t)(pf_rng_next(&w->rng) >> 40) * 0x1p-24f;
    unsigned drawn = 0;
    for (unsigned at = 1; at < node->count; at++, chance += width) {
        left -= *chance;
        drawn += left >= 0;
    }
    return drawn;
}

static void visit(walk *w, const pf_preflop_street *street, const pf_preflop_node *node, range here,
                  frame *spare, float *results) {
    const pf_preflop_game *game = w->game;
    while (node->kind == PF_PREFLOP_DECISION && node->player != street->own)
        node = game->nodes + node->first + draw_action(w, street, node);
    if (node->kind == PF_PREFLOP_DECISION) {
        decide(w, street, node, here, spare, results);
    } else if (node->kind == PF_PREFLOP_DEAL) {
        const pf_preflop_street next = pf_next_street(game, street, node);
        here.weights = NULL;
        visit(w, &next, game->nodes + node->first, here, spare, results);
    } else {
        pf_preflop_pay(game, w->room, w->seat, street, node, w->others[VALUE],
                       here.held->fields[VALUE], here.held->count, results);
    }
}

/* Moves `count` cards, drawn from all `size`, to the front. */
static void draw_cards(pf_rng *rng, uint8_t *cards, unsigned size, unsigned count) {
    for (unsigned at = 0; at < count; at++) {
        const unsigned other = at + pf_rng_below(rng, size - at);
        const uint8_t card = cards[other];
        cards[other] = cards[at];
        cards[at] = card;
    }
}

/* The fields of the hand a, b, c. In hold'em, c is not read. */
PF_INLINE void read_hand(const walk *w, unsigned a, unsigned b, unsigned c, unsigned *fields) {
    const pf_preflop_board *board = &w->room->board;
    unsigned kept = a > b ? a << 6 | b : b << 6 | a, digits = 52 * a + b;
    if (w->game->policy) {
        kept = board->keep[a][b] > board->keep[a][c] ? board->keep[a][b] : board->keep[a][c];
        kept = (kept > board->keep[b][c] ? kept : board->keep[b][c]) & 0xFFF;
        digits = 52 * digits + c;
    }
    fields[0] = w->game->class_of[digits];
    for (unsigned street = PF_FLOP; street <= PF_RIVER; street++)
        fields[street] = board->pairs[kept].buckets[street - 1];
    fields[VALUE] = board->pairs[kept].value;
}

/* Deals the others from the 47 cards beside the board, and then every lane from what is left. */
static void deal(walk *w, uint8_t *stub, hands *held) {
    const pf_preflop_game *game = w->game;
    const unsigned size = game->policy ? 3 : 2;
    unsigned fields[FIELDS];
    draw_cards(&w->rng, stub, 47, size * (game->seats - 1));
    for (unsigned seat = 0; seat < game->seats; seat++) {
        if (seat == w->seat)
            continue;
        read_hand(w, stub[0], stub[1], stub[2], fields);
        for (unsigned field = 0; field < FIELDS; field++)
            w->others[field][seat] = fields[field];
        stub += size;
    }
    const unsigned first = pf_rng_below(&w->rng, PF_PICKS);
    held->count = game->lanes;
    for (unsigned lane = 0; lane < game->lanes; lane++) {
        const uint8_t *pick = w->room->picks[first + lane];
        read_hand(w, stub[pick[0]], stub[pick[1]], stub[pick[2]], fields);
        for (unsigned field = 0; field < FIELDS; field++)
            held->fields[field][lane] = (uint16_t)fields[field];
    }
}

static void play_boards(walk *w, uint64_t seed, uint64_t stream, unsigned boards) {
    const pf_preflop_game *game = w->game;
    const pf_preflop_street street = pf_first_street(game, w->seat);
    const unsigned left = 47 - (game->policy ? 3 : 2) * (game->seats - 1);
    frame *root = (frame *)w->room->frames;
    uint8_t deck[52];
    pf_rng_seed(&w->rng, seed, stream);
    for (uint8_t card = 0; card < 52; card++)
        deck[card] = card;
    for (unsigned at = 0; at < PF_PICKS + LANES; at++) {
        draw_cards(&w->rng, deck, left, 3);
        memcpy(w->room->picks[at], deck, 3);
    }
    for (unsigned lane = 0; lane < LANES; lane++)
        root->reach[lane] = 1;
    const range all = {&root->tried, root->reach, NULL};
    for (unsigned board = 0; board < boards; board++) {
        draw_cards(&w->rng, deck, 52, 5);
        pf_preflop_lay_board(&w->room->board, game, deck);
        double won = 0;
        for (unsigned at = 0; at < game->deals; at++) {
            w->exploring = at % EXPLORE == 0;
            deal(w, deck + 5, &root->tried);
            visit(w, &street, game->nodes, all, frame_after(w, root), root->values);
            for (unsigned lane = 0; w->sums && lane < game->lanes; lane++)
                won += root->values[lane];
        }
        if (w->sums) {
            won /= game->deals * game->lanes;
            w->sums->total += won;
            w->sums->squares += won * won;
        }
    }
}

void pf_preflop_train(const pf_preflop_game *game, void *room, unsigned seat,
                      const pf_preflop_store *store, float weight, uint64_t seed, uint64_t stream,
                      unsigned boards) {
    walk w = {game, room, store->strategy, .store = store, .seat = seat, .weight = weight};
    play_boards(&w, seed, stream, boards);
}

void pf_preflop_measure(const pf_preflop_game *game, void *room, unsigned seat,
                        const float *strategy, pf_preflop_sums *sums, uint64_t seed,
                        uint64_t stream, unsigned boards) {
    walk w = {game, room, strategy, .sums = sums, .seat = seat};
    play_boards(&w, seed, stream, boards);
}

unsigned pf_preflop_bucket(const pf_preflop_game *game, void *room, const uint8_t *board,
                           unsigned size, unsigned high, unsigned low) {
    pf_preflop_board *judged = &((pf_preflop_space *)room)->board;
    pf_preflop_judge(judged, board, size, game->buckets);
    return judged->pairs[high << 6 | low].buckets[size - 3];
}
