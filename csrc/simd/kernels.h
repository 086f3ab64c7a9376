/* The batch kernels, one set for each backend, and the blocks that simulations run on.
 *
 * A block is PF_BLOCK hands stored by position: plane i holds the i-th card of every hand. */
#ifndef PF_SIMD_KERNELS_H
#define PF_SIMD_KERNELS_H

#include "api/columns.h"
#include "api/core.h"
#include "core/random.h"
#include "simd/targets.h"

#define PF_BLOCK 64
#define PF_TILE 512       /* the hands of a batch that go through each stage together */
#define PF_FETCH_STAGES 4 /* the stages that can fetch rows ahead */
#define PF_DEALER_LANES 8
#define PF_PICKS 512 /* hands picked from a list at a time */
#define PF_LIST_ROOM 768

/* A loop of table lookups, which is kept scalar because a compiler's emulated gather takes twice as
 * long. */
#ifdef PF_GNU_C
#define PF_EACH_LOOKUP(i, count)                                                                   \
    _Pragma("GCC unroll 8") for (size_t i = 0; i < (count); i++, __extension__({ __asm__(""); }))
#else
#define PF_EACH_LOOKUP(i, count) for (size_t i = 0; i < (count); i++)
#endif

/* Eight generators side by side, and a ninth that replaces rejected draws. The lane count is part
 * of what a seed means, so it is the same whatever the width of the CPU's vectors. */
typedef struct {
    uint64_t s[4][PF_DEALER_LANES];
    pf_rng spare;
} pf_dealer;

/* The state of prefetching: where a batch will soon be read, in up to seven runs of memory. The
 * runs take turns to be prefetched, and so may the stages of a kernel. So a run's `step` is the
 * bytes of its row times the number of turns. */
typedef struct {
    struct pf_run {
        uintptr_t next;
        size_t step;
        struct pf_run *after; /* the runs form a ring */
    } runs[7], *turn;
    int every_stage; /* whether each of those stages fetches its share, or one fetches all */
} pf_ahead;

PF_INLINE void pf_fetch_ahead(pf_ahead *ahead, size_t rows) {
    struct pf_run *run = ahead->turn;
    uintptr_t line = run->next;
    const uintptr_t end = line + rows * run->step;
    do
        PF_PREFETCH(line);
    while ((line += 64) < end);
    run->next = end;
    ahead->turn = run->after;
}

struct pf_kernels {
    int backend;
    /* The portable backend has these two only on x86-64. Their plain twins are in csrc/core.
     *
     * The first is pf_read_slab, but returns how many rows it read: none, for a layout that it does
     * not know. The second writes the values of whole blocks, up to a tile, or returns 0 and writes
     * none if a hand is bad or of a size that it does not know. */
    size_t (*read_planes)(const pf_slab *slab, size_t start, size_t count, size_t rows,
                          uint8_t *planes, size_t stride);
    int (*evaluate_tile)(const uint8_t *const *planes, int cards, size_t count, pf_ahead *ahead,
                         uint16_t *out);
    /* Reads and evaluates in one call, for rows of seven bytes with two readable bytes after the
     * last. `tile` has room for seven planes. Only AVX2 gains by this, so only AVX2 has it. */
    int (*evaluate_sevens)(const uint8_t *rows, size_t count, pf_ahead *ahead, uint8_t *tile,
                           uint16_t *out);
    /* Returns the masks finished: n, or the index of the first bad one. */
    size_t (*evaluate_masks)(const uint64_t *masks, size_t n, uint16_t *out);
    /* The values of a block of hands of 1 to 7 cards, which must be real and distinct. */
    void (*evaluate_block)(const uint8_t *const *planes, int cards, uint16_t *out);
    /* For each hand of a block, `cards` distinct numbers below `size`, with cards <= size <= 52.
     * From a whole deck these are the cards themselves, and the very rows of pf_deal_seeded. */
    void (*deal_block)(pf_dealer *dealer, int size, int cards, uint8_t (*planes)[PF_BLOCK]);
    /* Writes a block as rows of live[number]. Needs 16 spare bytes after the last row, planes up to
     * the next multiple of 16, and 64 entries in `live`; a null `live` means a whole deck. */
    void (*block_to_rows)(uint8_t (*planes)[PF_BLOCK], int cards, const uint8_t *live,
                          uint8_t *out);
    /* Picks uniformly among entries 1 to `size` of a list of hands of 2 or 3 cards. The list and
     * the picks are planes. A draw that would be biased picks entry 0, which the caller must
     * reject. */
    void (*pick_hands)(pf_dealer *dealer, const uint8_t (*list)[PF_LIST_ROOM], int size, int cards,
                       uint8_t (*picks)[PF_PICKS]);
};

extern const struct pf_kernels *pf_kernels; /* the backend in force */
extern const struct pf_kernels pf_portable_kernels, pf_neon_kernels, pf_avx2_kernels,
    pf_avx512_kernels, pf_avx512_vbmi_kernels;

void pf_dealer_seed(pf_dealer *dealer, uint64_t seed, uint64_t stream);

#endif
