/* Connects the player to the betting machine, for simulations and for the trainer. */
#ifndef PF_PLAYER_TABLE_H
#define PF_PLAYER_TABLE_H

#include "pineapple/betting.h"
#include "pineapple/player/situation.h"

/* Writes the menu, and the moves' chances for one hole. `field` must be on the state's street. */
void pf_player_move_chances(const pf_player_model *model, const pf_public_state *state,
                            const pf_field *field, pf_hole hole, pf_menu *menu, float *chances);

/* Does the work of pf_player_safe_calls for one hole. The arguments must have been checked. */
int pf_call_is_safe(const pf_public_state *state, pf_hole hole);

PF_INLINE pf_public_state pf_public_state_of(const pf_betting *b, const pf_action_history *history,
                                             const uint8_t *board, const pf_policy *policy) {
    return (pf_public_state){.history = history,
                             .stacks = b->stacks,
                             .bets = b->bets,
                             .collected = b->collected,
                             .board = board,
                             .policy = policy,
                             .pot = pf_bet_pot(b),
                             .dead = b->dead,
                             .big_blind = b->rules.big_blind,
                             .rake = b->rules.rake,
                             .options = pf_bet_legal(b),
                             .structure = b->rules.structure,
                             .discard = b->rules.discard,
                             .seats = b->seats,
                             .seat = b->turn,
                             .live = b->live,
                             .street = b->street,
                             .high_low = b->rules.high_low};
}

/* Makes a move, and notes it. `total` is what a raise is to. */
PF_INLINE void pf_make_move(pf_betting *b, pf_action_history *history, unsigned move,
                            uint64_t total) {
    const uint64_t to_call = pf_bet_legal(b).to_call;
    const pf_bet_action check_or_call = to_call ? PF_CALL : PF_CHECK;
    const pf_bet_action action = move == PF_NET_FOLD ? PF_FOLD : total ? PF_RAISE : check_or_call;
    const uint64_t chips = total ? total - b->bets[b->turn] : to_call;
    pf_action_history_add(history, b->turn, b->street, action, chips, pf_bet_pot(b));
    pf_bet_apply(b, action, total);
}

/* The values of the live seats on a whole board, after any discards that are still to come. */
PF_INLINE void pf_judge_holes(const pf_betting *b, const pf_policy *policy, const pf_hole *holes,
                              const uint8_t *board, pf_bet_hands *hands) {
    const pf_flop_view view = pf_discard_view(policy, b->rules.discard, board);
    uint64_t mask = 0;
    for (int card = 0; card < 5; card++)
        mask |= pf_card_bit(board[card]);
    PF_EACH_SEAT(seat, b->live) {
        const uint64_t kept = pf_kept(view, b->rules.discard, holes[seat].held);
        hands->high[seat] = pf_held_value(mask, kept, 0);
        hands->low[seat] = b->rules.high_low ? pf_held_value(mask, kept, 1) : 0;
    }
}

#endif
