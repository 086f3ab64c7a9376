/* The utility of a terminal node: the traverser's result at the end of a hand, in chips or in
 * prize value by ICM. pineapple/pots.h divides the pots. */
#include "api/icm.h"
#include "core/random.h"
#include "pineapple/pots.h"
#include "pineapple/preflop/traversal.h"

unsigned pf_preflop_pots(const pf_betting *b, pf_pot *pots) {
    const pf_rake rake = pf_pa_rake_due(b->rules.rake, b->street != PF_PREFLOP);
    return pf_build_pots(b->collected, b->seats, b->dead, b->live, &rake, pots);
}

/* As in a tournament, of those who go out in one hand the larger starting stack finishes higher,
 * and equal ones share their places. */
static double prize_of_loser(const pf_preflop_game *game, unsigned seat, const uint64_t *stacks) {
    unsigned ahead = 0, level = 0;
    for (unsigned other = 0; other < game->seats; other++) {
        ahead += stacks[other] || game->starting[other] > game->starting[seat];
        level += !stacks[other] && game->starting[other] == game->starting[seat];
    }
    double shared = 0;
    for (unsigned place = ahead; place < ahead + level; place++)
        shared += game->prizes[place];
    return shared / level;
}

/* Returns the seat's share of the prizes by ICM. That is slow, so it is cached under a hash of
 * the stacks, whose low bit is set to tell it from an empty slot. */
static double prize_value(const pf_preflop_game *game, pf_preflop_workspace *workspace,
                          unsigned seat, const uint64_t *stacks) {
    if (!stacks[seat])
        return prize_of_loser(game, seat, stacks);
    uint64_t key = 0;
    for (unsigned other = 0; other < game->seats; other++)
        key = pf_mix(key + stacks[other] + 1);
    const size_t slot = key % PF_ICM_CACHE_SIZE;
    if (workspace->icm_cache[slot].key != (key | 1)) {
        double alive[PF_PREFLOP_SEATS], shares[PF_PREFLOP_SEATS];
        int count = 0, own = 0;
        for (unsigned other = 0; other < game->seats; other++) {
            own = other == seat ? count : own;
            if (stacks[other])
                alive[count++] = (double)stacks[other];
        }
        const int places = count < (int)game->places ? count : (int)game->places;
        pf_icm_exact(alive, count, game->prizes, places, workspace->icm, shares);
        workspace->icm_cache[slot].key = key | 1;
        workspace->icm_cache[slot].worth = shares[own];
    }
    return workspace->icm_cache[slot].worth;
}

/* The seat's result if the players' hands have these `values`. */
static float result_of(const pf_preflop_game *game, pf_preflop_workspace *workspace, unsigned seat,
                       const pf_preflop_street *street, const pf_preflop_node *end,
                       const unsigned *values) {
    const pf_pot *pots = game->pots + end->first;
    const uint64_t *behind = game->stacks + end->stacks;
    uint64_t taken[PF_PREFLOP_SEATS] = {0}, stacks[PF_PREFLOP_SEATS];
    for (unsigned at = 0; at < end->count; at++)
        pf_pa_divide(pots[at].amount - pots[at].rake, pf_pa_best_of(values, pots[at].eligible),
                     taken);
    if (!game->places)
        return pf_chips_won(game, seat, behind[street->own] + taken[street->own]);
    for (unsigned other = 0; other < game->seats; other++)
        stacks[other] = street->stacks[other];
    for (unsigned player = 0; player < street->players; player++)
        stacks[street->seats[player]] = behind[player] + taken[player];
    return (float)(prize_value(game, workspace, seat, stacks) - workspace->prize_at_start);
}

/* With one pot and no prizes, all that matters is the best of the other hands. */
static void payoff_of_one_pot(const pf_preflop_game *game, unsigned seat,
                              const pf_preflop_street *street, const pf_preflop_node *end,
                              const unsigned *values, pf_preflop_payoff *payoff) {
    const pf_pot *pot = game->pots + end->first;
    const uint64_t behind = game->stacks[end->stacks + street->own], net = pot->amount - pot->rake;
    const unsigned own = 1u << street->own, best = pf_pa_best_of(values, pot->eligible & ~own);
    payoff->count = 1;
    payoff->results[0] = pf_chips_won(game, seat, best ? behind : behind + net);
    if (!best || !(pot->eligible & own))
        return;
    uint64_t shares[PF_PREFLOP_SEATS] = {0};
    pf_pa_divide(net, best | own, shares);
    payoff->count = 3;
    payoff->least[1] = (float)values[pf_ctz(best)];
    payoff->results[1] = pf_chips_won(game, seat, behind + shares[street->own]);
    payoff->least[2] = payoff->least[1] + 1;
    payoff->results[2] = pf_chips_won(game, seat, behind + net);
}

void pf_preflop_terminal_payoff(const pf_preflop_game *game, pf_preflop_workspace *workspace,
                                unsigned seat, const pf_preflop_street *street,
                                const pf_preflop_node *end, const unsigned *opponent_values,
                                pf_preflop_payoff *payoff) {
    unsigned values[PF_FOLDED + 1];
    for (unsigned player = 0; player < street->players; player++)
        values[player] = opponent_values[street->seats[player]];
    if (!game->places && end->count == 1) {
        payoff_of_one_pot(game, seat, street, end, values, payoff);
        return;
    }
    if (game->places && !workspace->prize_at_start)
        workspace->prize_at_start = prize_value(game, workspace, seat, game->starting);
    /* The result changes only where the seat's hand ties or passes another's. */
    const unsigned live = game->pots[end->first].eligible;
    const unsigned opponents = live >> street->own & 1 ? live & ~(1u << street->own) : 0;
    payoff->count = 0;
    for (unsigned least = 0, next; least != UINT32_MAX; least = next) {
        values[street->own] = least ? least : 1;
        payoff->least[payoff->count] = (float)least;
        payoff->results[payoff->count++] = result_of(game, workspace, seat, street, end, values);
        next = UINT32_MAX;
        PF_EACH_SEAT(opponent, opponents) {
            const unsigned step = values[opponent] + (values[opponent] == least);
            next = step > least && step < next ? step : next;
        }
    }
}
