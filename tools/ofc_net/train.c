/* Trains the quick player's network by self-play, and writes its floats to a file.
 * `python -m tools.ofc_net` builds and runs it.
 *
 * This is Q-learning on boards just played: a board's target is the value of the best move with the
 * next three cards, and at the end the points that it gains over a foul against the boards of
 * recent hands. The moves played are sometimes worse than the best, so that those are valued well
 * too. Fantasyland's worth is an input, and varies from deal to deal. */
#include "backprop.h"
#include "ofc/quick.h"

#include <stdio.h>
#include <stdlib.h>

#define DEALS_A_BATCH 32
#define LINES_A_DEAL 4 /* the first plays its best, and the others explore */
#define LAST_DRAWS 12
#define LEARNING_RATE 0.001f

/* Where most of a variant's training lies: near its measured worths of Fantasyland. Each is a least
 * value and a spread. */
static const struct course {
    float plain[2], progressive[2], rise[2];
} COURSES[3] = {
    [PF_OFC_USUAL] = {{8.5f, 2.5f}, {6, 4}, {3, 3}},
    [PF_OFC_DEUCE] = {{4, 4}, {2, 8}, {0, 0}},
    [PF_OFC_JOKERS] = {{10, 5}, {5, 6}, {4, 5}},
};

static int variant;
static int usual; /* whether the objective is the one that records are kept for */
static double recent[3][PF_CATEGORIES * 13], recent_boards; /* live rows, and all boards */
static struct {
    double boards, live, fantasylands, royalties, gain;
} record;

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

static unsigned top_head(uint16_t top) {
    if (PF_CATEGORY(top) == PF_PAIR)
        return PF_HEAD_TOP_PAIR + PF_LEAD_RANK(top);
    return PF_CATEGORY(top) == PF_HIGH_CARD ? PF_HEAD_TOP_HIGH_CARD : PF_HEAD_TOP_TRIPS;
}

/* Adds a finished board to each head's target. */
static void add_ending(const pf_ofc_ending *ending, float *target) {
    const float share = 1.0f / LAST_DRAWS;
    pf_ofc_values rows = ending->standing.rows;
    uint16_t values[3] = {rows.top, rows.middle, rows.bottom};
    if (!rows.bottom)
        return;
    target[PF_HEAD_TOTAL] += share * ending->gain / PF_OFC_TOTAL_UNIT;
    target[PF_HEAD_LIVE] += share;
    target[top_head(rows.top)] += share;
    target[PF_HEAD_MIDDLE + PF_CATEGORY(rows.middle)] += share;
    target[PF_HEAD_BOTTOM + PF_CATEGORY(rows.bottom)] += share;
    for (int row = 0; row < 3; row++) {
        unsigned category = PF_CATEGORY(values[row]), lead = PF_LEAD_RANK(values[row]);
        target[PF_HEAD_EDGE] += share * model.edge[row][category][lead];
    }
}

static void record_boards(int count) {
    record.boards += count;
    recent_boards += count;
}

static void record_ending(const pf_ofc_ending *ending) {
    pf_ofc_values rows = ending->standing.rows;
    uint16_t values[3] = {rows.top, rows.middle, rows.bottom};
    record_boards(1);
    if (!rows.bottom)
        return;
    for (int row = 0; row < 3; row++)
        recent[row][13 * PF_CATEGORY(values[row]) + PF_LEAD_RANK(values[row])]++;
    record.live++;
    if (ending->earns)
        record.fantasylands++;
    record.royalties += ending->standing.royalties;
    record.gain += ending->gain;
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

/* The best move once each value has had Gumbel noise of this temperature added. */
static int pick(const pf_ofc_choice *choice, float temperature) {
    int best = 0;
    float top = 0, most = -1e9f;
    for (int m = 0; m < choice->count; m++)
        top = choice->values[m] > top ? choice->values[m] : top;
    for (int m = 0; m < choice->count; m++) {
        float value = choice->values[m];
        if (temperature > 0 && value > top - 5 * temperature)
            value -= temperature * logf(-logf(uniform()));
        if (value > most) {
            most = value;
            best = m;
        }
    }
    return best;
}

static void rate(const uint64_t *rows, uint64_t cards, uint64_t unseen, pf_ofc_choice *choice) {
    pf_ofc_rater rater;
    pf_ofc_list_moves(rows, cards, choice);
    pf_ofc_start_rating(&rater, &objective, unseen, choice->street);
    pf_ofc_rate_moves(&rater, rows, choice);
}

static void place(const uint64_t *rows, const pf_ofc_choice *choice, int move, uint64_t *out) {
    for (int row = 0; row < 3; row++)
        out[row] = rows[row] | choice->subsets[choice->moves[move].takes[row]];
}

/* Plays on from an opening, learning at each street. Each street shows two cards of each opponent.
 */
static void play_line(uint64_t *rows, uint64_t unseen, int ahead, int opponents, int exploring) {
    const int recorded = usual && !exploring;
    pass here, next;
    forward(rows, unseen, 0, &here);
    for (int street = 1; street < PF_OFC_STREETS && here.alive; street++) {
        pf_ofc_choice choice;
        uint64_t after[3];
        unseen ^= draw(unseen, 2 * opponents + (street == 1 ? 3 * (opponents - ahead) : 0));
        uint64_t cards = draw(unseen, 3);
        unseen ^= cards;
        rate(rows, cards, unseen, &choice);
        int best = pick(&choice, 0), played = exploring ? pick(&choice, 1.0f) : best;
        place(rows, &choice, best, after);
        forward(after, unseen, street, &next);
        backward(&here, next.heads);
        place(rows, &choice, played, rows);
        if (played == best)
            here = next;
        else
            forward(rows, unseen, street, &here);
    }
    if (!here.alive) {
        if (recorded)
            record_boards(LAST_DRAWS);
        return;
    }
    const pf_ofc_opponents unknown = {.count = 1};
    float target[PF_HEADS] = {0};
    pf_ofc_last last;
    pf_ofc_prepare_last(&objective, rows, &last);
    uint64_t left = unseen;
    for (int i = 0; i < LAST_DRAWS; i++) { /* without replacement, which evens out the luck */
        pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
        left = pf_popcount(left) < 3 ? unseen : left;
        uint64_t cards = draw(left, 3);
        left ^= cards;
        int count = pf_ofc_endings(&objective, &last, cards, endings);
        const pf_ofc_ending *best =
            &endings[pf_ofc_best_ending(&objective, endings, count, &unknown)];
        add_ending(best, target);
        if (recorded)
            record_ending(best);
    }
    backward(&here, target);
}

static void play_deal(void) {
    /* Opponents in view, and how many of them play first. One in Fantasyland shows nothing. */
    static const int TABLES[10][2] = {{0, 0}, {1, 0}, {1, 0}, {1, 0}, {1, 1},
                                      {1, 1}, {1, 1}, {2, 0}, {2, 1}, {2, 2}};
    static const float TEMPERATURES[LINES_A_DEAL] = {0, 0.5f, 0.8f, 1.5f};
    const int *table = TABLES[pf_rng_below(&rng, 10)];
    const uint64_t empty[3] = {0, 0, 0};
    const uint64_t deck = pf_ofc_all_cards(&objective.rules);
    uint64_t cards = draw(deck, 5), unseen = deck ^ cards;
    unseen ^= draw(unseen, 5 * table[1]);
    pf_ofc_choice choice;
    rate(empty, cards, unseen, &choice);
    for (int line = 0; line < LINES_A_DEAL; line++) {
        uint64_t rows[3];
        place(empty, &choice, pick(&choice, TEMPERATURES[line]), rows);
        play_line(rows, unseen, table[1], table[0], line > 0);
    }
}

/* With this chance a number from 0 to `most`, and else 0. */
static float sometimes(float chance, float most) {
    float value = most * uniform();
    return uniform() < chance ? value : 0;
}

static float within(const float *span) { return span[0] + span[1] * uniform(); }

/* Mostly a plain Fantasyland near its measured worth, which is what the records are kept for. */
static void choose_objective(int turn) {
    const pf_ofc_network *network = &pf_ofc_networks[variant];
    const struct course *course = &COURSES[variant];
    pf_ofc_rules rules = network->rules;
    double worth[4];
    usual = turn < 2;
    if (usual)
        pf_ofc_trained_worth(within(course->plain), 0, worth);
    else if (turn == 2)
        pf_ofc_trained_worth(within(course->progressive), within(course->rise), worth);
    else
        pf_ofc_trained_worth(sometimes(0.7f, network->most_worth),
                             sometimes(0.2f, network->most_rise), worth);
    if (!rules.progressive) /* no input tells the worth of 15 cards: it is about double */
        worth[1] = 2 * worth[0];
    if (rules.jokers && uniform() < 0.35f)
        rules.jokers = 1;
    pf_ofc_make_objective(&model, &rules, worth, &objective);
}

int main(int count, char **arguments) {
    long batches = count == 4 ? atol(arguments[2]) : 0;
    variant = count == 4 ? atoi(arguments[1]) : 0;
    if (batches < 1 || variant < 0 || variant > PF_OFC_JOKERS) {
        fputs("usage: train VARIANT BATCHES FILE\n", stderr);
        return 2;
    }
    pf_build_tables();
    pf_select_backend(pf_best_backend());
    pf_rng_seed(&rng, 1, 0);
    initialise();

    for (long batch = 0; batch < batches; batch++) {
        for (int deal = 0; deal < DEALS_A_BATCH; deal++) {
            if (deal % (DEALS_A_BATCH / 4) == 0)
                choose_objective(deal / (DEALS_A_BATCH / 4));
            play_deal();
        }
        adam_step(LEARNING_RATE * (float)(batches - batch) / (float)batches, batch);
        if (batch % 200 == 199)
            refresh_edges();
        if ((batch + 1) * 10 / batches > batch * 10 / batches) {
            fprintf(stderr, "%ld: gain %.3f, fouls %.3f, Fantasyland %.3f, royalties %.2f\n",
                    batch + 1, record.gain / record.boards, 1 - record.live / record.boards,
                    record.fantasylands / record.boards, record.royalties / record.live);
            memset(&record, 0, sizeof record);
        }
    }
    clear_unused_features();
    scale_for_file();
    FILE *file = fopen(arguments[3], "wb");
    if (!file || !fwrite(&model, sizeof model, 1, file) || fclose(file)) {
        perror(arguments[3]);
        return 1;
    }
    return 0;
}
