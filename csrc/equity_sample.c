/* Sampled equity, a block of deals at a time.
 *
 * Every range draws a hand on its own, and a lineup in which two hands share a card is thrown away
 * whole. Redrawing only the later hand would be quicker, and would favour the earlier seats. The
 * board and the hands that may be anything then come from the cards that are left. */
#include <string.h>

#include "equity.h"
#include "kernels.h"

#define TRIES 256 /* lineups drawn together */

/* Walker's alias method: draw a slot, then its own hand or its alias. */
struct slot {
    uint64_t mask;
    uint32_t hand, own, alias;
};

struct range {
    const struct slot *slots;
    int seat;
    uint32_t size, total; /* total is 0 if all the weights are equal */
};

struct sampler {
    /* The cards of the block, and those that its dealer must skip, rising in every deal. */
    uint8_t dealt[64][PF_BLOCK], held[52][PF_BLOCK], skipped[52][PF_BLOCK], kept[2][PF_BLOCK];
    uint8_t constant[52][PF_BLOCK];
    uint16_t values[PF_MOST_PLAYERS][PF_BLOCK];
    uint32_t drawn[PF_MOST_PLAYERS][TRIES], queue[PF_MOST_PLAYERS][TRIES + PF_BLOCK];
    const uint8_t *board[5], *holes[PF_MOST_PLAYERS][3];
    const pf_job *job;
    int queued, range_count, known_count, held_count, dealt_count;
    uint64_t known;
    uint8_t known_cards[52];
    struct range ranges[PF_MOST_PLAYERS];
    pf_sight sights[PF_BLOCK];
    pf_dealer dealer;
    pf_rng rng;
    pf_tally tally;
    uint16_t pending[PF_MOST_HANDS];
    struct slot slots[];
};

size_t pf_sample_work_bytes(const pf_job *job) {
    size_t slots = 0;
    for (int seat = 0; seat < job->players; seat++)
        if (job->sizes[seat] > 0 && job->sizes[seat] <= PF_MOST_HANDS)
            slots += (size_t)job->sizes[seat];
    return sizeof(struct sampler) + slots * sizeof(struct slot);
}

/* Each slot holds `total` parts and each hand has size * weight of them, so nothing is rounded. */
static uint32_t fill_slots(struct slot *slots, const uint32_t *hands, uint32_t size,
                           uint16_t *pending) {
    uint32_t total = 0, unequal = 0, light = 0, heavy = size;
    for (uint32_t i = 0; i < size; i++) {
        struct slot slot = {pf_hand_mask(hands[i]), hands[i], size * pf_hand_weight(hands[i]), i};
        slots[i] = slot;
        total += pf_hand_weight(hands[i]);
        unequal |= slot.own ^ slots[0].own;
    }
    if (!unequal)
        return 0;
    for (uint32_t i = 0; i < size; i++)
        pending[slots[i].own < total ? light++ : --heavy] = (uint16_t)i;
    while (light && heavy < size) {
        struct slot *taker = &slots[pending[--light]], *giver = &slots[pending[heavy]];
        taker->alias = pending[heavy];
        giver->own -= total - taker->own;
        if (giver->own < total)
            pending[light++] = pending[heavy++];
    }
    return total;
}

/* Says where each card comes from. Returns 0 if two known hands share a card. */
static int seat_players(struct sampler *s) {
    const pf_job *job = s->job;
    struct slot *slots = s->slots;
    int apart = 1;
    s->queued = s->range_count = s->held_count = s->dealt_count = 0;
    s->known = pf_job_board(job) | job->dead;
    for (int i = 0; i < 5; i++)
        s->board[i] = i < job->board_size ? s->constant[job->board[i]] : s->dealt[s->dealt_count++];
    for (int seat = 0; seat < job->players; seat++) {
        uint32_t size = (uint32_t)job->sizes[seat];
        const uint32_t *hands = job->hands[seat];
        for (int i = 0; i < job->cards[seat]; i++)
            s->holes[seat][i] = size == 0   ? s->dealt[s->dealt_count++]
                                : size == 1 ? s->constant[pf_hand_card(*hands, i)]
                                            : s->held[s->held_count++];
        if (size == 1) {
            apart &= !(s->known & pf_hand_mask(*hands));
            s->known |= pf_hand_mask(*hands);
        } else if (size) {
            struct range range = {slots, seat, size, fill_slots(slots, hands, size, s->pending)};
            s->ranges[s->range_count++] = range;
            slots += size;
        }
    }
    s->known_count = pf_live_cards(PF_DECK_BITS & ~s->known, s->known_cards);
    for (int card = 0; card < 52; card++)
        memset(s->constant[card], card, PF_BLOCK);
    return apart;
}

/* Draws TRIES lineups a range at a time, dropping those that clash, and queues the rest. */
PF_INLINE void draw_lineups(struct sampler *s) {
    uint64_t used[TRIES];
    uint16_t alive[TRIES];
    int count = TRIES;
    pf_rng rng = s->rng;
    for (int i = 0; i < TRIES; i++) {
        used[i] = s->known;
        alive[i] = (uint16_t)i;
    }
    for (int r = 0; r < s->range_count; r++) {
        struct range range = s->ranges[r];
        int left = 0;
        for (int i = 0; i < count; i++) {
            uint32_t at = pf_rng_below(&rng, range.size);
            if (range.total) {
                uint32_t other = 0u - (pf_rng_below(&rng, range.total) >= range.slots[at].own);
                at ^= (at ^ range.slots[at].alias) & other;
            }
            uint64_t before = used[i], mask = range.slots[at].mask;
            uint16_t lineup = alive[i];
            s->drawn[r][lineup] = range.slots[at].hand;
            alive[left] = lineup;
            used[left] = before | mask;
            left += !(before & mask);
        }
        count = left;
    }
    for (int r = 0; r < s->range_count; r++)
        for (int i = 0; i < count; i++)
            s->queue[r][s->queued + i] = s->drawn[r][alive[i]];
    s->queued += count;
    s->rng = rng;
}

/* Moves a block of lineups off the end of the queue, and sorts their cards among the known ones. */
PF_INLINE void take_lineups(struct sampler *s) {
    int count = s->known_count, plane = 0;
    s->queued -= PF_BLOCK;
    for (int i = 0; i < count; i++)
        memset(s->skipped[i], s->known_cards[i], PF_BLOCK);
    for (int r = 0; r < s->range_count; r++)
        for (int at = 0; at < s->job->cards[s->ranges[r].seat]; at++) {
            const uint32_t *hands = s->queue[r] + s->queued;
            uint8_t card[PF_BLOCK];
            for (int deal = 0; deal < PF_BLOCK; deal++)
                card[deal] = (uint8_t)pf_hand_card(hands[deal], at);
            memcpy(s->held[plane++], card, PF_BLOCK);
            for (int i = 0; i < count; i++)
                for (int deal = 0; deal < PF_BLOCK; deal++) {
                    uint8_t here = s->skipped[i][deal], moving = card[deal];
                    s->skipped[i][deal] = here < moving ? here : moving;
                    card[deal] = here < moving ? moving : here;
                }
            memcpy(s->skipped[count++], card, PF_BLOCK);
        }
}

/* The dealer numbers the cards that are left: each skipped one moves those above it up. */
PF_INLINE void deal_rest(struct sampler *s) {
    int skipped = s->known_count + s->held_count;
    pf_kernels->deal_block(&s->dealer, 52 - skipped, s->dealt_count, s->dealt);
    for (int plane = 0; skipped && plane < s->dealt_count; plane++) {
        int8_t card[PF_BLOCK];
        memcpy(card, s->dealt[plane], PF_BLOCK);
        for (int i = 0; i < skipped; i++)
            for (int deal = 0; deal < PF_BLOCK; deal++)
                card[deal] = (int8_t)(card[deal] + (card[deal] >= (int8_t)s->skipped[i][deal]));
        memcpy(s->dealt[plane], card, PF_BLOCK);
    }
}

PF_INLINE void throw_cards(struct sampler *s, const uint8_t *const *hole) {
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        unsigned a = hole[0][deal], b = hole[1][deal], c = hole[2][deal];
        unsigned thrown = pf_discard(s->sights[deal], a, b, c);
        s->kept[0][deal] = (uint8_t)(a == thrown ? c : a);
        s->kept[1][deal] = (uint8_t)(b == thrown ? c : b);
    }
}

/* The ranks of some planes, as pf_low_value indexes them. */
PF_INLINE void add_low_ranks(uint8_t *ranks, const uint8_t *const *planes, int count) {
    static const uint8_t LOW_BIT[13] = {64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 128};
    for (int i = 0; i < count; i++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            ranks[deal] |= LOW_BIT[planes[i][deal] >> 2];
}

/* Sets s->values to each player's high, and `lows` to their low if there is one to be won. */
PF_INLINE void judge(struct sampler *s, uint16_t (*lows)[PF_BLOCK]) {
    const pf_job *job = s->job;
    const uint8_t *planes[7];
    uint8_t board_lows[PF_BLOCK] = {0};
    memcpy(planes, s->board, sizeof s->board);
    if (job->high_low)
        add_low_ranks(board_lows, planes, 5);
    for (int seat = 0; seat < job->players; seat++) {
        const uint8_t *const *hole = s->holes[seat];
        int three = job->cards[seat] == 3, lazy = three && job->discard == PF_DISCARD_NEVER;
        if (three && !lazy)
            throw_cards(s, hole);
        for (int choice = 0; choice < (lazy ? 3 : 1); choice++) {
            uint16_t other[PF_BLOCK], *best = s->values[seat];
            planes[5] = three && !lazy ? s->kept[0] : hole[choice == 2];
            planes[6] = three && !lazy ? s->kept[1] : hole[choice ? 2 : 1];
            pf_kernels->evaluate_block(planes, 7, choice ? other : best);
            for (int deal = 0; choice && deal < PF_BLOCK; deal++)
                best[deal] = other[deal] > best[deal] ? other[deal] : best[deal];
            if (!job->high_low)
                continue;
            uint8_t ranks[PF_BLOCK];
            memcpy(ranks, board_lows, PF_BLOCK);
            add_low_ranks(ranks, planes + 5, 2);
            for (int deal = 0; deal < PF_BLOCK; deal++) {
                uint16_t low = PF_LOW_VALUES[ranks[deal]];
                lows[seat][deal] = choice && lows[seat][deal] > low ? lows[seat][deal] : low;
            }
        }
    }
}

/* Replaces each value by 0, or if it is its deal's best, by how many players share it. Returns the
 * most who share one. A deal whose best is 0 is shared by `if_none`. */
PF_INLINE int find_winners(uint16_t (*values)[PF_BLOCK], int players, uint16_t if_none) {
    uint16_t best[PF_BLOCK] = {0}, ways[PF_BLOCK] = {0}, most = 0;
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            best[deal] = values[seat][deal] > best[deal] ? values[seat][deal] : best[deal];
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            ways[deal] = (uint16_t)(ways[deal] + (values[seat][deal] == best[deal]));
    for (int deal = 0; deal < PF_BLOCK; deal++) {
        ways[deal] = best[deal] ? ways[deal] : if_none;
        most = ways[deal] > most ? ways[deal] : most;
    }
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            values[seat][deal] = (uint16_t)(ways[deal] & -(values[seat][deal] == best[deal]));
    return most;
}

PF_INLINE void count_block(struct sampler *s, int deals) {
    const pf_job *job = s->job;
    uint16_t lows[PF_MOST_PLAYERS][PF_BLOCK];
    judge(s, lows);
    int most = find_winners(s->values, job->players, 0);
    s->tally.cells[s->tally.last] += (uint64_t)deals;
    if (job->high_low) {
        find_winners(lows, job->players, (uint16_t)(job->players + 1));
        for (int seat = 0; seat < job->players; seat++)
            for (int deal = 0; deal < deals; deal++) {
                unsigned high = s->values[seat][deal], low = lows[seat][deal];
                pf_tally_cell(&s->tally, (unsigned)seat, high)[low] +=
                    (high != 0) | (low - 1 < (unsigned)job->players);
            }
        return;
    }
    for (int seat = 0; seat < job->players; seat++) {
        for (int deal = deals; deal < PF_BLOCK; deal++)
            s->values[seat][deal] = 0;
        for (uint16_t ways = 1; ways <= most; ways++) {
            uint16_t count = 0;
            for (int deal = 0; deal < PF_BLOCK; deal++)
                count = (uint16_t)(count + (s->values[seat][deal] == ways));
            *pf_tally_cell(&s->tally, (unsigned)seat, ways) += count;
        }
    }
}

/* Returns the lineups drawn. */
PF_INLINE uint64_t run(struct sampler *s, uint64_t deals, uint64_t most_tries) {
    const pf_job *job = s->job;
    int discards = pf_job_has_policy(job), on_flop = job->discard == PF_DISCARD_ON_FLOP;
    int flop_varies = on_flop && job->board_size < 3;
    uint64_t tries = 0;
    for (int first = 1; deals; first = 0) {
        int block = deals < PF_BLOCK ? (int)deals : PF_BLOCK;
        for (; s->range_count && s->queued < PF_BLOCK; tries += TRIES) {
            if (tries >= most_tries)
                return tries;
            draw_lineups(s);
        }
        if (s->range_count || first)
            take_lineups(s);
        deal_rest(s);
        for (int deal = 0; discards && (first || flop_varies) && deal < PF_BLOCK; deal++)
            s->sights[deal] = on_flop ? pf_see_flop(job->policy, s->board[0][deal],
                                                    s->board[1][deal], s->board[2][deal])
                                      : pf_see_nothing(job->policy);
        count_block(s, block);
        deals -= (uint64_t)block;
    }
    return tries;
}

#ifdef PF_X86
/* The same C again, for the compiler to widen. */
PF_TARGET("avx2") static uint64_t run_avx2(struct sampler *s, uint64_t deals, uint64_t most_tries) {
    return run(s, deals, most_tries);
}
#endif

static uint64_t run_best(struct sampler *s, uint64_t deals, uint64_t most_tries) {
#ifdef PF_X86
    if (pf_kernels->backend >= PF_AVX2)
        return run_avx2(s, deals, most_tries);
#endif
    return run(s, deals, most_tries);
}

int pf_equity_sample(const pf_job *job, void *work, uint64_t seed, uint64_t stream, uint64_t deals,
                     uint64_t *tries, uint64_t *out) {
    struct sampler *s = work;
    if (!pf_job_is_sound(job, 0))
        return 0;
    s->job = job;
    pf_dealer_seed(&s->dealer, seed, stream);
    pf_rng_seed(&s->rng, pf_rng_next(&s->dealer.spare), stream);
    pf_tally_start(&s->tally, job, out);
    if (seat_players(s))
        *tries = run_best(s, deals, *tries);
    pf_tally_finish(&s->tally);
    return 1;
}
