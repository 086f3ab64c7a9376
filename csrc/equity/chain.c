#include <string.h>

#include "equity/chain.h"

#define ROOM_A_HAND 4      /* words: itself and its alias */
#define WORDS 4294967296.0 /* that a draw chooses among */

static pf_span span_of(uint32_t start, uint32_t count) { return start | count << 16; }

static int is_drawn(const pf_job *job, int seat) {
    return job->sizes[seat] > 1 && job->sizes[seat] <= PF_MOST_HANDS;
}

size_t pf_chain_room(const pf_job *job) {
    size_t hands = 0;
    for (int seat = 0; seat < job->players; seat++)
        hands += is_drawn(job, seat) ? (size_t)job->sizes[seat] : 0;
    return hands * ROOM_A_HAND * sizeof(uint32_t);
}

/* Shares `count` places among as many chain->weights, which sum to `total`. */
static const struct pf_split *split_places(pf_chain *chain, uint32_t count, double total) {
    uint32_t light = 0, heavy = count;
    double *parts = chain->weights, scale = count / total;
    uint16_t *pending = chain->pending;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] *= scale;
        chain->splits[i] = (struct pf_split){0, i};
        pending[parts[i] < 1 ? light++ : --heavy] = (uint16_t)i;
    }
    while (light && heavy < count) {
        uint32_t taker = pending[--light], giver = pending[heavy];
        chain->splits[taker] = (struct pf_split){(uint32_t)(parts[taker] * WORDS), giver};
        parts[giver] -= 1 - parts[taker];
        if (parts[giver] < 1)
            pending[light++] = pending[heavy++];
    }
    return chain->splits;
}

/* Gives a bit to each of the `count` cards that two seats are likeliest to draw at once. */
static void choose_hot(const pf_chain *chain, int count, uint16_t bits[64]) {
    double held[64] = {0}, clashes[64] = {0};
    for (int r = 0; count && r < chain->range_count; r++) {
        const pf_range *range = &chain->ranges[r];
        uint32_t with[64] = {0}, total = 0;
        for (uint32_t i = 0; i < range->size; i++) {
            total += pf_hand_weight(range->hands[i]);
            for (int at = 0; at < 3; at++)
                with[pf_hand_card(range->hands[i], at)] += pf_hand_weight(range->hands[i]);
        }
        for (int card = 0; total && card < 52; card++) {
            clashes[card] += held[card] * with[card] / total;
            held[card] += (double)with[card] / total;
        }
    }
    memset(bits, 0, 64 * sizeof *bits);
    for (int bit = 0; bit < count; bit++) {
        int hottest = 0;
        for (int card = 1; card < 52; card++)
            hottest = clashes[card] > clashes[hottest] ? card : hottest;
        bits[hottest] = (uint16_t)(1 << bit);
        clashes[hottest] = -1;
    }
}

static uint32_t hot_cards(uint32_t hand, const uint16_t *bits) {
    return bits[pf_hand_card(hand, 0)] | bits[pf_hand_card(hand, 1)] | bits[pf_hand_card(hand, 2)];
}

static void sort_into_groups(pf_chain *chain, pf_range *range, const uint16_t *bits) {
    uint32_t counts[PF_MOST_GROUPS], ends[PF_MOST_GROUPS], *unsorted = chain->unsorted;
    memcpy(unsorted, range->hands, range->size * sizeof *unsorted);
    memset(chain->number_of, 0, sizeof *chain->number_of << chain->hot_count);
    range->group_count = 0;
    for (uint32_t i = 0; i < range->size; i++) {
        uint32_t hot = hot_cards(unsorted[i], bits);
        if (!chain->number_of[hot]) {
            counts[range->group_count] = 0;
            range->groups[range->group_count++].hot = hot;
            chain->number_of[hot] = (uint16_t)range->group_count;
        }
        counts[chain->number_of[hot] - 1]++;
    }
    for (uint32_t g = 0, start = 0; g < range->group_count; start += counts[g++]) {
        range->groups[g].hands = span_of(start, counts[g]);
        ends[g] = start;
    }
    for (uint32_t i = 0; i < range->size; i++)
        range->hands[ends[chain->number_of[hot_cards(unsorted[i], bits)] - 1]++] = unsorted[i];
}

static void weigh_groups(pf_chain *chain, pf_range *range) {
    for (struct pf_group *group = range->groups; group < range->groups + range->group_count;
         group++) {
        uint32_t start = pf_span_start(group->hands), count = pf_span_count(group->hands);
        uint32_t *hands = range->hands + start, total = 0;
        for (uint32_t i = 0; i < count; i++) {
            chain->weights[i] = pf_hand_weight(hands[i]);
            total += pf_hand_weight(hands[i]);
        }
        group->weight = total;
        if (!range->weighted)
            continue;
        const struct pf_split *splits = split_places(chain, count, total);
        for (uint32_t i = 0; i < count; i++)
            range->aliases[start + i] =
                (pf_hand_alias){splits[i].own, {hands[i], hands[splits[i].other]}};
    }
}

/* Lists the steps by which a range leaves the states `from` to `to` - 1, and after those the states
 * that they reach. For now a step holds the numbers of its group and of that state. Returns the
 * number of states, or 0 if there is no room. */
static uint32_t list_steps(pf_chain *chain, const pf_range *range, uint32_t from, uint32_t to,
                           uint32_t wanted_later) {
    uint32_t states = to, steps = chain->step_count;
    memset(chain->number_of, 0, sizeof *chain->number_of << chain->hot_count);
    for (struct pf_state *state = chain->states + from; state < chain->states + to; state++) {
        uint32_t start = steps, taken = state->hot;
        if (steps + range->group_count > PF_MOST_STEPS)
            return 0;
        for (uint32_t g = 0; g < range->group_count; g++) {
            chain->steps[steps].hands = g;
            steps += !(range->groups[g].hot & taken);
        }
        state->steps = span_of(start, steps - start);
        for (pf_step *step = chain->steps + start; step < chain->steps + steps; step++) {
            uint32_t hot = (taken | range->groups[step->hands].hot) & wanted_later;
            if (!chain->number_of[hot]) {
                chain->number_of[hot] = (uint16_t)states;
                chain->states[states++] = (struct pf_state){.weight = 1, .hot = hot};
            }
            step->next = chain->number_of[hot];
        }
    }
    chain->step_count = steps;
    return states;
}

/* Weighs a state by those that follow it, and drops the steps that lead to no lineup. */
static void weigh_state(pf_chain *chain, const pf_range *range, struct pf_state *state) {
    uint32_t start = pf_span_start(state->steps), kept = 0;
    pf_step *steps = chain->steps + start;
    double total = 0;
    for (uint32_t i = 0; i < pf_span_count(state->steps); i++) {
        const struct pf_group *group = &range->groups[steps[i].hands];
        const struct pf_state *next = &chain->states[steps[i].next];
        total += chain->weights[kept] = group->weight * next->weight;
        steps[kept] = (pf_step){group->hands, next->steps};
        kept += next->weight > 0;
    }
    state->weight = total;
    state->steps = span_of(start, kept);
    if (!kept)
        return;
    const struct pf_split *splits = split_places(chain, kept, total);
    for (uint32_t i = 0; i < kept; i++)
        chain->aliases[start + i] =
            (pf_step_alias){splits[i].own, {steps[i], steps[splits[i].other]}};
}

/* Returns 0 if there is no room for the steps. */
static int build(pf_chain *chain) {
    uint16_t bits[64];
    uint32_t wanted_from[PF_MOST_PLAYERS + 1] = {0}, first_state[PF_MOST_PLAYERS + 2] = {0, 1};
    choose_hot(chain, chain->hot_count, bits);
    for (int r = chain->range_count - 1; r >= 0; r--) {
        pf_range *range = &chain->ranges[r];
        sort_into_groups(chain, range, bits);
        weigh_groups(chain, range);
        wanted_from[r] = wanted_from[r + 1];
        for (uint32_t g = 0; g < range->group_count; g++)
            wanted_from[r] |= range->groups[g].hot;
    }
    chain->step_count = 0;
    chain->states[0] = (struct pf_state){.weight = 1};
    for (int r = 0; r < chain->range_count; r++) {
        first_state[r + 2] = list_steps(chain, &chain->ranges[r], first_state[r],
                                        first_state[r + 1], wanted_from[r + 1]);
        if (!first_state[r + 2])
            return 0;
    }
    for (int r = chain->range_count - 1; r >= 0; r--)
        for (uint32_t state = first_state[r]; state < first_state[r + 1]; state++)
            weigh_state(chain, &chain->ranges[r], &chain->states[state]);
    chain->first = chain->states[0].steps;
    return 1;
}

void pf_start_chain(pf_chain *chain, const pf_job *job, uint64_t known, uint32_t *room) {
    chain->range_count = chain->hot_count = 0;
    for (int seat = 0; seat < job->players; seat++) {
        if (!is_drawn(job, seat))
            continue;
        pf_range *range = &chain->ranges[chain->range_count++];
        size_t given = (size_t)job->sizes[seat];
        range->cards = job->cards[seat];
        range->hands = room;
        range->aliases = (pf_hand_alias *)(room + given);
        range->size = (uint32_t)pf_equity_live_hands(job->hands[seat], given, known, room);
        range->weighted = 0;
        for (uint32_t i = 0; i < range->size; i++)
            range->weighted |= pf_hand_weight(room[i]) != pf_hand_weight(room[0]);
        room += ROOM_A_HAND * given;
    }
    build(chain);
}

int pf_heat_chain(pf_chain *chain, int more) {
    int wanted = chain->hot_count + more;
    chain->hot_count = wanted < PF_MOST_HOT ? wanted : PF_MOST_HOT;
    while (!build(chain))
        chain->hot_count--;
    return chain->hot_count == wanted && wanted < PF_MOST_HOT;
}
