/* All the vector kernels, for a backend to include once it has defined its operations.
 *
 * Evaluating one vector of hands is a dependency chain longer than the CPU's out-of-order window.
 * So the work is cut into stages, and each stage runs over a tile of vectors before the next
 * begins. Each loop is then short enough for its iterations to overlap. */
#include "simd/vector_value.h"

#include "simd/vector_cards.h"
#include "simd/vector_deal.h"
#include "simd/vector_masks.h"
#include "simd/vector_read.h"

/* A copy of the code for each size of hand, so that its loops unroll. */
#define BY_SIZE(cards, call)                                                                       \
    ((cards) == 7   ? call(7)                                                                      \
     : (cards) == 6 ? call(6)                                                                      \
     : (cards) == 5 ? call(5)                                                                      \
     : (cards) == 4 ? call(4)                                                                      \
     : (cards) == 3 ? call(3)                                                                      \
     : (cards) == 2 ? call(2)                                                                      \
                    : call(1))

KERNEL int evaluate_tile(const uint8_t *const *planes, int cards, size_t count, pf_ahead *ahead,
                         uint16_t *out) {
    struct hands tile[PF_TILE / VEC_BYTES];
#define TILE_OF(size) evaluate_stages(planes, size, count, BATCH, ahead, tile, out)
    return BY_SIZE(cards, TILE_OF);
}

KERNEL void evaluate_block(const uint8_t *const *planes, int cards, uint16_t *out) {
    struct hands tile[PF_BLOCK / VEC_BYTES];
#define BLOCK_OF(size) evaluate_stages(planes, size, PF_BLOCK, BLOCK, NULL, tile, out)
    BY_SIZE(cards, BLOCK_OF);
}

/* The members of a `struct pf_kernels` that every vector backend has. */
#define VECTOR_KERNELS(code)                                                                       \
    .backend = code, .read_planes = read_planes, .evaluate_tile = evaluate_tile,                   \
    .evaluate_masks = evaluate_masks, .evaluate_block = evaluate_block, .deal_block = deal_block,  \
    .block_to_rows = block_to_rows, .pick_hands = pick_hands
