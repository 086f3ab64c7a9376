/* Reads the usual layouts into planes: columns or rows of any width of integer, with or without
 * other columns between. Built on the operations that vector_terms.h lists. */
#include "core/columns.h"
#include "simd/kernels.h"

/* The widest rows that are narrowed whole, in numbers, and the most bytes that a load of bytes
 * takes from the start of a row. */
#define WIDEST_ROW 64
#define LONGEST_LOAD 128
#define NARROWED_BYTES (WIDEST_ROW * PF_BLOCK)

/* Narrows VEC_BYTES numbers to bytes. Each pack saturates as if signed, so a number outside 0 to
 * 126 ends as 127 or more, and never becomes a card. That also holds for a 64-bit number, whose two
 * halves are packed first. */
VEC vec narrowed(const uint8_t *from, int size) {
    vec a[8];
    for (int i = 0; i < size; i++)
        a[i] = v_load(from + i * VEC_BYTES);
    for (int left = size; left > 2; left /= 2)
        for (int i = 0; i < left / 2; i++)
            a[i] = v_pack_signed32(a[2 * i], a[2 * i + 1]);
    if (size == 1)
        return a[0];
    vec bytes = v_pack_signed16(a[0], a[1]);
    return size == 2 ? v_in_order64(bytes) : size == 4 ? v_in_order(bytes) : v_in_order16(bytes);
}

VEC void narrow_by(const uint8_t *from, int size, size_t count, uint8_t *to) {
    for (size_t at = 0; at < count; at += VEC_BYTES)
        v_store(to + at, narrowed(from + at * (size_t)size, size));
}

VEC void narrow(const uint8_t *from, int size, size_t count, uint8_t *to) {
    size == 1   ? narrow_by(from, 1, count, to)
    : size == 2 ? narrow_by(from, 2, count, to)
    : size == 4 ? narrow_by(from, 4, count, to)
                : narrow_by(from, 8, count, to);
}

/* Each part of a[i] has rows 2i and 2i + 1 of its sixteen, their first eight bytes zipped. */
VEC void store_planes(vec a[8], int columns, uint8_t *planes, size_t stride) {
    vec b[8];
    for (int i = 0; i < 4; i++) {
        b[i] = v_zip_low16(a[2 * i], a[2 * i + 1]);
        b[i + 4] = v_zip_high16(a[2 * i], a[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        a[2 * i] = v_zip_low32(b[2 * i], b[2 * i + 1]);
        a[2 * i + 1] = v_zip_high32(b[2 * i], b[2 * i + 1]);
    }
    for (int i = 0; i < 8; i++) {
        int first = i / 4 * 4 + i / 2 % 2;
        if (i < columns)
            v_store(planes + (size_t)i * stride, i % 2 ? v_zip_high64(a[first], a[first + 2])
                                                       : v_zip_low64(a[first], a[first + 2]));
    }
}

#ifndef VEC_LACKS_SHUFFLE
/* For rows so short that one load of sixteen bytes holds the columns of two. */
VEC void transpose_pairs(const uint8_t *rows, size_t pitch, int columns, size_t count,
                         uint8_t *planes, size_t stride) {
    vec pair_up = v_add8(CONSTANT(halved), v_set16((uint16_t)(pitch << 8)));
    for (size_t at = 0; at < count; at += VEC_BYTES, rows += VEC_BYTES * pitch) {
        vec a[8];
        for (size_t i = 0; i < 8; i++)
            a[i] = v_shuffle(v_load_parts(rows + 2 * i * pitch, 16 * pitch), pair_up);
        store_planes(a, columns, planes + at, stride);
    }
}
#endif

VEC void transpose_singly(const uint8_t *rows, size_t pitch, int columns, size_t count,
                          uint8_t *planes, size_t stride) {
    for (size_t at = 0; at < count; at += VEC_BYTES, rows += VEC_BYTES * pitch)
        for (int first = 0; first < columns; first += 16) {
            vec low[8], high[8];
            for (size_t i = 0; i < 8; i++) {
                vec even = v_load_parts(rows + 2 * i * pitch + first, 16 * pitch);
                vec odd = v_load_parts(rows + (2 * i + 1) * pitch + first, 16 * pitch);
                low[i] = v_zip_low8(even, odd);
                high[i] = v_zip_high8(even, odd);
            }
            uint8_t *to = planes + (size_t)first * stride + at;
            store_planes(low, columns - first, to, stride);
            if (columns - first > 8)
                store_planes(high, columns - first - 8, to + 8 * stride, stride);
        }
}

/* Transposes rows of bytes, `pitch` apart, into planes. */
KERNEL void transpose(const uint8_t *rows, size_t pitch, int columns, size_t count, uint8_t *planes,
                      size_t stride) {
#ifdef VEC_PERMUTES_BYTES
    if (columns <= 8 && 15 * pitch + (size_t)columns <= 128) {
        transpose_sixteens(rows, pitch, columns, count, planes, stride);
        return;
    }
#endif
#ifdef VEC_LACKS_SHUFFLE
    if (columns == 7)
        transpose_singly(rows, pitch, 7, count, planes, stride);
    else
        transpose_singly(rows, pitch, columns, count, planes, stride);
#else
    if (columns > 8 || pitch + (size_t)columns > 16)
        transpose_singly(rows, pitch, columns, count, planes, stride);
    else if (columns <= 2)
        transpose_pairs(rows, pitch, columns, count, planes, stride);
    else if (pitch == 7 && columns == 7)
        transpose_pairs(rows, 7, 7, count, planes, stride);
    else
        transpose_pairs(rows, pitch, columns, count, planes, stride);
#endif
}

/* Rows of wider numbers, `pitch` numbers apart, by way of rows of bytes. Many are narrowed before
 * any is read again, since a load across two fresh stores must wait for both to finish. */
VEC void narrow_rows(const uint8_t *from, int size, size_t pitch, int columns, size_t count,
                     uint8_t *planes, size_t stride) {
    uint8_t room[NARROWED_BYTES + LONGEST_LOAD + 63], *bytes = room + (0 - (uintptr_t)room) % 64;
    const size_t most = pitch <= 8 ? NARROWED_BYTES / 8 : NARROWED_BYTES / WIDEST_ROW;
    for (size_t at = 0, some; at < count; at += some) {
        some = count - at < most ? count - at : most;
        narrow(from + at * pitch * (size_t)size, size, some * pitch, bytes);
        transpose(bytes, pitch, columns, some, planes + at, stride);
    }
}

KERNEL size_t read_planes(const pf_slab *slab, size_t start, size_t count, size_t rows,
                          uint8_t *planes, size_t stride) {
    const int size = slab->size, columns = slab->columns;
    const uint8_t *from = pf_slab_row(slab, start);
    count -= count % VEC_BYTES;
    if (slab->swapped || slab->row_step <= 0 || slab->row_step & (size - 1))
        return 0;
    if (slab->row_step == size) {
        for (int i = 0; i < columns; i++)
            narrow(from + i * slab->column_step, size, count, planes + (size_t)i * stride);
        return count;
    }
    size_t pitch = (size_t)slab->row_step >> pf_ctz((unsigned)size);
    if (slab->column_step != size || pitch < (size_t)columns ||
        (size > 1 && (pitch > WIDEST_ROW || pitch > 8 + 2 * (size_t)columns)))
        return 0;
    /* A load reads past the end of its row, so the slab's last rows are left to the plain code. */
    size_t beyond = size > 1 ? 1 : LONGEST_LOAD;
    while (count && (rows - start - count) * pitch < beyond)
        count -= VEC_BYTES;
    if (size == 1)
        transpose(from, pitch, columns, count, planes, stride);
    else
        narrow_rows(from, size, pitch, columns, count, planes, stride);
    return count;
}
