/* Boards in play, and the checks of a position that comes from outside the core. */
#ifndef PF_OFC_POSITION_H
#define PF_OFC_POSITION_H

#include "ofc/quick.h"

PF_INLINE uint64_t pf_ofc_cards_on(const uint64_t *rows) { return rows[0] | rows[1] | rows[2]; }

PF_INLINE int pf_ofc_placed(const uint64_t *rows) {
    return (int)pf_popcount(pf_ofc_cards_on(rows));
}

/* Whether the hand can be played out from here. If so, sets the cards that the mover cannot see. */
int pf_ofc_check_position(const pf_ofc_rules *rules, const pf_ofc_position *position,
                          uint64_t *unseen);

/* Whether three masks are a legal move in a position that has been checked. */
int pf_ofc_check_move(const pf_ofc_position *position, const uint64_t *adds);

/* A seat's opponents at a table of these boards. Fantasyland's boards must be left empty. */
PF_INLINE pf_ofc_opponents pf_ofc_opponents_of(const pf_ofc_objective *objective,
                                               const uint64_t *boards, int players, int seat) {
    pf_ofc_opponents opponents = {.count = players - 1};
    for (int other = 0; other < players; other++, boards += 3)
        if (other != seat && pf_ofc_placed(boards) == PF_OFC_BOARD_CARDS)
            opponents.boards[opponents.finished++] =
                pf_ofc_stand(&objective->rules, pf_ofc_evaluate(&objective->rules, boards));
    return opponents;
}

#endif
