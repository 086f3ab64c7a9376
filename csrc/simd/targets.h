/* The CPU's family, and what each x86 backend lets the compiler use. dispatch.c checks the same. */
#ifndef PF_SIMD_TARGETS_H
#define PF_SIMD_TARGETS_H

#if defined(__x86_64__) || defined(_M_X64)
#define PF_X86 1
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define PF_ARM 1
#endif

/* Whether the compiler has GCC's vector types and attributes. clang-cl has them, but does not
 * define __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define PF_GNU_C 1
#define PF_TARGET(features) __attribute__((target(features)))
#else
#define PF_TARGET(features) /* MSVC allows any intrinsic anywhere */
#endif

#define PF_TARGET_AVX2 PF_TARGET("avx2,popcnt")
#define PF_TARGET_AVX512 PF_TARGET("avx512f,avx512bw,popcnt")
#define PF_TARGET_AVX512_VBMI PF_TARGET("avx512f,avx512bw,avx512vbmi,avx512bitalg,gfni,popcnt")

#endif
