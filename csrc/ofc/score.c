/* Batch scoring. Games go PF_BLOCK at a time, laid out by position, so that every step is one loop
 * over the block with no branch and no lookup. The compiler turns those loops into vector code, in
 * a copy for each backend. The plain twin takes the last few games and the variants, and finds a
 * bad game. */
#include "core/columns.h"
#include "ofc/rules.h"
#include "simd/multiversion.h"

#include <string.h>

#define CARDS PF_OFC_BOARD_CARDS
#define EACH_GAME for (int g = 0; g < PF_BLOCK; g++)

static const int ROW_START[4] = {0, 3, 8, CARDS};

PF_INLINE uint64_t mask_of(const pf_slab *bytes, size_t game, int seat, int row) {
    return pf_mask_at(bytes, game, seat * CARDS + ROW_START[row],
                      ROW_START[row + 1] - ROW_START[row]);
}

static void add_jokers(const pf_slab *bytes, size_t game, int seat, int jokers, uint64_t *rows) {
    const uint8_t *first = pf_slab_row(bytes, game) + seat * CARDS * bytes->column_step;
    for (int row = 0; row < 3; row++)
        for (int at = ROW_START[row]; at < ROW_START[row + 1]; at++) {
            const int card = first[at * bytes->column_step];
            if (card >= 52 && card < 52 + jokers)
                rows[row] |= pf_card_bit((unsigned)card);
        }
}

/* Adds the board's cards to `seen`, which a repeated card or a bad byte leaves short. */
PF_INLINE pf_ofc_values read_board(const pf_ofc_rules *rules, const pf_slab *bytes, size_t game,
                                   int seat, uint64_t *seen) {
    uint64_t rows[3] = {mask_of(bytes, game, seat, 0), mask_of(bytes, game, seat, 1),
                        mask_of(bytes, game, seat, 2)};
    if (rules->jokers)
        add_jokers(bytes, game, seat, rules->jokers, rows);
    *seen |= rows[0] | rows[1] | rows[2];
    return pf_ofc_evaluate(rules, rows);
}

PF_INLINE size_t score_each(const pf_ofc_rules *rules, pf_slab games, size_t n, int players,
                            int64_t *points) {
    for (size_t game = 0; game < n; game++) {
        pf_ofc_standing standings[PF_OFC_MOST_PLAYERS];
        uint64_t seen = 0;
        int won[PF_OFC_MOST_PLAYERS] = {0};
        for (int seat = 0; seat < players; seat++)
            standings[seat] = pf_ofc_stand(rules, read_board(rules, &games, game, seat, &seen));
        if (pf_popcount(seen) != (unsigned)(players * CARDS))
            return game;
        for (int a = 0; a < players; a++)
            for (int b = a + 1; b < players; b++) {
                int paid = pf_ofc_settle(rules, standings[a], standings[b]);
                won[a] += paid;
                won[b] -= paid;
            }
        for (int seat = 0; seat < players; seat++)
            *points++ = won[seat];
    }
    return n;
}

pf_ofc_values pf_ofc_value_board(const pf_ofc_rules *rules, const uint64_t *rows) {
    for (int row = 0; row < 3; row++)
        if (rows[row] & ~pf_ofc_all_cards(rules) ||
            (int)pf_popcount(rows[row]) != pf_ofc_row_size(row))
            return (pf_ofc_values){0, 0, 0};
    return pf_ofc_evaluate(rules, rows);
}

static int is_games(const pf_columns *games) {
    return games->width == 2 * CARDS || games->width == 3 * CARDS;
}

static size_t score_from(const pf_ofc_rules *rules, const pf_columns *games, size_t done,
                         int64_t *points) {
    for (size_t good = PF_BLOCK; good == PF_BLOCK && done < games->rows; done += good) {
        uint8_t spare[PF_OFC_MOST_PLAYERS * CARDS * PF_BLOCK];
        size_t count = pf_rows_from(games, done, PF_BLOCK);
        pf_slab bytes = pf_read_bytes(games, done, count, spare);
#define SCORE(bytes)                                                                               \
    (games->width == 2 * CARDS ? score_each(rules, bytes, count, 2, points + 2 * done)             \
                               : score_each(rules, bytes, count, 3, points + 3 * done))
        good = PF_BY_STEP(bytes, SCORE);
    }
    return done;
}

size_t pf_ofc_score_plain(const pf_ofc_rules *rules, const pf_columns *games, int64_t *points) {
    return is_games(games) ? score_from(rules, games, 0, points) : 0;
}

PF_INLINE size_t judge_each(const pf_ofc_rules *rules, pf_slab boards, size_t n, uint8_t *fouled,
                            int64_t *royalties, uint8_t *cards) {
    for (size_t i = 0; i < n; i++) {
        uint64_t seen = 0;
        pf_ofc_values board = read_board(rules, &boards, i, 0, &seen);
        if (pf_popcount(seen) != CARDS)
            return i;
        pf_ofc_standing standing = pf_ofc_stand(rules, board);
        fouled[i] = (uint8_t)pf_ofc_fouled(rules, board);
        royalties[i] = standing.royalties;
        cards[i] = (uint8_t)pf_ofc_entry_cards(rules, standing.rows);
    }
    return n;
}

size_t pf_ofc_judge(const pf_ofc_rules *rules, const pf_columns *boards, uint8_t *fouled,
                    int64_t *royalties, uint8_t *cards) {
    size_t done = 0;
    if (boards->width != CARDS)
        return 0;
    for (size_t good = PF_BLOCK; good == PF_BLOCK && done < boards->rows; done += good) {
        uint8_t spare[CARDS * PF_BLOCK];
        size_t count = pf_rows_from(boards, done, PF_BLOCK);
        pf_slab bytes = pf_read_bytes(boards, done, count, spare);
#define JUDGE(bytes) judge_each(rules, bytes, count, fouled + done, royalties + done, cards + done)
        good = PF_BY_STEP(bytes, JUDGE);
    }
    return done;
}

/* A row's royalties as a staircase: a value earns the rise of every step that it reaches. */
typedef struct {
    int steps, height;
    uint16_t from[2 * 13];
    int16_t rise[2 * 13];
} staircase;

static void add_step(staircase *stairs, int from, int height) {
    if (height == stairs->height)
        return;
    stairs->from[stairs->steps] = (uint16_t)from;
    stairs->rise[stairs->steps++] = (int16_t)(height - stairs->height);
    stairs->height = height;
}

static void build_staircases(const pf_ofc_rules *rules, staircase *stairs) {
    memset(stairs, 0, 3 * sizeof *stairs);
    for (int category = PF_PAIR; category <= PF_THREE_OF_A_KIND; category += 2)
        for (int rank = 0; rank < 13; rank++)
            add_step(&stairs[PF_OFC_TOP], (category << PF_CATEGORY_SHIFT) + rank * PF_LEAD_STEP,
                     rules->top[category][rank]);
    for (int category = 0; category < PF_CATEGORIES; category++) {
        add_step(&stairs[PF_OFC_MIDDLE], category << PF_CATEGORY_SHIFT, rules->middle[category]);
        add_step(&stairs[PF_OFC_BOTTOM], category << PF_CATEGORY_SHIFT, rules->bottom[category]);
    }
}

/* The fields of a pf_ofc_standing, for every game of a block. */
typedef struct {
    uint16_t rows[3][PF_BLOCK];
    int16_t royalties[PF_BLOCK];
} standings;

/* Returns whether any game in the block has a byte that is no card, or holds a card twice. */
PF_INLINE int any_bad(const uint8_t *planes, int cards) {
    uint8_t bad[PF_BLOCK] = {0}, any = 0;
    for (int i = 0; i < cards; i++) {
        const uint8_t *own = planes + i * PF_BLOCK;
        EACH_GAME bad[g] |= own[g] > 51 ? 255 : 0;
        for (const uint8_t *earlier = planes; earlier < own; earlier += PF_BLOCK)
            EACH_GAME bad[g] |= own[g] == earlier[g] ? 255 : 0;
    }
    EACH_GAME any |= bad[g];
    return any;
}

/* Values one seat's rows and royalties in every game of the block. A fouled board gets zeros, which
 * lose to any live row. */
PF_INLINE void stand(const staircase *stairs, const uint8_t *board, standings *out) {
    const uint8_t *planes[CARDS];
    int16_t earned[PF_BLOCK] = {0};
    for (int i = 0; i < CARDS; i++)
        planes[i] = board + i * PF_BLOCK;
    for (int row = 0; row < 3; row++)
        pf_kernels->evaluate_block(planes + ROW_START[row], ROW_START[row + 1] - ROW_START[row],
                                   out->rows[row]);
    for (int row = 0; row < 3; row++)
        for (int step = 0; step < stairs[row].steps; step++) {
            uint16_t from = stairs[row].from[step];
            int16_t rise = stairs[row].rise[step];
            EACH_GAME earned[g] += rise & -(out->rows[row][g] >= from);
        }
    EACH_GAME {
        pf_ofc_values values = {out->rows[0][g], out->rows[1][g], out->rows[2][g]};
        int16_t live = pf_ofc_out_of_order(values) ? 0 : -1;
        for (int row = 0; row < 3; row++)
            out->rows[row][g] &= (uint16_t)live;
        out->royalties[g] = earned[g] & live;
    }
}

PF_INLINE void settle(int16_t scoop, const standings *a, const standings *b,
                      int16_t *restrict a_wins, int16_t *restrict b_wins) {
    EACH_GAME {
        int16_t rows = 0;
        for (int row = 0; row < 3; row++)
            rows += pf_ofc_compare(a->rows[row][g], b->rows[row][g]);
        int16_t paid = (int16_t)(rows + (rows == 3 ? scoop : 0) - (rows == -3 ? scoop : 0) +
                                 a->royalties[g] - b->royalties[g]);
        a_wins[g] += paid;
        b_wins[g] -= paid;
    }
}

/* Scores whole blocks and returns the games done. It stops before a block with a bad game. */
PF_INLINE size_t score_blocks(const pf_ofc_rules *rules, const pf_columns *games, int players,
                              int64_t *points) {
    staircase stairs[3];
    build_staircases(rules, stairs);
    size_t done = 0;
    for (; done + PF_BLOCK <= games->rows; done += PF_BLOCK) {
        uint8_t planes[PF_OFC_MOST_PLAYERS * CARDS * PF_BLOCK];
        standings seats[PF_OFC_MOST_PLAYERS];
        int16_t won[PF_OFC_MOST_PLAYERS][PF_BLOCK] = {{0}};
        pf_read_planes(games, done, PF_BLOCK, planes, PF_BLOCK);
        if (any_bad(planes, players * CARDS))
            break;
        for (int a = 0; a < players; a++) {
            stand(stairs, planes + a * CARDS * PF_BLOCK, &seats[a]);
            for (int b = 0; b < a; b++)
                settle(rules->scoop_bonus, &seats[a], &seats[b], won[a], won[b]);
        }
        EACH_GAME for (int seat = 0; seat < players; seat++) *points++ = won[seat][g];
    }
    return done;
}

PF_INLINE void score_in_blocks(const pf_ofc_rules *rules, const pf_columns *games, int64_t *points,
                               size_t *done) {
    *done = games->width == 2 * CARDS ? score_blocks(rules, games, 2, points)
                                      : score_blocks(rules, games, 3, points);
}

PF_MULTIVERSION(score_in_blocks,
                (const pf_ofc_rules *rules, const pf_columns *games, int64_t *points, size_t *done),
                (rules, games, points, done))

size_t pf_ofc_score(const pf_ofc_rules *rules, const pf_columns *games, int64_t *points) {
    size_t done = 0;
    if (!is_games(games))
        return 0;
    if (pf_has_vector_kernels() && rules->variant == PF_OFC_USUAL)
        PF_DISPATCH(score_in_blocks)(rules, games, points, &done);
    return score_from(rules, games, done, points);
}
