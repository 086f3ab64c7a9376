/* The quick player's value function: what an unfinished board will gain over a sure foul.
 *
 * It is a small network. Its first layer is a sum of terms for each row (what the row holds, and
 * how many of its outs are live), for the unseen cards, and for the order between rows. Moves share
 * rows, so the 232 openings need only 90 row sums. Two ReLU layers lead to the value.
 *
 * Each lane adds its floats in a fixed order and nothing is fused, so vectors of any width give the
 * same bits. benchmarks/ofc_fit.c fits the weights through this same code. */
#ifndef PF_OFC_QUICK_VALUE_H
#define PF_OFC_QUICK_VALUE_H

#include "ofc/net/terms.h"

#define PF_OFC_FIRST 96 /* the width of the first layer */

/* The network's outputs. Beside the total it predicts the parts that other rules pay differently:
 * the chance of a live board, its edge in the rows, and the chance of each kind of live row. */
enum {
    PF_PART_TOTAL,
    PF_PART_LIVE,
    PF_PART_EDGE,
    PF_PART_TOP, /* high card, thirteen pairs, trips */
    PF_PART_MIDDLE = PF_PART_TOP + 15,
    PF_PART_BOTTOM = PF_PART_MIDDLE + PF_CATEGORIES,
    PF_PARTS = PF_PART_BOTTOM + PF_CATEGORIES
};

typedef struct {
    float first[PF_TERMS][PF_OFC_FIRST];
    float second[PF_OFC_STREETS][PF_OFC_FIRST + 1][PF_OFC_SECOND]; /* the last line is the bias */
    float parts[PF_OFC_STREETS][PF_PARTS][PF_OFC_SECOND + 1];      /* as is the last column */
} pf_ofc_layers;

typedef struct {
    pf_ofc_layers layers;
    float edge[3][PF_CATEGORIES][13]; /* a row's chance to beat a live board's, less that to lose */
    float unit;                       /* turns the layers' output into a part */
} pf_ofc_model;

#define PF_OFC_TOTAL_UNIT 4.0f /* points; the total is fitted at about the size of the others */

extern const pf_ofc_model pf_ofc_fitted;

/* The weights were fitted to these rules, with Fantasyland worth 0 to PF_OFC_MOST_WORTH points for
 * 14 cards, and 0 to PF_OFC_MOST_RISE more for 15. The parts make up for any other rules. */
extern const pf_ofc_rules pf_ofc_fitted_rules;
#define PF_OFC_MOST_WORTH 16
#define PF_OFC_MOST_RISE 6

void pf_ofc_fitted_worth(double least, double rise, double *worth);
void pf_ofc_style_of(const pf_ofc_model *model, const pf_ofc_rules *rules, const double *worth,
                     pf_ofc_style *style);

/* A move, as the subset of the new cards that each row takes. */
typedef struct {
    uint8_t takes[3];
} pf_ofc_move;

typedef struct {
    int count;
    int street; /* 0 for the opening, to PF_OFC_STREETS for the last */
    uint64_t subsets[32];
    pf_ofc_move moves[PF_OFC_MOST_MOVES];
    float values[PF_OFC_MOST_MOVES]; /* from one opponent */
} pf_ofc_choice;

void pf_ofc_list_moves(const uint64_t *rows, uint64_t cards, pf_ofc_choice *choice);

/* Fills in the values, on any street but the last. */
void pf_ofc_rate_moves(const pf_ofc_layers *layers, const pf_ofc_style *style, const uint64_t *rows,
                       uint64_t unseen, pf_ofc_choice *choice);

#endif
