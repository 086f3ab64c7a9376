#include "pineapple/player/situation.h"

#include "pineapple/seats.h"

/* Past this many in a round it only calls: two nut hands would raise an uncapped limit for ever. */
#define MOST_RAISES 6
#define DEEPEST_SHOVE 9 /* in pots */

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static float flag(unsigned truth) { return truth ? 1.0f : 0.0f; }
static float part(float some, float rest) { return some > 0 ? some / (some + rest) : 0; }

int pf_action_history_add(pf_action_history *history, unsigned seat, unsigned street,
                          pf_bet_action action, uint64_t chips, uint64_t pot) {
    if (seat >= PF_PA_MOST_SEATS || street > PF_RIVER || (unsigned)action > PF_RAISE)
        return 0;
    history->steps++;
    history->acted[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CHECK)
        history->checked[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CALL)
        history->lines[seat].called[street] += 2 * part((float)chips, (float)pot);
    if (action == PF_RAISE) {
        /* Any raise says much, whatever its size. */
        history->lines[seat].raised[street] += 0.25f + part((float)chips, (float)pot);
        history->raises[street]++;
        history->last_raise[seat] = history->steps;
    }
    return 1;
}

/* `pot` is after a call of `level`, and nobody can be made to put in more than `cover`. */
static void offer(const pf_sight *sight, uint64_t pot, uint64_t level, uint64_t cover,
                  pf_menu *menu) {
    static const double SIZES[] = {0.33, 0.67, 1.2, 2.2};
    const pf_bet_options *options = &sight->options;
    *menu = (pf_menu){.offered = 1u << PF_MOVE_STAY | (options->to_call ? 1u << PF_MOVE_FOLD : 0)};
    if (!options->most || sight->history->raises[sight->street] >= MOST_RAISES)
        return;
    const uint64_t top = smaller(options->most, larger(cover, options->least));
    const int may_shove = top == options->least || (top - level) / DEEPEST_SHOVE <= pot;
    uint64_t last = 0;
    for (unsigned move = PF_MOVE_RAISE; move < PF_PLAYER_MOVES - 1; move++) {
        const double rise = SIZES[move - PF_MOVE_RAISE] * (double)pot + 0.5;
        if (rise >= (double)(top - level))
            break;
        const uint64_t total = larger(level + (uint64_t)rise, options->least);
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

static unsigned last_aggressor_among(const pf_action_history *history, unsigned rivals) {
    unsigned last_aggressor = pf_ctz(rivals);
    PF_EACH_SEAT(rival, rivals) {
        last_aggressor = history->last_raise[rival] >= history->last_raise[last_aggressor]
                             ? rival
                             : last_aggressor;
    }
    return last_aggressor;
}

static void read_game(const pf_sight *sight, pf_betting_inputs *inputs) {
    inputs->high_low = flag(sight->high_low);
    inputs->holdem = flag(sight->discard == PF_TIMING_NEVER);
    inputs->discard_before_flop = flag(sight->discard == PF_TIMING_BEFORE_FLOP);
    inputs->discard_before_turn = flag(sight->discard == PF_TIMING_BEFORE_TURN);
    inputs->discard_at_showdown = flag(sight->discard == PF_TIMING_AT_SHOWDOWN);
    inputs->fixed_or_spread_limit = flag(sight->structure <= PF_SPREAD_LIMIT);
    inputs->no_limit = flag(sight->structure == PF_NO_LIMIT);
    inputs->short_handed = 2 / (float)sight->seats;
}

static void read_lines(const pf_sight *sight, unsigned rivals, unsigned last_aggressor,
                       pf_betting_inputs *inputs) {
    const pf_action_history *history = sight->history;
    const unsigned street = sight->street;
    float raised = 0, called = 0, raised_before = 0, called_before = 0;
    const pf_line *own = &history->lines[sight->seat], *aggressor = &history->lines[last_aggressor];
    for (unsigned each = PF_PREFLOP; each <= PF_RIVER; each++) {
        inputs->own_raised_by_street[each] = own->raised[each];
        inputs->own_called_by_street[each] = own->called[each];
        inputs->last_aggressor_raised_by_street[each] = aggressor->raised[each];
        inputs->last_aggressor_called_by_street[each] = aggressor->called[each];
    }
    inputs->own_raised = own->raised[street];
    inputs->last_aggressor_raised = aggressor->raised[street];
    inputs->own_checked = flag(history->checked[street] & pf_seat_bit(sight->seat));
    inputs->last_aggressor_checked = flag(history->checked[street] & pf_seat_bit(last_aggressor));
    inputs->raises = 2 * part((float)history->raises[street], 2);
    PF_EACH_SEAT(other, rivals & ~pf_seat_bit(last_aggressor)) {
        raised += history->lines[other].raised[street];
        called += history->lines[other].called[street];
        for (unsigned before = 0; before < street; before++) {
            raised_before += history->lines[other].raised[before];
            called_before += history->lines[other].called[before];
        }
    }
    inputs->others_raised = 3 * part(raised, 2);
    inputs->others_called = 3 * part(called, 2);
    inputs->others_raised_before = 3 * part(raised_before, 2);
    inputs->others_called_before = 3 * part(called_before, 3);
}

void pf_situation_of(const pf_sight *sight, pf_betting_inputs *inputs, pf_menu *menu) {
    const uint64_t *bets = sight->bets, *stacks = sight->stacks, to_call = sight->options.to_call;
    const unsigned seat = sight->seat, rivals = sight->live & ~pf_seat_bit(seat);
    const unsigned last_aggressor = last_aggressor_among(sight->history, rivals),
                   acted = sight->history->acted[sight->street];
    const uint64_t level = bets[seat] + to_call, all_in = bets[seat] + stacks[seat];
    uint64_t chips = sight->pot + to_call, cover = level;
    float count = 0, waiting = 0, behind = 0, all_ins = 0;
    PF_EACH_SEAT(rival, rivals) {
        chips -= bets[rival] - smaller(bets[rival], level); /* a short stack cannot win this */
        cover = larger(cover, smaller(bets[rival] + stacks[rival], all_in));
        count++;
        all_ins += flag(!stacks[rival]);
        behind += flag(stacks[rival] && rival > seat);
        waiting += flag(stacks[rival] && (bets[rival] < level || !(acted & pf_seat_bit(rival))));
    }
    offer(sight, chips, level, cover, menu);

    const float pot = (float)chips, depth = (float)(cover - level), big = (float)sight->big_blind;
    const uint64_t aggressor_cover =
        larger(level, smaller(bets[last_aggressor] + stacks[last_aggressor], all_in));
    read_game(sight, inputs);
    read_lines(sight, rivals, last_aggressor, inputs);
    inputs->min_raise =
        part((float)(larger(smaller(sight->options.least, cover), level) - level), pot);
    inputs->max_raise =
        part((float)(larger(smaller(sight->options.most, cover), level) - level), pot);
    inputs->facing_bet = flag(to_call > 0);
    inputs->pot_odds = to_call ? 4 * (float)to_call / pot : 0;
    inputs->overbet = 2 * part((float)to_call, 4 * (float)(chips - smaller(chips, 2 * to_call)));
    inputs->no_chips_behind = flag(cover == level);
    inputs->shallow_stack_to_pot = 2 * part(depth, pot) - 1;
    inputs->deep_stack_to_pot = 2 * part(depth, 12 * pot);
    inputs->last_aggressor_stack_to_pot = 2 * part((float)(aggressor_cover - level), 3 * pot);
    inputs->small_pot = 2 * part(pot, 5 * big) - 1;
    inputs->large_pot = 2 * part(pot, 50 * big);
    inputs->invested = 3 * part((float)bets[seat], pot);
    inputs->heads_up = 1 / count;
    inputs->opponents = count / 5;
    inputs->closing_action = 1 / (1 + waiting);
    inputs->left_to_act = waiting / 4;
    inputs->in_position = 2 / (1 + behind) - 1;
    inputs->last_aggressor_behind = flag(last_aggressor > seat);
    inputs->opponents_all_in = all_ins / count;
}
