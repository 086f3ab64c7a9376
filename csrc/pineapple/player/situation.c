/* The network's inputs that describe the game and the betting, and its menu of moves. */
#include "pineapple/player/situation.h"

#include "pineapple/seats.h"

/* After this many raises in a round the player only calls. Otherwise two nut hands would raise each
 * other for ever in a limit game with no cap. */
#define MOST_RAISES 6
#define DEEPEST_SHOVE 9 /* the largest all-in that is on offer, in pots */

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static float flag(unsigned truth) { return truth ? 1.0f : 0.0f; }

/* Maps any amount into [0, 1), with `midpoint` at a half. It keeps every input bounded. */
static float squash(float amount, float midpoint) {
    return amount > 0 ? amount / (amount + midpoint) : 0;
}

int pf_action_history_add(pf_action_history *history, unsigned seat, unsigned street,
                          pf_bet_action action, uint64_t chips, uint64_t pot) {
    if (seat >= PF_PA_MOST_SEATS || street > PF_RIVER || (unsigned)action > PF_RAISE)
        return 0;
    history->steps++;
    history->acted[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CHECK)
        history->checked[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CALL)
        history->lines[seat].called[street] += 2 * squash((float)chips, (float)pot);
    if (action == PF_RAISE) {
        /* Even the smallest raise tells something of a hand, hence the constant. */
        history->lines[seat].raised[street] += 0.25f + squash((float)chips, (float)pot);
        history->raises[street]++;
        history->last_raise[seat] = history->steps;
    }
    return 1;
}

/* Lists the moves on offer. `pot` is the pot after a call, and `level` the bet after it. `cover` is
 * the effective stack, as a bet: nobody can be made to put in more. */
static void fill_menu(const pf_public_state *state, uint64_t pot, uint64_t level, uint64_t cover,
                      pf_menu *menu) {
    static const double SIZES[] = {0.33, 0.67, 1.2, 2.2}; /* in pots */
    const pf_bet_options *options = &state->options;
    *menu = (pf_menu){.offered =
                          1u << PF_NET_CHECK_OR_CALL | (options->to_call ? 1u << PF_NET_FOLD : 0)};
    if (!options->most || state->history->raises[state->street] >= MOST_RAISES)
        return;
    const uint64_t top = smaller(options->most, larger(cover, options->least));
    const int may_shove = top == options->least || (top - level) / DEEPEST_SHOVE <= pot;
    uint64_t last = 0;
    for (unsigned move = PF_NET_RAISE; move < PF_PLAYER_MOVES - 1; move++) {
        const double rise = SIZES[move - PF_NET_RAISE] * (double)pot + 0.5;
        if (rise >= (double)(top - level))
            break;
        const uint64_t total = larger(level + (uint64_t)rise, options->least);
        /* A size that comes to the same as a smaller one, or as the largest raise, is left out. */
        if (total > last && total < top) {
            menu->totals[move] = last = total;
            menu->offered |= 1u << move;
        }
    }
    if (may_shove) {
        menu->totals[PF_PLAYER_MOVES - 1] = options->most;
        menu->offered |= 1u << (PF_PLAYER_MOVES - 1);
    }
}

/* The opponent who raised last. If none has, all tie at 0 and the last seat is taken. */
static unsigned last_aggressor_among(const pf_action_history *history, unsigned opponents) {
    unsigned last_aggressor = pf_ctz(opponents);
    PF_EACH_SEAT(opponent, opponents) {
        last_aggressor = history->last_raise[opponent] >= history->last_raise[last_aggressor]
                             ? opponent
                             : last_aggressor;
    }
    return last_aggressor;
}

static void fill_game_inputs(const pf_public_state *state, pf_betting_inputs *inputs) {
    inputs->high_low = flag(state->high_low);
    inputs->holdem = flag(state->discard == PF_TIMING_NEVER);
    inputs->discard_before_flop = flag(state->discard == PF_TIMING_BEFORE_FLOP);
    inputs->discard_before_turn = flag(state->discard == PF_TIMING_BEFORE_TURN);
    inputs->discard_at_showdown = flag(state->discard == PF_TIMING_AT_SHOWDOWN);
    inputs->fixed_or_spread_limit = flag(state->structure <= PF_SPREAD_LIMIT);
    inputs->no_limit = flag(state->structure == PF_NO_LIMIT);
    inputs->short_handed = 2 / (float)state->seats;
}

static void fill_line_inputs(const pf_public_state *state, unsigned opponents,
                             unsigned last_aggressor, pf_betting_inputs *inputs) {
    const pf_action_history *history = state->history;
    const unsigned street = state->street;
    float raised = 0, called = 0, raised_before = 0, called_before = 0;
    const pf_line *own = &history->lines[state->seat], *aggressor = &history->lines[last_aggressor];
    for (unsigned each = PF_PREFLOP; each <= PF_RIVER; each++) {
        inputs->own_raised_by_street[each] = own->raised[each];
        inputs->own_called_by_street[each] = own->called[each];
        inputs->last_aggressor_raised_by_street[each] = aggressor->raised[each];
        inputs->last_aggressor_called_by_street[each] = aggressor->called[each];
    }
    inputs->own_raised = own->raised[street];
    inputs->last_aggressor_raised = aggressor->raised[street];
    inputs->own_checked = flag(history->checked[street] & pf_seat_bit(state->seat));
    inputs->last_aggressor_checked = flag(history->checked[street] & pf_seat_bit(last_aggressor));
    inputs->raises = 2 * squash((float)history->raises[street], 2);
    PF_EACH_SEAT(other, opponents & ~pf_seat_bit(last_aggressor)) {
        raised += history->lines[other].raised[street];
        called += history->lines[other].called[street];
        for (unsigned before = 0; before < street; before++) {
            raised_before += history->lines[other].raised[before];
            called_before += history->lines[other].called[before];
        }
    }
    inputs->others_raised = 3 * squash(raised, 2);
    inputs->others_called = 3 * squash(called, 2);
    inputs->others_raised_before = 3 * squash(raised_before, 2);
    inputs->others_called_before = 3 * squash(called_before, 3);
}

void pf_betting_inputs_of(const pf_public_state *state, pf_betting_inputs *inputs, pf_menu *menu) {
    const uint64_t *bets = state->bets, *stacks = state->stacks, to_call = state->options.to_call;
    const unsigned seat = state->seat, opponents = state->live & ~pf_seat_bit(seat);
    const unsigned last_aggressor = last_aggressor_among(state->history, opponents),
                   acted = state->history->acted[state->street];
    const uint64_t level = bets[seat] + to_call, all_in = bets[seat] + stacks[seat];
    uint64_t chips = state->pot + to_call, cover = level;
    float count = 0, waiting = 0, behind = 0, all_ins = 0;
    PF_EACH_SEAT(opponent, opponents) {
        chips -=
            bets[opponent] - smaller(bets[opponent], level); /* a short stack cannot win this */
        cover = larger(cover, smaller(bets[opponent] + stacks[opponent], all_in));
        count++;
        all_ins += flag(!stacks[opponent]);
        behind += flag(stacks[opponent] && opponent > seat);
        waiting +=
            flag(stacks[opponent] && (bets[opponent] < level || !(acted & pf_seat_bit(opponent))));
    }
    fill_menu(state, chips, level, cover, menu);

    const float pot = (float)chips, depth = (float)(cover - level), big = (float)state->big_blind;
    const uint64_t aggressor_cover =
        larger(level, smaller(bets[last_aggressor] + stacks[last_aggressor], all_in));
    fill_game_inputs(state, inputs);
    fill_line_inputs(state, opponents, last_aggressor, inputs);
    inputs->min_raise =
        squash((float)(larger(smaller(state->options.least, cover), level) - level), pot);
    inputs->max_raise =
        squash((float)(larger(smaller(state->options.most, cover), level) - level), pot);
    inputs->facing_bet = flag(to_call > 0);
    inputs->pot_odds = to_call ? 4 * (float)to_call / pot : 0;
    inputs->overbet = 2 * squash((float)to_call, 4 * (float)(chips - smaller(chips, 2 * to_call)));
    inputs->no_chips_behind = flag(cover == level);
    inputs->shallow_stack_to_pot = 2 * squash(depth, pot) - 1;
    inputs->deep_stack_to_pot = 2 * squash(depth, 12 * pot);
    inputs->last_aggressor_stack_to_pot = 2 * squash((float)(aggressor_cover - level), 3 * pot);
    inputs->small_pot = 2 * squash(pot, 5 * big) - 1;
    inputs->large_pot = 2 * squash(pot, 50 * big);
    inputs->invested = 3 * squash((float)bets[seat], pot);
    inputs->heads_up = 1 / count;
    inputs->opponents = count / 5;
    inputs->closing_action = 1 / (1 + waiting);
    inputs->left_to_act = waiting / 4;
    inputs->in_position = 2 / (1 + behind) - 1;
    inputs->last_aggressor_behind = flag(last_aggressor > seat);
    inputs->opponents_all_in = all_ins / count;
}
