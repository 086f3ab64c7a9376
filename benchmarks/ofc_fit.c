/* Fits the quick player's value function by self-play, and prints csrc/ofc_quick_weights.c.
 *
 *   ofc_fit BATCHES WORTH RATE [resume] > weights.c      (docs/ofc-adviser.md has the full recipe)
 *
 * This is Q-learning on boards just played: a board's target is the value of the best move with the
 * next three cards, and at the end the points that it gains over a foul against the boards of
 * recent hands. The moves played are sometimes worse than the best, so that those are valued well
 * too. With `resume` it starts from the weights that it was compiled with, and not from random
 * ones. */
#include "kernels.h"
#include "ofc_quick_value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEALS_A_BATCH 32
#define LINES_A_DEAL 4 /* the first plays its best, and the others explore */
#define LAST_DRAWS 12
#define PART_WEIGHT 0.5f /* of the parts' errors, beside the total's */
#define WEIGHTS (sizeof(pf_ofc_layers) / sizeof(float))
#define SCALE 256.0 /* weights are printed as whole multiples of its inverse */

static const pf_ofc_rules AMERICAN = {
    .top = {[PF_PAIR] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
            [PF_THREE_OF_A_KIND] = {10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22}},
    .middle = {0, 0, 0, 2, 4, 8, 12, 20, 30, 50},
    .bottom = {0, 0, 0, 0, 2, 4, 6, 10, 15, 25},
    .scoop_bonus = 3,
    .entry = (PF_PAIR << PF_CATEGORY_SHIFT) + 10 * PF_LEAD_STEP,
};

static pf_ofc_model model;
static pf_ofc_layers gradient, momentum, variance;
static pf_ofc_style style;
static pf_rng rng;
static double recent[3][PF_CATEGORIES * 13], recent_boards; /* live rows, and all boards */
static struct {
    double boards, live, fantasylands, royalties, gain;
} record;

static float uniform(void) { return ((float)(pf_rng_next(&rng) >> 41) + 0.5f) / (1 << 23); }

static uint64_t draw(uint64_t from, int count) {
    uint64_t cards = 0;
    while (count) {
        uint64_t word = pf_rng_next(&rng);
        for (int i = 0; i < 10 && count; i++, word >>= 6) {
            uint64_t card = from & ~cards & UINT64_C(1) << (word & 63);
            cards |= card;
            count -= card != 0;
        }
    }
    return cards;
}

/* A board's way through the network. */
typedef struct {
    int street, hopeful;
    pf_ofc_terms terms[5];
    float first[PF_OFC_FIRST], second[PF_OFC_SECOND], parts[PF_PARTS];
} pass;

static void forward(const uint64_t *rows, uint64_t unseen, int street, pass *p) {
    pf_ofc_deck deck;
    pf_ofc_row row[3];
    float first[PF_OFC_FIRST] = {0};
    p->street = street;
    pf_ofc_read_deck(unseen, street, &deck, &p->terms[3]);
    for (int which = 0; which < 3; which++)
        pf_ofc_read_row(&deck, which, rows[which], &row[which], &p->terms[which]);
    p->hopeful = pf_ofc_read_order(&deck, &row[0], &row[1], &row[2], &p->terms[4]);
    memset(p->parts, 0, sizeof p->parts);
    if (!p->hopeful)
        return;
    for (int i = 0; i < 5; i++)
        pf_ofc_add_terms(&model.layers, &p->terms[i], first);
    memcpy(p->first, first, sizeof first);
    pf_ofc_second_layer(&model.layers, street, p->first, p->second);
    for (int part = 0; part < PF_PARTS; part++) {
        const float *weights = model.layers.parts[street][part];
        float sum = weights[PF_OFC_SECOND];
        for (int j = 0; j < PF_OFC_SECOND; j++)
            sum += weights[j] * p->second[j];
        p->parts[part] = sum;
    }
}

static void backward(const pass *p, const float *target) {
    float to_second[PF_OFC_SECOND] = {0}, to_first[PF_OFC_FIRST] = {0};
    for (int part = 0; part < PF_PARTS; part++) {
        float error = (p->parts[part] - target[part]) * (part ? PART_WEIGHT : 1);
        float *slope = gradient.parts[p->street][part];
        for (int j = 0; j < PF_OFC_SECOND; j++) {
            slope[j] += error * p->second[j];
            to_second[j] += error * model.layers.parts[p->street][part][j];
        }
        slope[PF_OFC_SECOND] += error;
    }
    for (int j = 0; j < PF_OFC_SECOND; j++) {
        to_second[j] = p->second[j] > 0 ? to_second[j] : 0;
        gradient.second[p->street][PF_OFC_FIRST][j] += to_second[j];
    }
    int active[PF_OFC_FIRST], count = 0;
    for (int i = 0; i < PF_OFC_FIRST; i++) {
        active[count] = i;
        count += p->first[i] > 0;
    }
    while (count--) {
        int i = active[count];
        float sum = 0, input = p->first[i];
        for (int j = 0; j < PF_OFC_SECOND; j++) {
            gradient.second[p->street][i][j] += input * to_second[j];
            sum += model.layers.second[p->street][i][j] * to_second[j];
        }
        to_first[i] = sum;
    }
    for (const pf_ofc_terms *terms = p->terms; terms < p->terms + 5; terms++)
        for (int t = 0; t < terms->count; t++) {
            float *slope = gradient.first[terms->index[t]], size = terms->size[t];
            for (int i = 0; i < PF_OFC_FIRST; i++)
                slope[i] += size * to_first[i];
        }
}

/* One step of Adam, with a little decay. */
static void descend(float rate, long step) {
    float *weight = (float *)&model.layers, *slope = (float *)&gradient;
    float *mean = (float *)&momentum, *square = (float *)&variance;
    float size = rate * sqrtf(1 - powf(0.999f, (float)step + 1));
    for (size_t i = 0; i < WEIGHTS; i++) {
        mean[i] += 0.1f * (slope[i] - mean[i]);
        square[i] += 0.001f * (slope[i] * slope[i] - square[i]);
        weight[i] -= size * (mean[i] / (sqrtf(square[i]) + 1e-3f) + 0.005f * weight[i]);
        slope[i] = 0;
    }
}

/* Adds the parts of a finished board to `target`, and if `counts` to the records of play. */
static void add_ending(const pf_ofc_ending *ending, int counts, float *target) {
    const float share = 1.0f / LAST_DRAWS;
    pf_ofc_values rows = ending->standing.rows;
    uint16_t values[3] = {rows.top, rows.middle, rows.bottom};
    record.boards += counts;
    recent_boards += counts;
    if (!rows.bottom)
        return;
    unsigned top = PF_CATEGORY(rows.top);
    target[PF_PART_TOTAL] += share * ending->gain / PF_OFC_TOTAL_UNIT;
    target[PF_PART_LIVE] += share;
    target[PF_PART_TOP + (top == PF_PAIR ? 1 + PF_LEAD_RANK(rows.top) : top ? 14 : 0)] += share;
    target[PF_PART_MIDDLE + PF_CATEGORY(rows.middle)] += share;
    target[PF_PART_BOTTOM + PF_CATEGORY(rows.bottom)] += share;
    for (int row = 0; row < 3; row++) {
        unsigned category = PF_CATEGORY(values[row]), lead = PF_LEAD_RANK(values[row]);
        target[PF_PART_EDGE] += share * model.edge[row][category][lead];
        recent[row][13 * category + lead] += counts;
    }
    record.live += counts;
    record.fantasylands += counts * (ending->earns > 0);
    record.royalties += counts * ending->standing.royalties;
    record.gain += counts * ending->gain;
}

static void refresh_edges(void) {
    for (int row = 0; row < 3; row++) {
        double below = 0, live = 0;
        for (int at = 0; at < PF_CATEGORIES * 13; at++)
            live += recent[row][at];
        for (int at = 0; at < PF_CATEGORIES * 13; at++) {
            double above = live - below - recent[row][at];
            model.edge[row][at / 13][at % 13] = (float)((below - above) / recent_boards);
            below += recent[row][at];
            recent[row][at] *= 0.9;
        }
    }
    recent_boards *= 0.9;
}

/* The best move once each value has had Gumbel noise of size `heat` added. */
static int pick(const pf_ofc_choice *choice, float heat) {
    int best = 0;
    float top = 0, most = -1e9f;
    for (int m = 0; m < choice->count; m++)
        top = choice->values[m] > top ? choice->values[m] : top;
    for (int m = 0; m < choice->count; m++) {
        float value = choice->values[m];
        if (heat > 0 && value > top - 5 * heat)
            value -= heat * logf(-logf(uniform()));
        if (value > most) {
            most = value;
            best = m;
        }
    }
    return best;
}

static void place(const uint64_t *rows, const pf_ofc_choice *choice, int move, uint64_t *out) {
    for (int row = 0; row < 3; row++)
        out[row] = rows[row] | choice->subsets[choice->moves[move].takes[row]];
}

/* Plays on from an opening, learning at each street. Each street shows two cards of each rival. */
static void play_line(uint64_t *rows, uint64_t unseen, int ahead, int rivals, int exploring) {
    pass here, next;
    forward(rows, unseen, 0, &here);
    for (int street = 1; street < PF_OFC_STREETS && here.hopeful; street++) {
        pf_ofc_choice choice;
        uint64_t after[3];
        unseen ^= draw(unseen, 2 * rivals + (street == 1 ? 3 * (rivals - ahead) : 0));
        uint64_t cards = draw(unseen, 3);
        unseen ^= cards;
        pf_ofc_list_moves(rows, cards, &choice);
        pf_ofc_rate_moves(&model.layers, &style, rows, unseen, &choice);
        int best = pick(&choice, 0), played = exploring ? pick(&choice, 1.0f) : best;
        place(rows, &choice, best, after);
        forward(after, unseen, street, &next);
        backward(&here, next.parts);
        place(rows, &choice, played, rows);
        if (played == best)
            here = next;
        else
            forward(rows, unseen, street, &here);
    }
    if (!here.hopeful) {
        record.boards += !exploring * LAST_DRAWS;
        recent_boards += !exploring * LAST_DRAWS;
        return;
    }
    const pf_ofc_rivals unknown = {.count = 1};
    float target[PF_PARTS] = {0};
    pf_ofc_last last;
    pf_ofc_prepare_last(rows, &last);
    uint64_t left = unseen;
    for (int i = 0; i < LAST_DRAWS; i++) { /* without replacement, which evens out the luck */
        pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
        left = pf_popcount(left) < 3 ? unseen : left;
        uint64_t cards = draw(left, 3);
        left ^= cards;
        int count = pf_ofc_endings(&style, &last, cards, endings);
        add_ending(&endings[pf_ofc_best_ending(&style, endings, count, &unknown)], !exploring,
                   target);
    }
    backward(&here, target);
}

static void play_deal(void) {
    /* Rivals in view, and how many of them play first. One in Fantasyland shows nothing. */
    static const int TABLES[10][2] = {{0, 0}, {1, 0}, {1, 0}, {1, 0}, {1, 1},
                                      {1, 1}, {1, 1}, {2, 0}, {2, 1}, {2, 2}};
    static const float HEATS[LINES_A_DEAL] = {0, 0.5f, 0.8f, 1.5f};
    const int *table = TABLES[pf_rng_below(&rng, 10)];
    const uint64_t empty[3] = {0, 0, 0};
    uint64_t cards = draw(PF_DECK_BITS, 5), unseen = PF_DECK_BITS ^ cards;
    unseen ^= draw(unseen, 5 * table[1]);
    pf_ofc_choice choice;
    pf_ofc_list_moves(empty, cards, &choice);
    pf_ofc_rate_moves(&model.layers, &style, empty, unseen, &choice);
    for (int line = 0; line < LINES_A_DEAL; line++) {
        uint64_t rows[3];
        place(empty, &choice, pick(&choice, HEATS[line]), rows);
        play_line(rows, unseen, table[1], table[0], line > 0);
    }
}

/* ReLU layers pass a scale through, so biases and the unit make up for scaled weights. */
static void rescale(pf_ofc_layers *layers, double by) {
    float *weight = (float *)layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] *= (float)by;
    for (int street = 0; street < PF_OFC_STREETS; street++) {
        for (int j = 0; j < PF_OFC_SECOND; j++)
            layers->second[street][PF_OFC_FIRST][j] *= (float)by;
        for (int part = 0; part < PF_PARTS; part++)
            layers->parts[street][part][PF_OFC_SECOND] *= (float)(by * by);
    }
}

static void start_fresh(void) {
    float *weight = (float *)&model.layers;
    for (size_t i = 0; i < WEIGHTS; i++)
        weight[i] = (uniform() - 0.5f) * (i < PF_TERMS * PF_OFC_FIRST ? 0.1f : 0.4f);
    memset(model.layers.parts, 0, sizeof model.layers.parts);
}

/* Prints an array of these sizes, which end with a 0, and returns what follows it. */
static const float *print_array(const float *value, const int *sizes, int whole) {
    printf("{");
    for (int i = 0; i < sizes[0]; i++) {
        if (sizes[1])
            value = print_array(value, sizes + 1, whole);
        else if (whole)
            printf("%ld", lroundf(*value++));
        else
            printf("%.4ff", *value++);
        printf(i + 1 == sizes[0] ? "}" : sizes[1] ? ",\n" : ",");
    }
    return value;
}

static void print_model(void) {
    rescale(&model.layers, SCALE);
    puts("/* The quick player's weights. Written by benchmarks/ofc_fit.c: do not edit. */");
    puts("#include \"ofc_quick_value.h\"\n\n/* clang-format off */");
    puts("const pf_ofc_model pf_ofc_fitted = {{");
    const float *next = (const float *)&model;
    next = print_array(next, (const int[]){PF_TERMS, PF_OFC_FIRST, 0}, 1);
    puts(",");
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_OFC_FIRST + 1, PF_OFC_SECOND, 0}, 1);
    puts(",");
    next = print_array(next, (const int[]){PF_OFC_STREETS, PF_PARTS, PF_OFC_SECOND + 1, 0}, 1);
    puts("},");
    next = print_array(next, (const int[]){3, PF_CATEGORIES, 13, 0}, 0);
    puts(",");
    print_array(next, (const int[]){PF_PARTS, 0}, 0);
    printf(",\n1.0f / %.0f};\n", SCALE * SCALE * SCALE);
}

int main(int count, char **arguments) {
    if (count < 4) {
        fputs("usage: ofc_fit BATCHES WORTH RATE [resume] > weights.c\n", stderr);
        return 2;
    }
    long batches = atol(arguments[1]);
    double each = atof(arguments[2]), worth[4] = {each, each, each, each};
    pf_build_tables();
    pf_select_backend(PF_AVX2);
    pf_rng_seed(&rng, (uint64_t)batches, 0);
    if (count > 4) {
        model = pf_ofc_fitted;
        rescale(&model.layers, 1 / SCALE);
    } else {
        start_fresh();
    }
    model.unit = 1;
    pf_ofc_part_pay(&AMERICAN, worth, model.pay);

    for (long batch = 0; batch < batches; batch++) {
        pf_ofc_style_of(&model, &AMERICAN, worth, &style);
        for (int deal = 0; deal < DEALS_A_BATCH; deal++)
            play_deal();
        descend((float)(atof(arguments[3]) * (double)(batches - batch) / (double)batches), batch);
        if (batch % 200 == 199)
            refresh_edges();
        if ((batch + 1) * 10 / batches > batch * 10 / batches) {
            fprintf(stderr, "%ld: gain %.3f, fouls %.3f, Fantasyland %.3f, royalties %.2f\n",
                    batch + 1, record.gain / record.boards, 1 - record.live / record.boards,
                    record.fantasylands / record.boards, record.royalties / record.live);
            memset(&record, 0, sizeof record);
        }
    }
    print_model();
    return 0;
}
