#include "pineapple/player/situation.h"

#include "pineapple/seats.h"

/* Past this many in a round it only calls: two nut hands would raise an uncapped limit for ever. */
#define MOST_RAISES 6
#define DEEPEST_SHOVE 9 /* in pots */

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }
static float flag(unsigned truth) { return truth ? 1.0f : 0.0f; }
static float part(float some, float rest) { return some > 0 ? some / (some + rest) : 0; }

int pf_story_add(pf_story *story, unsigned seat, unsigned street, pf_bet_action action,
                 uint64_t chips, uint64_t pot) {
    if (seat >= PF_PA_MOST_SEATS || street > PF_RIVER || (unsigned)action > PF_RAISE)
        return 0;
    story->steps++;
    story->acted[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CHECK)
        story->checked[street] |= (uint16_t)pf_seat_bit(seat);
    if (action == PF_CALL)
        story->lines[seat].called[street] += 2 * part((float)chips, (float)pot);
    if (action == PF_RAISE) {
        /* Any raise says much, whatever its size. */
        story->lines[seat].raised[street] += 0.25f + part((float)chips, (float)pot);
        story->raises[street]++;
        story->last_raise[seat] = story->steps;
    }
    return 1;
}

/* `pot` is after a call of `level`, and nobody can be made to put in more than `cover`. */
static void offer(const pf_sight *sight, uint64_t pot, uint64_t level, uint64_t cover,
                  pf_menu *menu) {
    static const double SIZES[] = {0.33, 0.67, 1.2, 2.2};
    const pf_bet_options *options = &sight->options;
    *menu = (pf_menu){.offered = 1u << PF_MOVE_STAY | (options->to_call ? 1u << PF_MOVE_FOLD : 0)};
    if (!options->most || sight->story->raises[sight->street] >= MOST_RAISES)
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

static unsigned foe_among(const pf_story *story, unsigned rivals) {
    unsigned foe = pf_ctz(rivals);
    PF_EACH_SEAT(rival, rivals) {
        foe = story->last_raise[rival] >= story->last_raise[foe] ? rival : foe;
    }
    return foe;
}

static void read_game(const pf_sight *sight, pf_situation *s) {
    s->high_low = flag(sight->high_low);
    s->holdem = flag(sight->discard == PF_TIMING_NEVER);
    s->early_discard = flag(sight->discard == PF_TIMING_BEFORE_FLOP);
    s->late_discard = flag(sight->discard == PF_TIMING_BEFORE_TURN);
    s->no_discard = flag(sight->discard == PF_TIMING_AT_SHOWDOWN);
    s->fixed_limit = flag(sight->structure <= PF_SPREAD_LIMIT);
    s->no_limit = flag(sight->structure == PF_NO_LIMIT);
    s->short_handed = 2 / (float)sight->seats;
}

static void read_lines(const pf_sight *sight, unsigned rivals, unsigned foe, pf_situation *s) {
    const pf_story *story = sight->story;
    const unsigned street = sight->street;
    float raised = 0, called = 0, raised_before = 0, called_before = 0;
    s->own = story->lines[sight->seat];
    s->foe = story->lines[foe];
    s->own_raised = s->own.raised[street];
    s->foe_raised = s->foe.raised[street];
    s->own_checked = flag(story->checked[street] & pf_seat_bit(sight->seat));
    s->foe_checked = flag(story->checked[street] & pf_seat_bit(foe));
    s->raises = 2 * part((float)story->raises[street], 2);
    PF_EACH_SEAT(other, rivals & ~pf_seat_bit(foe)) {
        raised += story->lines[other].raised[street];
        called += story->lines[other].called[street];
        for (unsigned before = 0; before < street; before++) {
            raised_before += story->lines[other].raised[before];
            called_before += story->lines[other].called[before];
        }
    }
    s->others_raised = 3 * part(raised, 2);
    s->others_called = 3 * part(called, 2);
    s->others_raised_before = 3 * part(raised_before, 2);
    s->others_called_before = 3 * part(called_before, 3);
}

void pf_situation_of(const pf_sight *sight, pf_situation *s, pf_menu *menu) {
    const uint64_t *bets = sight->bets, *stacks = sight->stacks, to_call = sight->options.to_call;
    const unsigned seat = sight->seat, rivals = sight->live & ~pf_seat_bit(seat);
    const unsigned foe = foe_among(sight->story, rivals),
                   acted = sight->story->acted[sight->street];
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
    const uint64_t foe_cover = larger(level, smaller(bets[foe] + stacks[foe], all_in));
    read_game(sight, s);
    read_lines(sight, rivals, foe, s);
    s->least_raise =
        part((float)(larger(smaller(sight->options.least, cover), level) - level), pot);
    s->most_raise = part((float)(larger(smaller(sight->options.most, cover), level) - level), pot);
    s->facing = flag(to_call > 0);
    s->price = to_call ? 4 * (float)to_call / pot : 0;
    s->overbet = 2 * part((float)to_call, 4 * (float)(chips - smaller(chips, 2 * to_call)));
    s->closed = flag(cover == level);
    s->shallow = 2 * part(depth, pot) - 1;
    s->deep = 2 * part(depth, 12 * pot);
    s->foe_depth = 2 * part((float)(foe_cover - level), 3 * pot);
    s->small_pot = 2 * part(pot, 5 * big) - 1;
    s->large_pot = 2 * part(pot, 50 * big);
    s->invested = 3 * part((float)bets[seat], pot);
    s->heads_up = 1 / count;
    s->rivals = count / 5;
    s->closing = 1 / (1 + waiting);
    s->waiting = waiting / 4;
    s->in_position = 2 / (1 + behind) - 1;
    s->foe_behind = flag(foe > seat);
    s->all_ins = all_ins / count;
}
