/* The value function on vectors of LANES floats. Included once for each width, with NAME and TARGET
 * defined as well. Compilers do not vectorise these loops reliably when they are left scalar. */
#define VECTOR NAME(vector)
#define FIRST_VECTORS (PF_OFC_FIRST / LANES)
#define SECOND_VECTORS (PF_OFC_SECOND / LANES)

#if LANES == 1
typedef float VECTOR;
#define RELU(x) ((x) > 0 ? (x) : 0)
#define EACH(i, count) for (int i = 0; i < (count); i++)
#else
/* Aligned as a float is: 64-bit Windows cannot align its stack for wide vectors. */
typedef float VECTOR __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
#define RELU(x) ((VECTOR)((__typeof__((x) > 0))(x) & ((x) > 0)))
#define EACH(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)
#endif

TARGET PF_INLINE void NAME(add_terms)(const pf_ofc_layers *layers, const pf_ofc_terms *terms,
                                      VECTOR *sums) {
    for (int t = 0; t < terms->count; t++) {
        const VECTOR *weights = (const VECTOR *)layers->first[terms->index[t]];
        EACH(i, FIRST_VECTORS) sums[i] += terms->size[t] * weights[i];
    }
}

/* From the first layer, after its ReLU, to the value. */
TARGET PF_INLINE float NAME(value)(const pf_ofc_layers *layers, const pf_ofc_style *style,
                                   int street, const float *first) {
    const VECTOR *weights = (const VECTOR *)layers->second[street];
    VECTOR even[SECOND_VECTORS], odd[SECOND_VECTORS]; /* two chains hide an addition's latency */
    float paid[PF_OFC_SECOND];
    EACH(j, SECOND_VECTORS) {
        even[j] = first[0] * weights[j] + weights[PF_OFC_FIRST * SECOND_VECTORS + j];
        odd[j] = first[1] * weights[SECOND_VECTORS + j];
    }
    for (int i = 2; i < PF_OFC_FIRST; i += 2)
        EACH(j, SECOND_VECTORS) {
            even[j] += first[i] * weights[i * SECOND_VECTORS + j];
            odd[j] += first[i + 1] * weights[(i + 1) * SECOND_VECTORS + j];
        }
    EACH(j, SECOND_VECTORS) {
        VECTOR sum = even[j] + odd[j];
        ((VECTOR *)paid)[j] = RELU(sum) * ((const VECTOR *)style->weights[street])[j];
    }
    EACH(j, 16) paid[j] += paid[16 + j];
    EACH(j, 8) paid[j] += paid[8 + j];
    EACH(j, 4) paid[j] += paid[4 + j];
    return style->offsets[street] + ((paid[0] + paid[2]) + (paid[1] + paid[3]));
}

TARGET static void NAME(rate)(const pf_ofc_layers *layers, const pf_ofc_style *style,
                              const uint64_t *rows, uint64_t unseen, pf_ofc_choice *choice) {
    VECTOR summed[3][32][FIRST_VECTORS], shared[FIRST_VECTORS] = {0}, sums[FIRST_VECTORS];
    const VECTOR zero = {0};
    pf_ofc_row read[3][32];
    uint32_t wanted[3] = {0, 0, 0};
    pf_ofc_deck deck;
    pf_ofc_terms terms;

    pf_ofc_read_deck(style, unseen, choice->street, &deck, &terms);
    NAME(add_terms)(layers, &terms, shared);
    for (int m = 0; m < choice->count; m++)
        EACH(which, 3) wanted[which] |= UINT32_C(1) << choice->moves[m].takes[which];
    for (int which = 0; which < 3; which++)
        for (uint32_t rest = wanted[which]; rest; rest &= rest - 1) {
            unsigned subset = pf_ctz(rest);
            pf_ofc_read_row(&deck, which, rows[which] | choice->subsets[subset],
                            &read[which][subset], &terms);
            EACH(i, FIRST_VECTORS) sums[i] = which ? zero : shared[i];
            NAME(add_terms)(layers, &terms, sums);
            EACH(i, FIRST_VECTORS) summed[which][subset][i] = sums[i];
        }

    for (int m = 0; m < choice->count; m++) {
        const uint8_t *takes = choice->moves[m].takes;
        float first[PF_OFC_FIRST];
        choice->values[m] = 0;
        if (!pf_ofc_read_order(&deck, &read[0][takes[0]], &read[1][takes[1]], &read[2][takes[2]],
                               &terms))
            continue;
        EACH(i, FIRST_VECTORS) {
            sums[i] = summed[0][takes[0]][i] + summed[1][takes[1]][i] + summed[2][takes[2]][i];
        }
        NAME(add_terms)(layers, &terms, sums);
        EACH(i, FIRST_VECTORS)((VECTOR *)first)[i] = RELU(sums[i]);
        /* Any hope is worth more than a sure foul, whatever the error of the fit. */
        float value = NAME(value)(layers, style, choice->street, first);
        choice->values[m] = value > 0.01f ? value : 0.01f / (1.01f - value);
    }
}

#undef VECTOR
#undef FIRST_VECTORS
#undef SECOND_VECTORS
#undef RELU
#undef EACH
#undef LANES
#undef NAME
#undef TARGET
