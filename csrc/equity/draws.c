/* The rejection sampler of draws.h. Each step runs over PF_TRIES lineups at once, so that it
 * vectorises. */
#include <string.h>

#include "equity/draws.h"
#include "simd/multiversion.h"

#define HALF (PF_TRIES / 2)
#define COMPARED 4 /* planes compared with another in one pass, to save loads and stores */

void pf_seed_draws(pf_drawer *drawer, uint64_t seed, uint64_t stream) {
    pf_dealer_seed(&drawer->lanes, seed, stream);
    for (int i = 0; i < PF_STREAMS; i++) {
        pf_rng rng;
        pf_rng_seed(&rng, pf_rng_next(&drawer->lanes.spare), stream);
        for (int word = 0; word < 4; word++)
            drawer->streams[word][i] = rng.s[word];
    }
}

void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint32_t *room) {
    pf_start_chain(&drawer->chain, job, known, room);
    drawer->queued = 0;
    pf_start_tuner(&drawer->tuner, &drawer->chain);
    drawer->tried = drawer->kept = 0;
    for (int r = 0; r < drawer->chain.range_count; r++) {
        const pf_range *range = &drawer->chain.ranges[r];
        for (int at = 0; pf_is_listed(range) && at < range->cards; at++) {
            memset(drawer->lists[r][at], PF_NO_CARD, PF_LIST_ROOM);
            for (uint32_t i = 0; i < range->size; i++)
                drawer->lists[r][at][i + 1] = (uint8_t)pf_hand_card(range->hands[i], at);
        }
    }
}

/* Writes PF_TRIES random words, from generators that run side by side. */
PF_INLINE void draw_words(pf_drawer *drawer, uint32_t *restrict out) {
    uint64_t (*s)[PF_STREAMS] = drawer->streams;
    for (int at = 0; at < PF_TRIES; at += 2 * PF_STREAMS)
        for (int i = 0; i < PF_STREAMS; i++) {
            pf_rng rng = {{s[0][i], s[1][i], s[2][i], s[3][i]}};
            uint64_t word = pf_rng_next(&rng);
            s[0][i] = rng.s[0], s[1][i] = rng.s[1], s[2][i] = rng.s[2], s[3][i] = rng.s[3];
            out[at + i] = (uint32_t)word;
            out[at + PF_STREAMS + i] = (uint32_t)(word >> 32);
        }
}

/* Returns a uniform place in the span, by multiply and shift. The fraction that is left over goes
 * back into *word, where it serves as the random word for the alias table. */
PF_INLINE uint32_t place_in(pf_span span, int bits, uint32_t *word) {
    /* word * count, in parts that fit 32-bit lanes. */
    uint32_t count = pf_span_count(span, bits), low = (*word & 0xFFFF) * count;
    uint32_t high = (*word >> 16) * count + (low >> 16);
    *word = high << 16 | (low & 0xFFFF);
    return pf_span_start(span, bits) + (high >> 16);
}

/* The steps that the lineups took last, and the places and words that will choose their next. */
struct paths {
    pf_step steps[PF_TRIES];
    uint32_t places[PF_TRIES], words[PF_TRIES];
};

PF_INLINE void place_steps(pf_drawer *drawer, struct paths *restrict paths) {
    draw_words(drawer, paths->words);
    for (int i = 0; i < PF_TRIES; i++)
        paths->places[i] = place_in(paths->steps[i].next, PF_STEP_BITS, &paths->words[i]);
}

/* Takes the steps of range number `r`, and places those of the next. */
PF_INLINE void take_steps(pf_drawer *drawer, int r, struct paths *restrict paths) {
    if (r == 0) {
        for (int i = 0; i < PF_TRIES; i++)
            paths->steps[i] = (pf_step){.next = drawer->chain.first};
        place_steps(drawer, paths);
    }
    PF_EACH_LOOKUP(i, PF_TRIES) {
        const pf_step_alias *alias = &drawer->chain.aliases[paths->places[i]];
        memcpy(&paths->steps[i], &alias->steps[paths->words[i] >= alias->threshold],
               sizeof(pf_step));
    }
    if (r + 1 < drawer->chain.range_count)
        place_steps(drawer, paths);
}

/* Draws a hand from the group of each step, or from the whole range if `steps` is null. */
PF_INLINE void take_hands(pf_drawer *drawer, const pf_range *range, const pf_step *steps,
                          uint8_t (*restrict planes)[PF_TRIES]) {
    uint32_t places[PF_TRIES], words[PF_TRIES], hands[PF_TRIES];
    const uint32_t *listed = range->hands;
    const pf_hand_alias *aliases = range->aliases;
    pf_span all = pf_span_of(0, range->size, PF_HAND_BITS);
    draw_words(drawer, words);
    for (int i = 0; i < PF_TRIES; i++)
        places[i] = place_in(steps ? steps[i].hands : all, PF_HAND_BITS, &words[i]);
    if (range->weighted) {
        PF_EACH_LOOKUP(i, PF_TRIES) {
            const pf_hand_alias *alias = &aliases[places[i]];
            hands[i] = alias->hands[words[i] >= alias->threshold];
        }
    } else {
        PF_EACH_LOOKUP(i, PF_TRIES)
            hands[i] = listed[places[i]];
    }
    for (int at = 0; at < range->cards; at++)
        for (int i = 0; i < PF_TRIES; i++)
            planes[at][i] = (uint8_t)pf_hand_card(hands[i], at);
}

/* Draws a slot from the group of each step, and finds its hand. `taken` has bit `card` for each
 * card of each lineup so far. Sets `accepted` to 0 where the slot is empty. */
PF_INLINE void take_slots(pf_drawer *drawer, int r, const struct paths *paths,
                          uint64_t *restrict taken, uint8_t *restrict accepted) {
    uint32_t places[PF_TRIES], words[PF_TRIES], slots[PF_TRIES];
    uint8_t suits[PF_TRIES], *restrict highs = drawer->drawn[2 * r];
    uint8_t *restrict lows = drawer->drawn[2 * r + 1];
    const pf_classes *classes = &drawer->chain.classes;
    const uint32_t *listed = classes->slots[r];
    draw_words(drawer, words);
    for (int i = 0; i < PF_TRIES; i++)
        places[i] = place_in(paths->steps[i].hands, PF_HAND_BITS, &words[i]);
    /* A large chain outgrows the cache, so both loops of lookups prefetch the next steps. */
    PF_EACH_LOOKUP(i, HALF) {
        slots[i] = listed[places[i]];
        slots[HALF + i] = listed[places[HALF + i]];
        PF_PREFETCH(&drawer->chain.aliases[paths->places[i]]);
    }
    for (int i = 0; i < PF_TRIES; i++)
        places[i] = pf_suits_place(slots[i], taken[i]);
    PF_EACH_LOOKUP(i, HALF) {
        suits[i] = classes->suits[places[i]];
        suits[HALF + i] = classes->suits[places[HALF + i]];
        PF_PREFETCH(&drawer->chain.aliases[paths->places[HALF + i]]);
    }
    for (int i = 0; i < PF_TRIES; i++) {
        highs[i] = (uint8_t)(pf_slot_high(slots[i]) + (suits[i] >> 2 & 3));
        lows[i] = (uint8_t)(pf_slot_low(slots[i]) + (suits[i] & 3));
        accepted[i] &= suits[i] != PF_EMPTY_SLOT;
    }
    /* GCC makes vectors of these shifts only if what they shift is no constant. */
    for (int i = 0; r < drawer->chain.range_count - 1 && i < PF_TRIES; i++)
        taken[i] |= (uint64_t)accepted[i] << highs[i] | (uint64_t)accepted[i] << lows[i];
}

PF_INLINE uint8_t least(uint8_t a, uint8_t b) { return a < b ? a : b; }

/* Sets `accepted` to 0 where two planes have the same card, and to 1 elsewhere. The XOR of two
 * cards is 0 only if they are equal, so a running minimum finds a clash. When pick_hands rejects a
 * biased draw it gives PF_NO_CARD in each plane, which is caught here as a clash too. */
PF_INLINE void find_clashes(uint8_t (*planes)[PF_TRIES], int count, uint8_t *restrict accepted) {
    memset(accepted, 1, PF_TRIES);
    for (int later = 1; later < count; later++)
        for (int first = 0; first < later; first += COMPARED) {
            const uint8_t *cards = planes[later], *others[COMPARED];
            for (int k = 0; k < COMPARED; k++)
                others[k] = planes[first + k < later ? first + k : first];
            for (int i = 0; i < PF_TRIES; i++) {
                uint8_t nearest = accepted[i];
                for (int k = 0; k < COMPARED; k++)
                    nearest = least(nearest, cards[i] ^ others[k][i]);
                accepted[i] = nearest;
            }
        }
}

/* These two set `accepted` to 1 for each lineup without a clash. They return the number of planes
 * that they drew. */
PF_INLINE int draw_by_rank(pf_drawer *drawer, struct paths *paths, uint8_t *accepted) {
    _Alignas(PF_CACHE_LINE) uint64_t taken[PF_TRIES] = {0};
    memset(accepted, 1, PF_TRIES);
    for (int r = 0; r < drawer->chain.range_count; r++) {
        take_steps(drawer, r, paths);
        take_slots(drawer, r, paths, taken, accepted);
    }
    return 2 * drawer->chain.range_count;
}

PF_INLINE int draw_by_card(pf_drawer *drawer, struct paths *paths, uint8_t *accepted) {
    const pf_chain *chain = &drawer->chain;
    int count = 0;
    for (int r = 0; r < chain->range_count; r++) {
        const pf_range *range = &chain->ranges[r];
        if (chain->tracked_count) {
            take_steps(drawer, r, paths);
            take_hands(drawer, range, paths->steps, drawer->drawn + count);
        } else if (pf_is_listed(range)) {
            pf_kernels->pick_hands(&drawer->lanes,
                                   (const uint8_t (*)[PF_LIST_ROOM])drawer->lists[r],
                                   (int)range->size, range->cards, drawer->drawn + count);
        } else {
            take_hands(drawer, range, NULL, drawer->drawn + count);
        }
        count += range->cards;
    }
    find_clashes(drawer->drawn, count, accepted);
    return count;
}

/* Queues the accepted lineups. Those at the back fill the gaps at the front, so that most can be
 * copied in blocks. */
PF_INLINE void queue_lineups(pf_drawer *drawer, int planes, const uint8_t *accepted) {
    uint16_t gaps[PF_TRIES], fillers[PF_TRIES], count = 0;
    size_t moves = 0, found = 0;
    for (int i = 0; i < PF_TRIES; i++)
        count = (uint16_t)(count + accepted[i]);
    PF_EACH_LOOKUP(i, count) {
        gaps[moves] = (uint16_t)i;
        moves += 1u - accepted[i];
    }
    PF_EACH_LOOKUP(i, (size_t)PF_TRIES - count) {
        fillers[found] = (uint16_t)(count + i);
        found += accepted[count + i];
    }
    for (int plane = 0; plane < planes; plane += 2) { /* an odd one takes a spare plane along */
        uint8_t (*drawn)[PF_TRIES] = drawer->drawn + plane;
        uint8_t *queue = drawer->queue[plane] + drawer->queued;
        uint8_t *next_queue = drawer->queue[plane + 1] + drawer->queued;
        for (int at = 0; at < count; at += PF_BLOCK) {
            memcpy(queue + at, drawn[0] + at, PF_BLOCK);
            memcpy(next_queue + at, drawn[1] + at, PF_BLOCK);
        }
        PF_EACH_LOOKUP(i, moves) {
            size_t from = fillers[i], to = gaps[i];
            queue[to] = drawn[0][from];
            next_queue[to] = drawn[1][from];
        }
    }
    drawer->queued += count;
    drawer->kept += count;
    drawer->tried += PF_TRIES;
}

PF_INLINE void draw_lineups(pf_drawer *drawer) {
    const pf_chain *chain = &drawer->chain;
    _Alignas(PF_CACHE_LINE) uint8_t accepted[PF_TRIES];
    _Alignas(PF_CACHE_LINE) struct paths paths;
    int planes = (chain->by_rank ? draw_by_rank(drawer, &paths, accepted)
                                 : draw_by_card(drawer, &paths, accepted));
    queue_lineups(drawer, planes, accepted);
}

PF_MULTIVERSION(draw_lineups, (pf_drawer * drawer), (drawer))

int pf_draw_lineups(pf_drawer *drawer, uint64_t wanted) {
    if (drawer->tried && pf_tune_chain(&drawer->tuner, &drawer->chain,
                                       (double)drawer->tried / (double)(drawer->kept + 1), wanted))
        drawer->tried = drawer->kept = 0;
    if (!pf_span_count(drawer->chain.first, PF_STEP_BITS))
        return 0;
    PF_DISPATCH(draw_lineups)(drawer);
    return 1;
}
