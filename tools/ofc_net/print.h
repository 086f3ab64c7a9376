/* Prints a trained model as the definition in weights.c. */
#ifndef PF_TOOLS_OFC_NET_PRINT_H
#define PF_TOOLS_OFC_NET_PRINT_H

#include "ofc/net/network.h"

#include <math.h>
#include <stdio.h>

#define SCALE 256.0 /* weights are printed as whole multiples of its inverse */

/* ReLU layers pass a scale through, so biases and the unit make up for scaled weights. */
static void rescale(pf_ofc_layers *layers, double by) {
    float *weight = (float *)layers;
    for (size_t i = 0; i < sizeof *layers / sizeof *weight; i++)
        weight[i] *= (float)by;
    for (int street = 0; street < PF_OFC_STREETS; street++) {
        for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
            layers->second[street][PF_OFC_HIDDEN_1][j] *= (float)by;
        for (int head = 0; head < PF_HEADS; head++)
            layers->heads[street][head][PF_OFC_HIDDEN_2] *= (float)(by * by);
    }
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

/* Scales the model's weights in place. Those after the first `features` are zeros, and left out. */
static void print_model(pf_ofc_model *model, const char *name, int features) {
    rescale(&model->layers, SCALE);
    printf("const pf_ofc_model %s = {{\n", name);
    print_array((const float *)model, (const int[]){features, PF_OFC_HIDDEN_1, 0}, 1);
    puts(",");
    const float *next = (const float *)model + PF_MOST_FEATURES * PF_OFC_HIDDEN_1;
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_OFC_HIDDEN_1 + 1, PF_OFC_HIDDEN_2, 0},
                       1);
    puts(",");
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_HEADS, PF_OFC_HIDDEN_2 + 1, 0}, 1);
    puts("},");
    print_array(next, (const int[]){3, PF_CATEGORIES, 13, 0}, 0);
    printf(",\n1.0f / %.0f};\n", SCALE * SCALE * SCALE);
}

#endif
