/* Evaluation and dealing: what Python may call.
 *
 * A card is 4 * rank + suit. A mask holds a card at bit 16 * suit + 12 - rank. A value is
 * category << 12 | strength, and the higher wins (core/value.c defines the strength).
 *
 * The core starts no thread, never aborts, and changes no global state after start-up.
 * cffi reads the headers in this folder, so they hold only declarations and integer constants. */
#ifndef PF_API_CORE_H
#define PF_API_CORE_H

#include <stddef.h>
#include <stdint.h>

#define PF_PORTABLE 0
#define PF_NEON 1
#define PF_AVX2 2
#define PF_AVX512 3
#define PF_AVX512_OLDEST 4 /* for tests: PF_AVX512 as the first CPUs that had it run it */

/* Start-up: call both before any other function, and before any other thread can. The second
 * returns 0, and changes nothing, if this CPU cannot run the backend. */
void pf_build_tables(void);
int pf_select_backend(int backend);
int pf_backend_supported(int backend);
int pf_best_backend(void); /* the quickest that this CPU can run */
size_t pf_table_bytes(void);

/* The value of 1 to 7 cards, or 0 for any other mask. The plain twin uses no table. */
uint16_t pf_evaluate(uint64_t mask);
uint16_t pf_evaluate_plain(uint64_t mask);

/* A shorter way for a caller that meets the cards one by one: the mask of 1 to 7 cards, with the
 * sum of their keys. It checks nothing. */
uint64_t pf_card_key(unsigned card);
uint16_t pf_evaluate_keyed(uint64_t mask, uint64_t keys);

/* Deals n rows of `cards` cards, each from a fresh shuffle of the cards outside the mask `dead`.
 * Returns n, or 0 if too few cards are left. */
size_t pf_deal_seeded(uint64_t seed, uint64_t stream, uint64_t dead, int cards, size_t n,
                      uint8_t *out);

/* The same from the caller's random bytes, two for each card and two for each rejected draw.
 * Returns the rows finished, which are fewer than n if the bytes ran out. */
size_t pf_deal_random(const uint8_t *random, size_t size, uint64_t dead, int cards, size_t n,
                      uint8_t *out);

#define PF_MOST_JOKERS 2
#define PF_LARGEST_DECK 54

/* One whole deck from a seed: 52 cards, and up to PF_MOST_JOKERS that are numbered on from them. */
void pf_shuffle_seeded(uint64_t seed, unsigned jokers, uint8_t *deck);

/* A seed for one step of one round of a job. */
uint64_t pf_sim_seed(uint64_t seed, uint64_t round, uint64_t step);

#endif
