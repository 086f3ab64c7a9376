/* The betting as the network sees it, and the moves that it chooses among. */
#ifndef PF_PLAYER_SITUATION_H
#define PF_PLAYER_SITUATION_H

#include "pineapple/player/strength.h"

/* The network's outputs. Those from PF_NET_RAISE on are the sizes of raise. */
enum { PF_NET_FOLD, PF_NET_CHECK_OR_CALL, PF_NET_RAISE };

/* The moves that are on offer at one decision. */
typedef struct {
    uint64_t totals[PF_PLAYER_MOVES]; /* what each raises to, or 0 */
    unsigned offered;                 /* a bit for each move */
} pf_menu;

/* A network's inputs, which inputs.h names. */
typedef struct {
    pf_card_inputs cards;
    pf_betting_inputs betting;
} pf_situation;

/* Fills the inputs that do not depend on the seat's cards, and the menu of moves. */
void pf_betting_inputs_of(const pf_public_state *state, pf_betting_inputs *inputs, pf_menu *menu);

#endif
