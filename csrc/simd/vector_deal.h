/* Deals a block of hands in step. Built on the operations that vector_terms.h lists, and equal,
 * card for card, to the plain version in portable.c. */
#include <string.h>

#include "simd/kernels.h"

#define STATE_VECS (8 * PF_DEALER_LANES / VEC_BYTES)
#define DRAW_VECS (2 * PF_BLOCK / VEC_BYTES)

/* pf_rng_next, for a generator in each 64-bit lane. */
VEC vec next_words(vec s[4]) {
    vec word = v_add64(v_rotate64(v_add64(s[0], s[3]), 23), s[0]), shifted = v_shl64(s[1], 17);
    s[2] = v_xor(s[2], s[0]);
    s[3] = v_xor(s[3], s[1]);
    s[1] = v_xor(s[1], s[2]);
    s[0] = v_xor(s[0], s[3]);
    s[2] = v_xor(s[2], shifted);
    s[3] = v_rotate64(s[3], 45);
    return word;
}

VEC void load_state(const pf_dealer *dealer, vec state[STATE_VECS][4]) {
    for (int i = 0; i < STATE_VECS; i++)
        for (int word = 0; word < 4; word++)
            state[i][word] = v_load((const uint8_t *)dealer->s[word] + i * VEC_BYTES);
}

VEC void store_state(pf_dealer *dealer, vec state[STATE_VECS][4]) {
    for (int i = 0; i < STATE_VECS; i++)
        for (int word = 0; word < 4; word++)
            v_store((uint8_t *)dealer->s[word] + i * VEC_BYTES, state[i][word]);
}

VEC void draw_plane(vec state[STATE_VECS][4], pf_rng *spare, uint32_t bound, uint8_t *plane) {
    uint16_t lows[PF_BLOCK], unfair = (uint16_t)(0x10000 % bound);
    vec draws[DRAW_VECS], bounds = v_set16((uint16_t)bound), lowest = v_set16(0xFFFF);
    for (int i = 0; i < DRAW_VECS; i++) {
        vec words = next_words(state[i % STATE_VECS]), low = v_mul16(words, bounds);
        draws[i] = v_mul_high16(words, bounds);
        lowest = v_min16(lowest, low);
        v_store((uint8_t *)lows + i * VEC_BYTES, low);
    }
    for (int i = 0; i < DRAW_VECS / 2; i++)
        v_store(plane + i * VEC_BYTES, v_narrow(draws[2 * i], draws[2 * i + 1]));
    if (v_any(v_excess16(v_set16(unfair), lowest)))
        for (int hand = 0; hand < PF_BLOCK; hand++)
            if (lows[hand] < unfair)
                plane[hand] = (uint8_t)pf_rng_below(spare, bound);
}

/* Does `count` steps of portable.c's decoding of the Lehmer code, for the draws that end at `last`.
 * Taking several in one pass saves loads and stores, which would otherwise be the limit. */
VEC void put_back(uint8_t (*planes)[PF_BLOCK], int last, int count, int cards) {
    for (int at = 0; at < PF_BLOCK; at += VEC_BYTES) {
        vec below[4];
        for (int i = 0; i < count; i++)
            below[i] = v_add8(v_load(planes[last - i] + at), v_set8(255));
        for (int later = last + 1; later < cards; later++) {
            vec card = v_load(planes[later] + at);
            for (int i = 0; i < count; i++)
                card = v_step_above8(card, below[i]);
            v_store(planes[later] + at, card);
        }
        for (int own = 0; own < count - 1; own++) {
            vec card = v_load(planes[last - own] + at);
            for (int i = own + 1; i < count; i++)
                card = v_step_above8(card, below[i]);
            v_store(planes[last - own] + at, card);
        }
    }
}

KERNEL void deal_block(pf_dealer *dealer, int size, int cards, uint8_t (*planes)[PF_BLOCK]) {
    vec state[STATE_VECS][4];
    load_state(dealer, state);
    for (int i = 0; i < cards; i++)
        draw_plane(state, &dealer->spare, (uint32_t)(size - i), planes[i]);
    store_state(dealer, state);
    int last = cards - 2;
    for (; last >= 3; last -= 4)
        put_back(planes, last, 4, cards);
    for (; last >= 0; last--)
        put_back(planes, last, 1, cards);
}

#ifndef v_from_row /* the byte of a row at each column */
#define ROW_BITS 4
#define v_from_row(row, column) v_shuffle(v_table(row), column)
#endif
#define ROW (1 << ROW_BITS)

/* Looks the picks up in a list. A byte shuffle reaches only one row of the list, so each row is
 * tried for every pick. */
VEC void look_up(const uint8_t (*list)[PF_LIST_ROOM], int size, int cards, const vec entries[2],
                 uint8_t (*picks)[PF_PICKS], int at) {
    vec row = v_narrow(v_shr16(entries[0], ROW_BITS), v_shr16(entries[1], ROW_BITS)), found[3];
    vec column = v_narrow(v_and(entries[0], v_set16(ROW - 1)), v_and(entries[1], v_set16(ROW - 1)));
    for (int i = 0; i < cards; i++)
        found[i] = v_from_row(list[i], column);
    for (int first = ROW; first <= size; first += ROW) {
        row = v_add8(row, v_set8(255));
        test here = v_are_equal(row, v_zero());
        for (int i = 0; i < cards; i++)
            found[i] = v_choose(here, v_from_row(list[i] + first, column), found[i]);
    }
    for (int i = 0; i < cards; i++)
        v_store(picks[i] + at, found[i]);
}

KERNEL void pick_hands(pf_dealer *dealer, const uint8_t (*list)[PF_LIST_ROOM], int size, int cards,
                       uint8_t (*picks)[PF_PICKS]) {
    vec state[STATE_VECS][4], entries[DRAW_VECS];
    vec bounds = v_set16((uint16_t)size), unfair = v_set16((uint16_t)(0x10000 % size));
    load_state(dealer, state);
    for (int at = 0; at < PF_PICKS; at += PF_BLOCK) {
        for (int i = 0; i < DRAW_VECS; i++) {
            vec words = next_words(state[i % STATE_VECS]);
            entries[i] = v_unless16(v_excess16(unfair, v_mul16(words, bounds)),
                                    v_add16(v_mul_high16(words, bounds), v_set16(1)));
        }
        for (int i = 0; i < DRAW_VECS / 2; i++)
            if (cards == 2) /* apart, so that the loops over cards unroll */
                look_up(list, size, 2, entries + 2 * i, picks, at + i * VEC_BYTES);
            else
                look_up(list, size, 3, entries + 2 * i, picks, at + i * VEC_BYTES);
    }
    store_state(dealer, state);
}

VEC vec live_card(const uint8_t *live, vec number) {
    vec low = v_and(number, v_set8(15)), card = v_shuffle(v_table(live), low);
    for (int first = 16; first < 64; first += 16) {
        vec past = v_above8(number, v_set8((uint8_t)(first - 1)));
        card = v_pick(past, v_shuffle(v_table(live + first), low), card);
    }
    return card;
}

/* Four of these transpose the 16 by 16 bytes in each 128-bit part. */
VEC void riffle(const vec *from, vec *to) {
    for (int i = 0; i < 8; i++) {
        to[2 * i] = v_zip_low8(from[i], from[i + 8]);
        to[2 * i + 1] = v_zip_high8(from[i], from[i + 8]);
    }
}

/* Rows are written sixteen bytes at a time, their last bytes first: what spills into the next row
 * is then overwritten. */
KERNEL void block_to_rows(uint8_t (*planes)[PF_BLOCK], int cards, const uint8_t *live,
                          uint8_t *out) {
    for (int first = (cards + 15) / 16 * 16 - 16; first >= 0; first -= 16) {
        uint8_t pieces[PF_BLOCK * 16];
        for (int at = 0; at < PF_BLOCK; at += VEC_BYTES) {
            vec a[16], b[16];
            for (int i = 0; i < 16; i++) {
                a[i] = v_load(planes[first + i] + at);
                if (live)
                    a[i] = live_card(live, a[i]);
            }
            riffle(a, b);
            riffle(b, a);
            riffle(a, b);
            riffle(b, a);
            for (int i = 0; i < 16; i++)
                v_store_parts(pieces + 16 * (at + i), 256, a[i]);
        }
        for (int hand = 0; hand < PF_BLOCK; hand++)
            memcpy(out + hand * cards + first, pieces + 16 * hand, 16);
    }
}
