#include <string.h>

#include "equity/draws.h"
#include "simd/multiversion.h"

/* Costs, in tenths of a nanosecond. They are constants, for a seed must mean the same anywhere. */
#define PICK_COST 3    /* of a hand from pick_hands */
#define LOOKUP_COST 12 /* of any other hand */
#define STEP_COST 20
#define BUILD_COST 600 /* of a hotter chain, for each hand and each step of this one */

#define COMPARED 4 /* planes with one in a pass, which saves loads and stores */

#define FIRST_HOT 8
#define MORE_HOT 4
#define TRIES_WHEN_HOT 2.5 /* for each lineup: about the best that is worth trying for */

/* Whether pick_hands can draw from the range, while no card is hot. */
static int is_listed(const pf_range *range) {
    return !range->weighted && range->size < PF_LIST_ROOM;
}

void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint32_t *room) {
    pf_start_chain(&drawer->chain, job, known, room);
    drawer->queued = 0;
    drawer->may_heat = 1;
    drawer->tried = drawer->kept = 0;
    for (int r = 0; r < drawer->chain.range_count; r++) {
        const pf_range *range = &drawer->chain.ranges[r];
        for (int at = 0; is_listed(range) && at < range->cards; at++) {
            memset(drawer->lists[r][at], PF_NO_CARD, PF_LIST_ROOM);
            for (uint32_t i = 0; i < range->size; i++)
                drawer->lists[r][at][i + 1] = (uint8_t)pf_hand_card(range->hands[i], at);
        }
    }
}

PF_INLINE void draw_words(pf_dealer *lanes, uint32_t *restrict out) {
    uint64_t s[4][PF_DEALER_LANES], words[PF_TRIES / 2];
    memcpy(s, lanes->s, sizeof s);
    for (int at = 0; at < PF_TRIES / 2; at += PF_DEALER_LANES) {
        PF_AS_VECTOR
        for (int i = 0; i < PF_DEALER_LANES; i++) {
            pf_rng lane = {{s[0][i], s[1][i], s[2][i], s[3][i]}};
            words[at + i] = pf_rng_next(&lane);
            s[0][i] = lane.s[0], s[1][i] = lane.s[1], s[2][i] = lane.s[2], s[3][i] = lane.s[3];
        }
    }
    memcpy(lanes->s, s, sizeof s);
    for (int i = 0; i < PF_TRIES / 2; i++) {
        out[2 * i] = (uint32_t)words[i];
        out[2 * i + 1] = (uint32_t)(words[i] >> 32);
    }
}

/* A place in the span, all equally likely. Leaves in *word what the draw has not used. */
PF_INLINE uint32_t place_in(pf_span span, uint32_t *word) {
    /* word * count, in parts that fit 32-bit lanes. */
    uint32_t count = pf_span_count(span), low = (*word & 0xFFFF) * count;
    uint32_t high = (*word >> 16) * count + (low >> 16);
    *word = high << 16 | (low & 0xFFFF);
    return pf_span_start(span) + (high >> 16);
}

PF_INLINE void take_steps(pf_drawer *drawer, pf_step *restrict steps) {
    uint32_t places[PF_TRIES], words[PF_TRIES];
    draw_words(&drawer->lanes, words);
    for (int i = 0; i < PF_TRIES; i++)
        places[i] = place_in(steps[i].next, &words[i]);
    PF_EACH_LOOKUP(i, PF_TRIES) {
        const pf_step_alias *alias = &drawer->chain.aliases[places[i]];
        memcpy(&steps[i], &alias->steps[words[i] >= alias->own], sizeof *steps);
    }
}

/* A hand from the group of each step, or without steps from the range's only group. */
PF_INLINE void take_hands(pf_dealer *lanes, const pf_range *range, const pf_step *steps,
                          uint8_t (*restrict planes)[PF_TRIES]) {
    uint32_t places[PF_TRIES], words[PF_TRIES], hands[PF_TRIES];
    const uint32_t *listed = range->hands;
    const pf_hand_alias *aliases = range->aliases;
    draw_words(lanes, words);
    for (int i = 0; i < PF_TRIES; i++)
        places[i] = place_in(steps ? steps[i].hands : range->groups[0].hands, &words[i]);
    if (range->weighted) {
        PF_EACH_LOOKUP(i, PF_TRIES) {
            const pf_hand_alias *alias = &aliases[places[i]];
            hands[i] = alias->hands[words[i] >= alias->own];
        }
    } else {
        PF_EACH_LOOKUP(i, PF_TRIES)
            hands[i] = listed[places[i]];
    }
    for (int at = 0; at < range->cards; at++)
        for (int i = 0; i < PF_TRIES; i++)
            planes[at][i] = (uint8_t)pf_hand_card(hands[i], at);
}

PF_INLINE uint8_t least(uint8_t a, uint8_t b) { return a < b ? a : b; }

/* Sets `apart` to 0 where two planes have the same card, as an unfair pick has; elsewhere to 1. */
PF_INLINE void find_clashes(uint8_t (*planes)[PF_TRIES], int count, uint8_t *restrict apart) {
    memset(apart, 1, PF_TRIES);
    for (int later = 1; later < count; later++)
        for (int first = 0; first < later; first += COMPARED) {
            const uint8_t *cards = planes[later], *others[COMPARED];
            for (int k = 0; k < COMPARED; k++)
                others[k] = planes[first + k < later ? first + k : first];
            for (int i = 0; i < PF_TRIES; i++) {
                uint8_t nearest = apart[i];
                for (int k = 0; k < COMPARED; k++)
                    nearest = least(nearest, cards[i] ^ others[k][i]);
                apart[i] = nearest;
            }
        }
}

/* Returns the number of planes. */
PF_INLINE int draw_hands(pf_drawer *drawer) {
    const pf_chain *chain = &drawer->chain;
    pf_step steps[PF_TRIES];
    int count = 0;
    for (int i = 0; chain->hot_count && i < PF_TRIES; i++)
        steps[i] = (pf_step){.next = chain->first};
    for (int r = 0; r < chain->range_count; r++) {
        const pf_range *range = &chain->ranges[r];
        if (chain->hot_count) {
            take_steps(drawer, steps);
            take_hands(&drawer->lanes, range, steps, drawer->drawn + count);
        } else if (is_listed(range)) {
            pf_kernels->pick_hands(&drawer->lanes,
                                   (const uint8_t (*)[PF_LIST_ROOM])drawer->lists[r],
                                   (int)range->size, range->cards, drawer->drawn + count);
        } else {
            take_hands(&drawer->lanes, range, NULL, drawer->drawn + count);
        }
        count += range->cards;
    }
    return count;
}

PF_INLINE void draw_lineups(pf_drawer *drawer) {
    _Alignas(PF_CACHE_LINE) uint8_t apart[PF_TRIES];
    uint16_t kept[PF_TRIES];
    size_t count = 0;
    int planes = draw_hands(drawer);
    find_clashes(drawer->drawn, planes, apart);
    PF_EACH_LOOKUP(i, PF_TRIES) {
        kept[count] = (uint16_t)i;
        count += apart[i];
    }
    for (int plane = 0; plane < planes; plane += 2) { /* an odd one takes a spare plane along */
        uint8_t (*drawn)[PF_TRIES] = drawer->drawn + plane;
        uint8_t *queue = drawer->queue[plane] + drawer->queued;
        uint8_t *next_queue = drawer->queue[plane + 1] + drawer->queued;
        PF_EACH_LOOKUP(i, count) {
            size_t from = kept[i];
            queue[i] = drawn[0][from];
            next_queue[i] = drawn[1][from];
        }
    }
    drawer->queued += (int)count;
    drawer->kept += count;
    drawer->tried += PF_TRIES;
}

PF_MULTIVERSION(draw_lineups, (pf_drawer * drawer), (drawer))

/* Whether a hotter chain looks set to save more time than it takes to build. */
static int heat_pays(const pf_drawer *drawer, uint64_t wanted) {
    const pf_chain *chain = &drawer->chain;
    uint32_t now = 0, hotter = 0, parts = chain->step_count;
    for (int r = 0; r < chain->range_count; r++) {
        const pf_range *range = &chain->ranges[r];
        now += chain->hot_count   ? STEP_COST + LOOKUP_COST
               : is_listed(range) ? PICK_COST
                                  : LOOKUP_COST;
        hotter += STEP_COST + LOOKUP_COST;
        parts += range->size;
    }
    double tries = (double)drawer->tried / (double)(drawer->kept + 1);
    return (tries * now - TRIES_WHEN_HOT * hotter) * (double)wanted > (double)parts * BUILD_COST;
}

int pf_draw_lineups(pf_drawer *drawer, uint64_t wanted) {
    if (drawer->may_heat && heat_pays(drawer, wanted)) {
        pf_chain *chain = &drawer->chain;
        drawer->may_heat = pf_heat_chain(chain, chain->hot_count ? MORE_HOT : FIRST_HOT);
        drawer->tried = drawer->kept = 0;
    }
    if (!pf_span_count(drawer->chain.first))
        return 0;
    PF_DISPATCH(draw_lineups)(drawer);
    return 1;
}
