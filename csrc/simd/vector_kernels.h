/* All the vector kernels, for a backend to include once it has defined its operations.
 *
 * The whole job on one vector is a chain longer than a CPU can look ahead through. So each stage
 * runs over a tile of vectors before the next begins, in a loop short enough to overlap itself. */
#include "simd/vector_value.h"

#include "simd/vector_cards.h"
#include "simd/vector_deal.h"
#include "simd/vector_masks.h"
#include "simd/vector_read.h"

#define VECTOR_KERNELS(code)                                                                       \
    {.backend = code,                                                                              \
     .read_planes = read_planes,                                                                   \
     .evaluate_tile = evaluate_tile,                                                               \
     .evaluate_masks = evaluate_masks,                                                             \
     .evaluate_block = evaluate_block,                                                             \
     .deal_block = deal_block,                                                                     \
     .block_to_rows = block_to_rows,                                                               \
     .pick_hands = pick_hands}
