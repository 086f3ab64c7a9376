/* The parts of a hand's value, for a vector of hands at once.
 *
 * The vector_*.h files have no gather and no branch on a hand. They are written once, over what
 * sse2.h, avx2.c, avx512.h and neon.c each define first:
 *   vec, VEC_BYTES   a vector of one, two or four 128-bit parts; shuffles stay inside a part
 *   test             a yes or no for each of its bytes
 *   v_*              its operations, on bytes (8) or 16-bit lanes (16)
 *   VEC, KERNEL      the declarators of an inline helper and of a whole kernel */
#include "core/value.h"
#include "simd/kernels.h"
#include "simd/vector_tables.h"

#if VEC_BYTES == 32
#define v_constant(table) v_load((const uint8_t *)(table))
#else
#define v_constant(table) v_table((const uint8_t *)(table))
#endif
#define CONSTANT(name) v_constant(pf_vector_tables.name)
#define BOTH for (int h = 0; h < 2; h++)

/* Which terms a category has. A field is 0 where its name does not hold. Elsewhere the kickers' are
 * 255, and the first two are 127: ORed into a rank, that gives one above all, whose terms are 0. */
struct shape {
    vec unpaired, no_second, some_kicker, two_kickers, three_kickers;
};

/* The ranks that make a value, each junk where the category has no such term. `best` and `next`
 * are the two highest cards of an unpaired hand. Each kicker is the first of so many. */
struct terms {
    vec category, lead, second, best, next, of_three, of_two, of_one;
};
