/* Finds out what the CPU can run, and sends batches to the chosen backend. */
#include "simd/kernels.h"

const struct pf_kernels *pf_kernels = &pf_portable_kernels;

#ifdef PF_X86
#ifndef PF_GNU_C
#include <intrin.h>

static void cpuid(int leaf, unsigned regs[4]) { __cpuidex((int *)regs, leaf, 0); }
static uint64_t saved_state(void) { return _xgetbv(0); }
#else
#include <cpuid.h>

static void cpuid(int leaf, unsigned regs[4]) {
    __cpuid_count(leaf, 0, regs[0], regs[1], regs[2], regs[3]);
}

static uint64_t saved_state(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return (uint64_t)high << 32 | low;
}
#endif

#define POPCNT_OSXSAVE_AVX (1u << 23 | 1u << 27 | 1u << 28)
#define AVX2 (1u << 5)
#define AVX512_F_BW (1u << 16 | 1u << 30)
#define VBMI_GFNI_BITALG (1u << 1 | 1u << 8 | 1u << 12)
#define YMM_STATE 0x06
#define ZMM_STATE 0xE6

/* The CPU must have the instructions, and the operating system must save their registers. */
static int can_run(unsigned features, unsigned more_features, uint64_t state) {
    unsigned regs[4];
    cpuid(0, regs);
    if (regs[0] < 7)
        return 0;
    cpuid(1, regs);
    if ((regs[2] & POPCNT_OSXSAVE_AVX) != POPCNT_OSXSAVE_AVX || (saved_state() & state) != state)
        return 0;
    cpuid(7, regs);
    return (regs[1] & features) == features && (regs[2] & more_features) == more_features;
}
#endif

static const struct pf_kernels *find(int backend) {
    switch (backend) {
    case PF_PORTABLE:
        return &pf_portable_kernels;
#if defined(PF_X86)
    case PF_AVX2:
        return can_run(AVX2, 0, YMM_STATE) ? &pf_avx2_kernels : NULL;
    case PF_AVX512:
        return can_run(AVX2 | AVX512_F_BW, VBMI_GFNI_BITALG, ZMM_STATE) ? &pf_avx512_vbmi_kernels
                                                                        : find(PF_AVX512_OLDEST);
    case PF_AVX512_OLDEST:
        return can_run(AVX2 | AVX512_F_BW, 0, ZMM_STATE) ? &pf_avx512_kernels : NULL;
#elif defined(PF_ARM)
    case PF_NEON:
        return &pf_neon_kernels; /* every 64-bit ARM has it */
#endif
    default:
        return NULL;
    }
}

int pf_backend_supported(int backend) { return find(backend) != NULL; }

int pf_best_backend(void) {
    int backend = PF_AVX512;
    while (!find(backend))
        backend--;
    return backend;
}

int pf_select_backend(int backend) {
    const struct pf_kernels *found = find(backend);
    if (found)
        pf_kernels = found;
    return found != NULL;
}
