#include "simd/vector_tables.h"
#include "core/value.h"

#define TWICE(...)                                                                                 \
    {                                                                                              \
        {__VA_ARGS__}, { __VA_ARGS__ }                                                             \
    }
#define WORDS(x) TWICE(x, x, x, x, x, x, x, x)
#define BYTES(x) TWICE(x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x)

/* A lane with one rank's bit set, times this de Bruijn number, has a top nibble that names the
 * rank. That is never 15, and an empty lane gives 0. BY_HASH lays out a table, deuce first, for
 * that nibble. */
#define RANK_HASH 0x135C
#define BY_HASH(two, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace)      \
    TWICE(0, ace, king, ten, queen, six, nine, four, 0, jack, seven, five, two, eight, three, 0)

#define BY_RANK TWICE

/* No kicker counts 12 among three, and no ace is second to another card. */
#define RANK_TABLES(BY)                                                                            \
    {                                                                                              \
        .lead_steps = BY(0, 13, 26, 39, 52, 65, 78, 91, 104, 117, 130, 143, 156),                  \
        .second = BY(0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192),                     \
        .top_category = BY(8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, PF_ROYAL_FLUSH),                    \
        .sets1 = BY(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13),                                    \
        .sets2 = BY(1, 2, 4, 7, 11, 16, 22, 29, 37, 46, 56, 67, 79),                               \
        .sets3 = BY(1, 2, 4, 8, 15, 26, 42, 64, 93, 130, 176, 232, 0),                             \
        .sets4_steps = BY(0, 0, 0, 0, 0, 1, 2, 4, 7, 11, 16, 24, 0),                               \
        .sets4_rest = BY(1, 2, 4, 8, 16, 8, 11, 7, 2, 3, 18, 10, 0),                               \
        .sets5_steps = BY(0, 0, 0, 0, 0, 1, 2, 5, 9, 16, 27, 44, 68),                              \
        .sets5_rest = BY(1, 2, 4, 8, 16, 9, 17, 5, 12, 14, 17, 12, 22),                            \
    }

const struct pf_vector_tables pf_vector_tables = {
    .rank_hash = WORDS(RANK_HASH),
    .ace_twice = WORDS(1 | 1 << 13),
    .straight_tops = WORDS(0x3FF),
    .four = WORDS(4),
    .six = WORDS(6),
    .step_and_one = WORDS(PF_VALUE_STEP | 1 << 8),
    .sixteen_over_255 = WORDS(0x10000 - 16 * 257),
    .nine = WORDS(9),
    .lead_step = WORDS(PF_LEAD_STEP),
    .over_120 = WORDS(0x10000 / 120),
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
    .unpaired = TWICE([PF_HIGH_CARD] = 127, [PF_FLUSH] = 127),
    .no_second =
        TWICE(127, 127, [PF_THREE_OF_A_KIND] = 127, 127, 127, [PF_FOUR_OF_A_KIND] = 127, 127, 127),
    .some_kicker = TWICE(255, 255, 255, 255, [PF_FLUSH] = 255, [PF_FOUR_OF_A_KIND] = 255),
    .two_kickers = TWICE(255, 255, [PF_THREE_OF_A_KIND] = 255, [PF_FLUSH] = 255),
    .three_kickers = TWICE(255, 255, [PF_FLUSH] = 255),
    .other_suits =
        TWICE(254, 253, 251, 247, 254, 253, 251, 247, 254, 253, 251, 247, 254, 253, 251, 247),
    .halved = TWICE(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7),
    .suit_code = TWICE(0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17),
    .grouped_category = TWICE(0, 0, PF_PAIR, PF_TWO_PAIR, PF_THREE_OF_A_KIND, PF_FULL_HOUSE,
                              PF_FOUR_OF_A_KIND, PF_FOUR_OF_A_KIND),
    .nibble_bits = TWICE(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4),
    .pair_words = TWICE(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15),
};
