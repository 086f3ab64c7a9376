/* The network's layers for one width of vector, under the macros of simd/each_width.h. Compilers do
 * not vectorise these loops reliably when they are left scalar. */
#include "ofc/net/features.h"
#include "ofc/net/network.h"
#include "simd/floats.h"

#include <string.h>

#ifndef PF_OFC_NET_LANES_H
#define PF_OFC_NET_LANES_H

#define FIRST_VECTORS (PF_OFC_HIDDEN_1 / PF_FLOAT_LANES)
#define SECOND_VECTORS (PF_OFC_HIDDEN_2 / PF_FLOAT_LANES)
#define RELU(x) PF_WHERE((x) > 0, x, PF_SPLAT(0.0f))

/* The boards that go through the second layer together, so that eight sums are in flight. */
#define TOGETHER (PF_FLOAT_LANES >= 8 ? PF_FLOAT_LANES / 4 : 1)

/* Units of the first layer, a bit for each. The second layer sums the even ones and the odd ones
 * apart, and then adds the two. */
typedef struct {
    uint64_t even, odd;
} unit_set;

/* Each half of the layer gives a word for its even units and one for its odd ones. */
#define HALF_LAYER (PF_OFC_HIDDEN_1 / 2)
#define PAIR(bit) UINT32_C(1) << (bit), UINT32_C(1) << (bit)
#define FOUR_PAIRS(bit) PAIR(bit), PAIR(bit + 1), PAIR(bit + 2), PAIR(bit + 3)
static const uint32_t BIT_OF_UNIT[] = {FOUR_PAIRS(0),  FOUR_PAIRS(4),  FOUR_PAIRS(8),
                                       FOUR_PAIRS(12), FOUR_PAIRS(16), FOUR_PAIRS(20)};
_Static_assert(sizeof BIT_OF_UNIT == HALF_LAYER * sizeof(uint32_t), "each unit needs a bit");

/* The vectors that hold at least one even unit and one odd one. */
#define PAIRED_VECTORS (PF_FLOAT_LANES > 1 ? 1 : 2)

#endif

PF_HELPER void PF_VERSION(add_features)(const pf_ofc_layers *layers,
                                        const pf_ofc_features *features, PF_FLOATS *sums) {
    for (int t = 0; t < features->count; t++) {
        const PF_FLOATS *weights = (const PF_FLOATS *)layers->first[features->index[t]];
        PF_UNROLLED(i, FIRST_VECTORS) sums[i] += features->value[t] * weights[i];
    }
}

/* The units that are above zero for any of TOGETHER boards. */
PF_HELPER unit_set PF_VERSION(active_units)(const float *first) {
    unit_set active = {0, 0};
    PF_UNROLLED(half, 2) {
        PF_WORDS found[PAIRED_VECTORS] = {0};
        PF_UNROLLED(i, FIRST_VECTORS / 2) {
            const PF_FLOATS *units = (const PF_FLOATS *)(first + half * HALF_LAYER) + i;
            const PF_FLOATS bits = PF_AS_FLOATS(((const PF_WORDS *)BIT_OF_UNIT)[i]);
            PF_FLOATS sum = *units;
            for (int board = 1; board < TOGETHER; board++)
                sum += units[board * FIRST_VECTORS];
            found[i % PAIRED_VECTORS] |= PF_AS_WORDS(PF_WHERE(sum > 0, bits, PF_SPLAT(0.0f)));
        }
        uint64_t pairs[PAIRED_VECTORS * PF_FLOAT_LANES / 2], any = 0;
        uint32_t pair[2];
        memcpy(pairs, found, sizeof pairs);
        PF_AS_VECTOR
        for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
            any |= pairs[i];
        memcpy(pair, &any, sizeof pair);
        active.even |= (uint64_t)pair[0] << half * HALF_LAYER / 2;
        active.odd |= (uint64_t)pair[1] << half * HALF_LAYER / 2;
    }
    return active;
}

/* Adds what every second unit gives the second layer, for TOGETHER boards. */
PF_HELPER void PF_VERSION(add_units)(const PF_FLOATS *weights, const float *first, uint64_t units,
                                     PF_FLOATS (*sums)[SECOND_VECTORS]) {
    for (; units; units &= units - 1) {
        const size_t unit = 2 * (size_t)pf_ctz(units);
        PF_UNROLLED(board, TOGETHER) PF_UNROLLED(j, SECOND_VECTORS) {
            sums[board][j] +=
                first[board * PF_OFC_HIDDEN_1 + unit] * weights[unit * SECOND_VECTORS + j];
        }
    }
}

/* Sums vectors, whose number is a power of two, by adding the second half to the first. */
PF_HELPER PF_FLOATS PF_VERSION(sum_by_halves)(PF_FLOATS *terms, unsigned count) {
    PF_UNROLLED(round, 5) {
        const unsigned half = count >> (round + 1);
        PF_UNROLLED(j, half) terms[j] += terms[half + j];
    }
    return terms[0];
}

/* From the first layers of TOGETHER boards, after the ReLU, to a vector for each, whose lanes add
 * up to its output. */
PF_HELPER void PF_VERSION(second_layer)(const pf_ofc_objective *objective, int street,
                                        const float *first, unit_set active, PF_FLOATS *out) {
    const PF_FLOATS *weights = (const PF_FLOATS *)objective->model->layers.second[street];
    const PF_FLOATS *biases = weights + PF_OFC_HIDDEN_1 * SECOND_VECTORS;
    PF_FLOATS even[TOGETHER][SECOND_VECTORS], odd[TOGETHER][SECOND_VECTORS];
    PF_UNROLLED(board, TOGETHER) PF_UNROLLED(j, SECOND_VECTORS) even[board][j] = biases[j];
    PF_VERSION(add_units)(weights, first, active.even, even);
    PF_UNROLLED(board, TOGETHER) PF_UNROLLED(j, SECOND_VECTORS) odd[board][j] = PF_SPLAT(0.0f);
    PF_VERSION(add_units)(weights + SECOND_VECTORS, first + 1, active.odd, odd);
    PF_UNROLLED(board, TOGETHER) {
        PF_FLOATS weighted[SECOND_VECTORS];
        PF_UNROLLED(j, SECOND_VECTORS) {
            const PF_FLOATS sum = even[board][j] + odd[board][j];
            weighted[j] = RELU(sum) * ((const PF_FLOATS *)objective->weights[street])[j];
        }
        out[board] = PF_VERSION(sum_by_halves)(weighted, SECOND_VECTORS);
    }
}

/* From those vectors, for as many boards as one has lanes, to the boards' values. */
PF_HELPER PF_FLOATS PF_VERSION(values)(const pf_ofc_objective *objective, int street,
                                       const PF_FLOATS *outputs) {
    PF_FLOATS tile[PF_FLOAT_LANES];
    PF_UNROLLED(lane, PF_FLOAT_LANES) tile[lane] = outputs[lane];
    PF_VERSION(pf_transpose)(tile);
    const PF_FLOATS value =
        objective->biases[street] + PF_VERSION(sum_by_halves)(tile, PF_FLOAT_LANES);
    /* Any hope is worth more than a sure foul, whatever the network's error. */
    return PF_WHERE(value > 0.01f, value, 0.01f / (1.01f - value));
}
