/* Finds the classes and slots that classes.h describes. */
#include <string.h>

#include "equity/classes.h"

/* A pattern's key has bit 4 * high + low for each of its pairs of suits. Above those are the suits
 * in which anybody may hold the low rank, the same for the high rank, and whether it is a pair. */
#define LOW_SUITS_AT 16
#define HIGH_SUITS_AT 20
#define IS_PAIR (1u << 24)

/* For each way that suits of the two ranks can be taken, lists the pairs of suits that are left. It
 * also records the most that can be left for each two counts, which is the number of slots. */
static void fill_pattern(struct pf_pattern *pattern, uint8_t *suits) {
    uint32_t key = pattern->key;
    memset(pattern->slots, 0, sizeof pattern->slots);
    memset(suits, PF_EMPTY_SLOT, 1 << PF_PATTERN_AT);
    for (uint32_t taken = 0; taken < 256; taken++) {
        uint32_t high = taken >> 4, low = taken & 15;
        if (taken & ~(key >> LOW_SUITS_AT) || (key & IS_PAIR && high != low))
            continue;
        /* Drop the pairs whose low suit is taken, and then those whose high suit is. */
        uint32_t left = key & (15 - low) * 0x1111;
        for (int suit = 0; suit < 4; suit++)
            left &= ~((high >> suit & 1) * 15 << 4 * suit);
        uint8_t count = 0, *most = &pattern->slots[pf_popcount(high)][pf_popcount(low)];
        for (; left; left &= left - 1)
            suits[16 * taken + count++] = (uint8_t)pf_ctz(left);
        *most = count > *most ? count : *most;
    }
}

/* Returns PF_MOST_PATTERNS if the pattern is new and there is no room for it. */
static uint32_t pattern_number(pf_classes *found, uint32_t key) {
    uint32_t number = 0;
    while (number < found->pattern_count && found->patterns[number].key != key)
        number++;
    if (number == found->pattern_count && number < PF_MOST_PATTERNS) {
        found->patterns[found->pattern_count++].key = key;
        fill_pattern(&found->patterns[number], found->suits + (number << PF_PATTERN_AT));
    }
    return number;
}

/* Peels one class off: subtracts the least weight from all that are not 0, and returns a bit for
 * each of those. */
static uint32_t take_lightest(uint32_t weights[16], uint32_t *least) {
    uint32_t present = 0;
    *least = UINT32_MAX;
    for (int suits = 0; suits < 16; suits++)
        if (weights[suits]) {
            present |= 1u << suits;
            *least = weights[suits] < *least ? weights[suits] : *least;
        }
    for (uint32_t left = present; left; left &= left - 1)
        weights[pf_ctz(left)] -= *least;
    return present;
}

/* Divides range number `r` into classes, or returns 0 if they do not fit. `wanted` has bit `card`
 * for each card that some range holds. */
static int classify(pf_classes *found, int r, const pf_range *range, uint64_t wanted) {
    uint32_t weights[13 * 14 / 2][16] = {{0}}, count = 0, slots = 0;
    for (uint32_t i = 0; i < range->size; i++) {
        unsigned a = pf_hand_card(range->hands[i], 0), b = pf_hand_card(range->hands[i], 1);
        unsigned high = a > b ? a : b, low = a > b ? b : a;
        weights[high / 4 * (high / 4 + 1) / 2 + low / 4][high % 4 * 4 + low % 4] +=
            pf_hand_weight(range->hands[i]);
    }
    for (uint32_t high = 0, at = 0; high < 13; high++)
        for (uint32_t low = 0; low <= high; low++, at++) {
            uint32_t ranks = (uint32_t)(wanted >> 4 * low & 15) << LOW_SUITS_AT |
                             (uint32_t)(wanted >> 4 * high & 15) << HIGH_SUITS_AT |
                             (high == low ? IS_PAIR : 0);
            for (uint32_t suits, weight; (suits = take_lightest(weights[at], &weight)) != 0;) {
                uint32_t pattern = pattern_number(found, ranks | suits);
                slots += pf_popcount(suits);
                if (pattern == PF_MOST_PATTERNS || count == PF_MOST_GROUPS || slots > PF_MOST_SLOTS)
                    return 0;
                found->classes[r][count++] = (struct pf_class){
                    pattern << PF_PATTERN_AT | (4 * high << 6 | 4 * low) << PF_CLUBS_AT, weight};
            }
        }
    found->class_counts[r] = count;
    return 1;
}

int pf_find_classes(pf_classes *found, const pf_range *ranges, int range_count) {
    uint64_t wanted = 0;
    for (const pf_range *range = ranges; range < ranges + range_count; range++) {
        if (range->cards != 2)
            return 0;
        for (uint32_t i = 0; i < 2 * range->size; i++)
            wanted |= UINT64_C(1) << pf_hand_card(range->hands[i / 2], i % 2);
    }
    found->pattern_count = 0;
    for (int r = 0; r < range_count; r++)
        if (!classify(found, r, &ranges[r], wanted))
            return 0;
    return 1;
}

static int are_alike(const pf_group *a, const pf_group *b) {
    return a->pattern == b->pattern && a->shifts[0] == b->shifts[0] &&
           a->shifts[1] == b->shifts[1] && a->weight == b->weight;
}

void pf_group_by_rank(pf_classes *found, int r, const uint8_t shifts[13], pf_range *range) {
    const struct pf_class *classes = found->classes[r];
    uint16_t group_of[PF_MOST_GROUPS], place_of[PF_MOST_GROUPS];
    range->group_count = 0;
    /* Classes that change a state alike, and weigh the same, share a group. */
    for (uint32_t c = 0; c < found->class_counts[r]; c++) {
        uint32_t slot = classes[c].slot, g = 0, counted = (1u << PF_UNTRACKED_SHIFT) - 1;
        uint8_t high = shifts[pf_slot_high(slot) / 4], low = shifts[pf_slot_low(slot) / 4];
        pf_group own = {.weight = classes[c].weight,
                        .tracked = ((1u << high) + (1u << low)) & counted,
                        .reads = 15u << high | 15u << low,
                        .pattern = (uint8_t)(slot >> PF_PATTERN_AT),
                        .shifts = {high, low}};
        while (g < range->group_count && !are_alike(&range->groups[g], &own))
            g++;
        if (g == range->group_count)
            range->groups[range->group_count++] = own;
        group_of[c] = (uint16_t)g;
        place_of[c] = (uint16_t)range->groups[g].count++;
    }
    for (uint32_t g = 0, start = 0; g < range->group_count; g++) {
        range->groups[g].start = start;
        start += pf_open_slots(found, &range->groups[g], 0);
    }
    for (uint32_t c = 0; c < found->class_counts[r]; c++) {
        /* A group's slots are ordered by number, so those open in any state come first. */
        const pf_group *group = &range->groups[group_of[c]];
        for (uint32_t number = 0; number < found->patterns[group->pattern].slots[0][0]; number++)
            found->slots[r][group->start + number * group->count + place_of[c]] =
                classes[c].slot | number;
    }
}
