/* The ways to place a street's cards. */
#ifndef PF_OFC_MOVES_H
#define PF_OFC_MOVES_H

#include "api/ofc_advise.h"
#include "core/bits.h"

/* A move, as the subset of the new cards that each row takes. */
typedef struct {
    uint8_t takes[3];
} pf_ofc_move;

/* After the last move come this many copies of it, so that any vector of moves can be read. */
#define PF_OFC_SPARE_MOVES 15

typedef struct {
    int count;
    int street; /* 0 for the opening, to PF_OFC_STREETS for the last */
    uint64_t subsets[32];
    uint32_t taken[3]; /* by row, a bit for each subset that some move gives it */
    pf_ofc_move moves[PF_OFC_MOST_MOVES + PF_OFC_SPARE_MOVES];
    float values[PF_OFC_MOST_MOVES]; /* from one opponent */
} pf_ofc_choice;

/* Returns the next street, from 0, of a board with this many cards. */
PF_INLINE int pf_ofc_street(int placed) { return placed ? (placed - 3) / 2 : 0; }

void pf_ofc_list_moves(const uint64_t *rows, uint64_t cards, pf_ofc_choice *choice);

#endif
