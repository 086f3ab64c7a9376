/* Self-play by policy gradient, with a bonus for entropy that fades.
 *
 *     train STATE FROM TO OF
 *
 * runs steps FROM up to TO of OF in all. STATE holds the networks, their running mean and Adam's
 * moments between runs. At each decision every move is played out on the same cards and the same
 * random numbers, so that luck mostly cancels in their differences. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/deal.h"
#include "pineapple/player/network.h"
#include "tables.h"

#define WEIGHTS (sizeof(pf_player_net) / sizeof(float))
#define STEP_HANDS 256
#define BOARD_HANDS 8 /* share a board and a game, whose fields cost more than a hand */
#define ALL_IN_BOARDS 10
#define EXPLORATION 0.015f
#define RARE 0.02f /* a move with less chance is played out only one time in RARE_TRIES */
#define RARE_TRIES 4

static _Alignas(64) struct {
    pf_player_net mean[2], nets[2], momentum[2], spread[2];
} state;
static _Alignas(64) pf_player_net gradients[2];
static pf_policy *policies[2];
static float temperature; /* in pots */

/* What all the lines of one hand share. */
static struct {
    const pf_policy *policy;
    uint8_t board[52]; /* then the cards that nobody holds, and last the holes */
    unsigned undealt;
    pf_hole holes[PF_PA_MOST_SEATS];
    uint64_t seed;
    unsigned kinds[PF_PA_MOST_SEATS];
    float stab, stretch[PF_PA_MOST_SEATS]; /* of the sizes, so that it meets bets of every size */
    pf_strength strengths[4][PF_PA_MOST_SEATS];
    unsigned rated[4]; /* sets of seats */
    pf_field fields[4];
    pf_bet_rules rules;
    pf_bet_hands shown[4][ALL_IN_BOARDS]; /* by the street on which the betting ended */
    unsigned judged;
} deal;

typedef struct {
    pf_betting betting;
    pf_story story;
    unsigned street; /* of the last move */
} line;

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t card = *a;
    *a = *b;
    *b = card;
}

static void new_board(void) {
    deal.rules = some_rules();
    deal.policy = policies[deal.rules.high_low];
    pf_shuffle_seeded(pf_rng_next(&rng), deal.board);
    pf_field_start(&deal.fields[PF_PREFLOP], deal.policy, deal.rules.discard, deal.rules.high_low);
    for (unsigned street = PF_FLOP; street <= PF_RIVER; street++) {
        deal.fields[street] = deal.fields[street - 1];
        pf_field_reach(&deal.fields[street], deal.board, street);
    }
}

static void new_deal(line *l) {
    *l = (line){0};
    start_hand(&l->betting, &deal.rules);
    const pf_betting *b = &l->betting;
    deal.undealt = 52;
    for (unsigned seat = 0; seat < b->seats; seat++) {
        deal.holes[seat].held = 0;
        for (unsigned card = 0; card < pf_bet_cards_dealt(&b->rules); card++) {
            const unsigned at = 5 + pf_rng_below(&rng, deal.undealt - 5);
            deal.holes[seat].held |= pf_card_bit(deal.board[at]);
            swap(&deal.board[at], &deal.board[--deal.undealt]);
        }
        deal.stretch[seat] = happens(0.3f) ? between(0.4f, 2.5f) : 1;
    }
    deal.seed = pf_rng_next(&rng);
    deal.stab = between(0.2f, 4);
    deal.judged = 0;
    seat_players(b->seats, deal.kinds);
    memset(deal.rated, 0, sizeof deal.rated);
}

static uint64_t luck(const line *l) {
    const pf_betting *b = &l->betting;
    return pf_mix(deal.seed + (b->street * 16 + b->turn) * 64 + l->story.raises[b->street]);
}

/* Plays on until a learner is to bet. Returns 0 if the hand ends first. */
static int reach_learner(line *l) {
    pf_betting *b = &l->betting;
    while (b->waiting) {
        if (b->phase == PF_DISCARDING) {
            pf_bet_apply(b, PF_DISCARD, 0);
            continue;
        }
        l->street = b->street;
        if (deal.kinds[b->turn] == LEARNER)
            return 1;
        play_blind(b, &l->story, deal.kinds[b->turn], deal.stab, luck(l));
    }
    return 0;
}

static void think(const line *l, pf_thought *thought, pf_menu *menu, float *chances) {
    const pf_betting *b = &l->betting;
    const pf_sight sight = pf_sight_of(b, &l->story, deal.board, deal.policy);
    pf_strength *strength = &deal.strengths[b->street][b->turn];
    if (!(deal.rated[b->street] & pf_seat_bit(b->turn)))
        pf_field_rate(&deal.fields[b->street], deal.holes[b->turn], strength);
    deal.rated[b->street] |= pf_seat_bit(b->turn);
    pf_situation_of(&sight, &thought->situation, menu);
    thought->situation.strength = *strength;
    pf_think(&state.nets[pf_net_of_street(b->street)], thought);
    pf_chances_of(thought->scores, menu->offered, 0, chances);
    for (int move = PF_MOVE_RAISE; move < PF_PLAYER_MOVES - 1; move++)
        if (menu->totals[move])
            menu->totals[move] = within(
                &sight.options, b->level + deal.stretch[b->turn] * (menu->totals[move] - b->level));
}

/* Players who are all in early share the pot over several boards. */
static void judge(const line *l, int boards) {
    pf_betting all = l->betting;
    uint8_t cards[52];
    all.live = pf_all_seats(all.seats);
    memcpy(cards, deal.board, sizeof cards);
    for (int board = 0; board < boards; board++) {
        for (unsigned at = l->street ? 2 + l->street : 0; at < 5; at++)
            swap(&cards[at], &cards[at + pf_rng_below(&rng, deal.undealt - at)]);
        pf_judge_holes(&all, deal.policy, deal.holes, cards, &deal.shown[l->street][board]);
    }
    deal.judged |= 1u << l->street;
}

/* The chips that `seat` ends with. */
static float play_out(line *l, unsigned seat) {
    static const uint8_t NONE_MUCKED[PF_PA_MOST_SEATS] = {0};
    pf_betting *b = &l->betting;
    while (b->live >> seat & 1 && reach_learner(l)) {
        pf_thought thought;
        pf_menu menu;
        float chances[PF_PLAYER_MOVES];
        think(l, &thought, &menu, chances);
        const unsigned move = pf_pick_move(chances, luck(l));
        pf_make_move(b, &l->story, move, menu.totals[move]);
    }
    if (!(b->live >> seat & 1))
        return (float)b->stacks[seat];
    if (!pf_several(b->live))
        return (float)(b->stacks[seat] + pf_bet_pot(b));
    const int boards = l->street == PF_RIVER ? 1 : ALL_IN_BOARDS;
    float sum = 0;
    if (!(deal.judged >> l->street & 1))
        judge(l, boards);
    for (int board = 0; board < boards; board++) {
        pf_betting end = *b;
        pf_bet_settle(&end, &deal.shown[l->street][board], NONE_MUCKED);
        sum += (float)end.stacks[seat];
    }
    return sum / (float)boards;
}

/* Adds a layer's gradient. If `below`, the slopes of its inputs go there. */
PF_INLINE void back(const float *restrict weights, float *restrict gradient, const float *in,
                    int inputs, const float *restrict slopes, int outputs, float *restrict below) {
    for (int input = 0; input < inputs; input++) {
        float sum = 0;
        for (int unit = 0; unit < outputs; unit++) {
            gradient[input * outputs + unit] += in[input] * slopes[unit];
            sum += weights[input * outputs + unit] * slopes[unit];
        }
        if (below)
            below[input] = in[input] > 0 ? sum : 0;
    }
    for (int unit = 0; unit < outputs; unit++)
        gradient[inputs * outputs + unit] += slopes[unit];
}

static void learn(const line *l, const pf_thought *t, const pf_menu *menu, const float *chances) {
    const pf_betting *b = &l->betting;
    const unsigned which = pf_net_of_street(b->street);
    const float pot = (float)(pf_bet_pot(b) + pf_bet_legal(b).to_call);
    /* Large pots count for more, but not in proportion, or small ones would never be learnt. */
    const float weight = powf(fminf(pot / BIG_BLIND, 200), 0.35f);
    float worths[PF_PLAYER_MOVES] = {0}, counts[PF_PLAYER_MOVES] = {0};
    float mean = 0, common = 0, middle = 0, slopes[PF_PLAYER_OUTPUTS] = {0};
    for (unsigned move = 0; move < PF_PLAYER_MOVES; move++) {
        const int rare = chances[move] < RARE;
        if (!(menu->offered >> move & 1) || (rare && pf_rng_below(&rng, RARE_TRIES)))
            continue;
        line branch = *l;
        pf_make_move(&branch.betting, &branch.story, move, menu->totals[move]);
        const float gain = (play_out(&branch, b->turn) - (float)b->stacks[b->turn]) / pot;
        worths[move] = fmaxf(-60, fminf(gain, 60)) - temperature * t->scores[move];
        /* A rare move keeps some slope, so that it can come back. */
        counts[move] = rare ? RARE_TRIES * (chances[move] + 0.003f) : chances[move];
        if (!rare) {
            common += chances[move];
            mean += chances[move] * worths[move];
            middle += chances[move] * t->scores[move];
        }
    }
    mean /= common;
    middle /= common;
    /* The scores are held near zero, and none sinks out of reach. */
    for (unsigned move = 0; move < PF_PLAYER_MOVES; move++) {
        const float sunk = middle - 8 - t->scores[move];
        const float slope = sunk > 0 ? 2e-4f * sunk : counts[move] * (worths[move] - mean);
        if (menu->offered >> move & 1)
            slopes[move] = weight * (slope - 1e-3f * chances[move] * middle);
    }
    const pf_player_net *net = &state.nets[which];
    pf_player_net *g = &gradients[which];
    float second[PF_PLAYER_UNITS], first[PF_PLAYER_UNITS];
    back(net->last, g->last, t->second, PF_PLAYER_UNITS, slopes, PF_PLAYER_OUTPUTS, second);
    back(net->second, g->second, t->first, PF_PLAYER_UNITS, second, PF_PLAYER_UNITS, first);
    back(net->first, g->first, t->inputs, PF_PLAYER_INPUTS, first, PF_PLAYER_UNITS, NULL);
}

/* Huge bets are not among its moves. If it met them only from rivals who ignore their cards, it
 * would learn to pay off the best hands. Returns what such a hand raises to now and then, or 0. */
static uint64_t overbet(const pf_betting *b, const pf_strength *strength) {
    const pf_bet_options options = pf_bet_legal(b);
    const int strong = b->street == PF_PREFLOP ? strength->of[PF_BEST_START] > 2.5f
                                               : strength->of[PF_SHARE] > 0.8f;
    if (!strong || !options.most || !happens(0.08f))
        return 0;
    const float pot = (float)(pf_bet_pot(b) + options.to_call);
    return happens(0.6f) ? options.most : within(&options, b->level + between(2, 12) * pot);
}

static void play_hand(void) {
    line l;
    new_deal(&l);
    while (reach_learner(&l)) {
        pf_thought thought;
        pf_menu menu;
        float chances[PF_PLAYER_MOVES];
        think(&l, &thought, &menu, chances);
        if (pf_several(menu.offered))
            learn(&l, &thought, &menu, chances);
        unsigned move = pf_pick_move(chances, pf_rng_next(&rng));
        if (happens(2 * EXPLORATION / (float)l.betting.seats))
            do
                move = pf_rng_below(&rng, PF_PLAYER_MOVES);
            while (!(menu.offered >> move & 1));
        const uint64_t huge = overbet(&l.betting, &thought.situation.strength);
        pf_make_move(&l.betting, &l.story, huge ? PF_MOVE_RAISE : move,
                     huge ? huge : menu.totals[move]);
    }
}

/* A step of Adam, uphill. */
static void climb(float rate, float forgetting) {
    float *weights = (float *)state.nets, *mean = (float *)state.mean, *slopes = (float *)gradients;
    float *momentum = (float *)state.momentum, *spread = (float *)state.spread;
    for (size_t at = 0; at < 2 * WEIGHTS; at++) {
        momentum[at] += 0.1f * (slopes[at] - momentum[at]);
        spread[at] += 0.002f * (slopes[at] * slopes[at] - spread[at]);
        weights[at] += rate * (momentum[at] / (sqrtf(spread[at]) + 1e-3f) - 0.003f * weights[at]);
        mean[at] += forgetting * (weights[at] - mean[at]);
        slopes[at] = 0;
    }
}

static void begin(void) {
    for (pf_player_net *net = state.nets; net < state.nets + 2; net++) {
        for (int at = 0; at < PF_PLAYER_INPUTS * PF_PLAYER_UNITS; at++)
            net->first[at] = 0.5f * (uniform() - 0.5f);
        for (int at = 0; at < PF_PLAYER_UNITS * PF_PLAYER_UNITS; at++)
            net->second[at] = 0.5f * (uniform() - 0.5f);
        net->last[PF_PLAYER_UNITS * PF_PLAYER_OUTPUTS + PF_MOVE_STAY] = 1;
        net->last[PF_PLAYER_UNITS * PF_PLAYER_OUTPUTS + PF_PLAYER_MOVES - 1] = -2;
    }
}

static void keep(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (!file || !(*mode == 'r' ? fread(&state, sizeof state, 1, file)
                                : fwrite(&state, sizeof state, 1, file))) {
        perror(path);
        exit(1);
    }
    fclose(file);
}

int main(int count, char **arguments) {
    if (count != 5)
        return 2;
    const long from = atol(arguments[2]), to = atol(arguments[3]), steps = atol(arguments[4]);
    pf_build_tables();
    pf_select_backend(pf_best_backend());
    for (int high_low = 0; high_low < 2; high_low++) {
        policies[high_low] = malloc(pf_policy_bytes());
        pf_policy_build(policies[high_low], malloc(pf_policy_scratch_bytes()), high_low);
    }
    pf_rng_seed(&rng, 0, 0);
    if (from)
        keep(arguments[1], "rb");
    else
        begin();
    for (long step = from; step < to; step++) {
        const float left = 1 - (float)step / (float)steps;
        pf_rng_seed(&rng, 1, (uint64_t)step);
        temperature = 0.02f + 0.1f * powf(left, 4);
        for (int hand = 0; hand < STEP_HANDS; hand++) {
            if (hand % BOARD_HANDS == 0)
                new_board();
            play_hand();
        }
        climb(fminf((float)step / 300, 1) * (1.2e-3f * left * left + 4e-5f),
              fmaxf(5.0f / (float)(step + 5), 30.0f / (float)steps));
    }
    keep(arguments[1], "wb");
}
