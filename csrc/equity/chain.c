/* Builds the chain that chain.h describes. */
#include <string.h>

#include "equity/chain.h"

#define ROOM_A_HAND 4      /* 32-bit words: the hand, and its entry in an alias table */
#define WORDS 4294967296.0 /* 2^32, the values of a random word */

static int is_drawn(const pf_job *job, int seat) {
    return job->sizes[seat] > 1 && job->sizes[seat] <= PF_MOST_HANDS;
}

size_t pf_chain_room(const pf_job *job) {
    size_t hands = 0;
    for (int seat = 0; seat < job->players; seat++)
        hands += is_drawn(job, seat) ? (size_t)job->sizes[seat] : 0;
    return hands * ROOM_A_HAND * sizeof(uint32_t);
}

/* Builds an alias table, by Vose's method, for the first `count` of chain->weights, which sum to
 * `total`. Each entry that is below the mean is topped up from one that is above it. */
static const struct pf_alias_entry *build_alias_table(pf_chain *chain, uint32_t count,
                                                      double total) {
    uint32_t light = 0, heavy = count;
    double *parts = chain->weights, scale = count / total;
    uint16_t *pending = chain->pending;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] *= scale;
        chain->alias_entries[i] = (struct pf_alias_entry){0, i};
        pending[parts[i] < 1 ? light++ : --heavy] = (uint16_t)i;
    }
    while (light && heavy < count) {
        uint32_t taker = pending[--light], giver = pending[heavy];
        chain->alias_entries[taker] =
            (struct pf_alias_entry){(uint32_t)(parts[taker] * WORDS), giver};
        parts[giver] -= 1 - parts[taker];
        if (parts[giver] < 1)
            pending[light++] = pending[heavy++];
    }
    return chain->alias_entries;
}

/* Lists the cards, or the ranks, that two seats are likeliest to draw at once. Lowers
 * chain->tracked_count if fewer than that are contested. */
static void choose_tracked(pf_chain *chain, uint8_t contested[PF_MOST_TRACKED_CARDS]) {
    double held[52] = {0}, clashes[52] = {0};
    for (int r = 0; chain->tracked_count && r < chain->range_count; r++) {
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
    for (int place = 0; place < chain->tracked_count; place++) {
        uint8_t best = 0;
        for (uint8_t other = 1; other < 52; other++)
            best = clashes[other] > clashes[best] ? other : best;
        if (clashes[best] == 0)
            chain->tracked_count = place;
        contested[place] = best;
        clashes[best] = 0;
    }
}

static uint32_t tracked_cards(uint32_t hand, const uint16_t *bits) {
    return bits[pf_hand_card(hand, 0)] | bits[pf_hand_card(hand, 1)] | bits[pf_hand_card(hand, 2)];
}

/* Groups a range's hands by the tracked cards that they hold, with a counting sort. */
static void group_by_card(pf_chain *chain, pf_range *range, const uint16_t *bits) {
    uint32_t ends[PF_MOST_GROUPS], *unsorted = chain->unsorted;
    memcpy(unsorted, range->hands, range->size * sizeof *unsorted);
    memset(chain->number_of, 0, sizeof *chain->number_of << chain->tracked_count);
    range->group_count = 0;
    for (uint32_t i = 0; i < range->size; i++) {
        uint32_t tracked = tracked_cards(unsorted[i], bits);
        if (!chain->number_of[tracked]) {
            range->groups[range->group_count++] = (pf_group){.tracked = tracked, .reads = tracked};
            chain->number_of[tracked] = (uint16_t)range->group_count;
        }
        range->groups[chain->number_of[tracked] - 1].count++;
    }
    for (uint32_t g = 0, start = 0; g < range->group_count; start += range->groups[g++].count)
        ends[g] = range->groups[g].start = start;
    for (uint32_t i = 0; i < range->size; i++)
        range->hands[ends[chain->number_of[tracked_cards(unsorted[i], bits)] - 1]++] = unsorted[i];
}

/* Finds each group's mean weight, and builds its alias table if the range has unequal weights. */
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
        const struct pf_alias_entry *alias_entries = build_alias_table(chain, group->count, total);
        for (uint32_t i = 0; i < group->count; i++)
            range->aliases[group->start + i] = (pf_hand_alias){
                alias_entries[i].threshold, {hands[i], hands[alias_entries[i].other]}};
    }
}

static void group_ranges(pf_chain *chain) {
    uint8_t contested[PF_MOST_TRACKED_CARDS], shifts[13];
    uint16_t bits[64] = {0};
    choose_tracked(chain, contested);
    memset(shifts, PF_UNTRACKED_SHIFT, sizeof shifts);
    for (int place = 0; place < chain->tracked_count; place++)
        if (chain->by_rank)
            shifts[contested[place]] = (uint8_t)(4 * place);
        else
            bits[contested[place]] = (uint16_t)(1 << place);
    for (int r = 0; r < chain->range_count; r++)
        if (chain->by_rank) {
            pf_group_by_rank(&chain->classes, r, shifts, &chain->ranges[r]);
        } else {
            group_by_card(chain, &chain->ranges[r], bits);
            weigh_groups(chain, &chain->ranges[r]);
        }
}

/* Returns a state's index in chain->number_of. In a chain by rank, its 4-bit counts are read as the
 * digits of a number in base 5. */
PF_INLINE uint32_t code_of(const pf_chain *chain, uint32_t tracked) {
    if (!chain->by_rank)
        return tracked;
    tracked = (tracked & 0x0F0F0F0F) + 5 * (tracked >> 4 & 0x0F0F0F0F);
    tracked = (tracked & 0x00FF00FF) + 25 * (tracked >> 8 & 0x00FF00FF);
    return (tracked & 0xFFFF) + 625 * (tracked >> 16);
}

/* Returns how many of a group's hands or slots a seat can choose among in this state. */
PF_INLINE uint32_t choices(const pf_chain *chain, const pf_group *group, uint32_t tracked) {
    return chain->by_rank ? pf_open_slots(&chain->classes, group, tracked)
                          : group->count * !(group->tracked & tracked);
}

/* The forward pass. It lists the steps by which a range leaves the states `from` to `to` - 1, and
 * appends the states that they reach. Until weigh_state, a step holds the numbers of its group and
 * of its next state. Returns the number of states, or 0 if there is no room. */
static uint32_t list_steps(pf_chain *chain, const pf_range *range, uint32_t from, uint32_t to,
                           uint32_t read_later) {
    uint32_t states = to, steps = chain->step_count;
    for (struct pf_state *state = chain->states + from; state < chain->states + to; state++) {
        uint32_t start = steps, taken = state->tracked;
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
            /* Forgetting what no later seat can want merges states that have the same future. */
            uint32_t tracked = (taken + group->tracked) & read_later;
            uint16_t *number = &chain->number_of[code_of(chain, tracked)];
            if (*number < to) { /* which is the state of an earlier seat, or none */
                *number = (uint16_t)states;
                chain->states[states++] = (struct pf_state){.weight = 1, .tracked = tracked};
            }
            step->next = *number;
        }
    }
    chain->step_count = steps;
    return states;
}

/* The backward pass. It gives a state the total weight of the ways to finish a lineup from it,
 * drops the steps that lead to no lineup, and builds an alias table of the others. */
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
    const struct pf_alias_entry *alias_entries = build_alias_table(chain, kept, total);
    for (uint32_t i = 0; i < kept; i++)
        chain->aliases[start + i] =
            (pf_step_alias){alias_entries[i].threshold, {steps[i], steps[alias_entries[i].other]}};
}

/* Builds all the chain's tables. Returns 0 if there is no room for the steps. */
static int build(pf_chain *chain) {
    uint32_t read_from[PF_MOST_PLAYERS + 1] = {0}, first_state[PF_MOST_PLAYERS + 2] = {0, 1};
    size_t codes = 1;
    group_ranges(chain);
    for (int r = chain->range_count - 1; r >= 0; r--) {
        read_from[r] = read_from[r + 1];
        for (uint32_t g = 0; g < chain->ranges[r].group_count; g++)
            read_from[r] |= chain->ranges[r].groups[g].reads;
    }
    for (int place = 0; place < chain->tracked_count; place++)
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
    chain->range_count = chain->by_rank = chain->tracked_count = 0;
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

int pf_rebuild_chain(pf_chain *chain, int by_rank, int count) {
    int most = by_rank ? PF_MOST_TRACKED_RANKS : PF_MOST_TRACKED_CARDS;
    chain->by_rank = by_rank;
    chain->tracked_count = count < most ? count : most;
    while (!build(chain))
        chain->tracked_count--;
    return chain->tracked_count == count && count < most;
}
