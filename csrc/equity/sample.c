/* Estimates equity by Monte Carlo, a block of deals at a time. The ranges draw first, by rejection
 * sampling (draws.h). The board and the `random` hands are then dealt from the cards that are left,
 * so they never clash. */
#include <string.h>

#include "core/deal.h"
#include "equity/draws.h"
#include "equity/sample.h"
#include "equity/showdown.h"
#include "simd/multiversion.h"

struct sampler {
    /* These are planes, each with one card for every deal of the block. `held` comes from the
     * ranges, `dealt` from the dealer, and constant[c] is the known card c in every deal. `skipped`
     * has the known and held cards, sorted within each deal, for the dealer to skip. */
    uint8_t dealt[64][PF_BLOCK], held[53][PF_BLOCK], skipped[53][PF_BLOCK];
    uint8_t constant[52][PF_BLOCK];
    pf_drawer drawer;
    pf_deals deals;
    int known_count, held_count, dealt_count;
    uint64_t known;
    uint8_t known_cards[52];
    pf_dealer dealer;
    pf_tally tally;
    uint32_t room[];
};

size_t pf_sample_work_bytes(const pf_job *job) {
    return sizeof(struct sampler) + pf_chain_room(job);
}

/* Points each hole card and board card at its plane. Returns 0 if two known hands share a card. */
static int seat_players(struct sampler *s) {
    const pf_job *job = s->deals.job;
    int disjoint = 1;
    s->held_count = s->dealt_count = 0;
    s->known = pf_job_board(job) | job->dead;
    for (int i = 0; i < 5; i++)
        s->deals.board[i] =
            i < job->board_size ? s->constant[job->board[i]] : s->dealt[s->dealt_count++];
    for (int seat = 0; seat < job->players; seat++) {
        int size = job->sizes[seat];
        const uint32_t *hands = job->hands[seat];
        for (int i = 0; i < job->cards[seat]; i++)
            s->deals.holes[seat][i] = size == 0   ? s->dealt[s->dealt_count++]
                                      : size == 1 ? s->constant[pf_hand_card(*hands, i)]
                                                  : s->held[s->held_count++];
        if (size == 1) {
            disjoint &= !(s->known & pf_hand_mask(*hands));
            s->known |= pf_hand_mask(*hands);
        }
    }
    memset(s->held[s->held_count], PF_NO_CARD, PF_BLOCK);
    s->known_count = pf_live_cards(PF_DECK_BITS & ~s->known, s->known_cards);
    for (int card = 0; card < 52; card++)
        memset(s->constant[card], card, PF_BLOCK);
    return disjoint;
}

/* Moves a block of lineups off the end of the queue. */
PF_INLINE void take_lineups(struct sampler *s) {
    s->drawer.queued -= PF_BLOCK;
    for (int plane = 0; plane < s->held_count; plane++)
        memcpy(s->held[plane], s->drawer.queue[plane] + s->drawer.queued, PF_BLOCK);
}

PF_INLINE void put_in_order(uint8_t *low, uint8_t *high) {
    uint8_t a = *low, b = *high;
    *low = a < b ? a : b;
    *high = a < b ? b : a;
}

/* Builds `skipped` by an insertion sort without branches, which takes two held planes in each pass.
 * An odd last plane is paired with one of PF_NO_CARD, which sorts to the end. */
PF_INLINE void list_skipped(struct sampler *s) {
    int count = s->known_count;
    for (int i = 0; i < count; i++)
        memset(s->skipped[i], s->known_cards[i], PF_BLOCK);
    for (int plane = 0; plane < s->held_count; plane += 2, count += 2) {
        uint8_t first[PF_BLOCK], second[PF_BLOCK];
        memcpy(first, s->held[plane], PF_BLOCK);
        memcpy(second, s->held[plane + 1], PF_BLOCK);
        for (int i = 0; i < count; i++) {
            PF_AS_VECTOR
            for (int deal = 0; deal < PF_BLOCK; deal++) {
                put_in_order(&s->skipped[i][deal], &first[deal]);
                put_in_order(&s->skipped[i][deal], &second[deal]);
            }
        }
        for (int deal = 0; deal < PF_BLOCK; deal++)
            put_in_order(&first[deal], &second[deal]);
        memcpy(s->skipped[count], first, PF_BLOCK);
        memcpy(s->skipped[count + 1], second, PF_BLOCK);
    }
}

/* Deals the remaining cards. The dealer draws each one's index among the cards that are left, and
 * adding one for each skipped card at or below it turns that index into the card. */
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

/* Samples and tallies so many deals. *tries is the most lineups to draw, and becomes the number
 * drawn. */
PF_INLINE void run(struct sampler *s, uint64_t deals, uint64_t *tries) {
    const pf_job *job = s->deals.job;
    int discards = pf_job_has_policy(job), on_flop = job->discard == PF_DISCARD_ON_FLOP;
    int flop_varies = on_flop && job->board_size < 3;
    uint64_t most_tries = *tries;
    *tries = 0;
    for (int first = 1; deals; first = 0) {
        int block = deals < PF_BLOCK ? (int)deals : PF_BLOCK;
        for (; s->held_count && s->drawer.queued < PF_BLOCK; *tries += PF_TRIES) {
            int none_yet = first && !s->drawer.queued;
            if (*tries >= (none_yet ? most_tries / 8 : most_tries) ||
                !pf_draw_lineups(&s->drawer, deals))
                return;
        }
        if (s->held_count)
            take_lineups(s);
        if (s->dealt_count && (s->held_count || first))
            list_skipped(s);
        if (s->dealt_count)
            deal_rest(s);
        if (discards && (first || flop_varies))
            pf_see_block(&s->deals.views, job->policy, on_flop ? s->deals.board : NULL);
        pf_show_down(&s->deals, block, &s->tally);
        deals -= (uint64_t)block;
    }
}

PF_MULTIVERSION(run, (struct sampler * s, uint64_t deals, uint64_t *tries), (s, deals, tries))

int pf_equity_sample(const pf_job *job, void *work, uint64_t seed, uint64_t stream, uint64_t deals,
                     uint64_t *tries, uint64_t *out) {
    struct sampler *s = pf_aligned(work);
    if (!pf_job_is_valid(job, 0))
        return 0;
    s->deals.job = job;
    pf_dealer_seed(&s->dealer, seed, stream);
    pf_seed_draws(&s->drawer, pf_rng_next(&s->dealer.spare), stream);
    pf_tally_start(&s->tally, job, out);
    if (seat_players(s)) {
        pf_start_draws(&s->drawer, job, s->known, s->room);
        PF_DISPATCH(run)(s, deals, tries);
    }
    pf_tally_finish(&s->tally);
    return 1;
}
