/* Crazy Pineapple's automatic player: a small policy network, trained by self-play.
 *
 * csrc/pineapple/player makes a decision in these steps:
 *   strength.c   turns the seat's cards into inputs, by comparing them with sampled hands.
 *   situation.c  turns the betting into inputs, and lists the moves on offer.
 *   network.h    runs the network on those inputs, and gives each move a chance.
 *   safe_call.c  turns a fold into a call if the hand cannot lose.
 *   player.c     puts these together, and draws a move.
 * inputs.h names every input, and tools/pineapple_player/train.c is the trainer. */
#ifndef PF_API_PLAYER_H
#define PF_API_PLAYER_H

#include "betting.h"
#include "discard.h"
#include "weights.h"

/* The network's moves are a fold, a check or call, four sizes of raise from the smallest, and the
 * largest raise allowed. */
#define PF_PLAYER_MOVES 7

/* One seat's betting, by street. Each raise or call adds more, the larger it is for the pot. */
typedef struct {
    float raised[4], called[4];
} pf_line;

/* The summary of a hand's betting that the inputs are made from. It starts as all zeros. */
typedef struct {
    pf_line lines[PF_PA_MOST_SEATS];
    uint16_t acted[4], checked[4];         /* sets of seats, by street */
    uint32_t raises[4];                    /* by street */
    uint32_t steps;                        /* the folds, checks, calls and raises so far */
    uint32_t last_raise[PF_PA_MOST_SEATS]; /* by seat, the step of its last raise, from 1 */
} pf_action_history;

/* Notes an action, which added `chips` to a pot of `pot`. Returns 0 if it is out of range. */
int pf_action_history_add(pf_action_history *history, unsigned seat, unsigned street,
                          pf_bet_action action, uint64_t chips, uint64_t pot);

/* What a spectator sees while `seat` is to bet. The names are those of pf_betting. */
typedef struct {
    const pf_action_history *history;
    const uint64_t *stacks, *bets, *collected;
    const uint8_t *board;
    const pf_policy *policy; /* the discard policy that suits `high_low` */
    uint64_t pot, dead, big_blind;
    pf_rake rake;
    pf_bet_options options;
    pf_bet_structure structure;
    pf_bet_timing discard;
    unsigned seats, seat, live, street, high_low;
    uint8_t network_only; /* the network's own chances, even where they fold a safe call */
} pf_public_state;

/* The cards that one seat holds, and any that it has discarded, as masks. */
typedef struct {
    uint64_t held, thrown;
} pf_hole;

/* Writes what each move raises to, which is 0 for no raise, and a row of the moves' chances for
 * each of the holes. Returns 0 if the model is NULL, the state is out of range or a hole does not
 * suit it. */
int pf_player_chances(const pf_player_model *model, const pf_public_state *state,
                      const pf_hole *holes, size_t count, uint64_t *totals, float *chances);

/* Writes for each of the holes whether it cannot lose and a call gains, which
 * docs/reference/pineapple-players.md defines under "Safe calls". Returns 0 for bad
 * arguments. */
int pf_player_safe_calls(const pf_public_state *state, const pf_hole *holes, size_t count,
                         uint8_t *safe);

/* Writes the cards of each mask that will play, once the policy has thrown any that must go.
 * Returns 0 unless the flop is three cards and each mask has two or three. */
int pf_player_keep(const pf_policy *policy, pf_bet_timing discard, const uint8_t *flop,
                   const uint64_t *held, size_t count, uint64_t *kept);

/* Returns the move that a seed draws from one row of chances. */
unsigned pf_player_draw(const pf_public_state *state, uint64_t held, const float *chances,
                        uint64_t seed);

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
} pf_luck_inputs;

/* Adds each live seat's luck on `street` to `luck`. That is the change that the street's cards make
 * to the seat's expected chips, if the hand were checked down. Its mean is zero however anybody
 * plays. The expectation before the flop is sampled from the seed. Returns 0 if an argument is
 * bad. */
int pf_add_luck(const pf_luck_inputs *inputs, unsigned street, uint64_t seed, double *luck);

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
    uint8_t network_only; /* as in pf_public_state */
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
