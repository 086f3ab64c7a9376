/* The evaluation kernels: rows, planes and masks, checked and brought to a `struct holding`. */
#include "simd/vector_value.h"

#define WORDS (VEC_BYTES / 2)

/* The whole job on one vector is a chain longer than a CPU can look ahead through. So each stage
 * runs over a tile of vectors before the next begins, in a loop short enough to overlap itself. */
#define TILE 8

VEC size_t tile_of(size_t hands) { return hands < TILE * VEC_BYTES ? hands / VEC_BYTES : TILE; }

/* For each bit, a + b + c as a sum and a carry. */
VEC vec add_three(vec a, vec b, vec c, vec *carry) {
    vec either = v_xor(a, b);
    *carry = v_or(v_and(a, b), v_and(either, c));
    return v_xor(either, c);
}

/* 16-bit lanes from their low and high bytes. */
VEC void widen(const vec bytes[2], vec halves[2]) {
    halves[0] = v_zip_low8(bytes[0], bytes[1]);
    halves[1] = v_zip_high8(bytes[0], bytes[1]);
}

/* The holding of hands given as planes of cards. Its halves are the first and the last eight hands
 * of each 128-bit part. */
VEC void hold_planes(const vec *planes, int cards, struct holding *held) {
    vec suits[7], matches[7], votes = v_zero(), misses = v_zero(), flush = v_zero();
    if (cards >= 5) {
        /* If five cards share a suit, each of its two bits wins a majority vote. */
        for (int i = 0; i < cards; i++) {
            suits[i] = v_shuffle_by_nibble(CONSTANT(suit_code), planes[i]);
            votes = v_add8(votes, suits[i]);
        }
        vec winner = v_and(v_shr16(votes, 2), CONSTANT(suit_bits));
        misses = v_set8((uint8_t)cards);
        for (int i = 0; i < cards; i++) {
            matches[i] = v_equal8(suits[i], winner);
            misses = v_add8(misses, matches[i]);
        }
        flush = v_above8(v_set8((uint8_t)(cards - 4)), misses);
    }
    held->flush = v_and(flush, CONSTANT(five8));

    vec ranks[7], once[2], twice[2], thrice[2], four[2];
    for (int i = 0; i < 7; i++) { /* a shuffle gives 0 for an index of 255 */
        ranks[i] = i < cards ? v_and(v_shr16(planes[i], 2), CONSTANT(nibble)) : v_set8(255);
        if (cards >= 5 && i < cards)
            ranks[i] = v_or(ranks[i], v_and_not(flush, matches[i]));
    }
    for (int byte = 0; byte < 2; byte++) {
        vec bits[7], carries[3];
        for (int i = 0; i < 7; i++)
            bits[i] = byte ? LOOK(rank_high, ranks[i]) : LOOK(rank_low, ranks[i]);
        vec first = add_three(bits[0], bits[1], bits[2], &carries[0]);
        vec next = add_three(bits[3], bits[4], bits[5], &carries[1]);
        vec ones = add_three(first, next, bits[6], &carries[2]);
        vec twos = add_three(carries[0], carries[1], carries[2], &four[byte]);
        twice[byte] = v_or(twos, four[byte]);
        thrice[byte] = v_or(v_and(ones, twos), four[byte]);
        once[byte] = v_or(ones, twice[byte]);
    }
    widen(once, held->once);
    widen(twice, held->twice);
    widen(thrice, held->thrice);
    widen(four, held->four);
}

/* Whether any hand has a byte that is no card, or a card twice. */
VEC int any_bad(const vec *planes, int cards) {
    vec highest = CONSTANT(last_card), nearest = CONSTANT(one8);
    for (int i = 0; i < cards; i++) {
        vec own = v_set8(255);
        highest = v_max8(highest, planes[i]);
        for (int j = 0; j < i; j++)
            own = v_min8(own, v_xor(planes[i], planes[j]));
        nearest = v_min8(nearest, own);
    }
    return v_any(v_or(v_xor(highest, CONSTANT(last_card)), v_xor(nearest, CONSTANT(one8))));
}

enum source { PLANES, MASKS }; /* each leaves the hands of a holding in an order of its own */

VEC void judge_tile(const struct holding *held, size_t tile, enum source source, uint16_t *out) {
    struct verdict found[TILE];
    for (size_t t = 0; t < tile; t++)
        found[t] = find_ranks(&held[t]);
    for (size_t t = 0; t < tile; t++, out += VEC_BYTES) {
        vec values[2];
        encode(found[t], values);
        if (source == PLANES)
            BOTH v_store_parts((uint8_t *)(out + 8 * h), 32, values[h]);
        else
            BOTH v_store((uint8_t *)(out + WORDS * h), v_in_order(values[h]));
    }
}

/* The stages leave memory idle in turn, so each tile asks for the input of the next. */
VEC void fetch_ahead(const void *input, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64)
        PF_PREFETCH((uintptr_t)input + TILE * bytes + at);
}

/* Transposes VEC_BYTES rows into planes. Reads up to 14 bytes past the last row. */
VEC void rows_to_planes(const uint8_t *rows, size_t cards, vec pair_up, vec planes[8]) {
    vec a[8], b[8];
    for (size_t i = 0; i < 8; i++)
        a[i] = v_shuffle(v_load_parts(rows + 2 * i * cards, 16 * cards), pair_up);
    for (int i = 0; i < 4; i++) {
        b[i] = v_zip_low16(a[2 * i], a[2 * i + 1]);
        b[i + 4] = v_zip_high16(a[2 * i], a[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        a[2 * i] = v_zip_low32(b[2 * i], b[2 * i + 1]);
        a[2 * i + 1] = v_zip_high32(b[2 * i], b[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        int first = i / 2 * 4 + i % 2;
        planes[2 * i] = v_zip_low64(a[first], a[first + 2]);
        planes[2 * i + 1] = v_zip_high64(a[first], a[first + 2]);
    }
}

/* Returns 0 if a row is bad. */
VEC int hold_rows(const uint8_t *rows, size_t tile, int cards, struct holding *held) {
    uint8_t pair_up[16];
    for (int i = 0; i < 16; i++)
        pair_up[i] = (uint8_t)(i / 2 + i % 2 * cards);
    vec planes[TILE][8], order = v_table(pair_up);
    size_t bytes = VEC_BYTES * (size_t)cards;
    int bad = 0;
    for (size_t t = 0; t < tile; t++) {
        rows_to_planes(rows + t * bytes, (size_t)cards, order, planes[t]);
        bad |= any_bad(planes[t], cards);
    }
    for (size_t t = 0; t < tile; t++) {
        fetch_ahead(rows + t * bytes, bytes);
        hold_planes(planes[t], cards, &held[t]);
    }
    return !bad;
}

VEC void hold_block(const uint8_t *const *planes, int cards, struct holding *held) {
    for (int at = 0; at < PF_BLOCK; at += VEC_BYTES) {
        vec loaded[7];
        for (int i = 0; i < cards; i++)
            loaded[i] = v_load(planes[i] + at);
        hold_planes(loaded, cards, held++);
    }
}

/* A copy of the code for each size of hand, so that its loops unroll. */
#define BY_SIZE(cards, call)                                                                       \
    ((cards) == 7   ? call(7)                                                                      \
     : (cards) == 6 ? call(6)                                                                      \
     : (cards) == 5 ? call(5)                                                                      \
     : (cards) == 4 ? call(4)                                                                      \
     : (cards) == 3 ? call(3)                                                                      \
     : (cards) == 2 ? call(2)                                                                      \
                    : call(1))

/* The portable kernel takes the last few rows, past which a load would run, and finds the bad row
 * in a bad tile. */
KERNEL size_t evaluate_rows(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    size_t done = 0;
    for (size_t tile; n - done >= VEC_BYTES + 14; done += tile * VEC_BYTES) {
        struct holding held[TILE];
        tile = tile_of(n - done - 14);
#define ROWS(size) hold_rows(rows + done * size, tile, size, held)
        if (!BY_SIZE(cards, ROWS))
            break;
        judge_tile(held, tile, PLANES, out + done);
    }
    return done + pf_portable_kernels.evaluate_rows(rows + done * (size_t)cards, n - done, cards,
                                                    out + done);
}

KERNEL void evaluate_block(const uint8_t *const *planes, int cards, uint16_t *out) {
    struct holding held[PF_BLOCK / VEC_BYTES];
#define BLOCK(size) hold_block(planes, size, held)
    BY_SIZE(cards, BLOCK);
    judge_tile(held, PF_BLOCK / VEC_BYTES, PLANES, out);
}

#ifndef v_byte_bits
VEC vec v_byte_bits(vec bytes) {
    return v_add8(LOOK(nibble_bits, v_and(bytes, CONSTANT(nibble))),
                  LOOK(nibble_bits, v_and(v_shr16(bytes, 4), CONSTANT(nibble))));
}
#endif

typedef vec bit_counter(vec lanes);

KERNEL inline vec count_by_bytes(vec lanes) { return v_add_byte_pairs(v_byte_bits(lanes)); }

/* Fills half h of a holding from WORDS masks, in the order that v_in_order undoes. Returns lanes
 * that are not zero where a mask is bad. */
VEC vec hold_masks(const uint64_t *masks, bit_counter *bits, struct holding *held, int h,
                   vec *flush) {
    vec a[4], total = v_set16(0xFFFF);
    for (int i = 0; i < 4; i++)
        a[i] = v_shuffle(v_load((const uint8_t *)masks + i * VEC_BYTES), CONSTANT(pair_words));
    vec cd[2] = {v_zip_low32(a[0], a[1]), v_zip_low32(a[2], a[3])};
    vec hs[2] = {v_zip_high32(a[0], a[1]), v_zip_high32(a[2], a[3])};
    vec suits[4] = {v_zip_low64(cd[0], cd[1]), v_zip_high64(cd[0], cd[1]),
                    v_zip_low64(hs[0], hs[1]), v_zip_high64(hs[0], hs[1])};
    *flush = v_zero();
    for (int suit = 0; suit < 4; suit++) {
        vec count = bits(suits[suit]);
        total = v_add16(total, count);
        *flush = v_or(*flush, v_keep_above16(count, CONSTANT(four), suits[suit]));
    }
    vec minor = v_or(suits[0], suits[1]), major = v_or(suits[2], suits[3]);
    vec minors = v_and(suits[0], suits[1]), majors = v_and(suits[2], suits[3]);
    vec any = v_or(minor, major), across = v_and(minor, major), within = v_or(minors, majors);
    held->once[h] = v_or_else16(*flush, any);
    held->twice[h] = v_unless16(*flush, v_or(across, within));
    held->thrice[h] = v_and(held->twice[h], v_and(across, within));
    held->four[h] = v_and(minors, majors);
    return v_or(v_shr16(any, 13), v_excess16(total, CONSTANT(six)));
}

VEC size_t evaluate_masks_by(bit_counter *bits, const uint64_t *masks, size_t n, uint16_t *out) {
    size_t done = 0;
    for (size_t tile; (tile = tile_of(n - done)) != 0; done += tile * VEC_BYTES) {
        struct holding held[TILE];
        vec bad = v_zero();
        for (size_t t = 0; t < tile; t++) {
            const uint64_t *some = masks + done + t * VEC_BYTES;
            vec flush[2];
            fetch_ahead(some, VEC_BYTES * sizeof *some);
            BOTH bad = v_or(bad, hold_masks(some + h * WORDS, bits, &held[t], h, &flush[h]));
            held[t].flush =
                v_min8(v_pack(flush[0], flush[1]), CONSTANT(five8)); /* 5 bits exceed 5 */
        }
        if (v_any(bad))
            break;
        judge_tile(held, tile, MASKS, out + done);
    }
    return done + pf_portable_kernels.evaluate_masks(masks + done, n - done, out + done);
}

KERNEL size_t evaluate_masks(const uint64_t *masks, size_t n, uint16_t *out) {
    return evaluate_masks_by(count_by_bytes, masks, n, out);
}
