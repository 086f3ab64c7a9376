/* The betting as the network sees it, and the moves that it chooses among. */
#ifndef PF_PLAYER_SITUATION_H
#define PF_PLAYER_SITUATION_H

#include "pineapple/player/strength.h"

enum { PF_MOVE_FOLD, PF_MOVE_STAY, PF_MOVE_RAISE };

typedef struct {
    uint64_t totals[PF_PLAYER_MOVES]; /* what each raises to, or 0 */
    unsigned offered;                 /* a bit for each move */
} pf_menu;

/* Only floats. The `foe` is the rival who raised last, or else the last to act. */
typedef struct {
    pf_strength strength;
    float high_low, holdem, early_discard, late_discard, no_discard, fixed_limit, no_limit;
    float least_raise, most_raise, facing, price, overbet, closed;
    float shallow, deep, foe_depth, small_pot, large_pot, invested, raises;
    float heads_up, rivals, closing, waiting, in_position, foe_behind, all_ins, short_handed;
    pf_line own, foe;
    float own_raised, foe_raised, own_checked, foe_checked;
    float others_raised, others_called, others_raised_before, others_called_before;
} pf_situation;

/* Fills all but the strength. */
void pf_situation_of(const pf_sight *sight, pf_situation *situation, pf_menu *menu);

#endif
