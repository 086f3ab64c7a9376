/* The policy network: two hidden layers of ReLU units, a logit for each move, and a softmax.
 *
 * Sums run in one order at any width of vector, and nothing comes from libm, so every machine
 * plays alike. */
#ifndef PF_PLAYER_NETWORK_H
#define PF_PLAYER_NETWORK_H

#include "pineapple/player/situation.h"

#define PF_PLAYER_INPUTS ((int)(sizeof(pf_situation) / sizeof(float)))
#define PF_PLAYER_UNITS 64
#define PF_PLAYER_OUTPUTS 8 /* the moves, padded to a whole vector */

/* One network. Each layer has a row of weights for each input, and then a row of biases. */
typedef struct {
    float first[(PF_PLAYER_INPUTS + 1) * PF_PLAYER_UNITS];
    float second[(PF_PLAYER_UNITS + 1) * PF_PLAYER_UNITS];
    float last[(PF_PLAYER_UNITS + 1) * PF_PLAYER_OUTPUTS];
} pf_player_net;

/* tools/pineapple_player trains it, and layout.c lists its arrays for the file of weights. */
struct pf_player_model {
    pf_player_net nets[2][4]; /* for tables of two and for larger ones, by street */
};

/* The inputs of one forward pass, and what each layer made of them. */
typedef struct {
    union {
        pf_situation situation;
        float inputs[PF_PLAYER_INPUTS];
    };
    float first[PF_PLAYER_UNITS], second[PF_PLAYER_UNITS], logits[PF_PLAYER_OUTPUTS];
} pf_activations;

/* No output is less than `minimum`. So 0 makes a ReLU layer, and a huge negative a linear one. */
PF_INLINE void pf_dense_layer(const float *weights, const float *in, int inputs, int outputs,
                              float minimum, float *out) {
    float sums[PF_PLAYER_UNITS];
    for (int unit = 0; unit < outputs; unit++)
        sums[unit] = weights[inputs * outputs + unit];
    for (int input = 0; input < inputs; input++, weights += outputs)
        for (int unit = 0; unit < outputs; unit++)
            sums[unit] += in[input] * weights[unit];
    for (int unit = 0; unit < outputs; unit++)
        out[unit] = sums[unit] > minimum ? sums[unit] : minimum;
}

PF_INLINE void pf_forward(const pf_player_net *net, pf_activations *a) {
    pf_dense_layer(net->first, a->inputs, PF_PLAYER_INPUTS, PF_PLAYER_UNITS, 0, a->first);
    pf_dense_layer(net->second, a->first, PF_PLAYER_UNITS, PF_PLAYER_UNITS, 0, a->second);
    pf_dense_layer(net->last, a->second, PF_PLAYER_UNITS, PF_PLAYER_OUTPUTS, -1e9f, a->logits);
}

/* Approximates e^gap as (1 + gap / 256)^256, for a gap of at most 0. */
PF_INLINE float pf_fast_exp(float gap) {
    float odds = 1 + (gap > -16 ? gap : -16) / 256;
    for (int times = 0; times < 8; times++)
        odds *= odds;
    return odds;
}

/* Writes the softmax over the `offered` moves. A move is dropped if its chance is less than
 * `rarest` times that of the likeliest. */
PF_INLINE void pf_softmax(const float *logits, unsigned offered, float rarest, float *chances) {
    float best = logits[PF_NET_CHECK_OR_CALL], sum = 0;
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        best = offered >> move & 1 && logits[move] > best ? logits[move] : best;
    for (int move = 0; move < PF_PLAYER_MOVES; move++) {
        const float weight = offered >> move & 1 ? pf_fast_exp(logits[move] - best) : 0;
        sum += chances[move] = weight >= rarest ? weight : 0;
    }
    for (int move = 0; move < PF_PLAYER_MOVES; move++)
        chances[move] /= sum;
}

/* Samples a move, by the top 24 bits of a random word. */
PF_INLINE unsigned pf_sample_move(const float *chances, uint64_t word) {
    float left = (float)(word >> 40) / (1 << 24);
    unsigned picked = PF_NET_CHECK_OR_CALL;
    for (unsigned move = 0; move < PF_PLAYER_MOVES && left >= 0; move++)
        if (chances[move] > 0) {
            picked = move;
            left -= chances[move];
        }
    return picked;
}

#endif
