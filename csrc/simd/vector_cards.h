/* value.c for planes of cards, all in bytes. Built on the operations that vector_value.h lists.
 *
 * Each hand is sorted, highest card first. Then a card given twice lies beside itself, as do the
 * cards of a pair, and each term of the value is one of two or three places. */
#include "core/value.h"
#include "simd/kernels.h"

/* A vector of hands, as each stage leaves it for the next. Beside a flush, a card of another suit
 * goes last, with a rank of 32 or more: seven cards leave no room for a full house there. */
struct hands {
    vec cards[7]; /* once sorted, their ranks */
    vec flush;    /* bytes that are 0 unless there is one */
    vec category, lead, second;
};

#ifdef v_majority
/* For each bit, a + b + c as a sum and a carry. */
VEC vec add_three(vec a, vec b, vec c, vec *carry) {
    *carry = v_majority(a, b, c);
    return v_odd(a, b, c);
}

/* Sets the top bit of each card that is beside a flush, and returns where there is one. With a bit
 * for each suit that a card is not of, the suit of a flush counts at most two. */
VEC vec mark_off_suit(vec *cards, int size) {
    vec others[7], carries[3], four;
    for (int i = 0; i < 7; i++)
        others[i] = i < size ? v_shuffle_by_nibble(CONSTANT(other_suits), cards[i]) : v_set8(255);
    vec first = add_three(others[0], others[1], others[2], &carries[0]);
    vec next = add_three(others[3], others[4], others[5], &carries[1]);
    vec ones = add_three(first, next, others[6], &carries[2]);
    vec twos = add_three(carries[0], carries[1], carries[2], &four);
    vec suit = v_xor(v_or(four, v_and(ones, twos)), v_set8(255));
    for (int i = 0; i < size && size > 5; i++)
        cards[i] = v_add_if(v_share_bits(suit, others[i]), cards[i], CONSTANT(top_bit));
    return suit;
}
#else
/* The same by a vote: if five cards share a suit, each of its two bits has four votes or more. */
VEC vec mark_off_suit(vec *cards, int size) {
    vec suits[7], matches[7], votes = v_zero(), misses = v_set8((uint8_t)size);
    for (int i = 0; i < size; i++) {
        suits[i] = v_shuffle_by_nibble(CONSTANT(suit_code), cards[i]);
        votes = v_add8(votes, suits[i]);
    }
    vec winner = v_and(v_shr16(votes, 2), CONSTANT(suit_bits));
    for (int i = 0; i < size; i++) {
        matches[i] = v_equal8(suits[i], winner);
        misses = v_add8(misses, matches[i]);
    }
    vec flush = v_above8(v_set8((uint8_t)(size - 4)), misses);
    vec mark = v_and(flush, CONSTANT(top_bit));
    for (int i = 0; i < size && size > 5; i++)
        cards[i] = v_or(cards[i], v_and_not(mark, matches[i]));
    return flush;
}
#endif

VEC void order(vec *cards, int size, int high, int low) {
    if (low < size) {
        vec higher = v_max_signed8(cards[high], cards[low]);
        cards[low] = v_min_signed8(cards[high], cards[low]);
        cards[high] = higher;
    }
}

/* The shortest sorting network for seven, and without the later places, for six and for five. */
VEC void sort(vec *cards, int size) {
#define ORDER(high, low) order(cards, size, high, low)
    ORDER(0, 6), ORDER(2, 3), ORDER(4, 5);
    ORDER(0, 2), ORDER(1, 4), ORDER(3, 6);
    ORDER(0, 1), ORDER(2, 5), ORDER(3, 4);
    ORDER(1, 2), ORDER(4, 6);
    ORDER(2, 3), ORDER(4, 5);
    ORDER(1, 2), ORDER(3, 4), ORDER(5, 6);
}

#ifndef v_quarter8
#define v_quarter8(a) v_and(v_shr16(a, 2), CONSTANT(six_bits))
#endif

/* Returns each hand's highest byte. */
VEC vec load_hands(const uint8_t *const *planes, size_t at, int size, struct hands *hands) {
    vec cards[7], highest = v_zero();
    for (int i = 0; i < size; i++) {
        cards[i] = v_load(planes[i] + at);
        highest = i ? v_max8(highest, cards[i]) : cards[i];
    }
    hands->flush = size >= 5 ? mark_off_suit(cards, size) : v_zero();
    for (int i = 0; i < size; i++)
        hands->cards[i] = cards[i];
    return highest;
}

/* Returns whether each hand's cards are distinct. */
VEC test sort_hands(struct hands *hands, int size) {
    vec cards[7];
    for (int i = 0; i < size; i++)
        cards[i] = hands->cards[i];
    sort(cards, size);
    test distinct = v_always();
    for (int i = 0; i < size; i++) {
        hands->cards[i] = v_quarter8(cards[i]);
        if (i)
            distinct = v_and_differ(distinct, cards[i - 1], cards[i]);
    }
    return distinct;
}

/* Every pair or larger group covers place 1, 3 or 5. Each of these gets its rank, plus 16 for every
 * other card of its group. A group that covers two of them is counted at the later. */
VEC void find_groups(const vec *r, int size, vec *lead, vec *second) {
    vec keys[3] = {v_zero(), v_zero(), v_zero()}, more = v_zero();
    for (int at = 1; at < size; at += 2) {
        vec carried = more;
        more = v_only_if(v_are_equal(r[at - 1], r[at]), CONSTANT(sixteen));
        if (at + 1 < size)
            more = v_add_if(v_are_equal(r[at], r[at + 1]), more, CONSTANT(sixteen));
        if (at > 1) {
            test joined = v_are_equal(r[at - 2], r[at]);
            more = v_add_if(joined, more, carried);
            keys[at / 2 - 1] = v_unless(joined, keys[at / 2 - 1]);
        }
        keys[at / 2] = v_add8(r[at], more);
    }
    vec higher = v_max8(keys[0], keys[1]), lower = v_min8(keys[0], keys[1]);
    *lead = v_max8(higher, keys[2]);
    *second = v_max8(lower, v_min8(higher, keys[2]));
}

/* Any straight holds the rank in place 3, so walk up and down from there. */
VEC test find_straight(const vec *r, const vec *lowered, int size, vec *top) {
    vec below = v_add8(r[3], v_set8(255));
    *top = r[3];
    for (int i = 2; i >= 0; i--)
        *top = v_step_up_if(v_are_equal(lowered[i], *top), *top);
    for (int i = 4; i < size; i++)
        below = v_step_down_if(v_are_equal(r[i], below), below);
    below = v_step_down_if(v_are_equal(v_add8(r[0], CONSTANT(ace_to_low)), below), below);
    return v_is_above(*top, v_add8(below, CONSTANT(four8)));
}

/* The ranks, and the first three less one. A shuffle gives 0 for that of a missing card. */
VEC void get_ranks(const struct hands *hands, int size, vec *r, vec *lowered) {
    for (int i = 0; i < 7; i++)
        r[i] = i < size ? hands->cards[i] : v_set8(255);
    for (int i = 0; i < 3; i++)
        lowered[i] = i < size ? v_add8(r[i], v_set8(255)) : r[i];
}

/* Finds the category, the lead and the second. Ranks are junk where the category ignores them. */
VEC void classify(struct hands *hands, int size) {
    vec r[7], lowered[3], lead, second;
    get_ranks(hands, size, r, lowered);
    find_groups(r, size, &lead, &second);
    vec shape = v_and(v_shr16(lead, 3), CONSTANT(six8));
    vec category =
        LOOK(grouped_category, v_step_up_if(v_is_above(second, CONSTANT(nibble)), shape));
    lead = v_and(lead, CONSTANT(nibble));
    if (size >= 5) {
        vec top;
        test straight = find_straight(r, lowered, size, &top);
        test mixed = v_are_equal(hands->flush, v_zero());
        lead = v_choose(straight, top, lead);
        category =
            v_choose(straight, v_choose(mixed, CONSTANT(four8), LOOK(by_rank.top_category, top)),
                     v_choose(mixed, category, CONSTANT(five8)));
    }
    hands->category = category;
    hands->lead = lead;
    hands->second = v_and(second, CONSTANT(nibble));
}

/* A kicker is a card above the lead, counted one rank lower, or else one past the lead's group. */
VEC vec kicker(vec lead, vec lowered, vec past) {
    return v_choose(v_is_above(lead, lowered), past, lowered);
}

VEC void store_values(const struct hands *hands, int size, uint16_t *out) {
    vec r[7], lowered[3];
    get_ranks(hands, size, r, lowered);
    const vec category = hands->category, unpaired = LOOK(unpaired, category);
    vec three = LOOK(three_kickers, category), two = LOOK(two_kickers, category);
    vec lead = v_pick(unpaired, r[0], hands->lead);
    test between_pairs = v_is_above(r[2], v_or(hands->second, LOOK(unless_two_pair, category)));
    vec of_three = kicker(lead, lowered[0], r[2]);
    vec of_two = kicker(lead, v_pick(three, lowered[1], lowered[0]), r[3]);
    vec of_one = kicker(lead, v_pick(three, lowered[2], v_pick(two, lowered[1], lowered[0])),
                        v_choose(between_pairs, r[2], r[4]));
    struct terms terms = {.category = category,
                          .lead = lead,
                          .second = v_pick(unpaired, r[1], hands->second),
                          .of_three = v_and(three, LOOK(by_rank.sets3, of_three)),
                          .of_two = v_and(two, LOOK(by_rank.sets2, of_two)),
                          .of_one =
                              v_and(LOOK(some_kicker, category), LOOK(by_rank.sets1, of_one))};
    vec values[2];
    add_up(&pf_vector_tables.by_rank, terms, values);
    BOTH v_store_parts((uint8_t *)(out + 8 * h), 32, values[h]);
}

#define STAGES 4

/* The stages leave memory idle in turn, so each asks for its share of the rows ahead. */
VEC void fetch_share(const pf_lines *ahead, size_t at, size_t stage) {
    const size_t vectors = PF_BLOCK / VEC_BYTES, row = ahead->row + at / PF_BLOCK * PF_BLOCK;
    for (size_t i = stage + STAGES * (at / VEC_BYTES % vectors); i < ahead->count;
         i += STAGES * vectors)
        PF_PREFETCH(ahead->first[i] + row * ahead->step[i]);
}

#define STAGE(number, work)                                                                        \
    for (size_t at = 0; at < count; at += VEC_BYTES) {                                             \
        struct hands *hands = &tile[at / VEC_BYTES];                                               \
        if (is_batch)                                                                              \
            fetch_share(ahead, at, number);                                                        \
        work;                                                                                      \
    }

/* Only the hands of a batch are checked. */
VEC int evaluate_stages(const uint8_t *const *planes, int size, size_t count, int is_batch,
                        const pf_lines *ahead, struct hands *tile, uint16_t *out) {
    vec highest = CONSTANT(last_card);
    STAGE(0, highest = v_max8(highest, load_hands(planes, at, size, hands)));
    STAGE(1, highest = v_choose(sort_hands(hands, size), highest, v_set8(255)));
    if (is_batch && v_any(v_xor(highest, CONSTANT(last_card))))
        return 0;
    STAGE(2, classify(hands, size));
    STAGE(3, store_values(hands, size, out + at));
    return 1;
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

KERNEL int evaluate_tile(const uint8_t *const *planes, int cards, size_t count,
                         const pf_lines *ahead, uint16_t *out) {
    struct hands tile[PF_TILE / VEC_BYTES];
#define TILE_OF(size) evaluate_stages(planes, size, count, 1, ahead, tile, out)
    return BY_SIZE(cards, TILE_OF);
}

KERNEL void evaluate_block(const uint8_t *const *planes, int cards, uint16_t *out) {
    struct hands tile[PF_BLOCK / VEC_BYTES];
#define BLOCK_OF(size) evaluate_stages(planes, size, PF_BLOCK, 0, NULL, tile, out)
    BY_SIZE(cards, BLOCK_OF);
}
