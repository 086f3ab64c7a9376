/* From a situation to the chances of the moves. Sums run in one order at any width of vector, and
 * nothing comes from libm, so every machine plays alike. */
#ifndef PF_PLAYER_NETWORK_H
#define PF_PLAYER_NETWORK_H

#include "pineapple/player/situation.h"

#define PF_PLAYER_INPUTS ((int)(sizeof(pf_situation) / sizeof(float)))
#define PF_PLAYER_UNITS 64
#define PF_PLAYER_OUTPUTS 8 /* the moves, padded to a whole vector */

/* A layer has a row for each input, and then its biases. */
typedef struct {
    float first[(PF_PLAYER_INPUTS + 1) * PF_PLAYER_UNITS];
    float second[(PF_PLAYER_UNITS + 1) * PF_PLAYER_UNITS];
    float last[(PF_PLAYER_UNITS + 1) * PF_PLAYER_OUTPUTS];
} pf_player_net;

/* tools/pineapple_player trains it, and layout.c lists its arrays for the file of weights. */
struct pf_player_model {
    pf_player_net nets[2][4]; /* for tables of two and for larger ones, by street */
};

typedef struct {
    union {
        pf_situation situation;
        float inputs[PF_PLAYER_INPUTS];
    };
    float first[PF_PLAYER_UNITS], second[PF_PLAYER_UNITS], scores[PF_PLAYER_OUTPUTS];
} pf_activations;

PF_INLINE void pf_player_layer(const float *weights, const float *in, int inputs, int outputs,
                               float least, float *out) {
    float sums[PF_PLAYER_UNITS];
    for (int unit = 0; unit < outputs; unit++)
        sums[unit] = weights[inputs * outputs + unit];
    for (int input = 0; input < inputs; input++, weights += outputs)
        for (int unit = 0; unit < outputs; unit++)
            sums[unit] += in[input] * weights[unit];
    for (int unit = 0; unit < outputs; unit++)
        out[unit] = sums[unit] > least ? sums[unit] : least;
}

PF_INLINE void pf_forward(const pf_player_net *net, pf_activations *a) {
    pf_player_layer(net->first, a->inputs, PF_PLAYER_INPUTS, PF_PLAYER_UNITS, 0, a->first);
    pf_player_layer(net->second, a->first, PF_PLAYER_UNITS, PF_PLAYER_UNITS, 0, a->second);
    pf_player_layer(net->last, a->second, PF_PLAYER_UNITS, PF_PLAYER_OUTPUTS, -1e9f, a->scores);
}

/* About e^gap, for a gap of at most 0. */
PF_INLINE float pf_odds_of(float gap) {
    float odds = 1 + (gap > -16 ? gap : -16) / 256;
    for (int times = 0; times < 8; times++)
        odds *= odds;
    return odds;
}

/* A softmax over the moves on offer, but for those less than `rarest` as likely as the likeliest.
 */
PF_INLINE void pf_chances_of(const float *scores, unsigned offered, float rarest, float *chances) {
    float best = scores[PF_MOVE_STAY], sum = 0;
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        best = offered >> move & 1 && scores[move] > best ? scores[move] : best;
    for (int move = 0; move < PF_PLAYER_MOVES; move++) {
        const float weight = offered >> move & 1 ? pf_odds_of(scores[move] - best) : 0;
        sum += chances[move] = weight >= rarest ? weight : 0;
    }
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        chances[move] /= sum;
}

/* The move on which a random word falls. */
PF_INLINE unsigned pf_pick_move(const float *chances, uint64_t word) {
    float left = (float)(word >> 40) / (1 << 24);
    unsigned picked = PF_MOVE_STAY;
    for (unsigned move = 0; move < PF_PLAYER_MOVES && left >= 0; move++)
        if (chances[move] > 0) {
            picked = move;
            left -= chances[move];
        }
    return picked;
}

#endif
