/* The 16-byte constants of the vector evaluator.
 *
 * They are defined in a file of their own so that the compiler cannot see their values. If it
 * can, GCC rebuilds them inside the loop, which costs a fifth of the kernel's time. */
#ifndef PF_SIMD_VECTOR_TABLES_H
#define PF_SIMD_VECTOR_TABLES_H

#include <stdint.h>

/* Each is there twice, so that AVX2 can take it as an operand straight from memory. */
typedef uint8_t pf_bytes[2][16];
typedef uint16_t pf_words[2][8];

/* A term of a value that can pass 255 is held as so many steps, and the rest. This step divides
 * PF_LEAD_STEP, so a lead has no rest. */
#define PF_VALUE_STEP 23

/* By rank: the terms of value.c. Entry 15 is always 0. */
struct pf_rank_tables {
    pf_bytes lead_steps, second, top_category, sets1, sets2, sets3;
    pf_bytes sets4_steps, sets4_rest, sets5_steps, sets5_rest;
};

struct pf_vector_tables {
    /* One number in every 16-bit lane, or in every byte. */
    _Alignas(32) pf_words rank_hash;
    pf_words ace_twice, straight_tops, four, six, step_and_one, sixteen_over_255;
    pf_words nine, lead_step, over_120; /* factors that GCC would turn into shifts and sums */
    pf_bytes one8, four8, five8, six8, sixteen, nibble, six_bits;
    pf_bytes top_bit, last_card, suit_bits, ace_to_low;
    struct pf_rank_tables by_rank, by_hash;
    /* By category: the fields of a `struct shape`. */
    pf_bytes unpaired, no_second, some_kicker, two_kickers, three_kickers;
    /* By card: its suit's two bits, one to a nibble; all bits but one for its suit. */
    pf_bytes suit_code, other_suits;
    pf_bytes halved;           /* half of each byte's place */
    pf_bytes grouped_category; /* by 2 * (largest group - 1) + (1 if there is a second rank) */
    pf_bytes nibble_bits;
    pf_bytes pair_words; /* puts the like suits of two masks side by side */
};

#if defined(__GNUC__) && !defined(_WIN32)
__attribute__((visibility("hidden")))
#endif
extern const struct pf_vector_tables pf_vector_tables;

#endif
