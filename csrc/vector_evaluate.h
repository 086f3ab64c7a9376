/* Judges a vector of hands at once, one in each 16-bit lane, with no gather and no branch.
 *
 * Written once over the operations that avx2.c, avx512.c and neon.c define before including it:
 *   vec, VEC_BYTES     a vector of one, two or four 128-bit parts; shuffles stay inside a part
 *   cond               one truth value for each 16-bit lane
 *   VEC, KERNEL        the declarators of an inline helper and of a whole kernel
 * It follows value.c step by step. */
#include "kernels.h"
#include "value.h"

#define WORDS (VEC_BYTES / 2)

/* A lane with one rank's bit set, times this de Bruijn number, has a top nibble that names the
 * rank; an empty lane gives 0. BY_RANK lays out a table, deuce first, for that nibble. */
#define RANK_HASH 0x135E
#define BY_RANK(two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace)      \
    {0, ace, king, ten, queen, six, nine, four, 0, jack, seven, five, 0, eight, two, three}

static const uint8_t RANK[16] = BY_RANK(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
static const uint8_t SECOND[16] = BY_RANK(0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192);
/* value.c's SETS; the last two rows as low and high bytes. A first kicker is never an ace. */
static const uint8_t SETS1[16] = BY_RANK(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13);
static const uint8_t SETS2[16] = BY_RANK(1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 67, 79);
static const uint8_t SETS3[16] = BY_RANK(1, 2, 4, 8, 15, 26, 42, 64, 93, 130, 176, 232, 0);
static const uint8_t SETS4_LOW[16] = BY_RANK(1, 2, 4, 8, 16, 31, 57, 99, 163, 0, 130, 50, 26);
static const uint8_t SETS4_HIGH[16] = BY_RANK(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3);
static const uint8_t SETS5_LOW[16] = BY_RANK(1, 2, 4, 8, 16, 32, 63, 120, 219, 126, 126, 0, 50);
static const uint8_t SETS5_HIGH[16] = BY_RANK(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 6);

static const uint8_t RANK_LOW_BYTE[16] = {0, 0, 0, 0, 0, 128, 64, 32, 16, 8, 4, 2, 1};
static const uint8_t RANK_HIGH_BYTE[16] = {16, 8, 4, 2, 1};
static const uint8_t ODD_SUIT[16] = {0, 255, 0, 255};
static const uint8_t MAJOR_SUIT[16] = {0, 0, 255, 255};
static const uint8_t PAIR_WORDS[16] = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15};
/* By 2 * (the largest group's size) - 1 - (1 if there is no second rank). */
static const uint8_t GROUPED_CATEGORY[16] = {
    0, 0, PF_PAIR, PF_TWO_PAIR, PF_THREE_OF_A_KIND, PF_FULL_HOUSE, PF_FOUR_OF_A_KIND};

/* The ranks that hands hold in at least one to four suits, and in a suit of five or more. */
struct holding {
    vec once, twice, thrice, four, flush;
};

VEC vec look(const uint8_t *table, vec index) { return v_shuffle(v_table(table), index); }

VEC vec best(vec ranks) { return v_and(ranks, v_sub16(v_set16(0), ranks)); }

VEC vec rank_hash(vec bit) { return v_shr16(v_mul16(bit, v_set16(RANK_HASH)), 12); }

#ifndef v_byte_bits
VEC vec v_byte_bits(vec bytes) {
    static const uint8_t NIBBLE_BITS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    vec nibble = v_set8(15);
    return v_add8(look(NIBBLE_BITS, v_and(bytes, nibble)),
                  look(NIBBLE_BITS, v_and(v_shr16(bytes, 4), nibble)));
}
#endif

/* All of a holding but its flush. The lanes may be of any width. */
VEC struct holding count_ranks(vec c, vec d, vec h, vec s) {
    vec minor = v_or(c, d), major = v_or(h, s), minors = v_and(c, d), majors = v_and(h, s);
    vec across = v_and(minor, major), within = v_or(minors, majors);
    struct holding held = {v_or(minor, major), v_or(across, within), v_and(across, within),
                           v_and(minors, majors), v_set16(0)};
    return held;
}

VEC vec judge(struct holding held) {
    cond no_flush = c_zero(held.flush);
    vec ranks = v_or(held.flush, v_keep(no_flush, held.once));
    vec run = v_or(ranks, v_shl16(ranks, 13)), tops = v_and(run, v_shr16(run, 1));
    tops = v_and(v_and(tops, v_shr16(tops, 2)), v_and(v_shr16(run, 4), v_set16(0x3FF)));
    cond no_straight = c_zero(tops);
    ranks = v_or(best(tops), v_keep(no_straight, ranks));

    /* Seven cards with a straight or flush hold no full house, so their groups do not count. */
    cond plain = c_and(no_flush, no_straight);
    vec twice = v_keep(plain, held.twice), thrice = v_keep(plain, held.thrice);
    cond no_pair = c_zero(twice), no_trips = c_zero(thrice), no_quads = c_zero(held.four);
    vec seconds = v_or(twice, v_keep(no_pair, ranks));
    vec lead = best(v_or(held.four, v_keep(no_quads, v_or(thrice, v_keep(no_trips, seconds)))));
    vec second = best(v_keep(no_quads, v_xor(seconds, lead)));
    cond no_second = c_zero(second);

    /* Without a pair, the two best cards stand as lead and second, and three kickers are left. */
    vec rest = v_xor(v_xor(ranks, lead), second);
    rest = v_add16(rest, v_and(rest, v_sub16(lead, v_set16(1))));
    cond two_kickers = c_or(no_pair, c_and(no_second, no_quads));
    vec kicker3 = v_keep(c_and(two_kickers, no_trips), best(rest));
    rest = v_xor(rest, kicker3);
    vec kicker2 = v_keep(two_kickers, best(rest));
    vec kicker1 = v_keep(c_or(no_trips, no_second), best(v_xor(rest, kicker2)));
    vec kickers = v_add16(v_add16(look(SETS3, rank_hash(kicker3)), look(SETS2, rank_hash(kicker2))),
                          look(SETS1, rank_hash(kicker1)));

    vec lead_hash = rank_hash(lead), second_hash = rank_hash(second);
    vec led =
        v_add16(v_mul16(look(RANK, lead_hash), v_set16(PF_LEAD_STEP)), look(SECOND, second_hash));
    vec unpaired =
        v_add16(v_add16(look(SETS5_LOW, lead_hash), look(SETS4_LOW, second_hash)),
                v_shl16(v_add16(look(SETS5_HIGH, lead_hash), look(SETS4_HIGH, second_hash)), 8));
    vec strength = v_add16(v_select(c_and(no_pair, no_straight), unpaired, led), kickers);

    vec size = v_less_one(no_pair, v_less_one(no_trips, v_less_one(no_quads, v_set16(4))));
    vec shape = v_less_one(no_second, v_sub16(v_add16(size, size), v_set16(1)));
    vec made =
        v_add16(v_drop(no_straight, v_set16(PF_STRAIGHT)), v_drop(no_flush, v_set16(PF_FLUSH)));
    /* A straight and a flush add up to a royal flush, which it is only if the ace leads. */
    made = v_min16(made, v_or(v_and(lead, v_set16(1)), v_set16(PF_STRAIGHT_FLUSH)));
    vec category = v_or(look(GROUPED_CATEGORY, shape), made);
    return v_or(v_shl16(category, PF_CATEGORY_SHIFT), strength);
}

/* Turns VEC_BYTES hands, given as planes, into the holdings of the first and the last eight hands
 * of each 128-bit part. Returns bytes that are not zero where a hand is bad. */
VEC vec hold_planes(const vec *planes, int cards, struct holding held[2]) {
    /* Low and high bytes of the ranks in all suits, in the odd, in the major, and in spades.
     * A card that comes twice cancels itself, which leaves the count short. */
    vec zero = v_set16(0), highest = zero;
    vec all[2] = {zero, zero}, odd[2] = {zero, zero}, major[2] = {zero, zero}, s[2] = {zero, zero};
    for (int i = 0; i < cards; i++) {
        vec rank = v_and(v_shr16(planes[i], 2), v_set8(15)), suit = v_and(planes[i], v_set8(3));
        vec is_odd = look(ODD_SUIT, suit), is_major = look(MAJOR_SUIT, suit);
        highest = v_max8(highest, planes[i]);
        for (int half = 0; half < 2; half++) {
            vec bit = look(half ? RANK_HIGH_BYTE : RANK_LOW_BYTE, rank),
                if_odd = v_and(bit, is_odd);
            all[half] = v_xor(all[half], bit);
            odd[half] = v_xor(odd[half], if_odd);
            major[half] = v_xor(major[half], v_and(bit, is_major));
            s[half] = v_xor(s[half], v_and(if_odd, is_major));
        }
    }
    vec suits[4][2], flush[2] = {zero, zero}, total = zero;
    for (int half = 0; half < 2; half++) {
        suits[3][half] = s[half];
        suits[2][half] = v_xor(major[half], s[half]);
        suits[1][half] = v_xor(odd[half], s[half]);
        suits[0][half] = v_xor(v_xor(all[half], major[half]), suits[1][half]);
    }
    for (int suit = 0; suit < 4; suit++) {
        vec count = v_add8(v_byte_bits(suits[suit][0]), v_byte_bits(suits[suit][1]));
        total = v_add8(total, count);
        for (int half = 0; half < 2; half++)
            flush[half] = v_or(flush[half], v_keep_above8(count, v_set8(4), suits[suit][half]));
    }
    held[0] =
        count_ranks(v_zip_low8(suits[0][0], suits[0][1]), v_zip_low8(suits[1][0], suits[1][1]),
                    v_zip_low8(suits[2][0], suits[2][1]), v_zip_low8(suits[3][0], suits[3][1]));
    held[1] =
        count_ranks(v_zip_high8(suits[0][0], suits[0][1]), v_zip_high8(suits[1][0], suits[1][1]),
                    v_zip_high8(suits[2][0], suits[2][1]), v_zip_high8(suits[3][0], suits[3][1]));
    held[0].flush = v_zip_low8(flush[0], flush[1]);
    held[1].flush = v_zip_high8(flush[0], flush[1]);
    return v_or(v_xor(total, v_set8((uint8_t)cards)),
                v_xor(v_max8(highest, v_set8(51)), v_set8(51)));
}

VEC void judge_planes(const struct holding held[2], uint16_t *out) {
    v_store_parts((uint8_t *)out, 32, judge(held[0]));
    v_store_parts((uint8_t *)(out + 8), 32, judge(held[1]));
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

/* Stops before the first vector with a bad row, or where a load would pass the end. */
VEC size_t evaluate_whole_rows(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    uint8_t pair_up[16];
    for (int i = 0; i < 16; i++)
        pair_up[i] = (uint8_t)(i / 2 + i % 2 * cards);
    size_t done = 0;
    for (; done + VEC_BYTES + 14 <= n; done += VEC_BYTES) {
        vec planes[8];
        struct holding held[2];
        rows_to_planes(rows + done * (size_t)cards, (size_t)cards, v_table(pair_up), planes);
        if (v_any(hold_planes(planes, cards, held)))
            break;
        judge_planes(held, out + done);
    }
    return done;
}

/* The portable kernel takes the last few rows, and finds the bad row in a bad vector. */
KERNEL size_t evaluate_rows(const uint8_t *rows, size_t n, int cards, uint16_t *out) {
    size_t done = cards == 7   ? evaluate_whole_rows(rows, n, 7, out)
                  : cards == 5 ? evaluate_whole_rows(rows, n, 5, out)
                               : evaluate_whole_rows(rows, n, cards, out);
    return done + pf_portable_kernels.evaluate_rows(rows + done * (size_t)cards, n - done, cards,
                                                    out + done);
}

KERNEL void evaluate_block(const uint8_t *const *planes, int cards, uint16_t *out) {
    for (int at = 0; at < PF_BLOCK; at += VEC_BYTES) {
        vec loaded[7];
        struct holding held[2];
        for (int i = 0; i < cards; i++)
            loaded[i] = v_load(planes[i] + at);
        hold_planes(loaded, cards, held);
        judge_planes(held, out + at);
    }
}

/* The holdings of WORDS masks, in the order that v_in_order undoes. Returns as hold_planes does. */
VEC vec hold_masks(const uint64_t *masks, struct holding *held) {
    vec a[4], suits[4], flush = v_set16(0), total = flush;
    for (int i = 0; i < 4; i++)
        a[i] = v_shuffle(v_load((const uint8_t *)masks + i * VEC_BYTES), v_table(PAIR_WORDS));
    vec minor[2] = {v_zip_low32(a[0], a[1]), v_zip_low32(a[2], a[3])};
    vec major[2] = {v_zip_high32(a[0], a[1]), v_zip_high32(a[2], a[3])};
    suits[0] = v_zip_low64(minor[0], minor[1]);
    suits[1] = v_zip_high64(minor[0], minor[1]);
    suits[2] = v_zip_low64(major[0], major[1]);
    suits[3] = v_zip_high64(major[0], major[1]);
    for (int suit = 0; suit < 4; suit++) {
        vec count = v_add_byte_pairs(v_byte_bits(suits[suit]));
        total = v_add16(total, count);
        flush = v_or(flush, v_keep(c_above(count, v_set16(4)), suits[suit]));
    }
    *held = count_ranks(suits[0], suits[1], suits[2], suits[3]);
    held->flush = flush;
    return v_or(v_shr16(held->once, 13), v_excess16(v_sub16(total, v_set16(1)), v_set16(6)));
}

KERNEL size_t evaluate_masks(const uint64_t *masks, size_t n, uint16_t *out) {
    size_t done = 0;
    for (; done + WORDS <= n; done += WORDS) {
        struct holding held;
        if (v_any(hold_masks(masks + done, &held)))
            break;
        v_store((uint8_t *)(out + done), v_in_order(judge(held)));
    }
    return done + pf_portable_kernels.evaluate_masks(masks + done, n - done, out + done);
}
