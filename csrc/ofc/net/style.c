/* Folds the rules and Fantasyland's worth into the value function's last layer. */
#include "ofc/net/value.h"

#include <string.h>

const pf_ofc_rules pf_ofc_fitted_rules = {
    .top = {[PF_PAIR] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
            [PF_THREE_OF_A_KIND] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22}},
    .middle = {0, 0, 0, 2, 4, 8, 12, 20, 30, 50},
    .bottom = {0, 0, 0, 0, 2, 4, 6, 10, 15, 25},
    .scoop_bonus = 3,
    .entry = (PF_PAIR << PF_CATEGORY_SHIFT) + 10 * PF_LEAD_STEP,
    .progressive = 1,
};

/* Each extra card adds a little more than the last. */
static const double STEPS[4] = {0, 1, 2.2, 3.7};

void pf_ofc_fitted_worth(double least, double rise, double *worth) {
    for (int i = 0; i < 4; i++)
        worth[i] = least + rise * STEPS[i];
}

static double clamp(double value, double most) {
    return value < 0 ? 0 : value < most ? value : most;
}

/* A live top row's royalty and the Fantasyland that it earns. */
static double top_pay(const pf_ofc_rules *rules, const double *worth, int category, int rank) {
    uint16_t value = (uint16_t)((category << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (rank + 1) - 1);
    int cards = pf_ofc_entry_cards(rules, value);
    return pf_ofc_top_royalty(rules, value) + (cards ? worth[cards - 14] : 0);
}

static void part_pay(const pf_ofc_rules *rules, const double *worth, float *pay) {
    /* A foul loses three rows and the scoop, or fails to win them. And a scoop hangs on one row
     * when the other two agree: half the time, and then it moves by half as much as the row. */
    pay[PF_PART_TOTAL] = 0;
    pay[PF_PART_LIVE] = (float)(3 + rules->scoop_bonus);
    pay[PF_PART_EDGE] = 1 + (float)rules->scoop_bonus / 4;
    double trips = 0;
    for (int rank = 0; rank < 13; rank++) {
        pay[PF_PART_TOP + 1 + rank] = (float)top_pay(rules, worth, PF_PAIR, rank);
        trips += top_pay(rules, worth, PF_THREE_OF_A_KIND, rank);
    }
    pay[PF_PART_TOP] = (float)top_pay(rules, worth, PF_HIGH_CARD, 0);
    pay[PF_PART_TOP + 14] = (float)(trips / 13);
    for (int category = 0; category < PF_CATEGORIES; category++) {
        pay[PF_PART_MIDDLE + category] = rules->middle[category];
        pay[PF_PART_BOTTOM + category] = rules->bottom[category];
    }
}

void pf_ofc_style_of(const pf_ofc_model *model, const pf_ofc_rules *rules, const double *worth,
                     pf_ofc_style *style) {
    float pay[PF_PARTS], fitted_pay[PF_PARTS];
    memset(style, 0, sizeof *style);
    style->rules = *rules;
    memcpy(style->worth + 1, worth, 4 * sizeof *worth);
    part_pay(rules, worth, pay);

    /* The nearest worth that was fitted, judged by all that queens and aces on top earn. */
    const float *pairs = pay + PF_PART_TOP + 1;
    double queens = pairs[10] - pf_ofc_fitted_rules.top[PF_PAIR][10];
    double aces = pairs[12] - pf_ofc_fitted_rules.top[PF_PAIR][12], fitted_worth[4];
    double least = clamp(queens, PF_OFC_MOST_WORTH);
    double rise = clamp((aces - queens) / STEPS[2], PF_OFC_MOST_RISE);
    pf_ofc_fitted_worth(least, rise, fitted_worth);
    part_pay(&pf_ofc_fitted_rules, fitted_worth, fitted_pay);
    style->greed[0] = (float)(least / 8 - 1);
    style->greed[1] = (float)(rise / 4);

    for (int category = 0; category < PF_CATEGORIES; category++)
        for (int rank = 0; rank < 13; rank++) {
            float paid[3] = {pay[PF_PART_LIVE] + (float)top_pay(rules, worth, category, rank),
                             rules->middle[category], rules->bottom[category]};
            for (int row = 0; row < 3; row++)
                style->gain[row][category][rank] =
                    paid[row] + pay[PF_PART_EDGE] * model->edge[row][category][rank];
        }

    /* The fitted total, corrected by each part for what these rules pay more or less. */
    for (int part = 0; part < PF_PARTS; part++) {
        float share = (part ? pay[part] - fitted_pay[part] : PF_OFC_TOTAL_UNIT) * model->unit;
        for (int street = 0; street < PF_OFC_STREETS; street++) {
            const float *weights = model->layers.parts[street][part];
            for (int j = 0; j < PF_OFC_SECOND; j++)
                style->weights[street][j] += share * weights[j];
            style->offsets[street] += share * weights[PF_OFC_SECOND];
        }
    }
}

void pf_ofc_make_style(const pf_ofc_rules *rules, const double *worth, pf_ofc_style *style) {
    pf_ofc_style_of(&pf_ofc_fitted, rules, worth, style);
}
