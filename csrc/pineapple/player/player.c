/* One decision. */
#include "core/deal.h"
#include "core/random.h"
#include "pineapple/player/network.h"
#include "pineapple/player/table.h"
#include "simd/multiversion.h"

/* Training keeps a little of every move, so as to go on learning of it. Play drops those. */
#define RAREST 0.02f

PF_MULTIVERSION(pf_forward, (const pf_player_net *net, pf_activations *activations),
                (net, activations))

static void weigh(const pf_player_model *model, const pf_sight *sight, const pf_field *field,
                  pf_hole hole, unsigned offered, pf_activations *activations, float *chances) {
    pf_field_rate(field, hole, &activations->situation.strength);
    PF_DISPATCH(pf_forward)(&model->nets[sight->seats > 2][sight->street], activations);
    pf_chances_of(activations->scores, offered, RAREST, chances);
    if (chances[PF_MOVE_FOLD] > 0 && !sight->network_only && pf_call_is_safe(sight, hole)) {
        chances[PF_MOVE_STAY] += chances[PF_MOVE_FOLD];
        chances[PF_MOVE_FOLD] = 0;
    }
}

void pf_player_weigh(const pf_player_model *model, const pf_sight *sight, const pf_field *field,
                     pf_hole hole, pf_menu *menu, float *chances) {
    pf_activations activations;
    pf_situation_of(sight, &activations.situation.betting, menu);
    weigh(model, sight, field, hole, menu->offered, &activations, chances);
}

static unsigned board_size(const pf_sight *sight) { return sight->street ? 2 + sight->street : 0; }

static uint64_t board_of(const pf_sight *sight) {
    uint64_t board = 0;
    for (unsigned card = 0; card < board_size(sight); card++)
        board |= pf_tables.card_bit[sight->board[card]];
    return board;
}

static int in_range(const pf_sight *sight) {
    return sight->seats <= PF_PA_MOST_SEATS && sight->seat < sight->seats &&
           !(sight->live >> sight->seats) && pf_several(sight->live) && sight->street <= PF_RIVER &&
           (unsigned)sight->discard <= PF_TIMING_NEVER && sight->policy &&
           pf_popcount(board_of(sight)) == board_size(sight);
}

static int suits(pf_hole hole, uint64_t board) {
    const unsigned held = pf_popcount(hole.held);
    return (held == 2 || held == 3) && !pf_but_first(hole.thrown) && !(hole.held & hole.thrown) &&
           !((hole.held | hole.thrown) & (board | ~PF_DECK_BITS));
}

int pf_player_chances(const pf_player_model *model, const pf_sight *sight, const pf_hole *holes,
                      size_t count, uint64_t *totals, float *chances) {
    if (!model || !in_range(sight))
        return 0;
    const uint64_t board = board_of(sight);
    pf_field field;
    pf_activations activations;
    pf_menu menu;
    pf_field_start(&field, sight->policy, sight->discard, sight->high_low);
    pf_field_reach(&field, sight->board, sight->street);
    pf_situation_of(sight, &activations.situation.betting, &menu);
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        totals[move] = menu.totals[move];
    for (size_t at = 0; at < count; at++) {
        const pf_hole hole = holes[at];
        if (!suits(hole, board))
            return 0;
        weigh(model, sight, &field, hole, menu.offered, &activations,
              chances + at * PF_PLAYER_MOVES);
    }
    return 1;
}

int pf_player_safe_calls(const pf_sight *sight, const pf_hole *holes, size_t count, uint8_t *safe) {
    if (!in_range(sight))
        return 0;
    const uint64_t board = board_of(sight);
    for (size_t at = 0; at < count; at++) {
        if (!suits(holes[at], board))
            return 0;
        safe[at] = (uint8_t)pf_call_is_safe(sight, holes[at]);
    }
    return 1;
}

int pf_player_keep(const pf_policy *policy, pf_bet_timing discard, const uint8_t *flop,
                   const uint64_t *held, size_t count, uint64_t *kept) {
    if (!policy || flop[0] >= 52 || flop[1] >= 52 || flop[2] >= 52)
        return 0;
    const pf_flop_view view = pf_discard_view(policy, discard, flop);
    for (size_t at = 0; at < count; at++) {
        if (!suits((pf_hole){.held = held[at]}, 0))
            return 0;
        kept[at] = pf_kept(view, discard, held[at]);
    }
    return 1;
}

/* One seed may serve a whole game, and must not make every decision a bluff or none. */
unsigned pf_player_draw(const pf_sight *sight, uint64_t held, const float *chances, uint64_t seed) {
    const uint64_t board = sight->street <= PF_RIVER ? board_of(sight) : 0;
    const uint64_t moment = pf_mix(pf_mix(pf_mix(seed) + held) + board) + sight->history->steps;
    return pf_pick_move(chances, pf_mix(moment));
}
