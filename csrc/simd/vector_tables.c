#include "simd/vector_tables.h"
#include "core/value.h"

#define WORDS(x) {x, x, x, x, x, x, x, x}
#define BYTES(x) {x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x}

/* A lane with one rank's bit set, times this de Bruijn number, has a top nibble that names the
 * rank; an empty lane gives 0. BY_HASH lays out a table, deuce first, for that nibble. */
#define RANK_HASH 0x135E
#define BY_HASH(two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace)      \
    {0, ace, king, ten, queen, six, nine, four, 0, jack, seven, five, 0, eight, two, three}

#define BY_RANK(...) {__VA_ARGS__}

/* No kicker counts 12 among three. */
#define RANK_TABLES(BY)                                                                            \
    {                                                                                              \
        .lead_low = BY(0, 43, 86, 129, 172, 215, 2, 45, 88, 131, 174, 217, 4),                     \
        .lead_high = BY(0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 14),                                \
        .second = BY(0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192),                     \
        .top_category = BY(8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, PF_ROYAL_FLUSH),                    \
        .sets1 = BY(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13),                                    \
        .sets2 = BY(1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 67, 79),                               \
        .sets3 = BY(1, 2, 4, 8, 15, 26, 42, 64, 93, 130, 176, 232, 0),                             \
        .sets4_low = BY(1, 2, 4, 8, 16, 31, 57, 99, 163, 0, 130, 50, 26),                          \
        .sets4_high = BY(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3),                                   \
        .sets5_low = BY(1, 2, 4, 8, 16, 32, 63, 120, 219, 126, 126, 0, 50),                        \
        .sets5_high = BY(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 6),                                   \
    }

const struct pf_vector_tables pf_vector_tables = {
    .rank_hash = WORDS(RANK_HASH),
    .ace_twice = WORDS(1 | 1 << 13),
    .straight_tops = WORDS(0x3FF),
    .four = WORDS(4),
    .six = WORDS(6),
    .one8 = BYTES(1),
    .four8 = BYTES(4),
    .five8 = BYTES(5),
    .six8 = BYTES(6),
    .sixteen = BYTES(16),
    .six_bits = BYTES(63),
    .top_bit = BYTES(128),
    .ace_to_low = BYTES(256 - 13),
    .nibble = BYTES(15),
    .last_card = BYTES(51),
    .suit_bits = BYTES(0x11),
    .by_rank = RANK_TABLES(BY_RANK),
    .by_hash = RANK_TABLES(BY_HASH),
    .unpaired = {[PF_HIGH_CARD] = 255, [PF_FLUSH] = 255},
    .has_second = {[PF_TWO_PAIR] = 255, [PF_FULL_HOUSE] = 255},
    .some_kicker = {255, 255, 255, 255, [PF_FLUSH] = 255, [PF_FOUR_OF_A_KIND] = 255},
    .two_kickers = {255, 255, [PF_THREE_OF_A_KIND] = 255, [PF_FLUSH] = 255},
    .three_kickers = {255, 255, [PF_FLUSH] = 255},
    .unless_two_pair = {15, 15, [PF_THREE_OF_A_KIND] = 15, 15, 15, 15, 15, 15, 15},
    .other_suits = {254, 253, 251, 247, 254, 253, 251, 247, 254, 253, 251, 247, 254, 253, 251, 247},
    .halved = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7},
    .suit_code = {0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17},
    .grouped_category = {0, 0, PF_PAIR, PF_TWO_PAIR, PF_THREE_OF_A_KIND, PF_FULL_HOUSE,
                         PF_FOUR_OF_A_KIND, PF_FOUR_OF_A_KIND},
    .nibble_bits = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4},
    .pair_words = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15},
};
