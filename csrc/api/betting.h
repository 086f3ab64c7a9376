/* One hand's betting, from the antes to the payout. Seats count from the button's left, and a set
 * of seats has a bit for each. Its plain model is in tests/pineapple/model.py.
 *
 * It knows no cards: the caller deals the board up to `street`, keeps the discards, and brings the
 * hands' values to the showdown. api/hand.h does all that around it. */
#ifndef PF_API_BETTING_H
#define PF_API_BETTING_H

#include <stdint.h>

#define PF_PA_MOST_SEATS 14
/* Of any stack, blind or limit. All the chips at a table then fit in a uint64_t. */
#define PF_BET_MOST_CHIPS 1000000000000000000ULL

typedef enum {
    PF_FIXED_LIMIT,
    PF_SPREAD_LIMIT,
    PF_POT_LIMIT,
    PF_HALF_POT_LIMIT,
    PF_NO_LIMIT
} pf_bet_structure;

/* Of the discard. */
typedef enum {
    PF_TIMING_BEFORE_FLOP,
    PF_TIMING_ON_FLOP, /* before its betting */
    PF_TIMING_BEFORE_TURN,
    PF_TIMING_AT_SHOWDOWN, /* any two of the three cards play */
    PF_TIMING_NEVER        /* hold'em */
} pf_bet_timing;

typedef enum { PF_PREFLOP, PF_FLOP, PF_TURN, PF_RIVER } pf_bet_street;

typedef enum {
    PF_BETTING,
    PF_DISCARDING,
    PF_AWAITING_PAYOUT, /* a showdown, unless only one seat is live */
    PF_SETTLED
} pf_bet_phase;

/* A bet is a raise. */
typedef enum { PF_FOLD, PF_CHECK, PF_CALL, PF_RAISE, PF_DISCARD } pf_bet_action;

/* Why an action is not legal. The betting machine gives the first group, and a hand the rest. */
typedef enum {
    PF_LEGAL,
    PF_MUST_BET,
    PF_MUST_DISCARD,
    PF_NOTHING_TO_FOLD_TO,
    PF_CANNOT_CHECK,
    PF_NOTHING_TO_CALL,
    PF_CALL_IS_ALL_IN,
    PF_ROUND_IS_CAPPED,
    PF_BETTING_NOT_REOPENED, /* by an all-in for less than a full raise */
    PF_NOBODY_CAN_ANSWER,
    PF_RAISE_OUT_OF_RANGE,
    PF_PLAY_IS_OVER,

    PF_CARD_NOT_HELD,
    PF_MUST_SHOW_OR_MUCK,
    PF_MUST_CHOOSE_RUNS
} pf_refusal;

/* Any percentage is a whole number of these parts of one. */
#define PF_RAKE_PARTS 100000000

/* All zeros is no rake. */
typedef struct {
    uint64_t cap;   /* for the hand */
    uint32_t parts; /* of each pot, up to PF_RAKE_PARTS */
    uint8_t no_flop_no_drop;
} pf_rake;

typedef struct {
    uint64_t big_blind;
    uint64_t small_bet, big_bet; /* the least bet before the turn, and from it */
    uint64_t spread_most;        /* the largest bet or raise in spread limit */
    pf_rake rake;
    pf_bet_structure structure;
    pf_bet_timing discard;
    unsigned cap; /* on the bets of a round, or 0 */
    uint8_t uncapped_heads_up, open_fold, high_low;
} pf_bet_rules;

/* By seat, as ForcedBets has them. */
typedef struct {
    uint64_t blinds[PF_PA_MOST_SEATS], antes[PF_PA_MOST_SEATS];
    uint64_t dead[PF_PA_MOST_SEATS], posts[PF_PA_MOST_SEATS];
    uint8_t bomb_pot; /* the first betting is on the flop */
} pf_bet_forced;

/* It holds no pointer, so a copy plays on by itself. Read it freely, and leave writing to the
 * functions below. */
typedef struct {
    pf_bet_rules rules;
    uint64_t stacks[PF_PA_MOST_SEATS], bets[PF_PA_MOST_SEATS];
    uint64_t collected[PF_PA_MOST_SEATS]; /* the antes, and the bets of earlier rounds */
    uint64_t dead;
    uint64_t level; /* the bet to match */
    uint64_t base;  /* what a raise adds to: the level, less a fixed-limit all-in to be completed */
    uint64_t step;  /* a full raise */
    pf_bet_phase phase;
    pf_bet_street street;
    unsigned seats;
    unsigned turn;                 /* the seat to act, while any is waiting */
    unsigned live, waiting, acted; /* not folded; yet to act; has acted in this round */
    unsigned count;                /* the full bets and raises of this round */
    uint8_t capped;
} pf_betting;

typedef struct {
    unsigned actions;     /* a bit for each pf_bet_action */
    uint64_t to_call;     /* never more than the stack */
    uint64_t least, most; /* that a raise may be to, or 0 */
} pf_bet_options;

/* By seat, the hands' values, of 16 bits: the higher wins, and a low of 0 is none. */
typedef struct {
    unsigned high[PF_PA_MOST_SEATS], low[PF_PA_MOST_SEATS];
} pf_bet_hands;

typedef struct {
    uint64_t amount; /* which includes the rake */
    uint64_t rake;
    unsigned eligible;
} pf_pot;

/* Writes the main pot and then each side pot, and returns how many: at most one for each `live`
 * seat, and none that is empty. `put_in` is by seat, folded seats included. */
unsigned pf_build_pots(const uint64_t *put_in, unsigned seats, uint64_t dead, unsigned live,
                       const pf_rake *rake, pf_pot *pots);

/* Takes the antes and the blinds, and moves on to the first decision. Returns 0 if an argument is
 * out of range. */
int pf_bet_start(pf_betting *b, const pf_bet_rules *rules, const pf_bet_forced *forced,
                 unsigned seats, const uint64_t *stacks);

/* What the seat to act may do. Nothing, once the play is over. */
pf_bet_options pf_bet_legal(const pf_betting *b);

/* Plays for the seat to act, and moves on to the next decision. `total` is what a raise is to.
 * Returns 0, and changes nothing, if that is not legal. */
int pf_bet_apply(pf_betting *b, pf_bet_action action, uint64_t total);

/* Pays each pot, less its rake, into the stacks. `mucked` is by seat: 0, or its place in the order
 * of mucking, counted from 1. A pot that nobody shows for goes to the last to muck. Only the values
 * of hands that are shown are read. Returns 0, and changes nothing, unless the payout is due. */
int pf_bet_settle(pf_betting *b, const pf_bet_hands *hands, const uint8_t *mucked);

/* The same from masks of the board and of the hole cards that each seat has kept. Also returns 0 if
 * a hand that must be shown, or its board, has too few or too many cards, or repeats one. */
int pf_bet_showdown(pf_betting *b, const uint64_t *holes, uint64_t board, const uint8_t *mucked);

#endif
