/* The intrinsics of every x86 backend. Before version 19, clang-cl's <immintrin.h> declares only
 * those that the whole file is compiled for, so there we include the others by name. */
#ifndef PF_SIMD_X86_INTRINSICS_H
#define PF_SIMD_X86_INTRINSICS_H

#include <immintrin.h>

#if defined(_MSC_VER) && defined(__clang__)
/* Each header needs those before it. */
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512vlbwintrin.h>
#include <avx512vbmiintrin.h>
#include <avx512bitalgintrin.h>
#include <gfniintrin.h>
/* clang-format on */
#endif

#endif
