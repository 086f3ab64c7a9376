/* Runs the value function with the widest vectors that the backend in force has. */
#include "ofc/net/value.h"
#include "simd/kernels.h"

#ifdef __GNUC__
#define LANES 4
#else
#define LANES 1
#endif
#define NAME(name) name##_plain
#define TARGET
#include "ofc/net/lanes.h"

#if defined(PF_X86) && defined(__GNUC__)
#define WIDE
#define LANES 8
#define NAME(name) name##_avx2
#define TARGET PF_TARGET("avx2,popcnt")
#include "ofc/net/lanes.h"

#define LANES 16
#define NAME(name) name##_avx512
#define TARGET PF_TARGET("avx512f,avx512bw,popcnt")
#include "ofc/net/lanes.h"
#endif

void pf_ofc_rate_moves(const pf_ofc_layers *layers, const pf_ofc_style *style, const uint64_t *rows,
                       uint64_t unseen, pf_ofc_choice *choice) {
#ifdef WIDE
    if (pf_kernels->backend == PF_AVX512)
        rate_avx512(layers, style, rows, unseen, choice);
    else if (pf_kernels->backend == PF_AVX2)
        rate_avx2(layers, style, rows, unseen, choice);
    else
#endif
        rate_plain(layers, style, rows, unseen, choice);
}
