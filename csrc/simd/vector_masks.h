/* Computes the values of core/value.c for masks, as sets of ranks. It is built on the operations
 * that vector_terms.h lists.
 *
 * VEC_BYTES hands go through together. A set of ranks needs a 16-bit lane, so they take two
 * vectors, which are called the halves. Whatever fits a byte is done once for both halves. */
#include "simd/kernels.h"

#define WORDS (VEC_BYTES / 2)
#define TILE 8 /* vectors */

VEC size_t tile_of(size_t hands) { return hands < TILE * VEC_BYTES ? hands / VEC_BYTES : TILE; }

/* The ranks that hands hold at least one to four times. A hand with a flush holds only the cards of
 * that suit: seven cards leave no room for a full house beside it. */
struct holding {
    vec once[2], twice[2], thrice[2], four[2];
    vec flush; /* bytes: PF_FLUSH or 0 */
};

VEC vec best(vec ranks) { return v_and(ranks, v_sub16(v_zero(), ranks)); }

/* Hashes lanes that have one rank's bit, or none, to a byte each (see vector_tables.c). */
VEC vec rank_hash(const vec bit[2]) {
    return v_pack(v_shr16(v_mul16(bit[0], CONSTANT(rank_hash)), 12),
                  v_shr16(v_mul16(bit[1], CONSTANT(rank_hash)), 12));
}

VEC vec one_if_any(const vec ranks[2]) {
    return v_min8(v_pack(ranks[0], ranks[1]), CONSTANT(one8));
}

/* What decides each hand, in bytes. Ranks are hashed, and junk where the category ignores them. */
struct verdict {
    vec category, lead, second, kickers[3];
};

/* One bit or none for the lead and for the second, and the top cards of all straights. */
struct leaders {
    vec lead[2], second[2], tops[2];
};

/* Each step is taken for both halves before the next, to keep two chains of work in flight. */
VEC void find_leaders(const struct holding *held, struct leaders *leaders) {
    vec run[2], tops[2], seconds[2], lead[2], second[2];
    BOTH run[h] = v_mul16(held->once[h], CONSTANT(ace_twice));
    BOTH tops[h] = v_and(run[h], v_shr16(run[h], 1));
    BOTH run[h] = v_and(v_shr16(run[h], 4), CONSTANT(straight_tops));
    BOTH tops[h] = v_and(v_and(tops[h], run[h]), v_shr16(tops[h], 2));

    /* Without a pair, the two best cards stand as lead and second, and three kickers are left. */
    BOTH seconds[h] = v_or_else16(held->twice[h], held->once[h]);
    BOTH lead[h] = v_or_else16(held->four[h], v_or_else16(held->thrice[h], seconds[h]));
    BOTH lead[h] = best(v_or_else16(tops[h], lead[h]));
    BOTH second[h] = best(v_unless16(v_or(held->four[h], tops[h]), v_xor(seconds[h], lead[h])));
    *leaders = (struct leaders){{lead[0], lead[1]}, {second[0], second[1]}, {tops[0], tops[1]}};
}

VEC struct verdict find_ranks(const struct holding *held, const struct leaders *leaders) {
    const vec *lead = leaders->lead, *second = leaders->second, *tops = leaders->tops;
    vec rest[2], kicker[2];
    BOTH rest[h] = v_xor(v_xor(held->once[h], lead[h]), second[h]);
    BOTH rest[h] = v_add16(rest[h], v_and(rest[h], v_add16(lead[h], v_set16(0xFFFF))));

    struct verdict found;
    found.lead = rank_hash(lead);
    found.second = rank_hash(second);
    for (int i = 0; i < 3; i++) {
        BOTH kicker[h] = best(rest[h]);
        BOTH rest[h] = v_xor(rest[h], kicker[h]);
        found.kickers[i] = rank_hash(kicker);
    }
    vec size =
        v_add8(v_add8(one_if_any(held->twice), one_if_any(held->thrice)), one_if_any(held->four));
    vec shape = v_add8(v_add8(size, size), v_min8(found.second, CONSTANT(one8)));
    /* A straight and a flush add up to a royal flush, which it is only if the ace leads. */
    vec made = v_add8(v_shl16(one_if_any(tops), 2), held->flush);
    found.category =
        v_max8(LOOK(grouped_category, shape), v_min8(made, LOOK(by_hash.top_category, found.lead)));
    return found;
}

VEC void encode(struct verdict found, vec values[2]) {
    const struct shape shape = shape_of(found.category);
    const vec *kickers = found.kickers, three = shape.three_kickers;
    struct terms terms = {
        .category = found.category,
        .lead = found.lead,
        .second = found.second,
        .best = found.lead,
        .next = found.second,
        .of_three = kickers[0],
        .of_two = v_pick(three, kickers[1], kickers[0]),
        .of_one = v_pick(three, kickers[2], v_pick(shape.two_kickers, kickers[1], kickers[0]))};
    add_up_by(&pf_vector_tables.by_hash, shape, terms, values);
}

VEC void judge_tile(const struct holding *held, size_t tile, uint16_t *out) {
    struct verdict found[TILE];
    struct leaders leaders[TILE];
    for (size_t t = 0; t < tile; t++)
        find_leaders(&held[t], &leaders[t]);
    for (size_t t = 0; t < tile; t++)
        found[t] = find_ranks(&held[t], &leaders[t]);
    for (size_t t = 0; t < tile; t++, out += VEC_BYTES) {
        vec values[2];
        encode(found[t], values);
        BOTH v_store((uint8_t *)(out + WORDS * h), v_in_order(values[h]));
    }
}

/* The later stages read no input, so each tile prefetches the input of the next meanwhile. */
VEC void fetch_ahead(const void *input, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64)
        PF_PREFETCH((uintptr_t)input + TILE * bytes + at);
}

#ifndef v_count_bits16
VEC vec v_count_bits16(vec lanes) {
    return v_add_byte_pairs(v_add8(LOOK(nibble_bits, v_and(lanes, CONSTANT(nibble))),
                                   LOOK(nibble_bits, v_and(v_shr16(lanes, 4), CONSTANT(nibble)))));
}
#endif

/* Fills half h of a holding from WORDS masks, in the order that v_in_order undoes. Returns lanes
 * that are not zero where a mask is bad. */
VEC vec hold_masks(const uint64_t *masks, struct holding *held, int h, vec *flush) {
    vec a[4], total = v_set16(0xFFFF);
    for (int i = 0; i < 4; i++)
        a[i] = v_shuffle(v_load((const uint8_t *)masks + i * VEC_BYTES), CONSTANT(pair_words));
    vec cd[2] = {v_zip_low32(a[0], a[1]), v_zip_low32(a[2], a[3])};
    vec hs[2] = {v_zip_high32(a[0], a[1]), v_zip_high32(a[2], a[3])};
    vec suits[4] = {v_zip_low64(cd[0], cd[1]), v_zip_high64(cd[0], cd[1]),
                    v_zip_low64(hs[0], hs[1]), v_zip_high64(hs[0], hs[1])};
    *flush = v_zero();
    for (int suit = 0; suit < 4; suit++) {
        vec count = v_count_bits16(suits[suit]);
        total = v_add16(total, count);
        *flush = v_choose_above16(count, CONSTANT(four), suits[suit], *flush);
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

KERNEL size_t evaluate_masks(const uint64_t *masks, size_t n, uint16_t *out) {
    size_t done = 0;
    for (size_t tile; (tile = tile_of(n - done)) != 0; done += tile * VEC_BYTES) {
        struct holding held[TILE];
        vec bad = v_zero();
        for (size_t t = 0; t < tile; t++) {
            const uint64_t *some = masks + done + t * VEC_BYTES;
            vec flush[2];
            fetch_ahead(some, VEC_BYTES * sizeof *some);
            BOTH bad = v_or(bad, hold_masks(some + h * WORDS, &held[t], h, &flush[h]));
            held[t].flush =
                v_min8(v_pack(flush[0], flush[1]), CONSTANT(five8)); /* 5 bits exceed 5 */
        }
        if (v_any(bad))
            break;
        judge_tile(held, tile, out + done);
    }
    return done + pf_portable_kernels.evaluate_masks(masks + done, n - done, out + done);
}
