/* Describes two-card ranges by their ranks, so that a chain need only count the cards taken of each
 * rank.
 *
 * A class is two ranks, a weight, and a pattern: the pairs of suits in which the range has those
 * ranks. A hand that weighs more than others of its ranks is in several classes, whose weights add
 * up to its own.
 *
 * The counts do not say which suits are gone, so they give only an upper bound on the hands that a
 * class has left. The class gets that many slots. A seat draws a slot, and gets the hand with that
 * number among those that really are left. If there is none, the lineup is rejected. So every hand
 * that is left comes up in proportion to its own weight. */
#ifndef PF_EQUITY_CLASSES_H
#define PF_EQUITY_CLASSES_H

#include "equity/groups.h"

#define PF_MOST_PATTERNS 64
#define PF_MOST_SLOTS 4096 /* of one range */
#define PF_EMPTY_SLOT 16
#define PF_UNTRACKED_SHIFT 28 /* of four bits that are 0 in every state */

/* A slot is its number | pattern << 12 | low << 20 | high << 26, where `low` and `high` are the
 * clubs of its two ranks. */
#define PF_PATTERN_AT 12
#define PF_CLUBS_AT 20

PF_INLINE uint32_t pf_slot_high(uint32_t slot) { return slot >> (PF_CLUBS_AT + 6); }

PF_INLINE uint32_t pf_slot_low(uint32_t slot) { return slot >> PF_CLUBS_AT & 63; }

/* Returns the index of a slot's suits in pf_classes.suits, once the cards in `taken` are gone. */
PF_INLINE uint32_t pf_suits_place(uint32_t slot, uint64_t taken) {
    uint32_t high = (uint32_t)(taken >> pf_slot_high(slot)) & 15;
    uint32_t low = (uint32_t)(taken >> pf_slot_low(slot)) & 15;
    return (slot & ((1u << PF_CLUBS_AT) - 1)) | high << 8 | low << 4;
}

typedef struct {
    uint8_t suits[PF_MOST_PATTERNS << PF_PATTERN_AT]; /* 4 * high + low, or PF_EMPTY_SLOT */
    uint32_t slots[PF_MOST_PLAYERS][PF_MOST_SLOTS]; /* of each range, by group and then by number */
    struct pf_pattern {
        uint32_t key;
        uint8_t slots[5][5]; /* by the cards taken of the high rank and of the low */
    } patterns[PF_MOST_PATTERNS];
    struct pf_class {
        uint32_t slot, weight; /* the slot is its first */
    } classes[PF_MOST_PLAYERS][PF_MOST_GROUPS];
    uint32_t pattern_count, class_counts[PF_MOST_PLAYERS];
} pf_classes;

/* Divides each range into classes. Returns 0 if a range has three cards to a hand, or if the ranges
 * are too irregular to fit the tables. */
int pf_find_classes(pf_classes *found, const pf_range *ranges, int range_count);

/* Groups the classes of range number `r`. A state counts each rank at bit shifts[rank]. */
void pf_group_by_rank(pf_classes *found, int r, const uint8_t shifts[13], pf_range *range);

/* Returns how many of a group's slots, from its first on, may hold a hand in this state. */
PF_INLINE uint32_t pf_open_slots(const pf_classes *found, const pf_group *group, uint32_t state) {
    uint32_t high = state >> group->shifts[0] & 15, low = state >> group->shifts[1] & 15;
    return group->count * found->patterns[group->pattern].slots[high][low];
}

#endif
