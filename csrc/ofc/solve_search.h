/* The state and the bound of the Fantasyland search, for solve.c and for each variant's fill_row.
 * Its short names are for those files alone. */
#ifndef PF_OFC_SOLVE_SEARCH_H
#define PF_OFC_SOLVE_SEARCH_H

#include "ofc/solve_ranking.h"

#define ACES UINT64_C(0x0001000100010001) /* times a set of ranks: all the cards of those ranks */

typedef struct pf_ofc_search {
    pf_ofc_ranking ranking;
    pf_ofc_rules rising; /* the rules, with royalties that never fall as hands rise */
    double repeat_gain;  /* the most that a repeat can add */
    uint64_t rows[3];
    pf_ofc_values board;  /* the rows chosen so far */
    uint16_t best_middle; /* its bound, if that is not the bottom's value; else 0 */
    void (*fill_row)(struct pf_ofc_search *s, int row, uint64_t cards, uint16_t ceiling);
} search;

/* The cards that a row is being built from. */
typedef struct {
    int row;
    uint64_t cards;
    uint64_t flushable;  /* those in a suit that is long enough for a flush */
    unsigned held[5];    /* [n]: the ranks held n times or more */
    uint16_t ceiling;    /* the value of the row below */
    uint16_t best_three; /* no top row from these cards is stronger */
} pool;

/* KIND_DONE: a top row was placed, and a weaker one of its kind could never be listed. */
enum { STOP, GO_ON, KIND_DONE };

/* Tries each hand of these cards that is promising in the row, and goes on to the row above. */
void pf_ofc_fill_row(search *s, int row, uint64_t cards, uint16_t ceiling);

/* These are the two halves of pf_ofc_fill_row. The first allows for jokers among the cards. The
 * second tries only natural cards, and leaves the jokers for later. */
void pf_ofc_read_pool(pool *p, int row, uint64_t cards, uint16_t ceiling, int jokers);
void pf_ofc_try_hands(search *s, const pool *p);

PF_INLINE uint64_t lowest(uint64_t bits) { return bits & (0 - bits); }
/* The ace is bit 0, so the highest rank is the lowest bit. */
PF_INLINE unsigned highest_rank(unsigned ranks) { return ranks & (0u - ranks); }
PF_INLINE uint16_t weaker(uint16_t a, uint16_t b) { return a < b ? a : b; }

/* Returns an upper bound on the merit of any board whose rows are these or weaker. */
PF_INLINE pf_ofc_merit bound_of(const search *s, pf_ofc_values board) {
    int points = pf_ofc_points_with(&s->ranking, board, pf_ofc_royalties(&s->rising, board));
    return (pf_ofc_merit){points + s->repeat_gain * pf_ofc_repeats(&s->rising, board),
                          pf_ofc_strength(board)};
}

/* Puts `value` in the row, and says whether it, or any weaker hand there, could be listed. */
PF_INLINE int promising(search *s, const pool *p, uint16_t value) {
    pf_ofc_values *board = &s->board;
    if (p->row == PF_OFC_BOTTOM)
        board->bottom = value;
    if (p->row != PF_OFC_TOP)
        board->middle = s->best_middle ? s->best_middle : value;
    board->top = weaker(value, p->best_three);
    return pf_ofc_beats(bound_of(s, *board), s->ranking.to_beat);
}

/* Goes on from a row of these cards, whose value `promising` has put in the board. */
PF_INLINE void place(search *s, const pool *p, uint64_t cards, uint16_t value) {
    s->rows[p->row] = cards;
    if (p->row != PF_OFC_TOP)
        s->fill_row(s, p->row - 1, p->cards ^ cards, value);
    else if (pf_ofc_beats(pf_ofc_merit_of(&s->ranking, s->board), s->ranking.to_beat))
        pf_ofc_ranking_add(&s->ranking, s->rows, s->board);
}

/* The cards of the suits that hold at least so many. */
PF_INLINE uint64_t long_suits(uint64_t cards, int least) {
    uint64_t found = 0;
    for (unsigned suit = 0; suit < 4; suit++)
        if ((int)pf_popcount(pf_suit_ranks(cards, suit)) >= least)
            found |= cards & (uint64_t)PF_SUIT_BITS << 16 * suit;
    return found;
}

#endif
