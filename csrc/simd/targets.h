/* The CPU's family, and what each x86 backend lets the compiler use. dispatch.c checks the same. */
#ifndef PF_SIMD_TARGETS_H
#define PF_SIMD_TARGETS_H

#if defined(__x86_64__) || defined(_M_X64)
#define PF_X86 1
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define PF_ARM 1
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define PF_TARGET(features) /* MSVC allows any intrinsic anywhere */
#else
#define PF_TARGET(features) __attribute__((target(features)))
#endif

#define PF_TARGET_AVX2 PF_TARGET("avx2,popcnt")
#define PF_TARGET_AVX512 PF_TARGET("avx512f,avx512bw,popcnt")
#define PF_TARGET_AVX512_VBMI PF_TARGET("avx512f,avx512bw,avx512vbmi,avx512bitalg,gfni,popcnt")

#endif
