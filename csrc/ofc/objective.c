/* Folds the rules and Fantasyland's worth into the value function's last layer. */
#include "ofc/objective.h"

#include <string.h>

#define PAIR_OF(rank) ((PF_PAIR << PF_CATEGORY_SHIFT) + (rank) * PF_LEAD_STEP)
#define AMERICAN_OUTER_ROWS                                                                        \
    .top = {[PF_PAIR] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9},                                   \
            [PF_THREE_OF_A_KIND] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22}},          \
    .bottom = {0, 0, 0, 0, 2, 4, 6, 10, 15, 25}, .scoop_bonus = 3
#define AMERICAN_PROGRESSIVE                                                                       \
    AMERICAN_OUTER_ROWS, .middle = {0, 0, 0, 2, 4, 8, 12, 20, 30, 50}, .entry = PAIR_OF(PF_QUEEN), \
        .progressive = 1

const pf_ofc_network pf_ofc_networks[3] = {
    [PF_OFC_USUAL] = {.rules = {AMERICAN_PROGRESSIVE}, .most_worth = 16, .most_rise = 6},
    [PF_OFC_DEUCE] = {.reader = &pf_ofc_deuce_reader,
                      .rules = {AMERICAN_OUTER_ROWS, .middle = {0, 0, 1, 2, 4, 8},
                                .entry = PAIR_OF(PF_KING), .variant = PF_OFC_DEUCE},
                      .most_worth = 16},
    [PF_OFC_JOKERS] = {.reader = &pf_ofc_jokers_reader,
                       .rules = {AMERICAN_PROGRESSIVE, .variant = PF_OFC_JOKERS, .jokers = 2},
                       .most_worth = 20,
                       .most_rise = 10},
};

/* Each extra card adds a little more than the last. */
static const double STEPS[4] = {0, 1, 2.2, 3.7};

void pf_ofc_trained_worth(double least, double rise, double *worth) {
    for (int i = 0; i < 4; i++)
        worth[i] = least + rise * STEPS[i];
}

static double clamp(double value, double most) {
    return value < 0 ? 0 : value < most ? value : most;
}

/* Returns a live top row's royalty, plus the worth of any Fantasyland that it earns. */
static double top_pay(const pf_ofc_rules *rules, const double *worth, int category, int rank) {
    uint16_t value = (uint16_t)((category << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (rank + 1) - 1);
    int cards = pf_ofc_cards_for_top(rules, value);
    return pf_ofc_top_royalty(rules, value) + (cards ? worth[cards - PF_OFC_FANTASYLAND_CARDS] : 0);
}

/* Fills in the points that these rules pay for each of the network's outputs, its heads. */
static void head_pay(const pf_ofc_rules *rules, const double *worth, float *pay) {
    /* A foul loses three rows and the scoop, or fails to win them. And a scoop hangs on one row
     * when the other two agree: half the time, and then it moves by half as much as the row. */
    pay[PF_HEAD_TOTAL] = 0;
    pay[PF_HEAD_LIVE] = (float)(3 + rules->scoop_bonus);
    pay[PF_HEAD_EDGE] = 1 + (float)rules->scoop_bonus / 4;
    double trips = 0;
    for (int rank = 0; rank < 13; rank++) {
        pay[PF_HEAD_TOP_PAIR + rank] = (float)top_pay(rules, worth, PF_PAIR, rank);
        trips += top_pay(rules, worth, PF_THREE_OF_A_KIND, rank);
    }
    pay[PF_HEAD_TOP_HIGH_CARD] = (float)top_pay(rules, worth, PF_HIGH_CARD, 0);
    pay[PF_HEAD_TOP_TRIPS] = (float)(trips / 13);
    for (int category = 0; category < PF_CATEGORIES; category++) {
        const pf_ofc_values middle_alone = {.middle = (uint16_t)(category << PF_CATEGORY_SHIFT)};
        pay[PF_HEAD_MIDDLE + category] = rules->middle[category];
        if (pf_ofc_entry_cards(rules, middle_alone))
            pay[PF_HEAD_MIDDLE + category] += (float)worth[0];
        pay[PF_HEAD_BOTTOM + category] = rules->bottom[category];
    }
}

int pf_ofc_make_objective(const pf_ofc_model *model, const pf_ofc_rules *rules, const double *worth,
                          pf_ofc_objective *objective) {
    const pf_ofc_network *network = &pf_ofc_networks[rules->variant];
    float pay[PF_HEADS], trained_pay[PF_HEADS];
    memset(objective, 0, sizeof *objective);
    if (!model)
        return 0;
    objective->model = model;
    objective->rules = *rules;
    memcpy(objective->worth + 1, worth, 4 * sizeof *worth);
    head_pay(rules, worth, pay);

    /* The nearest worth that was trained, judged by all that aces on top earn, and the least pair
     * that enters Fantasyland. */
    const float *pairs = pay + PF_HEAD_TOP_PAIR;
    const unsigned entry = PF_LEAD_RANK(network->rules.entry);
    double entering = pairs[entry] - network->rules.top[PF_PAIR][entry];
    double aces = pairs[PF_ACE] - network->rules.top[PF_PAIR][PF_ACE], trained_worth[4];
    double least = clamp(entering, network->most_worth);
    double rise = clamp((aces - entering) / STEPS[2], network->most_rise);
    pf_ofc_trained_worth(least, rise, trained_worth);
    head_pay(&network->rules, trained_worth, trained_pay);
    objective->worth_features[0] = (float)(least / 8 - 1);
    objective->worth_features[1] = (float)(rise / 4);

    for (int category = 0; category < PF_CATEGORIES; category++)
        for (int rank = 0; rank < 13; rank++) {
            float paid[3] = {pay[PF_HEAD_LIVE] + (float)top_pay(rules, worth, category, rank),
                             rules->middle[category], rules->bottom[category]};
            for (int row = 0; row < 3; row++)
                objective->gain[row][category][rank] =
                    paid[row] + pay[PF_HEAD_EDGE] * model->edge[row][category][rank];
        }

    /* The trained total, corrected by each head for what these rules pay more or less. */
    for (int head = 0; head < PF_HEADS; head++) {
        float share = (head == PF_HEAD_TOTAL ? PF_OFC_TOTAL_UNIT : pay[head] - trained_pay[head]) *
                      model->unit;
        for (int street = 0; street < PF_OFC_STREETS; street++) {
            const float *weights = model->layers.heads[street][head];
            for (int j = 0; j < PF_OFC_HIDDEN_2; j++)
                objective->weights[street][j] += share * weights[j];
            objective->biases[street] += share * weights[PF_OFC_HIDDEN_2];
        }
    }
    return 1;
}
