/* Every input of the automatic player's networks, in order. Each is about -1 to 1.
 *
 * strength.h makes a struct of each group, which the code fills by name, and layout.c hashes the
 * names and sizes. So after any change here the shipped weights are refused until
 * tools/pineapple_player has trained new ones. Rename an input when you change its formula. */
/* clang-format off */

/* The cards before the flop. In hold'em the lower card is both the middle and the low one, and all
 * three pairings are of its two cards. */
BEGIN(pf_preflop_inputs)
    INPUT(high_rank)
    INPUT(high_middle_paired)
    INPUT(high_middle_suited)
    INPUT(high_middle_connected)
    INPUT(middle_rank)
    INPUT(high_low_paired)
    INPUT(high_low_suited)
    INPUT(high_low_connected)
    INPUT(low_rank)
    INPUT(middle_low_paired)
    INPUT(middle_low_suited)
    INPUT(middle_low_connected)
    INPUTS(two_card_equity, 3) /* the discard policy's score for each two cards, the best first */
    INPUT(has_ace)
    INPUT(trips)
    INPUT(low_ranks) /* the different ranks from the ace to the eight */
END(pf_preflop_inputs)

/* The cards from the flop on, against the field: a sample of the hands that opponents may hold. */
BEGIN(pf_postflop_inputs)
    /* The share of the pot at the showdown, as a mean over the runouts. */
    INPUTS(equity, 5) /* raised to the powers 1, 2, 4, 8 and 16, as against so many hands */
    INPUT(equity_against_top_quarter)
    INPUT(equity_against_top_sixteenth)
    INPUT(nut_high_potential) /* the equity for the high alone, to the power 8 */
    INPUT(low_equity)
    INPUT(nut_low_potential)
    /* A past is a fact about a hand's earlier strength, such as "strong on the last street", and
     * strength.c lists the eight. Each gives two inputs: this hand's percentile among the field's
     * hands with that past, and the share of those that are now in the field's top quarter. */
    INPUTS(standing_and_threat_by_past, 2 * PF_FIELD_PASTS)
    INPUT(field_was_drawing) /* the share of the field that had a draw on the last street */
    /* The hand as it is on this street. */
    INPUT(has_draw)
    INPUTS(hand_strength, 4) /* the share of the field that it beats, to the powers 1, 4, 16, 64 */
    INPUT(category) /* a pair, a flush and so on; the next two are those of the field's hands */
    INPUT(top_sixteenth_category)
    INPUT(median_category)
    INPUT(board_suitedness) /* the most cards of one suit */
    INPUT(board_paired)
    INPUT(board_high_rank)
    INPUT(hole_high_rank)
    INPUT(board_low_ranks) /* in high-low only */
END(pf_postflop_inputs)

/* The game and the betting, on every street. The `last_aggressor` is the opponent who bet or raised
 * last, or else the last to act. The `others` are the rest of the live opponents. */
BEGIN(pf_betting_inputs)
    INPUT(high_low)
    INPUT(holdem)
    INPUT(discard_before_flop)
    INPUT(discard_before_turn)
    INPUT(discard_at_showdown)
    INPUT(fixed_or_spread_limit)
    INPUT(no_limit)
    /* The price and the stacks, against the pot after a call. */
    INPUT(min_raise)
    INPUT(max_raise)
    INPUT(facing_bet)
    INPUT(pot_odds)
    INPUT(overbet)
    INPUT(no_chips_behind) /* after a call, nobody can be made to put in more */
    INPUT(shallow_stack_to_pot) /* the effective stack, on a scale that tells short ones apart */
    INPUT(deep_stack_to_pot)
    INPUT(last_aggressor_stack_to_pot)
    INPUT(small_pot) /* the pot in big blinds, on two scales */
    INPUT(large_pot)
    INPUT(invested) /* in this round */
    INPUT(raises)   /* in this round */
    /* The position. */
    INPUT(heads_up) /* 1 over the live opponents */
    INPUT(opponents)
    INPUT(closing_action) /* 1 if a call ends the round, and less for each seat yet to act */
    INPUT(left_to_act)
    INPUT(in_position)
    INPUT(last_aggressor_behind)
    INPUT(opponents_all_in)
    INPUT(short_handed) /* 2 over the seats dealt in */
    /* The lines: what each has wagered, as shares of the pot. */
    INPUTS(own_raised_by_street, 4)
    INPUTS(own_called_by_street, 4)
    INPUTS(last_aggressor_raised_by_street, 4)
    INPUTS(last_aggressor_called_by_street, 4)
    INPUT(own_raised) /* on this street, as are the next five */
    INPUT(last_aggressor_raised)
    INPUT(own_checked)
    INPUT(last_aggressor_checked)
    INPUT(others_raised)
    INPUT(others_called)
    INPUT(others_raised_before)
    INPUT(others_called_before)
END(pf_betting_inputs)
