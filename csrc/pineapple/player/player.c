/* One decision of the automatic player, from the public state and a seat's cards to a move. */
#include "core/deal.h"
#include "core/random.h"
#include "pineapple/player/network.h"
#include "pineapple/player/table.h"
#include "simd/multiversion.h"

/* Training keeps a small chance of every move, to go on learning its value. Play drops a move
 * that is less than this share as likely as the likeliest. */
#define RAREST 0.02f

PF_MULTIVERSION(pf_forward, (const pf_player_net *net, pf_activations *activations),
                (net, activations))

/* Writes the moves' chances for one hole. The betting inputs are in `activations` already. */
static void chances_for_hole(const pf_player_model *model, const pf_public_state *state,
                             const pf_field *field, pf_hole hole, unsigned offered,
                             pf_activations *activations, float *chances) {
    pf_card_inputs_of(field, hole, &activations->situation.cards);
    PF_DISPATCH(pf_forward)(&model->nets[state->seats > 2][state->street], activations);
    pf_softmax(activations->logits, offered, RAREST, chances);
    if (chances[PF_NET_FOLD] > 0 && !state->network_only && pf_call_is_safe(state, hole)) {
        chances[PF_NET_CHECK_OR_CALL] += chances[PF_NET_FOLD];
        chances[PF_NET_FOLD] = 0;
    }
}

void pf_player_move_chances(const pf_player_model *model, const pf_public_state *state,
                            const pf_field *field, pf_hole hole, pf_menu *menu, float *chances) {
    pf_activations activations;
    pf_betting_inputs_of(state, &activations.situation.betting, menu);
    chances_for_hole(model, state, field, hole, menu->offered, &activations, chances);
}

static unsigned board_size(const pf_public_state *state) {
    return state->street ? 2 + state->street : 0;
}

static uint64_t board_of(const pf_public_state *state) {
    uint64_t board = 0;
    for (unsigned card = 0; card < board_size(state); card++)
        board |= pf_tables.card_bit[state->board[card]];
    return board;
}

static int in_range(const pf_public_state *state) {
    return state->seats <= PF_PA_MOST_SEATS && state->seat < state->seats &&
           !(state->live >> state->seats) && pf_several(state->live) && state->street <= PF_RIVER &&
           (unsigned)state->discard <= PF_TIMING_NEVER && state->policy &&
           pf_popcount(board_of(state)) == board_size(state);
}

/* Whether a hole has two or three cards and at most one discard, all different and off the
 * board. */
static int hole_fits(pf_hole hole, uint64_t board) {
    const unsigned held = pf_popcount(hole.held);
    return (held == 2 || held == 3) && !pf_without_first(hole.thrown) &&
           !(hole.held & hole.thrown) && !((hole.held | hole.thrown) & (board | ~PF_DECK_BITS));
}

int pf_player_chances(const pf_player_model *model, const pf_public_state *state,
                      const pf_hole *holes, size_t count, uint64_t *totals, float *chances) {
    if (!model || !in_range(state))
        return 0;
    const uint64_t board = board_of(state);
    pf_field field;
    pf_activations activations;
    pf_menu menu;
    pf_field_start(&field, state->policy, state->discard, state->high_low);
    pf_field_advance(&field, state->board, state->street);
    pf_betting_inputs_of(state, &activations.situation.betting, &menu);
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        totals[move] = menu.totals[move];
    for (size_t at = 0; at < count; at++) {
        const pf_hole hole = holes[at];
        if (!hole_fits(hole, board))
            return 0;
        chances_for_hole(model, state, &field, hole, menu.offered, &activations,
                         chances + at * PF_PLAYER_MOVES);
    }
    return 1;
}

int pf_player_safe_calls(const pf_public_state *state, const pf_hole *holes, size_t count,
                         uint8_t *safe) {
    if (!in_range(state))
        return 0;
    const uint64_t board = board_of(state);
    for (size_t at = 0; at < count; at++) {
        if (!hole_fits(holes[at], board))
            return 0;
        safe[at] = (uint8_t)pf_call_is_safe(state, holes[at]);
    }
    return 1;
}

int pf_player_keep(const pf_policy *policy, pf_bet_timing discard, const uint8_t *flop,
                   const uint64_t *held, size_t count, uint64_t *kept) {
    if (!policy || flop[0] >= 52 || flop[1] >= 52 || flop[2] >= 52)
        return 0;
    const pf_flop_view view = pf_discard_view(policy, discard, flop);
    for (size_t at = 0; at < count; at++) {
        if (!hole_fits((pf_hole){.held = held[at]}, 0))
            return 0;
        kept[at] = pf_kept(view, discard, held[at]);
    }
    return 1;
}

/* The cards and the step are mixed into the seed. One seed may serve a whole game, and by itself it
 * would make every decision a bluff or none. */
unsigned pf_player_draw(const pf_public_state *state, uint64_t held, const float *chances,
                        uint64_t seed) {
    const uint64_t board = state->street <= PF_RIVER ? board_of(state) : 0;
    const uint64_t moment = pf_mix(pf_mix(pf_mix(seed) + held) + board) + state->history->steps;
    return pf_sample_move(chances, pf_mix(moment));
}
