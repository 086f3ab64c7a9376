/* Shuffles several decks side by side, each as pf_shuffle_top does. */
#ifndef PF_VECTOR_SHUFFLE_H
#define PF_VECTOR_SHUFFLE_H

#include <stdint.h>

#define PF_VEC_DECKS 16
#define PF_VEC_DECK_BYTES 64

void pf_vec_shuffle(const uint64_t *seeds, unsigned jokers, unsigned cards,
                    uint8_t (*decks)[PF_VEC_DECK_BYTES]);

#endif
