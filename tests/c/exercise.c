/* Turns any bytes into calls of the core, most of them sound and some not, and sums the results.
 *
 * As a program it takes seeded bytes, and prints the backend that the CPU chose and a checksum that
 * must be the same on every platform. With -DPF_FUZZER it is a libFuzzer target. Either way each
 * input runs on every backend, and the program aborts if they differ. Buffers have exact sizes, so
 * that a sanitizer sees a byte too many. It reads the networks' weights from WEIGHTS_FOLDER. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/caribbean.h"
#include "api/core.h"
#include "api/equity.h"
#include "api/icm.h"
#include "api/low.h"
#include "api/simulate.h"
#include "api/text.h"
#include "api/weights.h"
#include "core/random.h"

#ifndef WEIGHTS_FOLDER
#define WEIGHTS_FOLDER "poker_fast/weights"
#endif

typedef struct {
    const uint8_t *bytes;
    size_t left;
    uint64_t sum;
    uint8_t deck[52];
    unsigned dealt;
    void *owned[40];
    int owned_count;
} run;

static pf_policy *policies[2];
static void *models[PF_NETWORKS];

static unsigned take(run *r, unsigned below) {
    unsigned word = 0;
    for (int i = 0; i < 1 + (below > 256) && r->left; i++, r->left--)
        word = word << 8 | *r->bytes++;
    return word % below;
}

static int rarely(run *r) { return take(r, 64) == 63; }

static uint64_t word(run *r) {
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits = bits << 8 | take(r, 256);
    return bits;
}

/* From `least` to `most`, but now and then just outside. */
static int number(run *r, int least, int most) {
    if (rarely(r))
        return take(r, 2) ? least - 1 : most + 1;
    return least + (int)take(r, (unsigned)(most - least + 1));
}

static uint8_t card(run *r) { return r->deck[r->dealt++ % 52]; }

static uint64_t cards(run *r, int count) {
    uint64_t mask = 0;
    while (count-- > 0)
        mask |= pf_card_bit(card(r));
    return rarely(r) ? mask ^ UINT64_C(1) << take(r, 64) : mask;
}

static void *room(run *r, size_t bytes) { return r->owned[r->owned_count++] = calloc(bytes, 1); }

static void note(run *r, uint64_t value) { r->sum = pf_mix(r->sum + value + 1); }

static void note_real(run *r, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    note(r, bits);
}

#define NOTE_ALL(r, array, n)                                                                      \
    for (size_t at = 0, end = (n); at < end; at++)                                                 \
    note(r, (uint64_t)(array)[at])

static uint8_t *rows_of(run *r, size_t n, int size) {
    uint8_t *rows = room(r, n * (size_t)size);
    pf_deal_seeded(word(r), 0, 0, size, n, rows);
    while (n && take(r, 4) == 3) {
        size_t at = take(r, (unsigned)n * (unsigned)size);
        rows[at] = (uint8_t)take(r, 256);
    }
    return rows;
}

static pf_slab slab_of(const void *first, int row_step, int columns, int size) {
    return (pf_slab){.first = first,
                     .row_step = row_step,
                     .column_step = size,
                     .columns = columns,
                     .size = size};
}

static pf_columns *view_of(run *r, size_t n, pf_slab slab) {
    pf_columns *view = room(r, sizeof *view);
    view->rows = n;
    pf_add_slab(view, slab);
    return view;
}

/* Some columns of rows of bytes, in any type and layout. Now and then one gains a high bit. */
static pf_slab laid_out(run *r, const uint8_t *rows, size_t n, int width, int columns) {
    int size = 1 << take(r, 4), gap = (int)take(r, 2) * (int)take(r, 20);
    pf_slab slab = slab_of(NULL, (columns + gap) * size + rarely(r), columns, size);
    slab.is_signed = (int)take(r, 2);
    slab.swapped = take(r, 8) == 7;
    if (take(r, 3) == 2) {
        slab.row_step = size;
        slab.column_step = (ptrdiff_t)n * size + gap;
    }
    if (!n || !columns)
        return slab_of(rows, width, columns, 1);
    ptrdiff_t last_row = (ptrdiff_t)(n - 1) * slab.row_step;
    size_t bytes = (size_t)(last_row + (columns - 1) * slab.column_step + size);
    uint8_t *first = room(r, bytes);
    if (take(r, 8) == 7) {
        first += last_row;
        slab.row_step = -slab.row_step;
    }
    size_t spoilt = take(r, 8) == 7 ? take(r, (unsigned)n) : n;
    for (size_t row = 0; row < n; row++)
        for (int i = 0; i < columns; i++) {
            uint8_t *number = first + (ptrdiff_t)row * slab.row_step + i * slab.column_step;
            number[slab.swapped ? size - 1 : 0] = rows[row * (size_t)width + (size_t)i];
            if (row == spoilt)
                number[take(r, (unsigned)size)] |= 128;
        }
    slab.first = first;
    return slab;
}

static pf_columns *any_view(run *r, const uint8_t *rows, size_t n, int width) {
    int left = (int)take(r, 2) * (int)take(r, (unsigned)width);
    pf_columns *view = view_of(r, n, laid_out(r, rows, n, width, left));
    pf_add_slab(view, laid_out(r, rows + (n ? left : 0), n, width, width - left));
    return view;
}

static void evaluation(run *r) {
    int size = 1 + (int)take(r, 7);
    size_t n = take(r, 1200);
    const pf_columns *rows = any_view(r, rows_of(r, n, size), n, size);
    uint16_t *values = room(r, 2 * n);
    uint64_t *masks = room(r, 8 * n);
    NOTE_ALL(r, values, pf_evaluate_rows(rows, values));
    uint8_t *categories = room(r, n);
    pf_columns *judged = view_of(r, n, slab_of(values, 2, 1, 2));
    NOTE_ALL(r, categories, pf_categories(judged, categories));
    NOTE_ALL(r, categories, pf_categories(any_view(r, rows_of(r, n, 1), n, 1), categories));
    size_t good = pf_rows_to_masks(rows, masks);
    if (good && rarely(r)) {
        size_t at = take(r, (unsigned)good);
        masks[at] = word(r);
    }
    NOTE_ALL(r, values, pf_evaluate_masks(view_of(r, n, slab_of(masks, 8, 1, 8)), values));
    NOTE_ALL(r, values, pf_evaluate_masks(any_view(r, rows_of(r, n, 1), n, 1), values));
    for (size_t i = 0; i < good; i++) {
        if (pf_evaluate(masks[i]) != pf_evaluate_plain(masks[i]))
            abort();
        note(r, pf_evaluate_low(masks[i]));
    }
}

static void dealing(run *r) {
    uint64_t dead = cards(r, (int)take(r, 53)), seed = word(r), stream = word(r);
    size_t n = take(r, 200), size = take(r, 53);
    uint8_t *out = room(r, n * size);
    NOTE_ALL(r, out, size * pf_deal_seeded(seed, stream, dead, (int)size, n, out));
    NOTE_ALL(r, out, size * pf_deal_random(r->bytes, r->left, dead, (int)size, n, out));
}

/* The rest of the input as text, made of `count` pieces and now and then any byte. */
static const char *text_of(run *r, const char *const *pieces, unsigned count, size_t *size) {
    char typed[1024];
    for (*size = 0; r->left && *size < sizeof typed - 32;) {
        const char *piece = rarely(r) ? NULL : pieces[take(r, count)];
        if (piece) {
            memcpy(typed + *size, piece, strlen(piece));
            *size += strlen(piece);
        } else {
            typed[(*size)++] = (char)take(r, 256);
        }
    }
    return memcpy(room(r, *size), typed, *size);
}

static void hand_lines(run *r) {
    static const char *const PIECES[] = {"As", "kd", "10h", "2c", "7\xE2\x99\xA0", " ", ",",
                                         ",",  "\"", "\n",  "\n", "\xE2\x99",      "1"};
    char delimiter = "\0,;\t"[take(r, 4)];
    uint64_t columns = word(r);
    size_t size, most = take(r, 50);
    const char *text = text_of(r, PIECES, sizeof PIECES / sizeof *PIECES, &size);
    uint8_t *rows = room(r, 8 * most);
    uint64_t *masks = room(r, 8 * most);
    NOTE_ALL(r, masks, pf_read_hands(text, size, delimiter, columns, most % 5, most, rows, masks));
    int each = 1 + (int)take(r, 3);
    uint8_t *hands = room(r, most * (size_t)each);
    int64_t *edges = room(r, 8 * (most + 1));
    for (size_t i = 0; i <= most; i++)
        edges[i] = (int64_t)(columns >> i & 3) + 2 * (int64_t)i - 1;
    note(r, pf_parse_lines(text, size, most, each, hands));
    note(r, pf_parse_spans(text, size, edges, edges + 1, most, each, hands));
}

#include "pineapple.h"

static pf_cs_strategy strategy_of(run *r) {
    uint16_t *rows = room(r, 2 * PF_CS_VALUES);
    uint32_t *cells = room(r, 4 * 13 * 2);
    uint8_t *sets = room(r, 3 * PF_CS_SUIT_SET_BYTES);
    for (unsigned value = take(r, 9000); value < PF_CS_VALUES; value++)
        rows[value] = 1;
    for (int i = 0; i < 26; i++)
        cells[i] = take(r, 3);
    cells[0] += 3 * (unsigned)rarely(r);
    memset(sets + PF_CS_SUIT_SET_BYTES, 255, PF_CS_SUIT_SET_BYTES);
    memset(sets + 2 * PF_CS_SUIT_SET_BYTES, (int)take(r, 256), PF_CS_SUIT_SET_BYTES);
    return (pf_cs_strategy){rows, cells, sets, 2, 3};
}

static void caribbean(run *r) {
    int64_t *outcomes = room(r, 8 * PF_CS_OUTCOMES);
    uint16_t value = (uint16_t)take(r, 65536);
    unsigned upcard = (unsigned)number(r, 0, 51);
    if (pf_cs_count_dealer_hands(value, upcard, cards(r, (int)take(r, 53)), outcomes))
        NOTE_ALL(r, outcomes, PF_CS_OUTCOMES);
    int64_t *gains = room(r, 8 * 10 * PF_CS_OUTCOMES), *shared = room(r, 8 * 10 * PF_CS_OUTCOMES);
    int64_t win = (int64_t)word(r);
    for (int i = 0; i < 10 * PF_CS_OUTCOMES; i++)
        gains[i] = (const int64_t[]){0, 2, win, 1, -2}[i % PF_CS_OUTCOMES];
    int players = (int)number(r, 1, PF_CS_MOST_PLAYERS);
    if (pf_cs_share_cards(players, gains, (uint64_t)win, 1, take(r, 3), shared))
        NOTE_ALL(r, shared, 10 * PF_CS_OUTCOMES);
    pf_cs_strategy strategy = strategy_of(r);
    size_t n = take(r, 600);
    int with_upcard = (int)take(r, 2);
    uint64_t *counts = room(r, 8 * PF_CS_CODES);
    uint16_t *codes = room(r, 2 * n);
    if (pf_cs_play(&strategy, with_upcard, word(r), 1, n, counts, codes))
        NOTE_ALL(r, codes, n);
    const pf_columns *rows = any_view(r, rows_of(r, n, 10), n, 10);
    const pf_columns *bets = view_of(r, n, slab_of(rows_of(r, n, 1), 1, 1, 1));
    const pf_cs_strategy *by = take(r, 2) ? &strategy : NULL;
    NOTE_ALL(r, codes, pf_cs_judge(by, bets, with_upcard, rows, codes));
}

/* Cards, of which any may be a joker that is not yet dealt. */
static uint64_t wild_cards(run *r, int count, uint64_t *jokers) {
    uint64_t mask = 0;
    for (; count > 0; count--) {
        uint64_t joker = take(r, 12) ? 0 : *jokers & (0 - *jokers);
        *jokers ^= joker;
        mask |= joker ? joker : cards(r, 1);
    }
    return mask;
}

static uint64_t jokers_of(run *r, const pf_ofc_rules *rules) {
    return rules->jokers == 2 || rarely(r) ? PF_JOKER_BITS : rules->jokers ? pf_card_bit(52) : 0;
}

static pf_ofc_rules ofc_rules(run *r) {
    pf_ofc_rules rules = {0};
    for (int i = 0; i < 13; i++) {
        rules.top[1][i] = (int16_t)take(r, 12);
        rules.top[3][i] = (int16_t)take(r, 24);
        rules.middle[i % 9 + 1] = (int16_t)take(r, PF_OFC_MOST_ROYALTY + 1);
        rules.bottom[i % 9 + 1] = (int16_t)take(r, 30);
    }
    rules.scoop_bonus = (int16_t)take(r, 9);
    rules.entry = take(r, 4) ? 4096 + 299 * 10 : PF_OFC_NEVER;
    rules.repeat_top = take(r, 4) ? 3 << 12 : PF_OFC_NEVER;
    rules.repeat_middle = take(r, 2) ? 6 << 12 : PF_OFC_NEVER;
    rules.repeat_bottom = take(r, 4) ? 7 << 12 : PF_OFC_NEVER;
    rules.repeat_needs_both = (uint8_t)take(r, 2);
    rules.progressive = (uint8_t)take(r, 2);
    rules.variant = (uint8_t)take(r, 3);
    rules.jokers = rules.variant == PF_OFC_JOKERS ? (uint8_t)(1 + take(r, 2)) : 0;
    return rules;
}

static void fantasyland(run *r) {
    pf_ofc_rules rules = ofc_rules(r);
    pf_ofc_problem problem = {0};
    uint64_t jokers = jokers_of(r, &rules);
    problem.cards = wild_cards(r, number(r, 13, 17), &jokers);
    problem.repeat_value = take(r, 100) / 4.0;
    problem.known = number(r, 0, 2);
    problem.unseen = number(r, 0, 1);
    for (int i = 0; i < 2; i++) {
        uint64_t rows[3];
        for (int row = 0; row < 3; row++)
            rows[row] = wild_cards(r, row ? 5 : 3, &jokers);
        problem.opponents[i] = pf_ofc_value_board(&rules, rows);
    }
    int wanted = 1 + (int)take(r, 4);
    problem.with_ties = (int)take(r, 2);
    const size_t listed = problem.with_ties ? PF_OFC_MOST_SETTINGS : (size_t)wanted;
    pf_ofc_setting *best = room(r, sizeof *best * listed);
    for (int i = pf_ofc_solve(&rules, &problem, wanted, best); i-- > 0;) {
        NOTE_ALL(r, best[i].rows, 3);
        note(r, (uint64_t)best[i].points);
    }
}

static void advice(run *r) {
    pf_ofc_rules rules = ofc_rules(r);
    pf_ofc_objective *objective = room(r, sizeof *objective);
    pf_ofc_make_objective(models[rules.variant], &rules, (const double[]){7, 9.5, 12, 15},
                          objective);
    pf_ofc_position position = {0};
    uint64_t jokers = jokers_of(r, &rules);
    position.players = number(r, 2, 3);
    int street = (int)take(r, 5);
    for (int seat = 0; seat < position.players && seat < 3; seat++) {
        int turns = street + (seat && take(r, 2)), sizes[3] = {3, 5, 5};
        if (seat && take(r, 8) == 7) {
            position.fantasy[seat] = number(r, 14, 17);
            continue;
        }
        for (int free = turns ? 10 - 2 * turns : 13, row = 0; free > 0; free--, sizes[row]--)
            for (row = (int)take(r, 3); !sizes[row];)
                row = (row + 1) % 3;
        for (int row = 0; row < 3; row++)
            position.boards[seat][row] = wild_cards(r, sizes[row], &jokers);
    }
    position.cards = wild_cards(r, street ? 3 : 5, &jokers);
    position.dead = cards(r, (int)take(r, rarely(r) ? 40 : 4));
    uint64_t gone = position.dead | cards(r, (int)take(r, 40));
    note(r, (uint64_t)pf_ofc_must_foul(&rules, position.boards[0], gone));
    pf_ofc_option *options = room(r, sizeof *options * PF_OFC_MOST_MOVES);
    int count = pf_ofc_options(objective, &position, options);
    for (int i = 0; i < count; i++)
        note_real(r, options[i].rating);
    pf_ofc_tally *tally = room(r, sizeof *tally);
    uint64_t *move = options[take(r, count ? (unsigned)count : 1)].adds;
    move[take(r, 3)] ^= cards(r, 0);
    if (pf_ofc_sample(objective, &position, move, 1, word(r), 0, 1, tally))
        note_real(r, tally->sum);
}

static void ofc_games(run *r) {
    pf_ofc_rules rules = ofc_rules(r), last = rules;
    last.repeat_top = last.repeat_middle = last.repeat_bottom = PF_OFC_NEVER;
    pf_ofc_objective *objective = room(r, sizeof *objective);
    pf_ofc_make_objective(models[rules.variant], &rules, (const double[]){7, 9.5, 12, 15},
                          objective);
    pf_sim_ofc_table table = {.stake = 3, .repeats_allowed = 1, .rotate = 1};
    table.players = number(r, 2, 3);
    for (int seat = 0, stakes = (int)take(r, 2); seat < 3 && stakes; seat++)
        table.stacks[seat] = 1 + take(r, 50);
    pf_sim_ofc_record *records = room(r, sizeof *records * 2 * (size_t)table.players);
    size_t hands = pf_sim_ofc_play(&table, objective, &last, word(r), 0, 1, 2, records);
    for (size_t i = 0; i < hands * (size_t)table.players; i++)
        note(r, (uint64_t)records[i].chips);
    size_t n = take(r, 200), players = 2 + take(r, 2), boards = n * players;
    const uint8_t *games = rows_of(r, n, 13 * (int)players);
    int64_t *points = room(r, 8 * boards);
    NOTE_ALL(r, points,
             players * pf_ofc_score(&rules, any_view(r, games, n, 13 * (int)players), points));
    uint8_t *fouled = room(r, boards), *earned = room(r, boards);
    NOTE_ALL(r, points,
             pf_ofc_judge(&rules, any_view(r, games, boards, 13), fouled, points, earned));
}

static void prizes(run *r) {
    int players = number(r, 1, 9), places = number(r, 1, players > 1 ? players : 1);
    double *stacks = room(r, 8 * (size_t)players), *paid = room(r, 8 * (size_t)places);
    double *shares = room(r, 8 * (size_t)players), *errors = room(r, 8 * (size_t)players);
    for (int i = 0; i < players; i++)
        stacks[i] = rarely(r) ? 1e18 : 1 + take(r, 5);
    for (int i = 0; i < places; i++)
        paid[i] = take(r, 100);
    if (take(r, 2)) {
        double *work = room(r, 8 * pf_icm_exact_room(players, places));
        note(r, (uint64_t)pf_icm_exact(stacks, players, paid, places, work, shares));
    } else {
        double *work = room(r, 8 * pf_icm_sample_room(players));
        int samples = number(r, 2, 20);
        note(r, (uint64_t)pf_icm_sample(stacks, players, paid, places, word(r), samples, work,
                                        shares, errors));
    }
    for (int i = 0; i < players; i++) {
        note_real(r, shares[i]);
        note_real(r, errors[i]);
    }
}

static void plain_range(run *r) {
    static const char *const PIECES[] = {"AK", "QQ", "A2", "22", "T9", "AhKd", "s",
                                         "o",  "+",  "-",  ",",  ",",  " "};
    size_t size;
    const char *text = text_of(r, PIECES, sizeof PIECES / sizeof *PIECES, &size);
    uint32_t *hands = room(r, 4 * PF_CARD_PAIRS);
    NOTE_ALL(r, hands, pf_equity_read_range(text, size % 9, hands));
}

static void equity(run *r) {
    plain_range(r);
    pf_job job = {0};
    job.players = take(r, 2) ? 2 : number(r, 2, 6);
    job.high_low = take(r, 4) == 3;
    job.discard = number(r, 0, 2);
    job.board_size = number(r, 0, 5);
    job.policy = policies[job.high_low];
    for (int i = 0; i < 5; i++)
        job.board[i] = rarely(r) ? (uint8_t)take(r, 256) : card(r);
    job.dead = cards(r, (int)take(r, 4));
    unsigned first = r->dealt, three = take(r, 2), which = take(r, 3);
    unsigned crowded = which == 2 && take(r, 2); /* few cards and many deals heat the chain */
    for (int p = 0; p < job.players; p++) {
        job.cards[p] = 2 + (three && take(r, 4));
        job.sizes[p] = (int)take(r, 5) + (which != 2);
        uint32_t *hands = room(r, 4 * (size_t)job.sizes[p]);
        for (int i = 0; i < job.sizes[p]; i++) {
            r->dealt = first + take(r, crowded ? 10 : 42);
            hands[i] = card(r);
            hands[i] |= (uint32_t)card(r) << 6;
            hands[i] |= (uint32_t)(job.cards[p] == 3 ? card(r) : PF_NO_CARD) << 12;
            hands[i] |= (1 + take(r, 100)) << PF_WEIGHT_SHIFT;
        }
        job.hands[p] = hands;
    }
    size_t words = 2 * pf_equity_cells(&job);
    void *work = room(r, pf_equity_work_bytes(&job));
    uint64_t *out = room(r, 8 * words), start = take(r, 4), tries = 5000;
    uint32_t symmetries = pf_equity_symmetries(&job, work);
    if (which == 0 && job.board_size < 3)
        return; /* a million boards a lineup would slow the search */
    if (which == 0 ? pf_equity_lineups(&job, work, symmetries, number(r, -1, 0), 0, start, out)
        : which == 1
            ? pf_equity_sweep(&job, work, symmetries, 0, 10 * start, out)
            : pf_equity_sample(&job, work, word(r), start, crowded ? 1 << 24 : 150, &tries, out))
        NOTE_ALL(r, out, words);
}

#include "preflop.h"
#include "vector.h"

static uint64_t exercise(const uint8_t *bytes, size_t size) {
    static void (*const PARTS[])(run *) = {
        evaluation,  dealing, hand_lines, caribbean, pineapple_or_history,
        fantasyland, advice,  ofc_games,  equity,    prizes,
        preflop,     vector};
    run r = {.bytes = bytes, .left = size};
    unsigned part = take(&r, sizeof PARTS / sizeof *PARTS);
    pf_shuffle_seeded(word(&r), 0, r.deck);
    PARTS[part](&r);
    while (r.owned_count)
        free(r.owned[--r.owned_count]);
    return r.sum;
}

static void *read_model(pf_network network) {
    static uint8_t bytes[1 << 20];
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", WEIGHTS_FOLDER, pf_weights_file_name(network));
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    void *model = malloc(pf_weights_bytes(network));
    if (!file || fclose(file) || pf_weights_read(network, bytes, size, model) != PF_WEIGHTS_OK) {
        fprintf(stderr, "cannot read the weights in %s\n", path);
        exit(1);
    }
    return model;
}

static uint64_t on_every_backend(const uint8_t *bytes, size_t size) {
    if (!policies[0]) {
        pf_build_tables();
        void *scratch = malloc(pf_policy_scratch_bytes());
        for (int high_low = 0; high_low < 2; high_low++)
            pf_policy_build(policies[high_low] = malloc(pf_policy_bytes()), scratch, high_low);
        free(scratch);
        for (pf_network network = 0; network < PF_NETWORKS; network++)
            models[network] = read_model(network);
    }
    pf_select_backend(PF_PORTABLE);
    uint64_t sum = exercise(bytes, size);
    for (int backend = PF_NEON; backend <= PF_AVX512_OLDEST; backend++)
        if (pf_select_backend(backend) && exercise(bytes, size) != sum) {
            fprintf(stderr, "backend %d differs from the portable one\n", backend);
            abort();
        }
    return sum;
}

#ifdef PF_FUZZER
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    on_every_backend(bytes, size);
    return 0;
}
#else
static uint64_t whole_caribbean_analysis(void) {
    run r = {0};
    uint64_t *workspace = malloc(8 * pf_cs_workspace_words()), counts[PF_CS_CODES] = {0};
    int64_t gains[10 * PF_CS_OUTCOMES];
    for (int i = 0; i < 10 * PF_CS_OUTCOMES; i++)
        gains[i] = (const int64_t[]){0, 2, 4 + i, 1, -2}[i % PF_CS_OUTCOMES];
    if (!pf_cs_count_deals(NULL, gains, 1, workspace, counts, NULL))
        abort();
    free(workspace);
    NOTE_ALL(&r, counts, PF_CS_CODES);
    return r.sum;
}

int main(int count, char **arguments) {
    pf_rng rng;
    pf_rng_seed(&rng, 1, 0);
    uint64_t sum = 0;
    for (long inputs = count > 1 ? atol(arguments[1]) : 2000; inputs > 0; inputs--) {
        uint8_t bytes[300];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)pf_rng_next(&rng);
        sum = pf_mix(sum + on_every_backend(bytes, sizeof bytes));
    }
    int best = pf_best_backend();
    printf("%s %016llx\n", (const char *[]){"portable", "neon", "avx2", "avx512"}[best],
           (unsigned long long)(sum + whole_caribbean_analysis()));
    return 0;
}
#endif
