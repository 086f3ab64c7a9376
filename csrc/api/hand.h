/* A whole hand of Crazy Pineapple or hold'em, which is the betting machine with a dealer: it deals
 * the cards, takes the discards, runs the board, holds the showdown and pays the pots.
 *
 * A hand holds no pointer, so a copy plays on by itself. Its history is a log of events that the
 * caller keeps, and to which each call adds. */
#ifndef PF_API_HAND_H
#define PF_API_HAND_H

#include <stddef.h>

#include "api/betting.h"

#define PF_HAND_MOST_RUNS 4
#define PF_NO_SEAT 255 /* the dealer's events, and the turn once the hand is over */

/* The most events that one call can write. The last is a rake, and both halves of every pot won
 * by all who are in it, in every run. */
#define PF_HAND_START_EVENTS 80
#define PF_HAND_MOVE_EVENTS 48
#define PF_HAND_PAYOUT_EVENTS 841

/* In the order of `EventKind` in Python. */
typedef enum {
    PF_EVENT_ANTE,
    PF_EVENT_BLIND,
    PF_EVENT_DEAL,
    PF_EVENT_FOLD,
    PF_EVENT_CHECK,
    PF_EVENT_CALL,
    PF_EVENT_BET,
    PF_EVENT_RAISE,
    PF_EVENT_DISCARD,
    PF_EVENT_RETURN,
    PF_EVENT_SHOW,
    PF_EVENT_MUCK,
    PF_EVENT_WIN,
    PF_EVENT_BURN,
    PF_EVENT_BOARD,
    PF_EVENT_SHOWDOWN,
    PF_EVENT_RUNS,
    PF_EVENT_RUN,
    PF_EVENT_RAKE
} pf_event_kind;

/* An event holds only what a spectator sees, until pf_hand_reveal has been over it. */
typedef struct {
    uint64_t chips; /* that moved */
    uint64_t total; /* the seat's bet in the round, after a wager */
    uint8_t kind, seat, street;
    uint8_t run;                /* of the board, from 0 */
    uint8_t runs;               /* that are offered or chosen */
    uint8_t chosen;             /* a show or a muck that was the player's own choice */
    uint8_t pot, low, odd_chip; /* of a win */
    uint8_t card_count, cards[3];
    uint8_t padding[3]; /* named, so that equal events are equal bytes */
} pf_event;

/* In the order of `ActionKind` in Python. The first five are those of pf_bet_action. */
typedef enum {
    PF_MOVE_FOLD,
    PF_MOVE_CHECK,
    PF_MOVE_CALL,
    PF_MOVE_RAISE,
    PF_MOVE_DISCARD,
    PF_MOVE_ALL_IN,
    PF_MOVE_SHOW,
    PF_MOVE_MUCK,
    PF_MOVE_RUN
} pf_move;

/* What the seat to act has to decide. */
typedef enum { PF_TO_BET, PF_TO_DISCARD, PF_TO_SHOW, PF_TO_CHOOSE_RUNS, PF_HAND_OVER } pf_decision;

typedef struct {
    pf_bet_rules betting;
    uint8_t showdown_in_order, max_runs;
} pf_hand_rules;

/* How a hand begins. The cards are each seat's hole cards, then a burn and the cards of each
 * street, and then any that are spare for further runs. */
typedef struct {
    pf_hand_rules rules;
    pf_bet_forced forced;
    uint64_t stacks[PF_PA_MOST_SEATS];
    uint8_t seats;
    uint8_t card_count, cards[52];
    /* In another's record: the seats that will not show, in the order in which they gave up. */
    uint8_t muck_count, mucks[PF_PA_MOST_SEATS];
} pf_hand_setup;

/* All that a spectator may know of a hand as it stands. */
typedef struct {
    pf_betting betting;
    pf_bet_options options; /* all zeros, unless the player is to bet or to discard */
    uint64_t starting_stacks[PF_PA_MOST_SEATS];
    pf_decision decision;
    uint8_t player;
    uint8_t most_runs;            /* while the number of runs is being chosen, or else 0 */
    uint8_t board_size, board[5]; /* of the first run */
} pf_table;

/* Read it freely, and leave writing to the functions below. */
typedef struct {
    pf_table table;
    uint8_t showdown_in_order, max_runs, bomb_pot;
    uint8_t card_count, cards[52];
    uint8_t muck_count, mucks[PF_PA_MOST_SEATS];
    uint8_t discarded[PF_PA_MOST_SEATS]; /* 0, or the card's place among those dealt, from 1 */
    uint8_t discards_due;
    uint8_t river_aggressor;          /* the last to bet or raise on the river, or else seat 0 */
    uint8_t runs, shared_street;      /* the least number chosen, and the last street dealt once */
    uint8_t mucked[PF_PA_MOST_SEATS]; /* as pf_bet_settle takes it */
    unsigned shown;
    unsigned waiting; /* to show or muck, or to choose a number of runs */
} pf_hand;

/* Posts, deals and moves on to the first decision. Returns the number of events that it wrote, or 0
 * if the setup is out of range, has too few cards or repeats one. */
size_t pf_hand_start(pf_hand *hand, const pf_hand_setup *setup, pf_event *log);

/* Plays for the seat to act, and moves on to the next decision or the end. `argument` is the total
 * of a raise, the card to discard or the number of runs. It writes events at `log + *length`, and
 * adds their number to `*length`. A refusal changes nothing. */
pf_refusal pf_hand_apply(pf_hand *hand, pf_move move, uint64_t argument, pf_event *log,
                         size_t *length);

/* Writes the rake and the wins, which end the log of a finished hand, and returns their number.
 * They are left to this call because there can be hundreds, and few callers read them. */
size_t pf_hand_payout(const pf_hand *hand, pf_event *events);

/* Adds the hidden cards to this hand's own events: the deals, the discards and the burns. */
void pf_hand_reveal(const pf_hand *hand, pf_event *events, size_t count);

#endif
