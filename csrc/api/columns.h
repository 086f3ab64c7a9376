/* A view of the caller's integers where they lie: what every batch function reads.
 *
 * Batches return how many rows they finished: all, or the index of the first bad one. A view of the
 * wrong width finishes none. */
#ifndef PF_API_COLUMNS_H
#define PF_API_COLUMNS_H

#include <stddef.h>
#include <stdint.h>

#define PF_MOST_COLUMNS 52

/* Columns of one type, evenly spaced. The steps are in bytes, and may be negative or 0. Nothing
 * need be aligned. All bytes between its lowest and its highest number must be readable. */
typedef struct {
    const uint8_t *first;
    ptrdiff_t row_step, column_step;
    int columns;
    int size, is_signed, swapped; /* 1, 2, 4 or 8 bytes; swapped if not in this CPU's order */
} pf_slab;

/* Slabs side by side. Start from zeros, set `rows`, and add the slabs from left to right. */
typedef struct {
    size_t rows;
    int width, count;
    pf_slab slabs[PF_MOST_COLUMNS];
} pf_columns;

/* Returns 0, and changes nothing, for a bad size or too many columns. */
int pf_add_slab(pf_columns *view, pf_slab slab);

/* A row is 1 to 7 cards to be evaluated, or up to 52 to become a mask. */
size_t pf_evaluate_rows(const pf_columns *rows, uint16_t *out);
size_t pf_rows_to_masks(const pf_columns *rows, uint64_t *out);

/* These read one column. */
size_t pf_evaluate_masks(const pf_columns *masks, uint16_t *out);
size_t pf_categories(const pf_columns *values, uint8_t *out);

#endif
