/* The network's layers for one width of vector, under the macros of simd/each_width.h. Its includer
 * undefines the five macros here. Compilers do not vectorise these loops reliably when they are
 * left scalar. */
#include "ofc/net/features.h"
#include "ofc/net/network.h"

#define VECTOR PF_VERSION(vector)
#define FIRST_VECTORS (PF_OFC_HIDDEN_1 / PF_FLOAT_LANES)
#define SECOND_VECTORS (PF_OFC_HIDDEN_2 / PF_FLOAT_LANES)

#if PF_FLOAT_LANES == 1
typedef float VECTOR;
#define RELU(x) ((x) > 0 ? (x) : 0)
#define EACH(i, count) for (int i = 0; i < (count); i++)
#else
/* Aligned as a float is: 64-bit Windows cannot align its stack for wide vectors. */
typedef float VECTOR __attribute__((vector_size(4 * PF_FLOAT_LANES), aligned(4), may_alias));
#define RELU(x) ((VECTOR)((__typeof__((x) > 0))(x) & ((x) > 0)))
#define EACH(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)
#endif

PF_VERSION_TARGET PF_INLINE void PF_VERSION(add_features)(const pf_ofc_layers *layers,
                                                          const pf_ofc_features *features,
                                                          VECTOR *sums) {
    for (int t = 0; t < features->count; t++) {
        const VECTOR *weights = (const VECTOR *)layers->first[features->index[t]];
        EACH(i, FIRST_VECTORS) sums[i] += features->value[t] * weights[i];
    }
}

/* From the first layer, after its ReLU, to the value. */
PF_VERSION_TARGET PF_INLINE float PF_VERSION(value)(const pf_ofc_layers *layers, int street,
                                                    const float *first, const float *output_weights,
                                                    float output_bias) {
    const VECTOR *weights = (const VECTOR *)layers->second[street];
    VECTOR even[SECOND_VECTORS], odd[SECOND_VECTORS]; /* two chains hide an addition's latency */
    float weighted[PF_OFC_HIDDEN_2];
    EACH(j, SECOND_VECTORS) {
        even[j] = first[0] * weights[j] + weights[PF_OFC_HIDDEN_1 * SECOND_VECTORS + j];
        odd[j] = first[1] * weights[SECOND_VECTORS + j];
    }
    for (int i = 2; i < PF_OFC_HIDDEN_1; i += 2)
        EACH(j, SECOND_VECTORS) {
            even[j] += first[i] * weights[i * SECOND_VECTORS + j];
            odd[j] += first[i + 1] * weights[(i + 1) * SECOND_VECTORS + j];
        }
    EACH(j, SECOND_VECTORS) {
        VECTOR sum = even[j] + odd[j];
        ((VECTOR *)weighted)[j] = RELU(sum) * ((const VECTOR *)output_weights)[j];
    }
    _Static_assert(PF_OFC_HIDDEN_2 == 32, "the sum below halves 32 units");
    EACH(j, 16) weighted[j] += weighted[16 + j];
    EACH(j, 8) weighted[j] += weighted[8 + j];
    EACH(j, 4) weighted[j] += weighted[4 + j];
    return output_bias + ((weighted[0] + weighted[2]) + (weighted[1] + weighted[3]));
}
