/* Fits the quick player's value function by self-play, and prints csrc/ofc/net/weights.c.
 * ofc_fit.sh builds and runs it.
 *
 * This is Q-learning on boards just played: a board's target is the value of the best move with the
 * next three cards, and at the end the points that it gains over a foul against the boards of
 * recent hands. The moves played are sometimes worse than the best, so that those are valued well
 * too. Fantasyland's worth is an input, and varies from deal to deal. */
#include "ofc_fit_network.h"

#include <stdlib.h>

#define DEALS_A_BATCH 32
#define LINES_A_DEAL 4 /* the first plays its best, and the others explore */
#define LAST_DRAWS 12
#define RATE 0.001f

const pf_ofc_model pf_ofc_fitted = {0}; /* for the linker: the fit starts from nothing */
static int usual;                       /* whether the style is the one that records are kept for */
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
        record.boards += (usual && !exploring) * LAST_DRAWS;
        recent_boards += (usual && !exploring) * LAST_DRAWS;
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
        add_ending(&endings[pf_ofc_best_ending(&style, endings, count, &unknown)],
                   usual && !exploring, target);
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

/* Mostly a plain Fantasyland near its measured worth, which is what the records are kept for. */
static void choose_style(int turn) {
    double worth[4];
    usual = turn < 2;
    if (usual)
        pf_ofc_fitted_worth(8.5 + 2.5f * uniform(), 0, worth);
    else if (turn == 2)
        pf_ofc_fitted_worth(6 + 4 * uniform(), 3 + 3 * uniform(), worth);
    else
        pf_ofc_fitted_worth(PF_OFC_MOST_WORTH * uniform() * (uniform() < 0.7f),
                            PF_OFC_MOST_RISE * uniform() * (uniform() < 0.2f), worth);
    pf_ofc_style_of(&model, &pf_ofc_fitted_rules, worth, &style);
}

int main(int count, char **arguments) {
    long batches = count == 2 ? atol(arguments[1]) : 0;
    if (batches < 1) {
        fputs("usage: ofc_fit BATCHES > weights.c\n", stderr);
        return 2;
    }
    pf_build_tables();
    if (!pf_select_backend(PF_AVX512))
        pf_select_backend(PF_AVX2);
    pf_rng_seed(&rng, 1, 0);
    start_fresh();

    for (long batch = 0; batch < batches; batch++) {
        for (int deal = 0; deal < DEALS_A_BATCH; deal++) {
            if (deal % (DEALS_A_BATCH / 4) == 0)
                choose_style(deal / (DEALS_A_BATCH / 4));
            play_deal();
        }
        descend(RATE * (float)(batches - batch) / (float)batches, batch);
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
