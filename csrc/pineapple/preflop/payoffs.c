/* A seat's result at the end of a hand, in chips or in prizes. pots.h divides the pots. */
#include "api/icm.h"
#include "core/random.h"
#include "pineapple/pots.h"
#include "pineapple/preflop/table.h"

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

static double prize_value(const pf_preflop_game *game, pf_preflop_space *room, unsigned seat,
                          const uint64_t *stacks) {
    if (!stacks[seat])
        return prize_of_loser(game, seat, stacks);
    uint64_t key = 0;
    for (unsigned other = 0; other < game->seats; other++)
        key = pf_mix(key + stacks[other] + 1);
    const size_t slot = key % PF_REMEMBERED;
    if (room->remembered[slot].key != (key | 1)) {
        double alive[PF_PREFLOP_SEATS], shares[PF_PREFLOP_SEATS];
        int count = 0, own = 0;
        for (unsigned other = 0; other < game->seats; other++) {
            own = other == seat ? count : own;
            if (stacks[other])
                alive[count++] = (double)stacks[other];
        }
        const int places = count < (int)game->places ? count : (int)game->places;
        pf_icm_exact(alive, count, game->prizes, places, room->icm, shares);
        room->remembered[slot].key = key | 1;
        room->remembered[slot].worth = shares[own];
    }
    return room->remembered[slot].worth;
}

/* `values` are by player. */
static double prize_after(const pf_preflop_game *game, pf_preflop_space *room, unsigned seat,
                          const pf_preflop_street *street, const pf_preflop_node *end,
                          const unsigned *values) {
    uint64_t taken[PF_PREFLOP_SEATS] = {0}, stacks[PF_PREFLOP_SEATS];
    for (const pf_pot *pot = game->pots + end->first; pot < game->pots + end->first + end->count;
         pot++)
        pf_pa_divide(pot->amount - pot->rake, pf_pa_best_of(values, pot->eligible), taken);
    for (unsigned other = 0; other < game->seats; other++)
        stacks[other] = street->stacks[other];
    for (unsigned player = 0; player < street->players; player++)
        stacks[street->seats[player]] = game->stacks[end->stacks + player] + taken[player];
    return prize_value(game, room, seat, stacks);
}

/* The result changes only where the seat's hand ties or passes another's, so those are paid in
 * rising order. */
static void pay_prizes(const pf_preflop_game *game, pf_preflop_space *room, unsigned seat,
                       const pf_preflop_street *street, const pf_preflop_node *end,
                       unsigned *values, const uint16_t *own, unsigned count, float *results) {
    const double before = prize_value(game, room, seat, game->starting);
    const unsigned live = game->pots[end->first].eligible;
    const unsigned rivals = live >> street->own & 1 ? live & ~(1u << street->own) : 0;
    for (unsigned least = 0, next; least != UINT32_MAX; least = next) {
        values[street->own] = least ? least : 1;
        const float result = (float)(prize_after(game, room, seat, street, end, values) - before);
        for (unsigned lane = 0; lane < count; lane++)
            results[lane] = own[lane] >= least ? result : results[lane];
        next = UINT32_MAX;
        PF_EACH_SEAT(rival, rivals) {
            const unsigned step = values[rival] + (values[rival] == least);
            next = step > least && step < next ? step : next;
        }
    }
}

void pf_preflop_pay(const pf_preflop_game *game, pf_preflop_space *room, unsigned seat,
                    const pf_preflop_street *street, const pf_preflop_node *end,
                    const unsigned *others, const uint16_t *own, unsigned count, float *results) {
    unsigned values[PF_FOLDED + 1];
    for (unsigned player = 0; player < street->players; player++)
        values[player] = others[street->seats[player]];
    if (game->places) {
        pay_prizes(game, room, seat, street, end, values, own, count, results);
        return;
    }
    const unsigned self = 1u << street->own;
    const float least = pf_chips_won(game, seat, game->stacks[end->stacks + street->own]);
    for (unsigned lane = 0; lane < count; lane++)
        results[lane] = least;
    for (const pf_pot *pot = game->pots + end->first;
         pot < game->pots + end->first + end->count && pot->eligible & self; pot++) {
        const unsigned best = pf_pa_best_of(values, pot->eligible & ~self);
        const int to_beat = best ? (int)values[pf_ctz(best)] : 0;
        uint64_t shares[PF_PREFLOP_SEATS] = {0};
        pf_pa_divide(pot->amount - pot->rake, best | self, shares);
        const float won = (float)((double)(int64_t)(pot->amount - pot->rake) * game->chip);
        const float tied = (float)((double)(int64_t)shares[street->own] * game->chip);
        for (unsigned lane = 0; lane < count; lane++)
            results[lane] +=
                (float)(own[lane] > to_beat) * won + (float)(own[lane] == to_beat) * tied;
    }
}
