/* pf_ofc_rate_moves for one width of vector: simd/each_width.h includes it once for each. */
#include "ofc/net/lanes.h"

PF_VERSION_TARGET PF_INLINE void PF_VERSION(rate_by)(const pf_ofc_reader *reader,
                                                     const pf_ofc_layers *layers,
                                                     const pf_ofc_objective *objective,
                                                     const uint64_t *rows, uint64_t unseen,
                                                     pf_ofc_choice *choice) {
    VECTOR summed[3][32][FIRST_VECTORS], shared[FIRST_VECTORS] = {0}, sums[FIRST_VECTORS];
    const VECTOR zero = {0};
    pf_ofc_row read[3][32];
    uint32_t wanted[3] = {0, 0, 0};
    pf_ofc_deck deck;
    pf_ofc_features features;

    PF_OFC_READ(reader, deck, objective->worth_features, unseen, choice->street, &deck, &features);
    PF_VERSION(add_features)(layers, &features, shared);
    for (int m = 0; m < choice->count; m++)
        EACH(which, 3) wanted[which] |= UINT32_C(1) << choice->moves[m].takes[which];
    for (int which = 0; which < 3; which++)
        for (uint32_t rest = wanted[which]; rest; rest &= rest - 1) {
            unsigned subset = pf_ctz(rest);
            PF_OFC_READ(reader, row, &deck, which, rows[which] | choice->subsets[subset],
                        &read[which][subset], &features);
            EACH(i, FIRST_VECTORS) sums[i] = which ? zero : shared[i];
            PF_VERSION(add_features)(layers, &features, sums);
            EACH(i, FIRST_VECTORS) summed[which][subset][i] = sums[i];
        }

    for (int m = 0; m < choice->count; m++) {
        const uint8_t *takes = choice->moves[m].takes;
        const pf_ofc_row *top = &read[0][takes[0]], *middle = &read[1][takes[1]],
                         *bottom = &read[2][takes[2]];
        float first[PF_OFC_HIDDEN_1];
        choice->values[m] = 0;
        if (!PF_OFC_READ(reader, order, &deck, top, middle, bottom, &features))
            continue;
        EACH(i, FIRST_VECTORS) {
            sums[i] = summed[0][takes[0]][i] + summed[1][takes[1]][i] + summed[2][takes[2]][i];
        }
        PF_VERSION(add_features)(layers, &features, sums);
        EACH(i, FIRST_VECTORS)((VECTOR *)first)[i] = RELU(sums[i]);
        /* Any hope is worth more than a sure foul, whatever the network's error. */
        float value =
            PF_VERSION(value)(layers, choice->street, first, objective->weights[choice->street],
                              objective->biases[choice->street]);
        choice->values[m] = value > 0.01f ? value : 0.01f / (1.01f - value);
    }
}

/* The usual game has a copy of its own, with no call through a pointer. */
PF_VERSION_TARGET static void PF_VERSION(rate)(const pf_ofc_layers *layers,
                                               const pf_ofc_objective *objective,
                                               const uint64_t *rows, uint64_t unseen,
                                               pf_ofc_choice *choice) {
    const pf_ofc_reader *reader = pf_ofc_networks[objective->rules.variant].reader;
    if (reader)
        PF_VERSION(rate_by)(reader, layers, objective, rows, unseen, choice);
    else
        PF_VERSION(rate_by)(0, layers, objective, rows, unseen, choice);
}

#undef VECTOR
#undef FIRST_VECTORS
#undef SECOND_VECTORS
#undef RELU
#undef EACH
