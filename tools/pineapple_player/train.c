/* Trains the automatic player by self-play, with a policy gradient and a fading entropy bonus.
 *
 *     train two|more STEPS FILE
 *
 * writes the floats of four networks, one for each street, for tables of two or for larger ones.
 *
 * There is no critic. At each decision every move is rolled out once, on the same cards and the
 * same random numbers, so that luck mostly cancels between them. A move's value is the chips that
 * its rollout wins, in pots. The gradient for the move's logit is then
 *
 *     chance * (value - baseline)
 *
 * where the baseline is the mean value under the policy. Taking temperature * logit off each value
 * adds the gradient of the entropy, which keeps the strategy mixed. A step sums the gradients of
 * 256 hands and takes one step of Adam. What is saved is a moving average of the weights.
 *
 * A "slope" here is the derivative of that objective with respect to one unit. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rollouts.h"

#define WEIGHTS (sizeof nets / (sizeof(float)))
#define STEP_BOARDS 32
#define BOARD_HANDS 8
#define RARE 0.02f /* a move with less chance is played out only one time in RARE_TRIES */
#define RARE_TRIES 4
#define LOGIT_FLOOR 8 /* how far a logit may sink below the mean before it is pulled back */

static _Alignas(64) pf_player_net gradients[STREETS];
static _Alignas(64) pf_player_net averaged_nets[STREETS]; /* the moving average, which is saved */
static float temperature;                                 /* the weight of the entropy, in pots */

/* Adds a layer's gradient, given the `slopes` of its outputs. Unless `input_slopes` is NULL, it
 * also writes the slopes of the ReLU units that feed the layer. */
PF_INLINE void backpropagate(const float *restrict weights, float *restrict gradient,
                             const float *in, int inputs, const float *restrict slopes, int outputs,
                             float *restrict input_slopes) {
    for (int input = 0; input < inputs; input++) {
        float sum = 0;
        for (int unit = 0; unit < outputs; unit++) {
            gradient[input * outputs + unit] += in[input] * slopes[unit];
            sum += weights[input * outputs + unit] * slopes[unit];
        }
        if (input_slopes)
            input_slopes[input] = in[input] > 0 ? sum : 0;
    }
    for (int unit = 0; unit < outputs; unit++)
        gradient[inputs * outputs + unit] += slopes[unit];
}

/* Rolls out the moves of one decision, and adds the policy gradient to `gradients`. */
static void accumulate_gradient(const line *l, const pf_activations *pass, const pf_menu *menu,
                                const float *chances) {
    const pf_betting *b = &l->betting;
    const float pot = (float)(pf_bet_pot(b) + pf_bet_legal(b).to_call);
    /* Large pots count for more, but not in proportion, or small ones would never be learnt. */
    const float weight = powf(fminf(pot / BIG_BLIND, 200), 0.35f);
    float values[PF_PLAYER_MOVES] = {0}, move_weights[PF_PLAYER_MOVES] = {0};
    float mean = 0, common_chance = 0, mean_logit = 0, slopes[PF_PLAYER_OUTPUTS] = {0};
    for (unsigned move = 0; move < PF_PLAYER_MOVES; move++) {
        const int rare = chances[move] < RARE;
        if (!(menu->offered >> move & 1) || (rare && pf_rng_below(&rng, RARE_TRIES)))
            continue;
        line branch = *l;
        pf_make_move(&branch.betting, &branch.history, move, menu->totals[move]);
        const float gain = (play_out(&branch, b->turn) - (float)b->stacks[b->turn]) / pot;
        /* The gain is clipped, so that one huge pot cannot swamp a step. */
        values[move] = fmaxf(-60, fminf(gain, 60)) - temperature * pass->logits[move];
        /* A rare move makes up for the rollouts that it skips. It also keeps a little weight
         * however small its chance is, so that it can come back. */
        move_weights[move] = rare ? RARE_TRIES * (chances[move] + 0.003f) : chances[move];
        if (!rare) {
            common_chance += chances[move];
            mean += chances[move] * values[move];
            mean_logit += chances[move] * pass->logits[move];
        }
    }
    /* The baseline leaves out the rare moves, which are not always rolled out. */
    mean /= common_chance;
    mean_logit /= common_chance;
    for (unsigned move = 0; move < PF_PLAYER_MOVES; move++) {
        /* A logit under the floor is pulled back up, in place of its gradient. The last term holds
         * the mean logit near zero. */
        const float under_floor = mean_logit - LOGIT_FLOOR - pass->logits[move];
        const float slope =
            under_floor > 0 ? 2e-4f * under_floor : move_weights[move] * (values[move] - mean);
        if (menu->offered >> move & 1)
            slopes[move] = weight * (slope - 1e-3f * chances[move] * mean_logit);
    }
    const pf_player_net *net = &nets[b->street];
    pf_player_net *g = &gradients[b->street];
    float second[PF_PLAYER_UNITS], first[PF_PLAYER_UNITS];
    backpropagate(net->last, g->last, pass->second, PF_PLAYER_UNITS, slopes, PF_PLAYER_OUTPUTS,
                  second);
    backpropagate(net->second, g->second, pass->first, PF_PLAYER_UNITS, second, PF_PLAYER_UNITS,
                  first);
    backpropagate(net->first, g->first, pass->inputs, PF_PLAYER_INPUTS, first, PF_PLAYER_UNITS,
                  NULL);
}

/* Huge bets are not among the network's moves. If it met them only from opponents who ignore their
 * cards, it would learn to pay off the best hands. So a strong hand now and then makes one. Returns
 * what it raises to, or 0. */
static uint64_t overbet(const pf_betting *b, const pf_card_inputs *cards) {
    const pf_bet_options options = pf_bet_legal(b);
    const int strong = b->street == PF_PREFLOP ? cards->preflop.two_card_equity[0] > 2.5f
                                               : cards->postflop.equity[0] > 0.8f;
    if (!strong || !options.most || !with_chance(0.07f))
        return 0;
    const float pot = (float)(pf_bet_pot(b) + options.to_call);
    return with_chance(0.6f) ? options.most
                             : legal_raise(&options, b->level + log_uniform(4, 12) * pot);
}

/* Plays one hand, and learns from each decision in it. `exploration` over the number of seats is
 * the chance that a move is picked at random. */
static void play_hand(unsigned seats, float exploration) {
    line l;
    new_deal(&l, seats);
    while (reach_learner(&l)) {
        pf_activations activations;
        pf_menu menu;
        float chances[PF_PLAYER_MOVES];
        run_policy(&l, &activations, &menu, chances);
        if (pf_several(menu.offered))
            accumulate_gradient(&l, &activations, &menu, chances);
        unsigned move = pf_sample_move(chances, pf_rng_next(&rng));
        if (with_chance(exploration / (float)seats))
            do
                move = pf_rng_below(&rng, PF_PLAYER_MOVES);
            while (!(menu.offered >> move & 1));
        const uint64_t huge = overbet(&l.betting, &activations.situation.cards);
        pf_make_move(&l.betting, &l.history, huge ? PF_NET_RAISE : move,
                     huge ? huge : menu.totals[move]);
    }
}

/* Takes a step of Adam uphill, with weight decay, and clears the gradients. There is no bias
 * correction: the learning rate warms up instead. */
static void adam_step(float rate, float averaging_rate) {
    static float momentum[WEIGHTS], second_moment[WEIGHTS];
    float *weights = (float *)nets, *mean = (float *)averaged_nets, *slopes = (float *)gradients;
    for (size_t at = 0; at < WEIGHTS; at++) {
        momentum[at] += 0.1f * (slopes[at] - momentum[at]);
        second_moment[at] += 0.002f * (slopes[at] * slopes[at] - second_moment[at]);
        weights[at] +=
            rate * (momentum[at] / (sqrtf(second_moment[at]) + 1e-3f) - 0.003f * weights[at]);
        mean[at] += averaging_rate * (weights[at] - mean[at]);
        slopes[at] = 0;
    }
}

/* The hidden layers start at random. The last has only biases, towards calling and against the
 * largest raise. */
static void initialise_weights(void) {
    for (pf_player_net *net = nets; net < nets + STREETS; net++) {
        for (int at = 0; at < PF_PLAYER_INPUTS * PF_PLAYER_UNITS; at++)
            net->first[at] = 0.4f * (uniform() - 0.5f);
        for (int at = 0; at < PF_PLAYER_UNITS * PF_PLAYER_UNITS; at++)
            net->second[at] = 0.5f * (uniform() - 0.5f);
        net->last[PF_PLAYER_UNITS * PF_PLAYER_OUTPUTS + PF_NET_CHECK_OR_CALL] = 1;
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
    initialise_weights();
    for (long step = 0; step < steps; step++) {
        const float left = 1 - (float)step / (float)steps;
        temperature = 0.015f + 0.1f * powf(left, 4);
        for (int hand = 0; hand < STEP_BOARDS * BOARD_HANDS; hand++) {
            if (hand % BOARD_HANDS == 0)
                new_board();
            /* Heads-up hands are the quickest way to accumulate_gradient what cards are worth. */
            const unsigned seats = two || left > 0.85f || with_chance(0.2f) ? 2 : random_seats();
            play_hand(seats, two ? 0.16f : 0.03f);
        }
        if (step % 1000 == 999)
            fprintf(stderr, "%s: step %ld of %ld\n", arguments[1], step + 1, steps);
        /* The learning rate warms up over 300 steps, and then decays. The moving average spans a
         * fifth of the steps so far, and at most a thirtieth of the run. */
        adam_step(fminf((float)step / 300, 1) * (1.2e-3f * left * left + 4e-5f),
                  fminf(fmaxf(5.0f / (float)(step + 5), 30.0f / (float)steps), 1));
    }
    FILE *file = fopen(arguments[3], "wb");
    if (!file || !fwrite(averaged_nets, sizeof averaged_nets, 1, file) || fclose(file)) {
        perror(arguments[3]);
        return 1;
    }
}
