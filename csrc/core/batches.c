/* Computes values, masks and categories for a pf_columns, a tile of rows at a time. */
#include "core/columns.h"
#include "simd/multiversion.h"

/* A copy of the code for the usual sizes of hand, so that its loop unrolls. */
#define BY_USUAL_SIZE(each, bytes, count, out)                                                     \
    ((bytes).columns == 7   ? each(bytes, count, 7, out)                                           \
     : (bytes).columns == 5 ? each(bytes, count, 5, out)                                           \
                            : each(bytes, count, (bytes).columns, out))

PF_INLINE size_t evaluate_each(pf_slab bytes, size_t count, int cards, uint16_t *out) {
    for (size_t i = 0; i < count; i++) {
        uint64_t sum = pf_suit_sum(pf_mask_at(&bytes, i, 0, cards));
        if (pf_sum_cards(sum) != (unsigned)cards)
            return i;
        out[i] = pf_sum_value(sum);
    }
    return count;
}

/* The plain twin of the vector kernels. It also takes their last few rows, and finds a bad one. */
static size_t evaluate_plainly(const pf_columns *rows, size_t start, size_t count, uint16_t *out) {
    uint8_t spare[7 * PF_TILE];
    pf_slab bytes = pf_read_bytes(rows, start, count, spare);
#define EVALUATE(bytes) BY_USUAL_SIZE(evaluate_each, bytes, count, out)
    return PF_BY_STEP(bytes, EVALUATE);
}

#define LONGEST_ROW 128 /* the most bytes of a row that are worth fetching */
#define TILE_BYTES 8192 /* a tile of more would leave memory idle while it is read */
#define ROWS_AHEAD 256  /* how far the fetches are past the end of the tile */

/* Finds the runs of memory that hold the rows, and returns the rows for a tile. It leaves out
 * slabs that run backwards, or whose rows are too long. */
static size_t plan_fetches(const pf_columns *rows, pf_ahead *ahead) {
    size_t count = 0, bytes = 0, tile = PF_TILE;
    for (const pf_slab *slab = rows->slabs; slab < rows->slabs + rows->count; slab++) {
        int runs = slab->column_step > slab->row_step ? slab->columns : 1;
        size_t step = (size_t)slab->row_step;
        for (int i = 0; i < runs && step && step <= LONGEST_ROW - bytes; i++, bytes += step)
            ahead->runs[count++] = (struct pf_run){
                .next = (uintptr_t)(slab->first + i * slab->column_step), .step = step};
    }
    if (!count)
        ahead->runs[count++] = (struct pf_run){.next = (uintptr_t)ahead};
    while (tile * bytes > TILE_BYTES)
        tile /= 2;
    ahead->every_stage = tile < PF_TILE; /* such wide rows wait on memory */
    ahead->turn = ahead->runs;
    for (size_t i = 0; i < count; i++) {
        struct pf_run *run = &ahead->runs[i];
        run->next += (tile + ROWS_AHEAD) * run->step;
        run->step *= count * (ahead->every_stage ? 1 : PF_FETCH_STAGES);
        run->after = i + 1 < count ? run + 1 : ahead->runs;
    }
    return tile;
}

/* A column of bytes is a plane already. All others are read into the tile. */
static void find_planes(const pf_columns *rows, size_t start, size_t count, uint8_t *tile,
                        const uint8_t **planes) {
    for (const pf_slab *slab = rows->slabs; slab < rows->slabs + rows->count; slab++) {
        int in_place = slab->size == 1 && slab->row_step == 1;
        if (!in_place)
            pf_read_slab(slab, start, count, rows->rows, tile, PF_TILE);
        for (int i = 0; i < slab->columns; i++, tile += PF_TILE)
            *planes++ = in_place ? slab->first + i * slab->column_step + start : tile;
    }
}

/* Returns 0 if a row is bad, or if the backend leaves hands of this size to the plain code. */
static int evaluate_tile(const pf_columns *rows, size_t start, size_t count, pf_ahead *ahead,
                         uint16_t *out) {
    uint8_t room[7 * PF_TILE + 63], *tile = room + (0 - (uintptr_t)room) % 64;
    const pf_slab *slab = rows->slabs;
    if (pf_kernels->evaluate_sevens && slab->columns == 7 && slab->size == 1 &&
        slab->column_step == 1 && slab->row_step == 7 && start + count < rows->rows)
        return pf_kernels->evaluate_sevens(pf_slab_row(slab, start), count, ahead, tile, out);
    const uint8_t *planes[7];
    find_planes(rows, start, count, tile, planes);
    return pf_kernels->evaluate_tile(planes, rows->width, count, ahead, out);
}

/* Stops before the last few rows, or before a tile that the kernel refuses. */
static size_t evaluate_tiles(const pf_columns *rows, uint16_t *out) {
    pf_ahead ahead;
    const size_t most = plan_fetches(rows, &ahead);
    size_t done = 0, count;
    while ((count = pf_rows_from(rows, done, most) / PF_BLOCK * PF_BLOCK) != 0 &&
           evaluate_tile(rows, done, count, &ahead, out + done))
        done += count;
    return done;
}

size_t pf_evaluate_rows(const pf_columns *rows, uint16_t *out) {
    if (rows->width < 1 || rows->width > 7)
        return 0;
    size_t done = pf_kernels->evaluate_tile ? evaluate_tiles(rows, out) : 0;
    for (size_t count; (count = pf_rows_from(rows, done, PF_TILE)) != 0; done += count) {
        size_t good = evaluate_plainly(rows, done, count, out + done);
        if (good < count)
            return done + good;
    }
    return done;
}

PF_INLINE size_t mask_each(pf_slab bytes, size_t count, int cards, uint64_t *out) {
    for (size_t i = 0; i < count; i++) {
        uint64_t mask = pf_mask_at(&bytes, i, 0, cards);
        if (pf_popcount(mask) != (unsigned)cards)
            return i;
        out[i] = mask;
    }
    return count;
}

PF_INLINE void to_masks(const pf_columns *rows, uint64_t *out, size_t *done) {
    uint8_t spare[PF_MOST_COLUMNS * PF_BLOCK];
    for (size_t count, good = PF_BLOCK; good == PF_BLOCK && *done < rows->rows; *done += good) {
        count = pf_rows_from(rows, *done, PF_BLOCK);
        pf_slab bytes = pf_read_bytes(rows, *done, count, spare);
#define MASKS(bytes) BY_USUAL_SIZE(mask_each, bytes, count, out + *done)
        good = PF_BY_STEP(bytes, MASKS);
    }
}

PF_MULTIVERSION(to_masks, (const pf_columns *rows, uint64_t *out, size_t *done), (rows, out, done))

size_t pf_rows_to_masks(const pf_columns *rows, uint64_t *out) {
    size_t done = 0;
    PF_DISPATCH(to_masks)(rows, out, &done);
    return done;
}

/* Whether a view's one column is a C array of integers of this size. */
static int is_array(const pf_columns *view, int size) {
    const pf_slab *slab = view->slabs;
    return slab->size == size && slab->row_step == size && !slab->swapped &&
           (uintptr_t)slab->first % (unsigned)size == 0;
}

size_t pf_evaluate_masks(const pf_columns *masks, uint16_t *out) {
    if (masks->width != 1)
        return 0;
    if (is_array(masks, 8))
        return pf_kernels->evaluate_masks((const void *)masks->slabs->first, masks->rows, out);
    size_t done = 0;
    for (size_t good = PF_TILE; good == PF_TILE && done < masks->rows; done += good) {
        int64_t tile[PF_TILE];
        size_t count = pf_rows_from(masks, done, PF_TILE);
        pf_read_numbers(masks, done, count, tile);
        good = pf_kernels->evaluate_masks((const uint64_t *)tile, count, out + done);
    }
    return done;
}

#define VALUE_LIMIT (PF_CATEGORIES << PF_CATEGORY_SHIFT)

PF_INLINE size_t categories_of(const uint16_t *restrict values, size_t count,
                               uint8_t *restrict out) {
    uint16_t highest = 0; /* less one, so that 0 wraps round */
    for (size_t i = 0; i < count; i++) {
        uint16_t below = (uint16_t)(values[i] - 1);
        highest = below > highest ? below : highest;
        out[i] = (uint8_t)PF_CATEGORY(values[i]);
    }
    size_t good = highest < VALUE_LIMIT - 1 ? count : 0;
    while (good < count && values[good] && values[good] < VALUE_LIMIT)
        good++;
    return good;
}

PF_INLINE void to_categories(const pf_columns *view, uint8_t *out, size_t *done) {
    int in_place = is_array(view, 2) && !view->slabs->is_signed;
    for (size_t good = PF_TILE; good == PF_TILE && *done < view->rows; *done += good) {
        size_t count = pf_rows_from(view, *done, PF_TILE);
        uint16_t narrowed[PF_TILE];
        const uint16_t *values =
            in_place ? (const void *)pf_slab_row(view->slabs, *done) : narrowed;
        if (!in_place) {
            int64_t tile[PF_TILE];
            pf_read_numbers(view, *done, count, tile);
            for (size_t i = 0; i < count; i++)
                narrowed[i] = (uint64_t)tile[i] < VALUE_LIMIT ? (uint16_t)tile[i] : 0;
        }
        good = categories_of(values, count, out + *done);
    }
}

PF_MULTIVERSION(to_categories, (const pf_columns *view, uint8_t *out, size_t *done),
                (view, out, done))

size_t pf_categories(const pf_columns *values, uint8_t *out) {
    size_t done = 0;
    if (values->width == 1)
        PF_DISPATCH(to_categories)(values, out, &done);
    return done;
}
