/* The plain readers, which take any layout. The backend reads what it can first. */
#include "core/columns.h"

#include <string.h>

#include "simd/kernels.h"

/* Returns whether each row of `next` begins where that row of `slab` ends. A row-major frame
 * arrives as one slab for each column, and this lets them be joined again. Slabs that interleave in
 * this way are in one buffer. */
static int continues(const pf_slab *slab, const pf_slab *next) {
    ptrdiff_t bytes = slab->columns * slab->size;
    return slab->size == next->size && slab->is_signed == next->is_signed &&
           slab->swapped == next->swapped && slab->row_step == next->row_step &&
           slab->column_step == slab->size && next->column_step == next->size &&
           slab->row_step > bytes &&
           (uintptr_t)slab->first + (uintptr_t)bytes == (uintptr_t)next->first;
}

int pf_add_slab(pf_columns *view, pf_slab slab) {
    if ((slab.size != 1 && slab.size != 2 && slab.size != 4 && slab.size != 8) ||
        slab.columns < 0 || slab.columns > PF_MOST_COLUMNS - view->width)
        return 0;
    if (slab.columns == 1)
        slab.column_step = slab.size;
    if (view->count && continues(&view->slabs[view->count - 1], &slab))
        view->slabs[view->count - 1].columns += slab.columns;
    else if (slab.columns)
        view->slabs[view->count++] = slab;
    view->width += slab.columns;
    return 1;
}

PF_INLINE uint64_t unsigned_at(const uint8_t *at, int size, int swapped) {
    union {
        uint8_t bytes[8];
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } number;
    if (swapped)
        for (int i = 0; i < size; i++)
            number.bytes[i] = at[size - 1 - i];
    else
        memcpy(number.bytes, at, (size_t)size);
    return size == 1   ? number.bytes[0]
           : size == 2 ? number.two
           : size == 4 ? number.four
                       : number.eight;
}

/* A copy of the code for each type, so that a number is one load. */
#define BY_TYPE(slab, call)                                                                        \
    ((slab)->size == 1   ? call(1, 0)                                                              \
     : (slab)->size == 2 ? ((slab)->swapped ? call(2, 1) : call(2, 0))                             \
     : (slab)->size == 4 ? ((slab)->swapped ? call(4, 1) : call(4, 0))                             \
                         : ((slab)->swapped ? call(8, 1) : call(8, 0)))

PF_INLINE void column_to_bytes(const uint8_t *from, ptrdiff_t step, int size, int swapped,
                               size_t count, uint8_t *plane) {
    for (size_t i = 0; i < count; i++) {
        uint64_t number = unsigned_at(from + (ptrdiff_t)i * step, size, swapped);
        plane[i] = (uint8_t)(number < 255 ? number : 255);
    }
}

static void slab_to_planes(const pf_slab *slab, size_t start, size_t count, uint8_t *planes,
                           size_t stride) {
    size_t read = slab->row_step ? count : 1;
    for (int column = 0; column < slab->columns; column++, planes += stride) {
        const uint8_t *from = pf_slab_row(slab, start) + column * slab->column_step;
#define TO_BYTES(size, swapped) column_to_bytes(from, slab->row_step, size, swapped, read, planes)
        BY_TYPE(slab, TO_BYTES);
        if (read < count)
            memset(planes, planes[0], count);
    }
}

void pf_read_slab(const pf_slab *slab, size_t start, size_t count, size_t rows, uint8_t *planes,
                  size_t stride) {
    size_t done = pf_kernels->read_planes
                      ? pf_kernels->read_planes(slab, start, count, rows, planes, stride)
                      : 0;
    if (done < count)
        slab_to_planes(slab, start + done, count - done, planes + done, stride);
}

void pf_read_planes(const pf_columns *view, size_t start, size_t count, uint8_t *planes,
                    size_t stride) {
    for (const pf_slab *slab = view->slabs; slab < view->slabs + view->count; slab++) {
        pf_read_slab(slab, start, count, view->rows, planes, stride);
        planes += (size_t)slab->columns * stride;
    }
}

pf_slab pf_read_bytes(const pf_columns *view, size_t start, size_t count, uint8_t *spare) {
    if (view->count == 1 && view->slabs->size == 1) {
        pf_slab own = view->slabs[0];
        own.first = pf_slab_row(&own, start);
        return own;
    }
    pf_read_planes(view, start, count, spare, count);
    return (pf_slab){.first = spare,
                     .row_step = 1,
                     .column_step = (ptrdiff_t)count,
                     .columns = view->width,
                     .size = 1};
}

PF_INLINE void column_to_numbers(const uint8_t *from, ptrdiff_t step, int size, int swapped,
                                 int is_signed, size_t count, int64_t *numbers, size_t width) {
    uint64_t sign = is_signed ? UINT64_C(1) << (8 * size - 1) : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t number = unsigned_at(from + (ptrdiff_t)i * step, size, swapped);
        numbers[i * width] = (int64_t)((number ^ sign) - sign);
    }
}

void pf_read_numbers(const pf_columns *view, size_t start, size_t count, int64_t *numbers) {
    const pf_slab *first = view->slabs;
    if (view->count == 1 && first->size == 8 && !first->swapped && first->column_step == 8 &&
        first->row_step == 8 * view->width) {
        memcpy(numbers, pf_slab_row(first, start), count * (size_t)first->row_step);
        return;
    }
    for (const pf_slab *slab = view->slabs; slab < view->slabs + view->count; slab++)
        for (int column = 0; column < slab->columns; column++, numbers++) {
            const uint8_t *from = pf_slab_row(slab, start) + column * slab->column_step;
#define TO_NUMBERS(size, swapped)                                                                  \
    column_to_numbers(from, slab->row_step, size, swapped, slab->is_signed, count, numbers,        \
                      (size_t)view->width)
            BY_TYPE(slab, TO_NUMBERS);
        }
}
