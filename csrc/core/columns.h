/* Reads the caller's memory (a pf_columns) a few rows at a time, into the forms that kernels take.
 *
 * A number that is not a card never becomes one when it is narrowed to a byte, because it is never
 * just cut to its low bits. */
#ifndef PF_CORE_COLUMNS_H
#define PF_CORE_COLUMNS_H

#include "api/columns.h"
#include "core/tables.h"

PF_INLINE const uint8_t *pf_slab_row(const pf_slab *slab, size_t row) {
    return slab->first + (ptrdiff_t)row * slab->row_step;
}

/* Returns the mask of some cards in a row of a slab of bytes. A repeated card and a byte that is no
 * card both leave the mask a card short, so one population count detects either. */
PF_INLINE uint64_t pf_mask_at(const pf_slab *bytes, size_t row, int column, int cards) {
    const uint8_t *first = pf_slab_row(bytes, row) + column * bytes->column_step;
    uint64_t mask = 0;
    for (int i = 0; i < cards; i++)
        mask |= pf_tables.card_bit[first[i * bytes->column_step]];
    return mask;
}

/* Expands to call(bytes), with a specialised copy for the usual slab, whose cards are adjacent. */
#define PF_BY_STEP(bytes, call)                                                                    \
    ((bytes).column_step == 1 ? call(pf_side_by_side(bytes)) : call(bytes))

PF_INLINE pf_slab pf_side_by_side(pf_slab bytes) {
    bytes.column_step = 1;
    return bytes;
}

PF_INLINE int pf_has_shape(const pf_columns *view, size_t rows, int width) {
    return view && view->rows == rows && view->width == width;
}

/* Reads `count` rows from `start` on as bytes. Column i goes to planes + i * stride. */
void pf_read_planes(const pf_columns *view, size_t start, size_t count, uint8_t *planes,
                    size_t stride);

/* The same for one slab, of `rows` rows in all. */
void pf_read_slab(const pf_slab *slab, size_t start, size_t count, size_t rows, uint8_t *planes,
                  size_t stride);

/* The same rows as one slab of bytes: the caller's own if they are that, or else made in `spare`,
 * which has room for `count` rows. */
pf_slab pf_read_bytes(const pf_columns *view, size_t start, size_t count, uint8_t *spare);

/* The same rows as whole numbers, row after row. One of 2**63 or more turns negative. */
void pf_read_numbers(const pf_columns *view, size_t start, size_t count, int64_t *numbers);

/* The rows of the block or tile of up to `most` that begins at `start`. */
PF_INLINE size_t pf_rows_from(const pf_columns *view, size_t start, size_t most) {
    return view->rows - start < most ? view->rows - start : most;
}

#endif
