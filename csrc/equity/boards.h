/* Every board for known hands, without visiting the boards.
 *
 * But for flushes, only a board's ranks matter, so the two million boards before the flop are 6,188
 * sets of ranks, each with a number of ways to give it suits. A flush needs three of its suit on
 * the board, which only one suit can have, and the highest hole card among the flushes wins it
 * whatever the board is. So each set of ranks also counts the ways in which it makes a flush in
 * each suit, and gives those up unless somebody has a full house. Straight flushes break that rule,
 * but are few enough to be put right one by one (straight_flushes.c). */
#ifndef PF_EQUITY_BOARDS_H
#define PF_EQUITY_BOARDS_H

#include "equity/rank_sets.h"
#include "equity/tally.h"

/* Lists the rank multisets in `work`, for lineups with so many board cards to come. */
void pf_list_boards(pf_boards_work *work, int to_come);

/* Tallies every board `times` times. There must be a card to come. */
void pf_count_boards(const pf_lineup *lineup, uint64_t times, pf_boards_work *work,
                     pf_tally *tally);

#endif
