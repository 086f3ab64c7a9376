/* The AVX-512 backend for every Xeon, Core and Zen that has AVX-512 at all. */
#include "simd/kernels.h"

#ifdef PF_X86
#define VEC PF_INLINE PF_TARGET_AVX512
#define KERNEL static PF_TARGET_AVX512

#include "simd/avx512.h"
#include "simd/vector_kernels.h"

const struct pf_kernels pf_avx512_kernels = {VECTOR_KERNELS(PF_AVX512)};
#endif
