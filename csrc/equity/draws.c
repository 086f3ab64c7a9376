#include <string.h>

#include "equity/draws.h"
#include "simd/multiversion.h"

#define MOST_JOINED 255 /* hands in a range. A pair is then two bytes, and stays in the cache */
#define PAIRS_WORDS ((MOST_JOINED * MOST_JOINED + 1) / 4 + 1)
#define JOINED_PER_LINEUP 2 /* more, and listing them costs more than it saves */

/* Lists the seats that have several hands, narrowest first, for those clash soonest. */
static int narrowest_first(const pf_job *job, int *seats) {
    int count = 0;
    for (int seat = 0; seat < job->players; seat++) {
        if (job->sizes[seat] < 2 || job->sizes[seat] > PF_MOST_HANDS)
            continue;
        int at = count++;
        for (; at && job->sizes[seats[at - 1]] > job->sizes[seat]; at--)
            seats[at] = seats[at - 1];
        seats[at] = seat;
    }
    return count;
}

size_t pf_draws_room(const pf_job *job) {
    int seats[PF_MOST_PLAYERS], count = narrowest_first(job, seats);
    size_t words = (size_t)count / 2 * PAIRS_WORDS;
    for (int i = 0; i < count; i++)
        words += 2 * (size_t)job->sizes[seats[i]] + 1;
    return words * sizeof(uint64_t);
}

/* Walker's alias method: draw a place, then its own hand or its other one. Each place holds `total`
 * parts and each hand has size * weight of them, so nothing is rounded. */
static void fill_aliases(pf_range *range, uint16_t *pending) {
    struct pf_alias *aliases = range->aliases;
    uint32_t total = 0, unequal = 0, light = 0, heavy = range->size;
    for (uint32_t i = 0; i < range->size; i++) {
        aliases[i].own = range->size * pf_hand_weight(range->hands[i]);
        aliases[i].other = i;
        total += pf_hand_weight(range->hands[i]);
        unequal |= aliases[i].own ^ aliases[0].own;
    }
    range->total = unequal ? total : 0;
    for (uint32_t i = 0; unequal && i < range->size; i++)
        pending[aliases[i].own < total ? light++ : --heavy] = (uint16_t)i;
    while (light && heavy < range->size) {
        struct pf_alias *taker = &aliases[pending[--light]], *giver = &aliases[pending[heavy]];
        taker->other = pending[heavy];
        giver->own -= total - taker->own;
        if (giver->own < total)
            pending[light++] = pending[heavy++];
    }
}

static uint64_t *take(uint64_t **room, size_t words) {
    *room += words;
    return *room - words;
}

static pf_range range_of(const pf_job *job, int seat, uint64_t **room, uint16_t *pending) {
    pf_range range = {.hands = job->hands[seat], .size = (uint32_t)job->sizes[seat], .seat = seat};
    range.masks = take(room, range.size + 1);
    range.aliases = (struct pf_alias *)take(room, range.size);
    for (uint32_t i = 0; i < range.size; i++)
        range.masks[i] = pf_hand_mask(range.hands[i]);
    range.masks[range.size] = UINT64_MAX;
    fill_aliases(&range, pending);
    return range;
}

/* Adds a second range, no narrower, to a pool of one, if that pays. Returns whether it did. */
static int join(pf_pool *pool, pf_range second, uint64_t lineups, uint64_t **room) {
    pf_range first = pool->first;
    if (pool->pairs || first.total || second.total || second.size > MOST_JOINED ||
        first.size * second.size / JOINED_PER_LINEUP > lineups)
        return 0;
    struct pf_places *pairs = (struct pf_places *)take(room, PAIRS_WORDS);
    uint32_t size = 0;
    for (uint32_t i = 0; i < first.size; i++)
        for (uint32_t j = 0; j < second.size; j++) {
            pairs[size] = (struct pf_places){(uint8_t)i, (uint8_t)j};
            size += !(first.masks[i] & second.masks[j]);
        }
    pairs[size] = (struct pf_places){0, (uint8_t)second.size};
    *pool = (pf_pool){first, second, pairs, size};
    return 1;
}

void pf_start_draws(pf_drawer *drawer, const pf_job *job, uint64_t known, uint64_t lineups,
                    uint64_t *room) {
    int seats[PF_MOST_PLAYERS], count = narrowest_first(job, seats);
    pf_pool *next = drawer->pools;
    for (int i = 0; i < count; i++) {
        pf_range range = range_of(job, seats[i], &room, drawer->pending);
        if (!i || !join(next - 1, range, lineups, &room))
            *next++ = (pf_pool){.first = range, .size = range.size};
    }
    drawer->pool_count = (int)(next - drawer->pools);
    drawer->queued = 0;
    drawer->known = known | ~PF_DECK_BITS; /* so that even the first pool's last mask clashes */
}

/* `count` numbers, each uniform below `bound` or else `bound` itself. The latter stands
 * for the few words that Lemire's method would draw again. Writes on to a multiple of 16. */
PF_INLINE void draw_below(pf_dealer *lanes, uint32_t bound, uint32_t *restrict out, int count) {
    uint32_t unfair = bound ? (0u - bound) % bound : 0;
    uint64_t (*restrict s)[PF_DEALER_LANES] = lanes->s;
    for (int at = 0; at < count; at += 2 * PF_DEALER_LANES) {
        uint32_t *restrict low = out + at, *restrict high = low + PF_DEALER_LANES;
        PF_AS_VECTOR
        for (int i = 0; i < PF_DEALER_LANES; i++) {
            pf_rng lane = {{s[0][i], s[1][i], s[2][i], s[3][i]}};
            uint64_t word = pf_rng_next(&lane);
            s[0][i] = lane.s[0], s[1][i] = lane.s[1], s[2][i] = lane.s[2], s[3][i] = lane.s[3];
            low[i] = (uint32_t)word;
            high[i] = (uint32_t)(word >> 32);
        }
    }
    for (int i = 0; i < count; i++) {
        uint32_t number = (uint32_t)((uint64_t)out[i] * bound >> 32);
        out[i] = out[i] * bound < unfair ? bound : number;
    }
}

PF_INLINE void draw_from(pf_dealer *lanes, const pf_pool *pool, uint32_t *drawn, int count) {
    uint32_t parts[PF_TRIES], size = pool->size, total = pool->first.total;
    draw_below(lanes, size, drawn, count);
    if (total)
        draw_below(lanes, total, parts, count);
    for (int i = 0; total && i < count; i++) {
        if (drawn[i] == size || parts[i] == total) {
            drawn[i] = size;
            continue;
        }
        struct pf_alias alias = pool->first.aliases[drawn[i]];
        drawn[i] ^= (drawn[i] ^ alias.other) & (0u - (parts[i] >= alias.own));
    }
}

PF_INLINE uint64_t mask_at(const pf_pool *pool, uint32_t at) {
    if (!pool->pairs)
        return pool->first.masks[at];
    return pool->first.masks[pool->pairs[at].first] | pool->second.masks[pool->pairs[at].second];
}

/* Adds pool p's draws to `count` lineups, and returns how many of them have no clash. The first
 * pool can clash only with known cards, so it is not worth a pass of its own before the second. */
PF_INLINE size_t sift(pf_drawer *drawer, int p, size_t count) {
    const pf_pool pool = drawer->pools[p], first = drawer->pools[0];
    const uint64_t *before = drawer->used[p % 2], known = drawer->known;
    uint64_t *after = drawer->used[1 - p % 2];
    uint32_t *drawn = drawer->drawn[p], *passed = drawer->passed[p];
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t used = p > 1 ? before[i] : p ? mask_at(&first, drawer->drawn[0][i]) : 0;
        uint64_t mask = mask_at(&pool, drawn[i]);
        after[left] = used | mask;
        passed[left] = (uint32_t)i;
        left += !((used & mask) | ((used | mask) & known));
    }
    return left;
}

PF_INLINE void draw_lineups(pf_drawer *drawer) {
    size_t count = PF_TRIES;
    for (int p = 0; p < drawer->pool_count; p++) {
        draw_from(&drawer->lanes, &drawer->pools[p], drawer->drawn[p], (int)count);
        if (p > 1) /* apart, so that each gets a loop of its own */
            count = sift(drawer, p, count);
        else if (p == 1)
            count = sift(drawer, 1, count);
        else if (drawer->pool_count == 1)
            count = sift(drawer, 0, count);
    }
    /* Only the lineups that are left have their hands looked up, from the last pool back. */
    uint32_t *trail = drawer->passed[drawer->pool_count - 1];
    for (int p = drawer->pool_count - 1; p >= 0; p--) {
        pf_pool pool = drawer->pools[p];
        uint32_t *first = drawer->queue[pool.first.seat] + drawer->queued;
        uint32_t *second = drawer->queue[pool.second.seat] + drawer->queued;
        for (size_t i = 0; i < count; i++) {
            uint32_t at = drawer->drawn[p][trail[i]];
            first[i] = pool.first.hands[pool.pairs ? pool.pairs[at].first : at];
            if (pool.pairs)
                second[i] = pool.second.hands[pool.pairs[at].second];
            if (p > 1)
                trail[i] = drawer->passed[p - 1][trail[i]];
        }
    }
    drawer->queued += (int)count;
}

PF_MULTIVERSION(draw_lineups, (pf_drawer * drawer), (drawer))

void pf_draw_lineups(pf_drawer *drawer) { PF_DISPATCH(draw_lineups)(drawer); }
