/* Finds out what the CPU can run, and sends batches to the chosen backend. */
#include "kernels.h"

const struct pf_kernels *pf_kernels = &pf_portable_kernels;

static const struct pf_kernels *find(int backend) {
    return backend == PF_PORTABLE ? &pf_portable_kernels : NULL;
}

int pf_backend_supported(int backend) { return find(backend) != NULL; }

int pf_select_backend(int backend) {
    const struct pf_kernels *found = find(backend);
    if (found)
        pf_kernels = found;
    return found != NULL;
}

size_t pf_evaluate_rows(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    return cards >= 1 && cards <= 7 ? pf_kernels->evaluate_rows(rows, n, cards, out) : 0;
}

size_t pf_evaluate_masks(const uint64_t *masks, size_t n, uint16_t *out) {
    return pf_kernels->evaluate_masks(masks, n, out);
}
