/* Monte Carlo CFR with external sampling, for many hands at once. The board, the opponents'
 * cards and their actions are sampled. The traverser tries each of its own actions with many
 * hands from the cards that are left, one to a vector lane, so that they share all the work on
 * the tree and on the opponents.
 *
 * This file deals the cards. The recursion is in external_sampling_lanes.h. */
#include <math.h>
#include <string.h>

#include "core/random.h"
#include "pineapple/preflop/traversal.h"

#define LANES PF_PREFLOP_LANES
#define CACHE_LINE 64

/* Regret-based pruning before the flop: an action whose regret is this many standard errors
 * below zero is tried on only one deal in EXPLORE, and there counts for as many. */
#define PRUNING_THRESHOLD 1.5
#define EXPLORE 8
/* The buckets have imperfect recall: each holds hands from many earlier buckets. A hand's
 * regrets count by the traverser's own reach, plus this much, so that every bucket learns to
 * play. */
#define LEAST_WEIGHT 1e-3f

typedef struct {
    uint16_t columns[4]; /* its column on each street: its class, and then its three buckets */
} hand;

typedef struct {
    hand hands[LANES];
    float values[LANES]; /* at the showdown */
} lane_hands;

/* One action of a decision, by lane. Before the flop, `weights` corrects its regrets for
 * pruning. */
typedef struct {
    float strategy[LANES], values[LANES], weights[LANES];
} action;

/* What a decision needs while its actions are traversed. `tried` has the hands for which an action
 * is not pruned, and `lanes` has the lane that each of them came from. */
typedef struct {
    lane_hands tried;
    uint8_t lanes[LANES];
    float reach[LANES], weights[LANES], values[LANES];
    action actions[];
} frame;

typedef struct {
    const pf_preflop_game *game;
    pf_preflop_workspace *workspace;
    const float *strategy;
    const pf_preflop_store *store; /* when training */
    pf_preflop_sums *sums;         /* when measuring */
    pf_rng rng;
    unsigned seat, exploring;
    float weight;
    hand opponents[PF_PREFLOP_SEATS];
    unsigned opponent_values[PF_PREFLOP_SEATS];
} traversal;

/* The traverser's hands at a node, and their own reach probabilities. After the flop, `weights`
 * is what each hand's regrets count for, and is NULL until the first decision on a street. */
typedef struct {
    const lane_hands *held;
    const float *reach, *weights;
    size_t count;
} range;

static size_t frame_bytes(const pf_preflop_game *game) {
    return sizeof(frame) + game->actions * sizeof(action);
}

size_t pf_preflop_workspace_bytes(const pf_preflop_game *game) {
    return sizeof(pf_preflop_workspace) + pf_preflop_row_doubles(game) * sizeof(double) +
           CACHE_LINE + (game->depth + 2) * frame_bytes(game);
}

static frame *frame_after(const traversal *t, frame *last) {
    return (frame *)((char *)last + frame_bytes(t->game));
}

/* Returns an opponent's action, sampled from the strategy of the hand that it was dealt. */
static unsigned sample_action(traversal *t, const pf_preflop_street *street,
                              const pf_preflop_node *node) {
    const unsigned width = pf_row_width(t->game, street);
    const float *chance = t->strategy + street->cell + node->cell +
                          t->opponents[street->seats[node->player]].columns[street->street];
    /* The top 24 bits make a uniform float from 0 to under 1. */
    float left = (float)(int32_t)(pf_rng_next(&t->rng) >> 40) * 0x1p-24f;
    unsigned drawn = 0;
    for (unsigned at = 1; at < node->count; at++, chance += width) {
        left -= *chance;
        drawn += left >= 0;
    }
    return drawn;
}

#define PF_EACH_WIDTH "pineapple/preflop/external_sampling_lanes.h"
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

/* Returns the showdown value of the hand a, b, c, and writes its columns. In hold'em, c is not
 * read. */
PF_INLINE unsigned read_hand(const pf_preflop_board *board, const uint16_t *class_of, size_t size,
                             size_t a, size_t b, size_t c, hand *found) {
    size_t kept = a > b ? a << 6 | b : b << 6 | a, digits = 52 * a + b;
    if (size == 3) {
        /* The greatest entry is that of the pair which the policy keeps, whose number is in its
         * low 12 bits. */
        kept = board->keep[a][b] > board->keep[a][c] ? board->keep[a][b] : board->keep[a][c];
        kept = (kept > board->keep[b][c] ? kept : board->keep[b][c]) & 0xFFF;
        digits = 52 * digits + c;
    }
    memcpy(found, &board->pairs[kept], sizeof *found); /* the class then takes the value's place */
    found->columns[0] = class_of[digits];
    return board->pairs[kept].value;
}

/* Deals the opponents from the 47 cards beside the board, and then every lane from what is left. */
PF_INLINE void deal(traversal *t, uint8_t *stub, unsigned size, lane_hands *held) {
    const pf_preflop_board *board = &t->workspace->board;
    const uint16_t *class_of = t->game->class_of;
    const size_t lanes = t->game->lanes;
    draw_cards(&t->rng, stub, 47, size * (t->game->seats - 1));
    for (unsigned seat = 0; seat < t->game->seats; seat++) {
        if (seat == t->seat)
            continue;
        t->opponent_values[seat] =
            read_hand(board, class_of, size, stub[0], stub[1], stub[2], &t->opponents[seat]);
        stub += size;
    }
    const uint8_t *pick = t->workspace->picks + 3 * pf_rng_below(&t->rng, PF_PREFLOP_PICKS);
    for (size_t lane = 0; lane < lanes; lane++, pick += 3)
        held->values[lane] = (float)(int)read_hand(
            board, class_of, size, stub[pick[0]], stub[pick[1]], stub[pick[2]], &held->hands[lane]);
}

/* Samples so many boards, and traverses the tree for `deals` deals on each. */
static void play_boards(traversal *t, uint64_t seed, uint64_t stream, unsigned boards) {
    const pf_preflop_game *game = t->game;
    const pf_preflop_street street = pf_first_street(game, t->seat);
    const unsigned left = 47 - game->hole_cards * (game->seats - 1);
    char *after_rows = (char *)(t->workspace->rows + pf_preflop_row_doubles(game));
    frame *root = (frame *)(after_rows + (0 - (uintptr_t)after_rows) % CACHE_LINE);
    uint8_t deck[52];
    pf_rng_seed(&t->rng, seed, stream);
    for (uint8_t card = 0; card < 52; card++)
        deck[card] = card;
    /* The deck starts as the numbers 0 to 51, so what is drawn here from its first `left` places
     * can serve as indexes into the cards that any deal leaves. */
    for (unsigned at = 0; at < PF_PREFLOP_PICKS + LANES; at++) {
        draw_cards(&t->rng, deck, left, 3);
        memcpy(t->workspace->picks + 3 * at, deck, 3);
    }
    for (unsigned lane = 0; lane < LANES; lane++)
        root->reach[lane] = 1;
    const range all = {&root->tried, root->reach, NULL, game->lanes};
    for (unsigned board = 0; board < boards; board++) {
        draw_cards(&t->rng, deck, 52, 5);
        pf_preflop_lay_board(&t->workspace->board, game, deck);
        /* The root's frame has no use for its weights, so they sum this board's results. */
        float *by_lane = memset(root->weights, 0, sizeof root->weights);
        for (unsigned at = 0; at < game->deals; at++) {
            t->exploring = (board * game->deals + at) % EXPLORE == 0;
            if (game->hole_cards == 3)
                deal(t, deck + 5, 3, &root->tried);
            else
                deal(t, deck + 5, 2, &root->tried);
            PF_DISPATCH(visit)(t, &street, game->nodes, all, frame_after(t, root), root->values);
            for (unsigned lane = 0; t->sums && lane < game->lanes; lane++)
                by_lane[lane] += root->values[lane];
        }
        if (t->sums) {
            double won = 0;
            for (unsigned lane = 0; lane < game->lanes; lane++)
                won += by_lane[lane];
            won /= game->deals * game->lanes;
            t->sums->total += won;
            t->sums->squares += won * won;
        }
    }
}

void pf_preflop_train(const pf_preflop_game *game, void *workspace, unsigned seat,
                      const pf_preflop_store *store, float weight, uint64_t seed, uint64_t stream,
                      unsigned boards) {
    traversal t = {game,           workspace,    store->strategy,
                   .store = store, .seat = seat, .weight = weight};
    play_boards(&t, seed, stream, boards);
}

void pf_preflop_measure(const pf_preflop_game *game, void *workspace, unsigned seat,
                        const float *strategy, pf_preflop_sums *sums, uint64_t seed,
                        uint64_t stream, unsigned boards) {
    traversal t = {game, workspace, strategy, .sums = sums, .seat = seat};
    play_boards(&t, seed, stream, boards);
}

unsigned pf_preflop_bucket(const pf_preflop_game *game, void *workspace, const uint8_t *board,
                           unsigned size, unsigned high, unsigned low) {
    pf_preflop_board *judged = &((pf_preflop_workspace *)workspace)->board;
    pf_preflop_bucket_street(judged, game, board, size);
    return judged->pairs[high << 6 | low].buckets[size - 3];
}
