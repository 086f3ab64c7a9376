/* What the three kinds of traversal share (exact_cfr.c, external_sampling.c and strategy.c): a
 * seat's workspace, the street that a traversal is on, and the payoffs at a terminal node. */
#ifndef PF_PINEAPPLE_PREFLOP_TRAVERSAL_H
#define PF_PINEAPPLE_PREFLOP_TRAVERSAL_H

#include "pineapple/preflop/buckets.h"
#include "pineapple/seats.h"

#define PF_FOLDED PF_PREFLOP_SEATS
#define PF_PREFLOP_PICKS 1024
#define PF_ICM_CACHE_SIZE (1 << 15)

/* One seat's memory, which lasts from call to call. */
typedef struct {
    pf_preflop_board board;
    /* Random hands, as indexes into the cards that are left. A deal takes a run of them. */
    uint8_t picks[3 * (PF_PREFLOP_PICKS + PF_PREFLOP_LANES)];
    struct {
        uint64_t key;
        double worth;
    } icm_cache[PF_ICM_CACHE_SIZE]; /* the seat's prize value, by a hash of the stacks */
    double prize_at_start, icm[512];
    double rows[]; /* for the traversals over whole rows. The frames of the sampled traversal follow
                      them. */
} pf_preflop_workspace;

/* One street of one line, as the traverser sees it. */
typedef struct {
    uint32_t cell; /* its first */
    unsigned street, players;
    unsigned own; /* the traverser's number among the players, or PF_FOLDED */
    uint8_t seats[PF_PREFLOP_SEATS];
    uint64_t stacks[PF_PREFLOP_SEATS]; /* by seat, when it began or when they folded */
} pf_preflop_street;

PF_INLINE pf_preflop_street pf_first_street(const pf_preflop_game *game, unsigned seat) {
    pf_preflop_street first = {.players = game->seats, .own = seat};
    for (uint8_t each = 0; each < PF_PREFLOP_SEATS; each++)
        first.seats[each] = each;
    return first;
}

/* Returns the street that follows a chance node. Those who are left are numbered afresh from 0. */
PF_INLINE pf_preflop_street pf_next_street(const pf_preflop_game *game,
                                           const pf_preflop_street *last,
                                           const pf_preflop_node *deal) {
    pf_preflop_street next = *last;
    next.cell += deal->cell;
    next.street++;
    next.players = 0;
    next.own = PF_FOLDED;
    for (unsigned player = 0; game->places && player < last->players; player++)
        next.stacks[last->seats[player]] = game->stacks[deal->stacks + player];
    PF_EACH_SEAT(player, deal->live) {
        next.own = player == last->own ? next.players : next.own;
        next.seats[next.players++] = last->seats[player];
    }
    return next;
}

/* The cells in a row. */
PF_INLINE unsigned pf_row_width(const pf_preflop_game *game, const pf_preflop_street *street) {
    return street->street ? game->buckets : game->classes;
}

/* What the seat has won in chips if it is left with `stack`. */
PF_INLINE float pf_chips_won(const pf_preflop_game *game, unsigned seat, uint64_t stack) {
    return (float)((double)((int64_t)stack - (int64_t)game->starting[seat]) * game->chip);
}

/* The traverser's payoff at a terminal node, as a step function of its hand's value: results[i]
 * holds from the value least[i] on, and results[0] from 0. */
typedef struct {
    unsigned count;
    float least[2 * PF_PREFLOP_SEATS], results[2 * PF_PREFLOP_SEATS];
} pf_preflop_payoff;

/* Writes the payoff at the terminal node `end`. `opponent_values` has the value of each seat's
 * hand. */
void pf_preflop_terminal_payoff(const pf_preflop_game *game, pf_preflop_workspace *workspace,
                                unsigned seat, const pf_preflop_street *street,
                                const pf_preflop_node *end, const unsigned *opponent_values,
                                pf_preflop_payoff *payoff);

/* Returns the length of a workspace's `rows`, which serve the recursions as a stack. At each
 * depth there is room for two rows for each action, and two more. */
PF_INLINE size_t pf_preflop_row_doubles(const pf_preflop_game *game) {
    const size_t widest = game->classes > game->buckets ? game->classes : game->buckets;
    return (game->depth + 2) * 2 * (game->actions + 1) * widest;
}

#endif
