/* Computes the values of core/value.c for planes of cards, with a byte for each hand. It is built
 * on the operations that vector_terms.h lists.
 *
 * Each hand is sorted, highest card first. A repeated card is then next to itself, as are the cards
 * of a pair, and each term of the value can be in only two or three places. */
#include "core/value.h"
#include "simd/kernels.h"

/* A vector of hands, as each stage leaves it for the next. Beside a flush, a card of another suit
 * goes last, with a rank of 32 or more: seven cards leave no room for a full house there. */
struct hands {
    vec cards[7]; /* in turn: marked cards or what marks them, sorted cards, and ranks */
    vec flush;    /* bytes that are 0 unless there is one */
    vec category, lead, second;
};

#ifdef v_majority
/* A carry-save adder: for each bit, it gives a + b + c as a sum and a carry. */
VEC vec add_three(vec a, vec b, vec c, vec *carry) {
    *carry = v_majority(a, b, c);
    return v_odd(a, b, c);
}

/* Returns a bit for the suit of a flush. `others` gets a bit for each suit that a card is not of,
 * and among those the suit of a flush counts at most two. */
VEC vec find_flush(const vec *cards, int size, vec others[7]) {
    vec carries[3], four;
    for (int i = 0; i < 7; i++)
        others[i] = i < size ? v_shuffle_by_nibble(CONSTANT(other_suits), cards[i]) : v_set8(255);
    vec first = add_three(others[0], others[1], others[2], &carries[0]);
    vec next = add_three(others[3], others[4], others[5], &carries[1]);
    vec ones = add_three(first, next, others[6], &carries[2]);
    vec twos = add_three(carries[0], carries[1], carries[2], &four);
    return v_xor(v_or(four, v_and(ones, twos)), v_set8(255));
}

/* Makes a card negative if its hand has a flush in another suit, so that it sorts last. */
VEC vec mark_off_suit(vec card, vec others, vec flush) {
    return v_add_if(v_share_bits(flush, others), card, CONSTANT(top_bit));
}

VEC test is_flush(vec flush) { return v_share_bits(flush, flush); }
#else
/* The sum of four to seven vectors, in a short chain. */
VEC vec sum_of(const vec *terms, int count) {
    vec even = v_add8(terms[0], terms[2]), odd = v_add8(terms[1], terms[3]);
    if (count > 4)
        even = v_add8(even, terms[4]);
    if (count > 5)
        odd = v_add8(odd, count > 6 ? v_add8(terms[5], terms[6]) : terms[5]);
    return v_add8(even, odd);
}

/* Finds the suit of a flush by a majority vote. If five cards share a suit, each of its two bits
 * has four votes or more even without the last card's. */
VEC vec find_flush(const vec *cards, int size, vec matches[7]) {
    vec suits[7];
    for (int i = 0; i < size; i++)
        suits[i] = suit_code(cards[i]);
    vec winner = v_and(v_shr16(sum_of(suits, size - 1), 2), CONSTANT(suit_bits));
    for (int i = 0; i < size; i++)
        matches[i] = v_equal8(suits[i], winner);
    return v_above8(v_set8(256 - 4), sum_of(matches, size)); /* a match is -1 */
}

VEC vec mark_off_suit(vec card, vec matches, vec flush) {
    return v_xor(card, v_and_not(flush, matches));
}

VEC test is_flush(vec flush) { return flush; }
#endif

/* Cards are sorted as signed bytes, unless the backend gives them another form for that. */
#ifndef v_sortable
#define v_sortable(a) (a)
#define v_sort_higher v_max_signed8
#define v_sort_lower v_min_signed8
#endif

VEC void order(vec *cards, int size, int high, int low) {
    if (low < size) {
        vec higher = v_sort_higher(cards[high], cards[low]);
        cards[low] = v_sort_lower(cards[high], cards[low]);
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

/* Whether off-suit cards are marked in the first stage, or else in the second. Marking later
 * shortens the first stage's dependency chain at the price of more loads, which pays unless a load
 * is a whole cache line. */
#define MARKS_EARLY (VEC_BYTES == 64)

/* Returns each hand's highest byte. */
VEC vec check_suits(const uint8_t *const *planes, size_t at, int size, struct hands *hands) {
    vec cards[7], suited[7], highest = v_zero();
    for (int i = 0; i < size; i++) {
        cards[i] = v_load(planes[i] + at);
        highest = i ? v_max8(highest, cards[i]) : cards[i];
    }
    if (size >= 5)
        hands->flush = find_flush(cards, size, suited);
    for (int i = 0; i < size && size > 5; i++)
        hands->cards[i] =
            MARKS_EARLY ? mark_off_suit(cards[i], suited[i], hands->flush) : suited[i];
    return highest;
}

VEC void sort_hands(const uint8_t *const *planes, size_t at, int size, struct hands *hands) {
    vec cards[7];
    for (int i = 0; i < size; i++) {
        cards[i] = v_load(planes[i] + at);
        if (size > 5)
            cards[i] = MARKS_EARLY ? hands->cards[i]
                                   : mark_off_suit(cards[i], hands->cards[i], hands->flush);
        cards[i] = v_sortable(cards[i]);
    }
    sort(cards, size);
    for (int i = 0; i < size; i++)
        hands->cards[i] = cards[i];
}

/* Every pair or larger group covers place 1, 3 or 5. Each of these gets its rank, plus 16 for every
 * other card of its group. A group that covers two of them is counted at the later. */
VEC void find_groups(const vec *r, int size, struct hands *hands) {
    vec keys[3] = {v_zero(), v_zero(), v_zero()};
    for (int at = 1; at < size; at += 2) {
        vec key = r[at];
        if (at > 1) {
            test joined = v_are_equal(r[at - 2], r[at]);
            key = v_choose(joined, keys[at / 2 - 1], key);
            keys[at / 2 - 1] = v_unless(joined, keys[at / 2 - 1]);
        }
        test above = v_are_equal(r[at - 1], r[at]);
        keys[at / 2] = at + 1 < size ? v_add_sixteens(above, v_are_equal(r[at], r[at + 1]), key)
                                     : v_add_if(above, key, CONSTANT(sixteen));
    }
    vec higher = v_max8(keys[0], keys[1]), lower = v_min8(keys[0], keys[1]);
    hands->lead = v_max8(higher, keys[2]);
    hands->second = v_max8(lower, v_min8(higher, keys[2]));
}

/* Turns sorted cards into ranks, finds their groups, and returns whether they are distinct. */
VEC test rank_hands(struct hands *hands, int size) {
    vec cards[7], r[7];
    test distinct = v_always();
    for (int i = 0; i < size; i++) {
        cards[i] = hands->cards[i];
        hands->cards[i] = r[i] = v_quarter8(cards[i]);
        if (i)
            distinct = v_and_differ(distinct, cards[i - 1], cards[i]);
    }
    find_groups(r, size, hands);
    return distinct;
}

/* Any straight holds the rank in place 3, so walk up and down from there to the first gaps. */
VEC test find_straight(const vec *r, int size, vec *top) {
    vec above = v_sub8(r[3], v_set8(255)), below = v_add8(r[3], v_set8(255));
    for (int i = 2; i >= 0; i--)
        above = v_step_up_if(v_are_equal(r[i], above), above);
    for (int i = 4; i < size; i++)
        below = v_step_down_if(v_are_equal(r[i], below), below);
    below = v_step_down_if(v_are_equal(v_add8(r[0], CONSTANT(ace_to_low)), below), below);
    *top = v_add8(above, v_set8(255));
    return v_is_above(*top, v_add8(below, CONSTANT(four8)));
}

/* Finds the category, the lead and the second. Ranks are junk where the category ignores them. */
VEC void classify(struct hands *hands, int size) {
    vec lead = hands->lead, second = hands->second;
    vec category = grouped_category(lead, second);
    lead = v_and(lead, CONSTANT(nibble));
    if (size >= 5) {
        vec top;
        test straight = find_straight(hands->cards, size, &top);
        lead = v_choose(straight, top, lead);
        category = v_choose(is_flush(hands->flush),
                            v_choose(straight, straight_flush_category(top), CONSTANT(five8)),
                            v_choose(straight, CONSTANT(four8), category));
    }
    hands->category = category;
    hands->lead = lead;
    hands->second = v_and(second, CONSTANT(nibble));
}

/* A kicker is a card above the lead, counted one rank lower, or else one past the lead's group. */
VEC vec kicker(vec lead, vec lowered, vec past) {
    return v_choose(v_is_above(lead, lowered), past, lowered);
}

VEC void store_values(const struct hands *hands, int size, int woven, uint16_t *out) {
    vec r[5], lowered[3]; /* a missing card is 255, for which a shuffle gives 0 */
    for (int i = 0; i < 5; i++)
        r[i] = i < size ? hands->cards[i] : v_set8(255);
    for (int i = 0; i < 3; i++)
        lowered[i] = i < size ? v_add8(r[i], v_set8(255)) : r[i];
    const struct shape shape = shape_of(hands->category);
    const vec lead = v_or(hands->lead, shape.unpaired), three = shape.three_kickers;
    test between_pairs = v_is_above(r[2], v_or(hands->second, shape.no_second));
    vec last = v_pick(three, lowered[2], v_pick(shape.two_kickers, lowered[1], lowered[0]));
    struct terms terms = {.category = hands->category,
                          .lead = hands->lead,
                          .second = hands->second,
                          .best = r[0],
                          .next = r[1],
                          .of_three = kicker(lead, lowered[0], r[2]),
                          .of_two = kicker(lead, v_pick(three, lowered[1], lowered[0]), r[3]),
                          .of_one = kicker(lead, last, v_choose(between_pairs, r[2], r[4]))};
    vec values[2];
    add_up(shape, terms, values);
    BOTH {
        if (woven)
            v_store((uint8_t *)(out + VEC_BYTES / 2 * h), v_in_order(values[h]));
        else
            v_store_parts((uint8_t *)(out + 8 * h), 32, values[h]);
    }
}

/* Only the hands of a batch are checked. avx2.c says what woven planes are. */
enum source { BLOCK, BATCH, WOVEN_BATCH };

#define STAGE(fetches, work)                                                                       \
    hands = tile;                                                                                  \
    for (size_t at = 0; at < count; at += VEC_BYTES, hands++) {                                    \
        if (fetches)                                                                               \
            pf_fetch_ahead(ahead, VEC_BYTES / PF_FETCH_STAGES);                                    \
        work;                                                                                      \
    }

VEC int evaluate_stages(const uint8_t *const *planes, int size, size_t count, enum source source,
                        pf_ahead *ahead, struct hands *tile, uint16_t *out) {
    const int is_batch = source != BLOCK, all_fetch = is_batch && ahead->every_stage;
    struct hands *hands;
    vec highest = CONSTANT(last_card);
    test distinct = v_always();
    STAGE(all_fetch, highest = v_max8(highest, check_suits(planes, at, size, hands)));
    STAGE(is_batch, sort_hands(planes, at, size, hands));
    STAGE(all_fetch, distinct = v_both(distinct, rank_hands(hands, size)));
    if (is_batch && v_any(v_xor(v_choose(distinct, highest, v_zero()), CONSTANT(last_card))))
        return 0;
    STAGE(0, classify(hands, size));
    STAGE(all_fetch, store_values(hands, size, source == WOVEN_BATCH, out + at));
    return 1;
}
