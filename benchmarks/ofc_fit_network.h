/* The value function as ofc_fit.c learns it: its slopes, the descent, and its weights as C. */
#include "ofc/net/value.h"
#include "simd/kernels.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PART_WEIGHT 0.5f /* of the parts' errors, beside the total's */
#define WEIGHTS (sizeof(pf_ofc_layers) / sizeof(float))
#define SCALE 256.0 /* weights are printed as whole multiples of its inverse */

static pf_ofc_model model;
static pf_ofc_layers gradient, momentum, variance;
static pf_ofc_style style;
static pf_rng rng;

static float uniform(void) { return ((float)(pf_rng_next(&rng) >> 41) + 0.5f) / (1 << 23); }

/* A board's way through the network. */
typedef struct {
    int street, hopeful;
    pf_ofc_terms terms[5];
    float first[PF_OFC_FIRST], second[PF_OFC_SECOND], parts[PF_PARTS];
} pass;

PF_INLINE void add(float *sums, float size, const float *values, int count) {
    typedef float vector __attribute__((vector_size(64), aligned(4), may_alias));
    for (int i = 0; i < count / 16; i++)
        ((vector *)sums)[i] += size * ((const vector *)values)[i];
}

static void forward(const uint64_t *rows, uint64_t unseen, int street, pass *p) {
    pf_ofc_deck deck;
    pf_ofc_row row[3];
    float first[PF_OFC_FIRST] = {0};
    p->street = street;
    pf_ofc_read_deck(&style, unseen, street, &deck, &p->terms[3]);
    for (int which = 0; which < 3; which++)
        pf_ofc_read_row(&deck, which, rows[which], &row[which], &p->terms[which]);
    p->hopeful = pf_ofc_read_order(&deck, &row[0], &row[1], &row[2], &p->terms[4]);
    memset(p->parts, 0, sizeof p->parts);
    if (!p->hopeful)
        return;
    for (const pf_ofc_terms *terms = p->terms; terms < p->terms + 5; terms++)
        for (int t = 0; t < terms->count; t++)
            add(first, terms->size[t], model.layers.first[terms->index[t]], PF_OFC_FIRST);
    float second[PF_OFC_SECOND];
    memcpy(second, model.layers.second[street][PF_OFC_FIRST], sizeof second);
    for (int i = 0; i < PF_OFC_FIRST; i++)
        p->first[i] = first[i] > 0 ? first[i] : 0;
    for (int i = 0; i < PF_OFC_FIRST; i++)
        add(second, p->first[i], model.layers.second[street][i], PF_OFC_SECOND);
    for (int j = 0; j < PF_OFC_SECOND; j++)
        p->second[j] = second[j] > 0 ? second[j] : 0;
    for (int part = 0; part < PF_PARTS; part++) {
        const float *weights = model.layers.parts[street][part];
        float sum = weights[PF_OFC_SECOND];
        for (int j = 0; j < PF_OFC_SECOND; j++)
            sum += weights[j] * p->second[j];
        p->parts[part] = sum;
    }
}

static void backward(const pass *p, const float *target) {
    float to_second[PF_OFC_SECOND] = {0}, to_first[PF_OFC_FIRST] = {0};
    for (int part = 0; part < PF_PARTS; part++) {
        float error = (p->parts[part] - target[part]) * (part ? PART_WEIGHT : 1);
        float *slope = gradient.parts[p->street][part];
        add(slope, error, p->second, PF_OFC_SECOND);
        add(to_second, error, model.layers.parts[p->street][part], PF_OFC_SECOND);
        slope[PF_OFC_SECOND] += error;
    }
    for (int j = 0; j < PF_OFC_SECOND; j++) {
        to_second[j] = p->second[j] > 0 ? to_second[j] : 0;
        gradient.second[p->street][PF_OFC_FIRST][j] += to_second[j];
    }
    int active[PF_OFC_FIRST], count = 0;
    for (int i = 0; i < PF_OFC_FIRST; i++) {
        active[count] = i;
        count += p->first[i] > 0;
    }
    while (count--) {
        int i = active[count];
        float sum = 0;
        add(gradient.second[p->street][i], p->first[i], to_second, PF_OFC_SECOND);
        for (int j = 0; j < PF_OFC_SECOND; j++)
            sum += model.layers.second[p->street][i][j] * to_second[j];
        to_first[i] = sum;
    }
    for (const pf_ofc_terms *terms = p->terms; terms < p->terms + 5; terms++)
        for (int t = 0; t < terms->count; t++)
            add(gradient.first[terms->index[t]], terms->size[t], to_first, PF_OFC_FIRST);
}

/* One step of Adam, with a little decay. */
static void descend(float rate, long step) {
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

/* ReLU layers pass a scale through, so biases and the unit make up for scaled weights. */
static void rescale(pf_ofc_layers *layers, double by) {
    float *weight = (float *)layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] *= (float)by;
    for (int street = 0; street < PF_OFC_STREETS; street++) {
        for (int j = 0; j < PF_OFC_SECOND; j++)
            layers->second[street][PF_OFC_FIRST][j] *= (float)by;
        for (int part = 0; part < PF_PARTS; part++)
            layers->parts[street][part][PF_OFC_SECOND] *= (float)(by * by);
    }
}

static void start_fresh(void) {
    float *weight = (float *)&model.layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] = (uniform() - 0.5f) * (i < PF_TERMS * PF_OFC_FIRST ? 0.1f : 0.4f);
    memset(model.layers.parts, 0, sizeof model.layers.parts);
    model.unit = 1;
}

/* Prints an array of these sizes, which end with a 0, and returns what follows it. */
static const float *print_array(const float *value, const int *sizes, int whole) {
    printf("{");
    for (int i = 0; i < sizes[0]; i++) {
        if (sizes[1])
            value = print_array(value, sizes + 1, whole);
        else if (whole)
            printf("%ld", lroundf(*value++));
        else
            printf("%.4ff", *value++);
        printf(i + 1 == sizes[0] ? "}" : sizes[1] ? ",\n" : ",");
    }
    return value;
}

static void print_model(void) {
    rescale(&model.layers, SCALE);
    puts("/* The quick player's weights. Written by benchmarks/ofc_fit.c: do not edit. */");
    puts("#include \"ofc_quick_value.h\"\n\n/* clang-format off */");
    puts("const pf_ofc_model pf_ofc_fitted = {{");
    const float *next = (const float *)&model;
    next = print_array(next, (const int[]){PF_TERMS, PF_OFC_FIRST, 0}, 1);
    puts(",");
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_OFC_FIRST + 1, PF_OFC_SECOND, 0}, 1);
    puts(",");
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_PARTS, PF_OFC_SECOND + 1, 0}, 1);
    puts("},");
    print_array(next, (const int[]){3, PF_CATEGORIES, 13, 0}, 0);
    printf(",\n1.0f / %.0f};\n", SCALE * SCALE * SCALE);
}
