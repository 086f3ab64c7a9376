/* The network as train.c learns it: the forward pass, backpropagation and Adam. */
#ifndef PF_TOOLS_OFC_NET_BACKPROP_H
#define PF_TOOLS_OFC_NET_BACKPROP_H

#include "core/random.h"
#include "ofc/rate.h"

#include <math.h>
#include <string.h>

#define HEAD_WEIGHT 0.5f /* of the heads' errors, beside the total's */
#define WEIGHTS (sizeof(pf_ofc_layers) / sizeof(float))

static pf_ofc_model model;
static pf_ofc_layers gradient, momentum, variance;
static pf_ofc_objective objective;
static pf_rng rng;
static uint8_t ever_active[PF_MOST_FEATURES];

static float uniform(void) { return ((float)(pf_rng_next(&rng) >> 41) + 0.5f) / (1 << 23); }

/* A board's way through the network. */
typedef struct {
    int street, alive;
    pf_ofc_features features[5]; /* of each row, of the deck, and between the rows */
    float first[PF_OFC_HIDDEN_1], second[PF_OFC_HIDDEN_2], heads[PF_HEADS];
} pass;

PF_INLINE void add(float *sums, float size, const float *values, int count) {
    typedef float vector __attribute__((vector_size(64), aligned(4), may_alias));
    for (int i = 0; i < count / 16; i++)
        ((vector *)sums)[i] += size * ((const vector *)values)[i];
}

static void forward(const uint64_t *rows, uint64_t unseen, int street, pass *p) {
    pf_ofc_deck deck;
    pf_ofc_row row[3];
    float first[PF_OFC_HIDDEN_1] = {0};
    const pf_ofc_reader *reader = pf_ofc_networks[objective.rules.variant].reader;
    p->street = street;
    PF_OFC_READ(reader, deck, objective.worth_features, unseen, street, &deck, &p->features[3]);
    for (int which = 0; which < 3; which++)
        PF_OFC_READ(reader, row, &deck, which, rows[which], &row[which], &p->features[which]);
    p->alive = pf_ofc_read_order(objective.rules.variant, &deck, row, &p->features[4]);
    memset(p->heads, 0, sizeof p->heads);
    if (!p->alive)
        return;
    for (const pf_ofc_features *features = p->features; features < p->features + 5; features++)
        for (int t = 0; t < features->count; t++)
            add(first, features->value[t], model.layers.first[features->index[t]], PF_OFC_HIDDEN_1);
    float second[PF_OFC_HIDDEN_2];
    memcpy(second, model.layers.second[street][PF_OFC_HIDDEN_1], sizeof second);
    for (int i = 0; i < PF_OFC_HIDDEN_1; i++)
        p->first[i] = first[i] > 0 ? first[i] : 0;
    for (int i = 0; i < PF_OFC_HIDDEN_1; i++)
        add(second, p->first[i], model.layers.second[street][i], PF_OFC_HIDDEN_2);
    for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
        p->second[j] = second[j] > 0 ? second[j] : 0;
    for (int head = 0; head < PF_HEADS; head++) {
        const float *weights = model.layers.heads[street][head];
        float sum = weights[PF_OFC_HIDDEN_2];
        for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
            sum += weights[j] * p->second[j];
        p->heads[head] = sum;
    }
}

static void backward(const pass *p, const float *target) {
    float to_second[PF_OFC_HIDDEN_2] = {0}, to_first[PF_OFC_HIDDEN_1] = {0};
    for (int head = 0; head < PF_HEADS; head++) {
        float error = (p->heads[head] - target[head]) * (head == PF_HEAD_TOTAL ? 1 : HEAD_WEIGHT);
        float *slope = gradient.heads[p->street][head];
        add(slope, error, p->second, PF_OFC_HIDDEN_2);
        add(to_second, error, model.layers.heads[p->street][head], PF_OFC_HIDDEN_2);
        slope[PF_OFC_HIDDEN_2] += error;
    }
    for (int j = 0; j < PF_OFC_HIDDEN_2; j++) {
        to_second[j] = p->second[j] > 0 ? to_second[j] : 0;
        gradient.second[p->street][PF_OFC_HIDDEN_1][j] += to_second[j];
    }
    int active[PF_OFC_HIDDEN_1], count = 0;
    for (int i = 0; i < PF_OFC_HIDDEN_1; i++) {
        active[count] = i;
        count += p->first[i] > 0;
    }
    while (count--) {
        int i = active[count];
        float sum = 0;
        add(gradient.second[p->street][i], p->first[i], to_second, PF_OFC_HIDDEN_2);
        for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
            sum += model.layers.second[p->street][i][j] * to_second[j];
        to_first[i] = sum;
    }
    for (const pf_ofc_features *features = p->features; features < p->features + 5; features++)
        for (int t = 0; t < features->count; t++) {
            add(gradient.first[features->index[t]], features->value[t], to_first, PF_OFC_HIDDEN_1);
            ever_active[features->index[t]] |= features->value[t] != 0;
        }
}

/* One step of Adam, with a little weight decay. */
static void adam_step(float rate, long step) {
    float *weight = (float *)&model.layers, *slope = (float *)&gradient;
    float *mean = (float *)&momentum, *square = (float *)&variance;
    float size = rate * sqrtf(1 - powf(0.999f, (float)step + 1));
    for (size_t i = 0; i < WEIGHTS; i++) {
        mean[i] += 0.1f * (slope[i] - mean[i]);
        square[i] += 0.001f * (slope[i] * slope[i] - square[i]);
        weight[i] -= size * (mean[i] / (sqrtf(square[i]) + 1e-3f) + 0.005f * weight[i]);
        slope[i] = 0;
    }
}

static void clear_unused_features(void) {
    for (int feature = 0; feature < PF_MOST_FEATURES; feature++)
        if (!ever_active[feature])
            memset(model.layers.first[feature], 0, sizeof model.layers.first[feature]);
}

/* Scales the weights up, so that whole numbers can hold them. ReLU layers pass a scale through, so
 * the biases and the unit make up for it. */
static void scale_for_file(void) {
    const float by = PF_OFC_SCALE;
    float *weight = (float *)&model.layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] *= by;
    for (int street = 0; street < PF_OFC_STREETS; street++) {
        for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
            model.layers.second[street][PF_OFC_HIDDEN_1][j] *= by;
        for (int head = 0; head < PF_HEADS; head++)
            model.layers.heads[street][head][PF_OFC_HIDDEN_2] *= by * by;
    }
    model.unit /= by * by * by;
}

static void initialise(void) {
    float *weight = (float *)&model.layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] = (uniform() - 0.5f) * (i < PF_MOST_FEATURES * PF_OFC_HIDDEN_1 ? 0.1f : 0.4f);
    memset(model.layers.heads, 0, sizeof model.layers.heads);
    model.unit = 1;
}

#endif
