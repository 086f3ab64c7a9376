/* Self-play by policy gradient, with a bonus for entropy that fades.
 *
 *     train two|more STEPS FILE
 *
 * writes the floats of the networks for tables of two, or for larger ones. At each decision every
 * move is played out on the same cards and the same random numbers, so that luck mostly cancels
 * between them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "hands.h"

#define WEIGHTS (sizeof nets / (sizeof(float)))
#define STEP_BOARDS 32
#define BOARD_HANDS 8
#define RARE 0.02f /* a move with less chance is played out only one time in RARE_TRIES */
#define RARE_TRIES 4
#define DEEPEST_SCORE 8 /* below the usual one */

static _Alignas(64) pf_player_net gradients[STREETS];
static _Alignas(64) pf_player_net means[STREETS]; /* over the latest steps: these are kept */
static float temperature;                         /* in pots */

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

static void learn(const line *l, const pf_activations *t, const pf_menu *menu,
                  const float *chances) {
    const pf_betting *b = &l->betting;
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
        pf_make_move(&branch.betting, &branch.history, move, menu->totals[move]);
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
        const float sunk = middle - DEEPEST_SCORE - t->scores[move];
        const float slope = sunk > 0 ? 2e-4f * sunk : counts[move] * (worths[move] - mean);
        if (menu->offered >> move & 1)
            slopes[move] = weight * (slope - 1e-3f * chances[move] * middle);
    }
    const pf_player_net *net = &nets[b->street];
    pf_player_net *g = &gradients[b->street];
    float second[PF_PLAYER_UNITS], first[PF_PLAYER_UNITS];
    back(net->last, g->last, t->second, PF_PLAYER_UNITS, slopes, PF_PLAYER_OUTPUTS, second);
    back(net->second, g->second, t->first, PF_PLAYER_UNITS, second, PF_PLAYER_UNITS, first);
    back(net->first, g->first, t->inputs, PF_PLAYER_INPUTS, first, PF_PLAYER_UNITS, NULL);
}

/* Huge bets are not among its moves. If it met them only from rivals who ignore their cards, it
 * would learn to pay off the best hands. Returns what such a hand raises to now and then, or 0. */
static uint64_t overbet(const pf_betting *b, const pf_strength *strength) {
    const pf_bet_options options = pf_bet_legal(b);
    const int strong = b->street == PF_PREFLOP ? strength->preflop.two_card_equity[0] > 2.5f
                                               : strength->postflop.equity[0] > 0.8f;
    if (!strong || !options.most || !happens(0.07f))
        return 0;
    const float pot = (float)(pf_bet_pot(b) + options.to_call);
    return happens(0.6f) ? options.most : within(&options, b->level + between(4, 12) * pot);
}

/* `exploration` is the chance of a move at random, times the seats. */
static void play_hand(unsigned seats, float exploration) {
    line l;
    new_deal(&l, seats);
    while (reach_learner(&l)) {
        pf_activations activations;
        pf_menu menu;
        float chances[PF_PLAYER_MOVES];
        weigh_moves(&l, &activations, &menu, chances);
        if (pf_several(menu.offered))
            learn(&l, &activations, &menu, chances);
        unsigned move = pf_pick_move(chances, pf_rng_next(&rng));
        if (happens(exploration / (float)seats))
            do
                move = pf_rng_below(&rng, PF_PLAYER_MOVES);
            while (!(menu.offered >> move & 1));
        const uint64_t huge = overbet(&l.betting, &activations.situation.strength);
        pf_make_move(&l.betting, &l.history, huge ? PF_MOVE_RAISE : move,
                     huge ? huge : menu.totals[move]);
    }
}

/* A step of Adam, uphill. */
static void adam_step(float rate, float forgetting) {
    static float momentum[WEIGHTS], spread[WEIGHTS];
    float *weights = (float *)nets, *mean = (float *)means, *slopes = (float *)gradients;
    for (size_t at = 0; at < WEIGHTS; at++) {
        momentum[at] += 0.1f * (slopes[at] - momentum[at]);
        spread[at] += 0.002f * (slopes[at] * slopes[at] - spread[at]);
        weights[at] += rate * (momentum[at] / (sqrtf(spread[at]) + 1e-3f) - 0.003f * weights[at]);
        mean[at] += forgetting * (weights[at] - mean[at]);
        slopes[at] = 0;
    }
}

static void begin(void) {
    for (pf_player_net *net = nets; net < nets + STREETS; net++) {
        for (int at = 0; at < PF_PLAYER_INPUTS * PF_PLAYER_UNITS; at++)
            net->first[at] = 0.4f * (uniform() - 0.5f);
        for (int at = 0; at < PF_PLAYER_UNITS * PF_PLAYER_UNITS; at++)
            net->second[at] = 0.5f * (uniform() - 0.5f);
        net->last[PF_PLAYER_UNITS * PF_PLAYER_OUTPUTS + PF_MOVE_STAY] = 1;
        net->last[PF_PLAYER_UNITS * PF_PLAYER_OUTPUTS + PF_PLAYER_MOVES - 1] = -2;
    }
}

int main(int count, char **arguments) {
    if (count != 4)
        return 2;
    const int two = !strcmp(arguments[1], "two");
    const long steps = atol(arguments[2]);
    pf_build_tables();
    pf_select_backend(pf_best_backend());
    for (int high_low = 0; high_low < 2; high_low++) {
        policies[high_low] = malloc(pf_policy_bytes());
        pf_policy_build(policies[high_low], malloc(pf_policy_scratch_bytes()), high_low);
    }
    pf_rng_seed(&rng, two, 0);
    begin();
    for (long step = 0; step < steps; step++) {
        const float left = 1 - (float)step / (float)steps;
        temperature = 0.015f + 0.1f * powf(left, 4);
        for (int hand = 0; hand < STEP_BOARDS * BOARD_HANDS; hand++) {
            if (hand % BOARD_HANDS == 0)
                new_board();
            /* Heads-up hands are the quickest way to learn what cards are worth. */
            const unsigned seats = two || left > 0.85f || happens(0.2f) ? 2 : some_seats();
            play_hand(seats, two ? 0.16f : 0.03f);
        }
        if (step % 1000 == 999)
            fprintf(stderr, "%s: step %ld of %ld\n", arguments[1], step + 1, steps);
        adam_step(fminf((float)step / 300, 1) * (1.2e-3f * left * left + 4e-5f),
                  fminf(fmaxf(5.0f / (float)(step + 5), 30.0f / (float)steps), 1));
    }
    FILE *file = fopen(arguments[3], "wb");
    if (!file || !fwrite(means, sizeof means, 1, file) || fclose(file)) {
        perror(arguments[3]);
        return 1;
    }
}
