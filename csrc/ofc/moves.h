/* The ways to place a street's cards. */
#ifndef PF_OFC_MOVES_H
#define PF_OFC_MOVES_H

#include "api/ofc_advise.h"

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

#endif
