/* Seeded hands among automatic players. The plain twin is Hand, driven by auto_action. */
#include <string.h>

#include "api/pineapple.h"
#include "core/deal.h"
#include "pineapple/player/table.h"
#include "simd/kernels.h"

static const uint8_t NONE_MUCKED[PF_PA_MOST_SEATS] = {0};

typedef struct {
    pf_betting betting;
    pf_action_history history;
    pf_hole holes[PF_PA_MOST_SEATS];
    uint8_t board[5];
    unsigned players[PF_PA_MOST_SEATS]; /* by seat */
    double luck[PF_PA_MOST_SEATS];
} hand;

/* Adds the luck of the streets that the machine has dealt since `street`. */
static void add_luck(hand *h, const pf_policy *policy, unsigned street, uint64_t seed) {
    const pf_betting *b = &h->betting;
    pf_luck_inputs inputs = {.policy = policy,
                             .dead = b->dead,
                             .rake = b->rules.rake,
                             .discard = b->rules.discard,
                             .seats = b->seats,
                             .live = b->live,
                             .high_low = b->rules.high_low};
    memcpy(inputs.put_in, b->collected, sizeof inputs.put_in);
    memcpy(inputs.board, h->board, sizeof inputs.board);
    for (unsigned seat = 0; seat < b->seats; seat++) {
        inputs.held[seat] = h->holes[seat].held;
        inputs.dealt |= h->holes[seat].held | h->holes[seat].thrown;
    }
    while (street++ < (unsigned)b->street)
        pf_add_luck(&inputs, street, seed, h->luck);
}

static void discard(hand *h, const pf_policy *policy) {
    const pf_bet_timing timing = h->betting.rules.discard;
    pf_hole *hole = &h->holes[h->betting.turn];
    const uint64_t kept = pf_kept(pf_discard_view(policy, timing, h->board), timing, hole->held);
    *hole = (pf_hole){.held = kept, .thrown = hole->held ^ kept};
    pf_bet_apply(&h->betting, PF_DISCARD, 0);
}

static void play_out(const pf_player_model *model, const pf_player_table *table, hand *h,
                     uint64_t seed, uint64_t luck_seed) {
    pf_betting *b = &h->betting;
    pf_field field;
    pf_field_start(&field, table->policy, b->rules.discard, b->rules.high_low);
    unsigned street = PF_PREFLOP;
    for (uint64_t step = 1;; step++) {
        if (table->adjusted && street < (unsigned)b->street)
            add_luck(h, table->policy, street, luck_seed);
        street = b->street;
        if (!b->waiting)
            return;
        if (b->phase == PF_DISCARDING) {
            discard(h, table->policy);
        } else if (!table->automatic[h->players[b->turn]]) {
            pf_make_move(b, &h->history, PF_NET_CHECK_OR_CALL, 0);
        } else {
            pf_public_state state = pf_public_state_of(b, &h->history, h->board, table->policy);
            state.network_only = table->network_only;
            const pf_hole hole = h->holes[b->turn];
            float chances[PF_PLAYER_MOVES];
            pf_menu menu;
            pf_field_advance(&field, h->board, b->street);
            pf_player_move_chances(model, &state, &field, hole, &menu, chances);
            unsigned move = pf_player_draw(&state, hole.held, chances, pf_sim_seed(seed, step, 0));
            pf_make_move(b, &h->history, move, menu.totals[move]);
        }
    }
}

/* A seat has won if it takes as much as it would with the best hand alone. Less is a split. */
static pf_player_outcome outcome(const pf_betting *before, const pf_betting *after, unsigned seat) {
    if (!(before->live & pf_seat_bit(seat)))
        return PF_PLAYER_FOLDED;
    if (after->stacks[seat] == before->stacks[seat])
        return PF_PLAYER_LOST;
    pf_betting best = *before;
    pf_bet_hands alone = {0};
    alone.high[seat] = 1;
    pf_bet_settle(&best, &alone, NONE_MUCKED);
    return after->stacks[seat] == best.stacks[seat] ? PF_PLAYER_WON : PF_PLAYER_SPLIT;
}

static void settle(const pf_player_table *table, const hand *h, pf_player_record *records) {
    pf_betting end = h->betting;
    pf_bet_hands hands = {0};
    if (pf_several(end.live))
        pf_judge_holes(&end, table->policy, h->holes, h->board, &hands);
    pf_bet_settle(&end, &hands, NONE_MUCKED);
    for (unsigned seat = 0; seat < end.seats; seat++) {
        const unsigned player = h->players[seat];
        records[player] =
            (pf_player_record){.net = (int64_t)end.stacks[seat] - (int64_t)table->stacks[player],
                               .outcome = outcome(&h->betting, &end, seat),
                               .high = hands.high[seat],
                               .low = hands.low[seat],
                               .luck = h->luck[seat]};
    }
}

/* Starts hand `number` from one row of a block of shuffled decks. `planes` is by place in the deck
 * and then by row. */
static int deal(const pf_player_table *table, uint64_t number, uint8_t (*planes)[PF_BLOCK],
                size_t row, hand *h) {
    const unsigned seats = table->seats, dealt = pf_bet_cards_dealt(table->rules);
    const unsigned first = table->first % seats + (table->rotate ? (unsigned)(number % seats) : 0);
    uint64_t stacks[PF_PA_MOST_SEATS];
    h->history = (pf_action_history){0};
    for (unsigned seat = 0; seat < seats; seat++) {
        h->players[seat] = (first + seat) % seats;
        stacks[seat] = table->stacks[h->players[seat]];
        h->holes[seat] = (pf_hole){0};
        h->luck[seat] = 0;
        for (unsigned card = 0; card < dealt; card++)
            h->holes[seat].held |= pf_card_bit(planes[dealt * seat + card][row]);
    }
    for (int card = 0; card < 5; card++)
        h->board[card] = planes[dealt * seats + pf_pa_board_place(card)][row];
    return pf_bet_start(&h->betting, table->rules, table->forced, seats, stacks);
}

int pf_player_play(const pf_player_model *model, const pf_player_table *table, uint64_t seed,
                   uint64_t stream, size_t start, size_t stop, pf_player_record *records) {
    if (!model || table->seats < 2 || table->seats > PF_PA_MOST_SEATS || !table->policy ||
        start > stop || stop > PF_PA_STREAM_HANDS)
        return 0;
    const int cards = (int)(pf_bet_cards_dealt(table->rules) * table->seats) + PF_PA_TABLE_CARDS;
    uint8_t planes[3 * PF_PA_MOST_SEATS + PF_PA_TABLE_CARDS][PF_BLOCK];
    pf_dealer dealer;
    hand h;
    pf_dealer_seed(&dealer, seed, stream);
    for (size_t row = 0; row < stop; row++) {
        if (row % PF_BLOCK == 0)
            pf_kernels->deal_block(&dealer, 52, cards, planes);
        if (row < start)
            continue;
        const uint64_t number = stream * PF_PA_STREAM_HANDS + row;
        if (!deal(table, number, planes, row % PF_BLOCK, &h))
            return 0;
        play_out(model, table, &h, pf_sim_seed(seed, number, 0), pf_sim_seed(seed, number, 2));
        settle(table, &h, records + (row - start) * table->seats);
    }
    return 1;
}
