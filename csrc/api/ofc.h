/* Pineapple OFC: the rules as the core reads them, batch scoring and the Fantasyland solver. */
#ifndef PF_API_OFC_H
#define PF_API_OFC_H

#include "columns.h"

#define PF_OFC_TOP 0
#define PF_OFC_MIDDLE 1
#define PF_OFC_BOTTOM 2

#define PF_OFC_BOARD_CARDS 13
#define PF_OFC_MOST_CARDS 17 /* in Fantasyland */
#define PF_OFC_MOST_PLAYERS 3
#define PF_OFC_MOST_SETTINGS 100 /* that the solver lists */
#define PF_OFC_MOST_ROYALTY 1000 /* for one row, and for the scoop */
#define PF_OFC_NEVER 0xFFFF      /* a threshold that no value reaches */

/* The variants. In a mask, the jokers are bits 15 and 31; in a batch, the numbers 52 and 53. */
#define PF_OFC_USUAL 0
#define PF_OFC_DEUCE 1
#define PF_OFC_JOKERS 2

/* The categories of a middle row at deuce to seven. A row that is no low has the value 0. */
#define PF_OFC_TEN_LOW 1
#define PF_OFC_NINE_LOW 2
#define PF_OFC_EIGHT_LOW 3
#define PF_OFC_SEVEN_LOW 4
#define PF_OFC_PERFECT_LOW 5 /* 7-5-4-3-2 */

/* Royalties are 0 to PF_OFC_MOST_ROYALTY, and need not rise with the hand. Tables are padded to
 * powers of two, so that no value can index past them. Thresholds are the least value that counts.
 */
typedef struct {
    int16_t top[4][16];             /* by category, then by the rank of the pair or trips */
    int16_t middle[16], bottom[16]; /* by category */
    int16_t scoop_bonus;
    uint16_t entry; /* the top row that earns Fantasyland */
    uint16_t repeat_top, repeat_middle, repeat_bottom;
    uint8_t repeat_needs_both; /* the top row's condition and one of the others */
    uint8_t progressive;
    uint8_t variant;
    uint8_t jokers; /* in the deck: 1 or 2 for PF_OFC_JOKERS, and else 0 */
} pf_ofc_rules;

/* A finished board, as the values of its rows. */
typedef struct {
    uint16_t top, middle, bottom;
} pf_ofc_values;

/* The values of a board of three masks. They are all 0 if it is no finished board of this deck. */
pf_ofc_values pf_ofc_value_board(const pf_ofc_rules *rules, const uint64_t *rows);

/* A board in a batch is 13 cards: top, middle, bottom. A row is bad if it holds a card twice or a
 * number that is no card.
 *
 * Here a row is the boards of 2 or 3 players, and gives the points of each. */
size_t pf_ofc_score(const pf_ofc_rules *rules, const pf_columns *games, int64_t *points);
size_t pf_ofc_score_plain(const pf_ofc_rules *rules, const pf_columns *games, int64_t *points);

/* Here a row is one board. `cards` are those that it earns for Fantasyland, or 0. */
size_t pf_ofc_judge(const pf_ofc_rules *rules, const pf_columns *boards, uint8_t *fouled,
                    int64_t *royalties, uint8_t *cards);

/* What a player in Fantasyland is setting against. The aim is `points` (see pf_ofc_setting), plus
 * `repeat_value` for a board that repeats. */
typedef struct {
    uint64_t cards; /* a mask of 13 to 17 */
    double repeat_value;
    int known;                  /* opponents whose boards are finished and seen */
    int unseen;                 /* opponents in Fantasyland: only royalties count against them */
    pf_ofc_values opponents[2]; /* the first `known`; they may be fouled */
    int with_ties; /* also list those worth as much as the last wanted, to PF_OFC_MOST_SETTINGS */
} pf_ofc_problem;

typedef struct {
    uint64_t rows[3]; /* masks: top, middle, bottom */
    pf_ofc_values values;
    int royalties;
    int points; /* won from the known, plus royalties from each unseen; with neither, royalties */
    int repeats;
} pf_ofc_setting;

/* Writes the best `wanted` live settings, best first, and returns how many: at least 1, or 0 if
 * the arguments are bad. Among equals the stronger bottom wins, then middle, then top. No two of
 * those listed are of one kind: the same three categories, and the same pair or trips on top.
 * Cards that cannot be set live, as happens at deuce to seven, give one fouled setting.
 * Needs no workspace. The plain twin tries every setting, and may choose other suits. */
int pf_ofc_solve(const pf_ofc_rules *rules, const pf_ofc_problem *problem, int wanted,
                 pf_ofc_setting *out);
int pf_ofc_solve_plain(const pf_ofc_rules *rules, const pf_ofc_problem *problem, int wanted,
                       pf_ofc_setting *out);

/* Whether every way to finish a board fouls, if only cards outside the mask `gone` can come.
 * `rows` are three masks. Returns -1 if they are no board. */
int pf_ofc_must_foul(const pf_ofc_rules *rules, const uint64_t *rows, uint64_t gone);

#endif
