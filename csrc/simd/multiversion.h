/* Function multiversioning: how code outside this folder comes by wider vectors.
 *
 * A function is compiled once for each instruction set, and PF_DISPATCH picks the version for the
 * backend in force. PF_MULTIVERSION makes the versions of plain C, and each_width.h those of code
 * that needs to know the width. */
#ifndef PF_SIMD_MULTIVERSION_H
#define PF_SIMD_MULTIVERSION_H

#include "simd/kernels.h"

#ifdef PF_X86
#define PF_DISPATCH(name)                                                                          \
    (pf_kernels->backend == PF_AVX512 ? name##_avx512                                              \
     : pf_kernels->backend == PF_AVX2 ? name##_avx2                                                \
                                      : name##_baseline)
#define PF_WIDE_VERSIONS(name, PARAMETERS, CALL)                                                   \
    PF_TARGET_AVX512 static void name##_avx512 PARAMETERS { CALL; }                                \
    PF_TARGET_AVX2 static void name##_avx2 PARAMETERS { CALL; }
#else
#define PF_DISPATCH(name) name##_baseline /* on ARM, that has NEON */
#define PF_WIDE_VERSIONS(name, PARAMETERS, CALL)
#endif

/* Makes the versions of the inline function `void name PARAMETERS`, whose loops the compiler may
 * then vectorise. Call it as PF_DISPATCH(name)(...). */
#define PF_MULTIVERSION(name, PARAMETERS, ARGUMENTS)                                               \
    PF_WIDE_VERSIONS(name, PARAMETERS, name ARGUMENTS)                                             \
    static void name##_baseline PARAMETERS { name ARGUMENTS; }

/* Whether the kernels are vector code. If not, a block is no quicker than its hands one by one. */
PF_INLINE int pf_has_vector_kernels(void) { return pf_kernels->backend != PF_PORTABLE; }

/* Before a loop that is one vector long, which GCC would unroll before it looks for vectors. */
#if defined(__GNUC__) && !defined(__clang__)
#define PF_AS_VECTOR _Pragma("GCC unroll 1") _Pragma("GCC ivdep")
#else
#define PF_AS_VECTOR
#endif

#endif
