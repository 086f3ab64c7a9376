/* What all the walks share: a seat's room, the street that a walk is on, and the payoffs. */
#ifndef PF_PINEAPPLE_PREFLOP_TABLE_H
#define PF_PINEAPPLE_PREFLOP_TABLE_H

#include "pineapple/preflop/board.h"
#include "pineapple/seats.h"

#define PF_FOLDED PF_PREFLOP_SEATS
#define PF_PREFLOP_PICKS 1024
#define PF_REMEMBERED (1 << 15)

typedef struct {
    pf_preflop_board board;
    uint8_t picks[3 * (PF_PREFLOP_PICKS +
                       PF_PREFLOP_LANES)]; /* hands, as places among the cards left */
    struct {
        uint64_t key;
        double worth;
    } remembered[PF_REMEMBERED]; /* the seat's prize value, by a hash of the stacks */
    double prize_at_start, icm[512];
    double rows[]; /* for the walks over whole rows. The frames of the sampled walk follow them. */
} pf_preflop_space;

/* One street of one line, as the walking seat sees it. */
typedef struct {
    uint32_t cell; /* its first */
    unsigned street, players;
    unsigned own; /* the walking seat's number among the players, or PF_FOLDED */
    uint8_t seats[PF_PREFLOP_SEATS];
    uint64_t stacks[PF_PREFLOP_SEATS]; /* by seat, when it began or when they folded */
} pf_preflop_street;

PF_INLINE pf_preflop_street pf_first_street(const pf_preflop_game *game, unsigned seat) {
    pf_preflop_street first = {.players = game->seats, .own = seat};
    for (uint8_t each = 0; each < PF_PREFLOP_SEATS; each++)
        first.seats[each] = each;
    return first;
}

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

/* The seat's result at an end, as its hand's value rises: each of the `results` holds from the
 * value in `least` on. The first is from 0. */
typedef struct {
    unsigned count;
    float least[2 * PF_PREFLOP_SEATS], results[2 * PF_PREFLOP_SEATS];
} pf_preflop_payoff;

/* The values of the `others` hands are by seat. */
void pf_preflop_pay(const pf_preflop_game *game, pf_preflop_space *room, unsigned seat,
                    const pf_preflop_street *street, const pf_preflop_node *end,
                    const unsigned *others, pf_preflop_payoff *payoff);

/* The doubles of `rows` in a room: at each depth, two for each action and cell of a row, and more.
 */
PF_INLINE size_t pf_preflop_row_doubles(const pf_preflop_game *game) {
    const size_t widest = game->classes > game->buckets ? game->classes : game->buckets;
    return (game->depth + 2) * 2 * (game->actions + 1) * widest;
}

#endif
