/* Pineapple OFC before Fantasyland: the quick player, and the samples that the adviser draws. */
#ifndef PF_API_OFC_ADVISE_H
#define PF_API_OFC_ADVISE_H

#include "ofc.h"
#include "weights.h"

#define PF_OFC_MOST_MOVES 232 /* of the opening five cards */
#define PF_OFC_PLAYS 12       /* the deals that one shuffle gives the adviser */
#define PF_OFC_STREETS 4      /* those that leave a board unfinished */
#define PF_OFC_HIDDEN_2 32    /* the width of the value function's second layer */

/* What a player is playing for: the rules and Fantasyland's worth, folded into the weights. It
 * never changes once made, so threads may share one. */
typedef struct {
    pf_ofc_rules rules;
    double worth[5];         /* of earning no Fantasyland, then of 14 to 17 cards */
    float worth_features[2]; /* the worth and its rise with the cards, as network inputs */
    float gain[3][16][16];   /* of a live row against an unknown board, by category and lead rank */
    float weights[PF_OFC_STREETS][PF_OFC_HIDDEN_2], biases[PF_OFC_STREETS]; /* the output layer */
    const pf_ofc_model *model; /* the other layers. Every call refuses an objective without them. */
} pf_ofc_objective;

/* All that the player to move knows. Seats count from that player, in the order of play. */
typedef struct {
    uint64_t boards[3][3]; /* masks by seat and row, of 0, 5, 7, 9, 11 or 13 cards a seat */
    uint64_t cards;        /* in hand: five on an empty board, three on others, or Fantasyland's */
    uint64_t dead;         /* known to this player alone to be out of play */
    int fantasy[3];        /* the cards of a seat in Fantasyland whose board is empty, or 0 */
    int players;
} pf_ofc_position;

typedef struct {
    uint64_t adds[3]; /* masks by row */
    double rating;    /* the quick player's: points gained over a sure foul, from all opponents */
} pf_ofc_option;

/* A move's sums over shuffles. A shuffle's score is the mean, over its endings, of the points won
 * and the worth of the Fantasyland earned. `sum` and `squares` are of the score for the first move
 * sampled, and for the others of the score less the first's. The counts are of endings. */
typedef struct {
    double sum, squares;
    int64_t endings, fouls, fantasylands;
} pf_ofc_tally;

/* `worth` is four numbers: the points, from each opponent, that a Fantasyland of 14 to 17 cards is
 * worth. A repeat is taken to be worth the first. `model` is that of the rules' variant, and must
 * outlive the objective. Returns 0 if it is NULL. */
int pf_ofc_make_objective(const pf_ofc_model *model, const pf_ofc_rules *rules, const double *worth,
                          pf_ofc_objective *objective);

/* Lists and rates the moves, and returns how many there are, or 0 if the position is impossible or
 * the player is in Fantasyland. The second writes only the quick player's choice. */
int pf_ofc_options(const pf_ofc_objective *objective, const pf_ofc_position *position,
                   pf_ofc_option *out);
int pf_ofc_best_option(const pf_ofc_objective *objective, const pf_ofc_position *position,
                       pf_ofc_option *out);

/* Plays `count` moves (three masks each) through the shuffles `first` onwards of a seed. Every move
 * meets the same cards. Returns 1, or 0 if an argument is bad. */
int pf_ofc_sample(const pf_ofc_objective *objective, const pf_ofc_position *position,
                  const uint64_t *moves, int count, uint64_t seed, uint64_t first, int shuffles,
                  pf_ofc_tally *out);

#endif
