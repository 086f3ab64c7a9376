/* Rates the moves of a street with the network. */
#ifndef PF_OFC_RATE_H
#define PF_OFC_RATE_H

#include "ofc/moves.h"
#include "ofc/net/order.h"
#include "ofc/objective.h"

/* A row can take 32 subsets of the opening cards, or 8 of a later street's. So the room for one
 * row at the opening holds four rows later. */
#define PF_OFC_READINGS 32
#define PF_OFC_ROWS_KEPT 4

/* A row that has been read, as words that fill the widest vector. */
#define PF_OFC_ROW_WORDS 16
typedef union {
    pf_ofc_row row;
    float words[PF_OFC_ROW_WORDS];
} pf_ofc_reading;

/* What has been read of the last few top rows, middle rows or bottom rows. */
typedef struct {
    uint64_t masks[PF_OFC_ROWS_KEPT];   /* before the new cards */
    uint32_t subsets[PF_OFC_ROWS_KEPT]; /* a bit for each subset of those that has been read */
    unsigned oldest;
    pf_ofc_reading readings[PF_OFC_READINGS];
} pf_ofc_row_cache;

/* The first layer's sums over some features. */
typedef float pf_ofc_sums[PF_OFC_HIDDEN_1];

/* Rates boards of one size that are dealt the same cards and face the same deck. Those that have a
 * row in common share the work on it. It points into itself, so it cannot be copied. */
typedef struct {
    const pf_ofc_objective *objective;
    pf_ofc_deck deck;
    pf_ofc_row_cache caches[3];
    pf_ofc_sums *row_sums[3]; /* of each reading; a top row's include the deck's */
    pf_ofc_sums *deck_sums;
    float memory[(3 * PF_OFC_READINGS + 1) * PF_OFC_HIDDEN_1 + PF_OFC_LINE_FLOATS];
} pf_ofc_rater;

/* `street` is any but the last, as in pf_ofc_choice. */
void pf_ofc_start_rating(pf_ofc_rater *rater, const pf_ofc_objective *objective, uint64_t unseen,
                         int street);

/* Fills in the values of a board's moves. */
void pf_ofc_rate_moves(pf_ofc_rater *rater, const uint64_t *rows, pf_ofc_choice *choice);

#endif
