/* Folds the rules and Fantasyland's worth into the value function's last layer. */
#include "ofc_quick_value.h"

#include <string.h>

/* A live top row's royalty and the Fantasyland that it earns. */
static double top_pay(const pf_ofc_rules *rules, const double *worth, int category, int rank) {
    uint16_t value = (uint16_t)((category << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (rank + 1) - 1);
    int cards = pf_ofc_entry_cards(rules, value);
    return pf_ofc_top_royalty(rules, value) + (cards ? worth[cards - 14] : 0);
}

void pf_ofc_part_pay(const pf_ofc_rules *rules, const double *worth, float *pay) {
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
    float pay[PF_PARTS];
    memset(style, 0, sizeof *style);
    style->rules = *rules;
    memcpy(style->worth + 1, worth, 4 * sizeof *worth);
    pf_ofc_part_pay(rules, worth, pay);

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
        float share = (part ? pay[part] - model->pay[part] : PF_OFC_TOTAL_UNIT) * model->unit;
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
