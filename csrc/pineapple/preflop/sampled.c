/* External sampling, with many hands at once. The board, the other seats' cards and their actions
 * are drawn. The walking seat tries each of its own actions with many hands from the cards that are
 * left, one to a lane, so that all the work on the tree and on the others is shared among them. */
#include <math.h>
#include <string.h>

#include "core/random.h"
#include "pineapple/preflop/table.h"

#define LANES PF_PREFLOP_LANES
#define CACHE_LINE 64

/* Before the flop, an action whose regret is below this many standard errors is tried on only one
 * deal in EXPLORE, and there counts for as many. */
#define HOPELESS 1.5
#define EXPLORE 8
/* A bucket holds hands from many earlier ones, and each counts by how often the seat brings it this
 * far. Those that it never brings count a little, so that every bucket learns to play. */
#define LEAST_WEIGHT 1e-3f

typedef struct {
    uint16_t places[4]; /* in the rows of each street: its class, and then its buckets */
} hand;

typedef struct {
    hand hands[LANES];
    float values[LANES]; /* at the showdown */
} holding;

/* `weights` are in the regrets before the flop. */
typedef struct {
    float chances[LANES], values[LANES], weights[LANES];
} action;

/* What a decision needs while its actions are walked. */
typedef struct {
    holding tried;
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
    hand others[PF_PREFLOP_SEATS];
    unsigned other_values[PF_PREFLOP_SEATS];
} walk;

/* The seat's hands at a node, with the chance of its own actions so far. Their `weights` in the
 * regrets after the flop are NULL until its first decision on a street. */
typedef struct {
    const holding *held;
    const float *reach, *weights;
    size_t count;
} range;

static size_t frame_bytes(const pf_preflop_game *game) {
    return sizeof(frame) + game->actions * sizeof(action);
}

size_t pf_preflop_room(const pf_preflop_game *game) {
    return sizeof(pf_preflop_space) + pf_preflop_row_doubles(game) * sizeof(double) + CACHE_LINE +
           (game->depth + 2) * frame_bytes(game);
}

static frame *frame_after(const walk *w, frame *last) {
    return (frame *)((char *)last + frame_bytes(w->game));
}

static unsigned draw_action(walk *w, const pf_preflop_street *street, const pf_preflop_node *node) {
    const unsigned width = pf_row_width(w->game, street);
    const float *chance = w->strategy + street->cell + node->cell +
                          w->others[street->seats[node->player]].places[street->street];
    float left = (float)(int32_t)(pf_rng_next(&w->rng) >> 40) * 0x1p-24f;
    unsigned drawn = 0;
    for (unsigned at = 1; at < node->count; at++, chance += width) {
        left -= *chance;
        drawn += left >= 0;
    }
    return drawn;
}

#define PF_EACH_WIDTH "pineapple/preflop/lanes.h"
#include "simd/each_width.h"

/* Moves `count` cards, drawn from all `size`, to the front. */
static void draw_cards(pf_rng *rng, uint8_t *cards, unsigned size, unsigned count) {
    for (unsigned at = 0; at < count; at++) {
        const unsigned other = at + pf_rng_below(rng, size - at);
        const uint8_t card = cards[other];
        cards[other] = cards[at];
        cards[at] = card;
    }
}

/* Returns the value of the hand a, b, c, and writes its places. In hold'em, c is not read. */
PF_INLINE unsigned read_hand(const pf_preflop_board *board, const uint16_t *class_of, size_t size,
                             size_t a, size_t b, size_t c, hand *found) {
    size_t kept = a > b ? a << 6 | b : b << 6 | a, digits = 52 * a + b;
    if (size == 3) {
        kept = board->keep[a][b] > board->keep[a][c] ? board->keep[a][b] : board->keep[a][c];
        kept = (kept > board->keep[b][c] ? kept : board->keep[b][c]) & 0xFFF;
        digits = 52 * digits + c;
    }
    memcpy(found, &board->pairs[kept], sizeof *found); /* the class then takes the value's place */
    found->places[0] = class_of[digits];
    return board->pairs[kept].value;
}

/* Deals the others from the 47 cards beside the board, and then every lane from what is left. */
PF_INLINE void deal(walk *w, uint8_t *stub, unsigned size, holding *held) {
    const pf_preflop_board *board = &w->room->board;
    const uint16_t *class_of = w->game->class_of;
    const size_t lanes = w->game->lanes;
    draw_cards(&w->rng, stub, 47, size * (w->game->seats - 1));
    for (unsigned seat = 0; seat < w->game->seats; seat++) {
        if (seat == w->seat)
            continue;
        w->other_values[seat] =
            read_hand(board, class_of, size, stub[0], stub[1], stub[2], &w->others[seat]);
        stub += size;
    }
    const uint8_t *pick = w->room->picks + 3 * pf_rng_below(&w->rng, PF_PREFLOP_PICKS);
    for (size_t lane = 0; lane < lanes; lane++, pick += 3)
        held->values[lane] = (float)(int)read_hand(
            board, class_of, size, stub[pick[0]], stub[pick[1]], stub[pick[2]], &held->hands[lane]);
}

static void play_boards(walk *w, uint64_t seed, uint64_t stream, unsigned boards) {
    const pf_preflop_game *game = w->game;
    const pf_preflop_street street = pf_first_street(game, w->seat);
    const unsigned left = 47 - game->hole_cards * (game->seats - 1);
    char *after_rows = (char *)(w->room->rows + pf_preflop_row_doubles(game));
    frame *root = (frame *)(after_rows + (0 - (uintptr_t)after_rows) % CACHE_LINE);
    uint8_t deck[52];
    pf_rng_seed(&w->rng, seed, stream);
    for (uint8_t card = 0; card < 52; card++)
        deck[card] = card;
    for (unsigned at = 0; at < PF_PREFLOP_PICKS + LANES; at++) {
        draw_cards(&w->rng, deck, left, 3);
        memcpy(w->room->picks + 3 * at, deck, 3);
    }
    for (unsigned lane = 0; lane < LANES; lane++)
        root->reach[lane] = 1;
    const range all = {&root->tried, root->reach, NULL, game->lanes};
    for (unsigned board = 0; board < boards; board++) {
        draw_cards(&w->rng, deck, 52, 5);
        pf_preflop_lay_board(&w->room->board, game, deck);
        float *by_lane = memset(root->weights, 0, sizeof root->weights);
        for (unsigned at = 0; at < game->deals; at++) {
            w->exploring = (board * game->deals + at) % EXPLORE == 0;
            if (game->hole_cards == 3)
                deal(w, deck + 5, 3, &root->tried);
            else
                deal(w, deck + 5, 2, &root->tried);
            PF_DISPATCH(visit)(w, &street, game->nodes, all, frame_after(w, root), root->values);
            for (unsigned lane = 0; w->sums && lane < game->lanes; lane++)
                by_lane[lane] += root->values[lane];
        }
        if (w->sums) {
            double won = 0;
            for (unsigned lane = 0; lane < game->lanes; lane++)
                won += by_lane[lane];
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
    pf_preflop_judge(judged, game, board, size);
    return judged->pairs[high << 6 | low].buckets[size - 3];
}
