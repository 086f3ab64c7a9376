/* Sampled equity, a block of deals at a time. The ranges draw first (equity_draws.h). The board and
 * the hands that may be anything then come from the cards that are left. */
#include <string.h>

#include "discard_block.h"
#include "equity_draws.h"

struct sampler {
    /* The cards of the block, and those that its dealer must skip, rising in every deal. */
    uint8_t dealt[64][PF_BLOCK], held[52][PF_BLOCK], skipped[52][PF_BLOCK], kept[2][PF_BLOCK];
    uint8_t constant[52][PF_BLOCK];
    uint16_t values[PF_MOST_PLAYERS][PF_BLOCK];
    pf_drawer drawer;
    const uint8_t *board[5], *holes[PF_MOST_PLAYERS][3];
    const pf_job *job;
    int known_count, held_count, dealt_count;
    uint64_t known;
    uint8_t known_cards[52];
    pf_sights sights;
    pf_dealer dealer;
    pf_tally tally;
    uint64_t room[];
};

size_t pf_sample_work_bytes(const pf_job *job) {
    return sizeof(struct sampler) + pf_draws_room(job);
}

/* Says where each card comes from. Returns 0 if two known hands share a card. */
static int seat_players(struct sampler *s) {
    const pf_job *job = s->job;
    int apart = 1;
    s->held_count = s->dealt_count = 0;
    s->known = pf_job_board(job) | job->dead;
    for (int i = 0; i < 5; i++)
        s->board[i] = i < job->board_size ? s->constant[job->board[i]] : s->dealt[s->dealt_count++];
    for (int seat = 0; seat < job->players; seat++) {
        int size = job->sizes[seat];
        const uint32_t *hands = job->hands[seat];
        for (int i = 0; i < job->cards[seat]; i++)
            s->holes[seat][i] = size == 0   ? s->dealt[s->dealt_count++]
                                : size == 1 ? s->constant[pf_hand_card(*hands, i)]
                                            : s->held[s->held_count++];
        if (size == 1) {
            apart &= !(s->known & pf_hand_mask(*hands));
            s->known |= pf_hand_mask(*hands);
        }
    }
    s->known_count = pf_live_cards(PF_DECK_BITS & ~s->known, s->known_cards);
    for (int card = 0; card < 52; card++)
        memset(s->constant[card], card, PF_BLOCK);
    return apart;
}

/* Moves a block of lineups off the end of the queue, and sorts their cards among the known ones. */
PF_INLINE void take_lineups(struct sampler *s) {
    int count = s->known_count, plane = 0;
    s->drawer.queued -= PF_BLOCK;
    for (int i = 0; i < count; i++)
        memset(s->skipped[i], s->known_cards[i], PF_BLOCK);
    for (int seat = 0; seat < s->job->players; seat++)
        for (int at = 0; s->job->sizes[seat] > 1 && at < s->job->cards[seat]; at++) {
            const uint32_t *hands = s->drawer.queue[seat] + s->drawer.queued;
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

/* Adds the low ranks of some planes: the ace as bit 0, up to the eight as bit 7. */
PF_INLINE void add_low_ranks(uint8_t *restrict ranks, const uint8_t *const *planes, int count) {
    for (int i = 0; i < count; i++)
        for (int bit = 0; bit < 8; bit++) {
            uint8_t rank = (uint8_t)(4 * ((bit + 12) % 13)), low = (uint8_t)(1 << bit);
            for (int deal = 0; deal < PF_BLOCK; deal++)
                ranks[deal] |= (planes[i][deal] & 0x3C) == rank ? low : 0;
        }
}

/* Orders lows as pf_low_value does, but without a table, so that loops over it can be widened. */
PF_INLINE uint8_t low_of(uint8_t ranks) {
    uint8_t rest = ranks;
    for (int i = 0; i < 4; i++)
        rest &= (uint8_t)(rest - 1);
    uint8_t five = ranks ^ (rest & (uint8_t)(rest - 1));
    return (uint8_t)(~five & -(rest != 0));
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
        uint8_t best_lows[PF_BLOCK] = {0};
        if (three && !lazy)
            pf_discard_block(&s->sights, hole, s->kept);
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
                uint8_t low = low_of(ranks[deal]);
                best_lows[deal] = low > best_lows[deal] ? low : best_lows[deal];
            }
            for (int deal = 0; deal < PF_BLOCK; deal++)
                lows[seat][deal] = best_lows[deal];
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
    for (int deal = 0; if_none && deal < PF_BLOCK; deal++)
        ways[deal] = best[deal] ? ways[deal] : 0;
    for (int deal = 0; deal < PF_BLOCK; deal++)
        most = ways[deal] > most ? ways[deal] : most;
    for (int deal = 0; if_none && deal < PF_BLOCK; deal++)
        ways[deal] = best[deal] ? ways[deal] : if_none;
    for (int seat = 0; seat < players; seat++)
        for (int deal = 0; deal < PF_BLOCK; deal++)
            values[seat][deal] = (uint16_t)(ways[deal] & -(values[seat][deal] == best[deal]));
    return most;
}

PF_INLINE uint16_t count_equal(const uint16_t *ways, uint16_t wanted) {
    uint16_t count = 0;
    for (int deal = 0; deal < PF_BLOCK; deal++)
        count = (uint16_t)(count + (ways[deal] == wanted));
    return count;
}

/* Tallies one player's shares in high-low, as find_winners left them. */
PF_INLINE void count_halves(const uint16_t *highs, int most, const uint16_t *lows, int most_lows,
                            int seat, pf_tally *tally) {
    uint16_t both[PF_BLOCK], no_low = (uint16_t)(tally->players + 1);
    for (int deal = 0; deal < PF_BLOCK; deal++)
        both[deal] = (uint16_t)(highs[deal] << 8 | lows[deal]);
    for (int high = 0; high <= most; high++) {
        uint64_t *cells = pf_tally_cell(tally, (unsigned)seat, (unsigned)high);
        for (int low = !high; low <= most_lows; low++)
            cells[low] += count_equal(both, (uint16_t)(high << 8 | low));
        if (high)
            cells[no_low] += count_equal(both, (uint16_t)(high << 8 | no_low));
    }
}

PF_INLINE void count_block(struct sampler *s, int deals) {
    const pf_job *job = s->job;
    uint16_t lows[PF_MOST_PLAYERS][PF_BLOCK];
    judge(s, lows);
    int most = find_winners(s->values, job->players, 0);
    s->tally.cells[s->tally.last] += (uint64_t)deals;
    uint16_t no_low = (uint16_t)(job->players + 1);
    int most_lows = job->high_low ? find_winners(lows, job->players, no_low) : 0;
    for (int seat = 0; seat < job->players; seat++) {
        uint16_t *highs = s->values[seat];
        for (int deal = deals; deal < PF_BLOCK; deal++)
            highs[deal] = lows[seat][deal] = 0;
        for (uint16_t ways = 1; !job->high_low && ways <= most; ways++)
            *pf_tally_cell(&s->tally, (unsigned)seat, ways) += count_equal(highs, ways);
        if (job->high_low)
            count_halves(highs, most, lows[seat], most_lows, seat, &s->tally);
    }
}

/* *tries is the most lineups to draw, and becomes the number drawn. */
PF_INLINE void run(struct sampler *s, uint64_t deals, uint64_t *tries) {
    const pf_job *job = s->job;
    int discards = pf_job_has_policy(job), on_flop = job->discard == PF_DISCARD_ON_FLOP;
    int flop_varies = on_flop && job->board_size < 3;
    uint64_t most_tries = *tries;
    *tries = 0;
    for (int first = 1; deals; first = 0) {
        int block = deals < PF_BLOCK ? (int)deals : PF_BLOCK;
        for (; s->held_count && s->drawer.queued < PF_BLOCK; *tries += PF_TRIES) {
            if (*tries >= most_tries)
                return;
            pf_draw_lineups(&s->drawer);
        }
        if (s->held_count || first)
            take_lineups(s);
        deal_rest(s);
        if (discards && (first || flop_varies))
            pf_see_block(&s->sights, job->policy, on_flop ? s->board : NULL);
        count_block(s, block);
        deals -= (uint64_t)block;
    }
}

PF_WIDENED(pf_run_sampler, run, (struct sampler * s, uint64_t deals, uint64_t *tries),
           (s, deals, tries))

int pf_equity_sample(const pf_job *job, void *work, uint64_t seed, uint64_t stream, uint64_t deals,
                     uint64_t *tries, uint64_t *out) {
    struct sampler *s = work;
    if (!pf_job_is_sound(job, 0))
        return 0;
    s->job = job;
    pf_dealer_seed(&s->dealer, seed, stream);
    pf_dealer_seed(&s->drawer.lanes, pf_rng_next(&s->dealer.spare), stream);
    pf_tally_start(&s->tally, job, out);
    if (seat_players(s)) {
        pf_start_draws(&s->drawer, job, s->known, deals, s->room);
        pf_run_sampler(s, deals, tries);
    }
    pf_tally_finish(&s->tally);
    return 1;
}
