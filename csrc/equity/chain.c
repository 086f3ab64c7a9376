#include <string.h>

#include "equity/chain.h"

#define ROOM_A_HAND 4      /* words: itself and its alias */
#define WORDS 4294967296.0 /* that a draw chooses among */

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

/* Lists the cards, or the ranks, that two seats are likeliest to draw at once. Lowers
 * chain->hot_count if fewer are contested. */
static void choose_hot(pf_chain *chain, uint8_t hottest[PF_MOST_HOT_CARDS]) {
    double held[52] = {0}, clashes[52] = {0};
    for (int r = 0; chain->hot_count && r < chain->range_count; r++) {
        const pf_range *range = &chain->ranges[r];
        uint32_t with[64] = {0}, total = 0;
        for (uint32_t i = 0; i < range->size; i++) {
            total += pf_hand_weight(range->hands[i]);
            for (int at = 0; at < 3; at++)
                with[pf_hand_card(range->hands[i], at)] += pf_hand_weight(range->hands[i]);
        }
        for (int card = 0; total && card < 52; card++) {
            clashes[chain->by_rank ? card / 4 : card] += held[card] * with[card] / total;
            held[card] += (double)with[card] / total;
        }
    }
    for (int place = 0; place < chain->hot_count; place++) {
        uint8_t best = 0;
        for (uint8_t other = 1; other < 52; other++)
            best = clashes[other] > clashes[best] ? other : best;
        if (clashes[best] == 0)
            chain->hot_count = place;
        hottest[place] = best;
        clashes[best] = 0;
    }
}

static uint32_t hot_cards(uint32_t hand, const uint16_t *bits) {
    return bits[pf_hand_card(hand, 0)] | bits[pf_hand_card(hand, 1)] | bits[pf_hand_card(hand, 2)];
}

static void group_by_card(pf_chain *chain, pf_range *range, const uint16_t *bits) {
    uint32_t ends[PF_MOST_GROUPS], *unsorted = chain->unsorted;
    memcpy(unsorted, range->hands, range->size * sizeof *unsorted);
    memset(chain->number_of, 0, sizeof *chain->number_of << chain->hot_count);
    range->group_count = 0;
    for (uint32_t i = 0; i < range->size; i++) {
        uint32_t hot = hot_cards(unsorted[i], bits);
        if (!chain->number_of[hot]) {
            range->groups[range->group_count++] = (pf_group){.hot = hot, .reads = hot};
            chain->number_of[hot] = (uint16_t)range->group_count;
        }
        range->groups[chain->number_of[hot] - 1].count++;
    }
    for (uint32_t g = 0, start = 0; g < range->group_count; start += range->groups[g++].count)
        ends[g] = range->groups[g].start = start;
    for (uint32_t i = 0; i < range->size; i++)
        range->hands[ends[chain->number_of[hot_cards(unsorted[i], bits)] - 1]++] = unsorted[i];
}

static void weigh_groups(pf_chain *chain, pf_range *range) {
    for (pf_group *group = range->groups; group < range->groups + range->group_count; group++) {
        uint32_t *hands = range->hands + group->start, total = 0;
        for (uint32_t i = 0; i < group->count; i++) {
            chain->weights[i] = pf_hand_weight(hands[i]);
            total += pf_hand_weight(hands[i]);
        }
        group->weight = (double)total / group->count;
        if (!range->weighted)
            continue;
        const struct pf_split *splits = split_places(chain, group->count, total);
        for (uint32_t i = 0; i < group->count; i++)
            range->aliases[group->start + i] =
                (pf_hand_alias){splits[i].own, {hands[i], hands[splits[i].other]}};
    }
}

static void group_ranges(pf_chain *chain) {
    uint8_t hottest[PF_MOST_HOT_CARDS], shifts[13];
    uint16_t bits[64] = {0};
    choose_hot(chain, hottest);
    memset(shifts, PF_COLD_SHIFT, sizeof shifts);
    for (int place = 0; place < chain->hot_count; place++)
        if (chain->by_rank)
            shifts[hottest[place]] = (uint8_t)(4 * place);
        else
            bits[hottest[place]] = (uint16_t)(1 << place);
    for (int r = 0; r < chain->range_count; r++)
        if (chain->by_rank) {
            pf_group_by_rank(&chain->classes, r, shifts, &chain->ranges[r]);
        } else {
            group_by_card(chain, &chain->ranges[r], bits);
            weigh_groups(chain, &chain->ranges[r]);
        }
}

/* A state's place in chain->number_of. The counts of the hot ranks are read as digits in base 5. */
PF_INLINE uint32_t code_of(const pf_chain *chain, uint32_t hot) {
    if (!chain->by_rank)
        return hot;
    hot = (hot & 0x0F0F0F0F) + 5 * (hot >> 4 & 0x0F0F0F0F);
    hot = (hot & 0x00FF00FF) + 25 * (hot >> 8 & 0x00FF00FF);
    return (hot & 0xFFFF) + 625 * (hot >> 16);
}

/* How many of a group's hands or slots a seat chooses among, in this state. */
PF_INLINE uint32_t choices(const pf_chain *chain, const pf_group *group, uint32_t hot) {
    return chain->by_rank ? pf_open_slots(&chain->classes, group, hot)
                          : group->count * !(group->hot & hot);
}

/* Lists the steps by which a range leaves the states `from` to `to` - 1, and after those the states
 * that they reach. For now a step holds the numbers of its group and of that state. Returns the
 * number of states, or 0 if there is no room. */
static uint32_t list_steps(pf_chain *chain, const pf_range *range, uint32_t from, uint32_t to,
                           uint32_t read_later) {
    uint32_t states = to, steps = chain->step_count;
    for (struct pf_state *state = chain->states + from; state < chain->states + to; state++) {
        uint32_t start = steps, taken = state->hot;
        if (steps + range->group_count > PF_MOST_STEPS ||
            states + range->group_count > PF_MOST_STATES)
            return 0;
        for (uint32_t g = 0; g < range->group_count; g++) {
            uint32_t count = choices(chain, &range->groups[g], taken);
            chain->steps[steps].hands = pf_span_of(g, count, PF_HAND_BITS);
            steps += count != 0;
        }
        state->steps = pf_span_of(start, steps - start, PF_STEP_BITS);
        for (pf_step *step = chain->steps + start; step < chain->steps + steps; step++) {
            const pf_group *group = &range->groups[pf_span_start(step->hands, PF_HAND_BITS)];
            uint32_t hot = (taken + group->hot) & read_later;
            uint16_t *number = &chain->number_of[code_of(chain, hot)];
            if (*number < to) { /* which is the state of an earlier seat, or none */
                *number = (uint16_t)states;
                chain->states[states++] = (struct pf_state){.weight = 1, .hot = hot};
            }
            step->next = *number;
        }
    }
    chain->step_count = steps;
    return states;
}

/* Weighs a state by those that follow it, and drops the steps that lead to no lineup. */
static void weigh_state(pf_chain *chain, const pf_range *range, struct pf_state *state) {
    uint32_t start = pf_span_start(state->steps, PF_STEP_BITS), kept = 0;
    uint32_t listed = pf_span_count(state->steps, PF_STEP_BITS);
    pf_step *steps = chain->steps + start;
    double total = 0;
    for (uint32_t i = 0; i < listed; i++) {
        const pf_group *group = &range->groups[pf_span_start(steps[i].hands, PF_HAND_BITS)];
        const struct pf_state *next = &chain->states[steps[i].next];
        uint32_t count = pf_span_count(steps[i].hands, PF_HAND_BITS);
        total += chain->weights[kept] = group->weight * count * next->weight;
        steps[kept] = (pf_step){pf_span_of(group->start, count, PF_HAND_BITS), next->steps};
        kept += next->weight > 0;
    }
    state->weight = total;
    state->steps = pf_span_of(start, kept, PF_STEP_BITS);
    if (!kept)
        return;
    const struct pf_split *splits = split_places(chain, kept, total);
    for (uint32_t i = 0; i < kept; i++)
        chain->aliases[start + i] =
            (pf_step_alias){splits[i].own, {steps[i], steps[splits[i].other]}};
}

/* Returns 0 if there is no room for the steps. */
static int build(pf_chain *chain) {
    uint32_t read_from[PF_MOST_PLAYERS + 1] = {0}, first_state[PF_MOST_PLAYERS + 2] = {0, 1};
    size_t codes = 1;
    group_ranges(chain);
    for (int r = chain->range_count - 1; r >= 0; r--) {
        read_from[r] = read_from[r + 1];
        for (uint32_t g = 0; g < chain->ranges[r].group_count; g++)
            read_from[r] |= chain->ranges[r].groups[g].reads;
    }
    for (int place = 0; place < chain->hot_count; place++)
        codes *= chain->by_rank ? 5 : 2;
    memset(chain->number_of, 0, codes * sizeof *chain->number_of);
    chain->step_count = 0;
    chain->states[0] = (struct pf_state){.weight = 1};
    for (int r = 0; r < chain->range_count; r++) {
        first_state[r + 2] = list_steps(chain, &chain->ranges[r], first_state[r],
                                        first_state[r + 1], read_from[r + 1]);
        if (!first_state[r + 2])
            return 0;
    }
    for (int r = chain->range_count - 1; r >= 0; r--)
        for (uint32_t state = first_state[r]; state < first_state[r + 1]; state++)
            weigh_state(chain, &chain->ranges[r], &chain->states[state]);
    chain->first = chain->states[0].steps;
    chain->weight = chain->states[0].weight;
    return 1;
}

void pf_start_chain(pf_chain *chain, const pf_job *job, uint64_t known, uint32_t *room) {
    chain->range_count = chain->by_rank = chain->hot_count = 0;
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

int pf_heat_chain(pf_chain *chain, int by_rank, int count) {
    int most = by_rank ? PF_MOST_HOT_RANKS : PF_MOST_HOT_CARDS;
    chain->by_rank = by_rank;
    chain->hot_count = count < most ? count : most;
    while (!build(chain))
        chain->hot_count--;
    return chain->hot_count == count && count < most;
}
