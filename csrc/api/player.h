/* Crazy Pineapple's automatic player. docs/pineapple-player.md has the method. */
#ifndef PF_API_PLAYER_H
#define PF_API_PLAYER_H

#include "betting.h"
#include "discard.h"
#include "weights.h"

/* Its moves: a fold, a check or call, and then its sizes of raise, from the smallest. */
#define PF_PLAYER_MOVES 7

/* One seat's betting, by street. Each wager adds its share of the pot that it made. */
typedef struct {
    float raised[4], called[4];
} pf_line;

/* What is remembered of a hand's betting. It starts as all zeros. */
typedef struct {
    pf_line lines[PF_PA_MOST_SEATS];
    uint16_t acted[4], checked[4];         /* sets of seats, by street */
    uint32_t raises[4];                    /* by street */
    uint32_t steps;                        /* the folds, checks, calls and raises so far */
    uint32_t last_raise[PF_PA_MOST_SEATS]; /* its step, from 1 */
} pf_action_history;

/* Notes an action, which added `chips` to a pot of `pot`. Returns 0 if it is out of range. */
int pf_action_history_add(pf_action_history *history, unsigned seat, unsigned street,
                          pf_bet_action action, uint64_t chips, uint64_t pot);

/* What a spectator sees while `seat` is to bet. The names are those of pf_betting. */
typedef struct {
    const pf_action_history *history;
    const uint64_t *stacks, *bets, *collected;
    const uint8_t *board;
    const pf_policy *policy; /* for high-low if the game is */
    uint64_t pot, dead, big_blind;
    pf_rake rake;
    pf_bet_options options;
    pf_bet_structure structure;
    pf_bet_timing discard;
    unsigned seats, seat, live, street, high_low;
    uint8_t network_only; /* the network's own chances, even where they fold a safe call */
} pf_sight;

/* The cards of one seat, as masks. */
typedef struct {
    uint64_t held, thrown;
} pf_hole;

/* Writes what each move raises to, which is 0 for no raise, and a row of the moves' chances for
 * each of the holes. Returns 0 if the model is NULL, the sight is out of range or a hole does not
 * suit it. */
int pf_player_chances(const pf_player_model *model, const pf_sight *sight, const pf_hole *holes,
                      size_t count, uint64_t *totals, float *chances);

/* Writes for each of the holes whether it cannot lose and a call gains, which
 * docs/pineapple-player.md defines under "Safe calls". Returns 0 for bad arguments. */
int pf_player_safe_calls(const pf_sight *sight, const pf_hole *holes, size_t count, uint8_t *safe);

/* Writes the cards of each mask that will play, once the policy has thrown any that must go.
 * Returns 0 unless the flop is three cards and each mask has two or three. */
int pf_player_keep(const pf_policy *policy, pf_bet_timing discard, const uint8_t *flop,
                   const uint64_t *held, size_t count, uint64_t *kept);

/* The move that a seed draws from one row of chances. */
unsigned pf_player_draw(const pf_sight *sight, uint64_t held, const float *chances, uint64_t seed);

/* A hand as a street's cards are about to come. The chips are named as in pf_build_pots. */
typedef struct {
    const pf_policy *policy;
    uint64_t put_in[PF_PA_MOST_SEATS], dead;
    uint64_t held[PF_PA_MOST_SEATS]; /* by seat; one of three cards goes by the policy */
    uint64_t dealt;                  /* all hole cards, the folded and the discarded too */
    pf_rake rake;
    pf_bet_timing discard;
    unsigned seats, live, high_low;
    uint8_t board[5];
} pf_contest;

/* Adds to each live seat's `luck` the chips that the cards of `street` add to its mean share of the
 * pots, were the hand checked down. That averages nothing, however anybody plays. The shares before
 * the flop are sampled from the seed. Returns 0 if an argument is bad. */
int pf_add_luck(const pf_contest *contest, unsigned street, uint64_t seed, double *luck);

/* A table of players who are automatic, or else call down. Both arrays are by player. */
typedef struct {
    const pf_bet_rules *rules;
    const pf_bet_forced *forced;
    const pf_policy *policy;
    uint64_t stacks[PF_PA_MOST_SEATS]; /* in all, below 2^63 */
    uint8_t automatic[PF_PA_MOST_SEATS];
    unsigned seats;
    unsigned first;       /* the player who has the first seat */
    uint8_t rotate;       /* in hand h, that is the player h places further on */
    uint8_t adjusted;     /* whether the records have luck */
    uint8_t network_only; /* as in pf_sight */
} pf_player_table;

typedef enum { PF_PLAYER_WON, PF_PLAYER_SPLIT, PF_PLAYER_LOST, PF_PLAYER_FOLDED } pf_player_outcome;

/* How one hand went for one player. */
typedef struct {
    int64_t net, outcome;
    int64_t high, low; /* the values shown, or 0 */
    double luck;       /* from pf_add_luck, over the streets */
} pf_player_record;

/* Plays hands `start` up to `stop` of one stream, which are the rows of pf_deal_seeded, and writes
 * a record for each player of each. Returns 0 if the model is NULL or another argument is bad. */
int pf_player_play(const pf_player_model *model, const pf_player_table *table, uint64_t seed,
                   uint64_t stream, size_t start, size_t stop, pf_player_record *records);

#endif
