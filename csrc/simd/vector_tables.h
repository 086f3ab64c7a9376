/* The 16-byte constants of the vector evaluator.
 *
 * They are defined in a file of their own so that the compiler cannot see their values. If it
 * can, GCC rebuilds them inside the loop, which costs a fifth of the kernel's time. */
#ifndef PF_SIMD_VECTOR_TABLES_H
#define PF_SIMD_VECTOR_TABLES_H

#include <stdint.h>

/* By rank: the terms of value.c, those above 255 as low and high bytes. */
struct pf_rank_tables {
    uint8_t lead_low[16], lead_high[16], second[16], top_category[16];
    uint8_t sets1[16], sets2[16], sets3[16];
    uint8_t sets4_low[16], sets4_high[16], sets5_low[16], sets5_high[16];
};

struct pf_vector_tables {
    /* One number in every 16-bit lane, or in every byte. */
    uint16_t rank_hash[8], ace_twice[8], straight_tops[8], four[8], six[8];
    uint8_t one8[16], four8[16], five8[16], six8[16], sixteen[16], nibble[16], six_bits[16];
    uint8_t top_bit[16], last_card[16], suit_bits[16], ace_to_low[16];
    struct pf_rank_tables by_rank, by_hash;
    /* By category: 255 where the name holds, but 15 in the last. */
    uint8_t unpaired[16], has_second[16], some_kicker[16], two_kickers[16], three_kickers[16];
    uint8_t unless_two_pair[16];
    /* By card: its suit's two bits, one to a nibble; all bits but one for its suit. */
    uint8_t suit_code[16], other_suits[16];
    uint8_t halved[16];           /* half of each byte's place */
    uint8_t grouped_category[16]; /* by 2 * (largest group - 1) + (1 if there is a second rank) */
    uint8_t nibble_bits[16];
    uint8_t pair_words[16]; /* puts the like suits of two masks side by side */
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
extern const struct pf_vector_tables pf_vector_tables;

#endif
