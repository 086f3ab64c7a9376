/* Cards, masks and bit tricks that every compiler accepts. */
#ifndef PF_CORE_BITS_H
#define PF_CORE_BITS_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define PF_INLINE static __forceinline
#define PF_PREFETCH(address) ((void)(address))
#else
#define PF_INLINE static inline __attribute__((always_inline))
#define PF_PREFETCH(address) __builtin_prefetch((const void *)(address))
#endif

/* A fused multiply-add would round differently. Other compilers are told so by a flag. */
#if defined(_MSC_VER) && defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#define PF_SUIT_BITS 0x1FFFu
#define PF_DECK_BITS UINT64_C(0x1FFF1FFF1FFF1FFF)
/* Cards 52 and 53, which only OFC deals. No table has a place for them: never look one up. */
#define PF_JOKER_BITS UINT64_C(0x80008000)

/* The ace is a suit's lowest bit, so that x & -x finds the highest card in any vector unit. */
PF_INLINE uint64_t pf_card_bit(unsigned card) {
    return UINT64_C(1) << (16 * (card & 3) + ((12 - (card >> 2)) & 15));
}

/* The card at bit `index` of a mask. */
PF_INLINE unsigned pf_bit_card(unsigned index) { return 4 * ((12 - index) & 15) + (index >> 4); }

/* The ranks that a mask holds in one suit, and in any suit. */
PF_INLINE unsigned pf_suit_ranks(uint64_t mask, unsigned suit) {
    return (unsigned)(mask >> 16 * suit) & PF_SUIT_BITS;
}

PF_INLINE unsigned pf_any_ranks(uint64_t mask) {
    mask |= mask >> 32;
    return (unsigned)(mask | mask >> 16) & PF_SUIT_BITS;
}

/* The index of the lowest set bit; x must not be 0. */
PF_INLINE unsigned pf_ctz(uint64_t x) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long index;
    _BitScanForward64(&index, x);
    return index;
#else
    return (unsigned)__builtin_ctzll(x);
#endif
}

/* Written out because baseline x86-64 has no instruction for it. Compilers know the pattern,
 * and use the instruction inside functions whose target has it. */
PF_INLINE unsigned pf_popcount(uint64_t x) {
    x -= x >> 1 & UINT64_C(0x5555555555555555);
    x = (x & UINT64_C(0x3333333333333333)) + (x >> 2 & UINT64_C(0x3333333333333333));
    x = (x + (x >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (unsigned)(x * UINT64_C(0x0101010101010101) >> 56);
}

#endif
