/* The betting as the network sees it, and the moves that it chooses among. */
#ifndef PF_PLAYER_SITUATION_H
#define PF_PLAYER_SITUATION_H

#include "pineapple/player/strength.h"

enum { PF_MOVE_FOLD, PF_MOVE_STAY, PF_MOVE_RAISE };

typedef struct {
    uint64_t totals[PF_PLAYER_MOVES]; /* what each raises to, or 0 */
    unsigned offered;                 /* a bit for each move */
} pf_menu;

/* A network's inputs, which inputs.h names. */
typedef struct {
    pf_strength strength;
    pf_betting_inputs betting;
} pf_situation;

/* Fills the inputs that do not depend on the seat's cards, and the menu of moves. */
void pf_situation_of(const pf_sight *sight, pf_betting_inputs *inputs, pf_menu *menu);

#endif
