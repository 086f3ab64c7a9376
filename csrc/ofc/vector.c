/* Pineapple OFC at a table of a vector. Its plain twin is OfcEnv. */
#include <string.h>

#include "ofc/play.h"
#include "ofc/position.h"
#include "pineapple/pots.h"
#include "vector/hooks.h"

#define SEATS PF_OFC_MOST_PLAYERS
#define OPENING_CARDS 5
#define LATER_CARDS 3
#define STREETS 5
#define DISCARDED 3 /* a card's place, after the three rows */
#define SETTINGS 10
#define POINTS 100.0 /* scales the points of a setting */
#define CARD_FEATURES (13 + 4)
#define OWN_FEATURES(deck) (2 * (deck) + OPENING_CARDS * CARD_FEATURES + 3 * SETTINGS)
#define SIZES (PF_OFC_MOST_CARDS - PF_OFC_FANTASYLAND_CARDS + 1)
#define SEAT_FEATURES(deck) (3 * (deck) + 3 + SIZES)

enum { FIRST_LATER = 243, FIRST_SETTING = FIRST_LATER + 27, ACTIONS = FIRST_SETTING + SETTINGS };
_Static_assert(ACTIONS <= PF_VEC_MOST_ACTIONS, "a mask must fit the vector's");

/* The arrays go by seat, and the turns in the order of play. */
typedef struct {
    uint64_t rows[SEATS][3], discards[SEATS];
    uint64_t turn_cards[SEATS * STREETS];
    uint8_t turn_seats[SEATS * STREETS], earned[SEATS];
    int turn, turns;
    int players, first; /* the player in seat 0 */
    pf_ofc_seating seats[SEATS];
    int setting_count; /* of the seat to act, in Fantasyland */
    pf_ofc_setting settings[SETTINGS];
} table;

static const pf_vec_ofc *setup_of(const pf_vec *vec) { return (const pf_vec_ofc *)vec->game; }

/* Seats the players for the Fantasyland that they have earned. */
static void carry_over(const pf_vec_ofc *setup, table *t) {
    const int moved = setup->table.button_moves ? 1 : 0;
    pf_ofc_seating before[SEATS];
    memcpy(before, t->seats, sizeof before);
    for (int seat = 0; seat < t->players; seat++) {
        const int was = (seat + moved) % t->players;
        t->seats[seat] = before[was];
        pf_ofc_carry_over(&t->seats[seat], t->earned[was], setup->table.repeats_allowed,
                          &setup->objective->rules, setup->no_repeat);
    }
    t->first = (t->first + moved) % t->players;
}

static void add_turn(table *t, int seat, uint64_t cards) {
    t->turn_seats[t->turns] = (uint8_t)seat;
    t->turn_cards[t->turns++] = cards;
}

/* Fantasyland is dealt in the first round, and set last. */
static void deal(const pf_vec *vec, void *state, const uint8_t *deck, int new_episode) {
    const pf_vec_ofc *setup = setup_of(vec);
    table *t = state;
    uint64_t fantasy[SEATS] = {0};
    if (new_episode) {
        t->players = setup->table.players;
        t->first = 0;
        for (int seat = 0; seat < SEATS; seat++)
            t->seats[seat] = (pf_ofc_seating){.rules = &setup->objective->rules};
    } else {
        carry_over(setup, t);
    }
    memset(t->rows, 0, sizeof t->rows);
    memset(t->discards, 0, sizeof t->discards);
    t->turn = t->turns = t->setting_count = 0;
    for (int street = 0; street < STREETS; street++)
        for (int seat = 0; seat < t->players; seat++) {
            if (!t->seats[seat].dealt)
                add_turn(t, seat, pf_draw(&deck, street ? LATER_CARDS : OPENING_CARDS));
            else if (!street)
                fantasy[seat] = pf_draw(&deck, t->seats[seat].dealt);
        }
    for (int seat = 0; seat < t->players; seat++)
        if (fantasy[seat])
            add_turn(t, seat, fantasy[seat]);
}

static int is_over(const table *t) { return t->turn == t->turns; }

static int seat_to_act(const table *t) { return t->turn_seats[t->turn]; }

static int player_in(const table *t, int seat) { return (t->first + seat) % t->players; }

static void to_act(const pf_vec *vec, void *const *tables, size_t count, int64_t *players) {
    (void)vec;
    for (size_t at = 0; at < count; at++) {
        const table *t = tables[at];
        players[at] = is_over(t) ? 0 : player_in(t, seat_to_act(t));
    }
}

/* Lists up to five cards from the highest, and returns how many there are. */
static int in_order(uint64_t cards, uint8_t *listed) {
    uint64_t by_number = 0;
    int count = 0;
    for (; cards; cards &= cards - 1, count++)
        by_number |= UINT64_C(1) << pf_bit_card(pf_ctz(cards));
    for (int at = count; at--; by_number &= by_number - 1)
        listed[at] = (uint8_t)pf_ctz(by_number);
    return count;
}

static void solve(const pf_vec_ofc *setup, table *t, int wanted) {
    const int own = seat_to_act(t);
    pf_ofc_values boards[SEATS];
    for (int seat = 0; seat < t->players; seat++)
        boards[seat] = pf_ofc_evaluate(&setup->objective->rules, t->rows[seat]);
    const pf_ofc_problem problem = pf_ofc_fantasyland_problem(
        &setup->table, setup->objective, t->seats, own, t->turn_cards[t->turn], boards);
    t->setting_count = pf_ofc_solve(t->seats[own].rules, &problem, wanted, t->settings);
}

static void offer_moves(const pf_vec *vec, table *t, uint8_t *legal) {
    const uint64_t *rows = t->rows[seat_to_act(t)];
    if (t->seats[seat_to_act(t)].dealt) {
        solve(setup_of(vec), t, SETTINGS);
        memset(legal + FIRST_SETTING, 1, (size_t)t->setting_count);
    } else if (!pf_ofc_cards_on(rows)) {
        /* All fit but four or five cards on top: the numbers with at most one digit above 0. */
        memset(legal + 1, 1, FIRST_LATER - 1);
        for (int digit = 1; digit < FIRST_LATER; digit *= 3)
            legal[digit] = legal[2 * digit] = 0;
    } else {
        int room[3];
        for (int row = 0; row < 3; row++)
            room[row] = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]);
        for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
                for (int discard = 0; discard < 3; discard++)
                    legal[FIRST_LATER + 9 * discard + 3 * a + b] =
                        a == b ? room[a] >= 2 : room[a] && room[b];
    }
}

static void offer(const pf_vec *vec, void *const *tables, size_t count, uint8_t *restrict legal) {
    for (size_t at = 0; at < count; at++)
        if (!is_over(tables[at]))
            offer_moves(vec, tables[at], legal + at * ACTIONS);
}

/* The number of the move that leaves these rows. */
static unsigned number_of(uint64_t cards, const uint64_t *rows) {
    uint8_t listed[OPENING_CARDS];
    unsigned digits = 0, start = 0;
    for (int at = 0, count = in_order(cards, listed); at < count; at++) {
        unsigned place = 0;
        while (place < DISCARDED && !(rows[place] & pf_card_bit(listed[at])))
            place++;
        if (place == DISCARDED)
            start = FIRST_LATER + 9 * (unsigned)at;
        else
            digits = 3 * digits + place;
    }
    return start + digits;
}

static unsigned choose_quickly(const pf_vec *vec, void *state) {
    const pf_vec_ofc *setup = setup_of(vec);
    table *t = state;
    const int own = seat_to_act(t);
    if (t->seats[own].dealt) {
        solve(setup, t, 1);
        return FIRST_SETTING;
    }
    uint64_t rows[3], seen = t->discards[own];
    memcpy(rows, t->rows[own], sizeof rows);
    for (int seat = 0; seat < t->players; seat++)
        seen |= pf_ofc_cards_on(t->rows[seat]);
    const pf_ofc_opponents opponents =
        pf_ofc_opponents_of(setup->objective, (const uint64_t *)t->rows, t->players, own);
    pf_ofc_quick(setup->objective, rows, t->turn_cards[t->turn], seen, &opponents);
    return number_of(t->turn_cards[t->turn], rows);
}

/* Adds cards to the rows, as a number outside Fantasyland says. */
static void place(uint64_t cards, unsigned number, uint64_t *rows) {
    uint8_t listed[OPENING_CARDS];
    const int discard = number < FIRST_LATER ? -1 : (int)(number - FIRST_LATER) / 9;
    unsigned digits = number % FIRST_LATER;
    for (int at = in_order(cards, listed); at--;)
        if (at != discard) {
            rows[digits % 3] |= pf_card_bit(listed[at]);
            digits /= 3;
        }
}

static int64_t after_rake(int64_t points, pf_rake rake) {
    return points > 0 ? (int64_t)pf_pa_after_rake((uint64_t)points, &rake) : points;
}

static pf_vec_progress settle(const pf_vec *vec, void *state, int64_t *won) {
    const pf_vec_ofc *setup = setup_of(vec);
    table *t = state;
    pf_ofc_values boards[SEATS];
    pf_sim_ofc_record records[SEATS];
    pf_vec_progress progress = PF_VEC_EPISODE_OVER;
    for (int seat = 0; seat < t->players; seat++)
        boards[seat] = pf_ofc_evaluate(&setup->objective->rules, t->rows[seat]);
    pf_ofc_settle_hand(&setup->table, t->seats, boards, records);
    for (int seat = 0; seat < t->players; seat++) {
        won[player_in(t, seat)] = after_rake(records[seat].chips, setup->rake);
        t->earned[seat] = (uint8_t)records[seat].earned;
        if (t->earned[seat])
            progress = PF_VEC_HAND_OVER;
    }
    return progress;
}

static void play_turn(table *t, unsigned number) {
    const int own = seat_to_act(t);
    const uint64_t cards = t->turn_cards[t->turn++];
    if (number >= FIRST_SETTING)
        memcpy(t->rows[own], t->settings[number - FIRST_SETTING].rows, sizeof t->rows[own]);
    else
        place(cards, number, t->rows[own]);
    t->discards[own] |= cards & ~pf_ofc_cards_on(t->rows[own]);
    t->setting_count = 0;
}

static void play(const pf_vec *vec, void *const *tables, size_t count, const int64_t *numbers,
                 uint8_t *over) {
    (void)vec;
    for (size_t at = 0; at < count; at++) {
        table *t = tables[at];
        play_turn(t, (unsigned)numbers[at]);
        over[at] = (uint8_t)is_over(t);
    }
}

static float clipped(double value) { return (float)(value < 0 ? 0 : value < 1 ? value : 1); }

static void observe_seat(const table *t, int seat, unsigned jokers, float *features) {
    const int over = is_over(t), dealt = t->seats[seat].dealt;
    for (int row = 0; row < 3; row++)
        features = pf_vec_flag(features, dealt && !over ? 0 : t->rows[seat][row]) + jokers;
    *features++ = seat == t->players - 1;
    *features++ = !over && seat == seat_to_act(t);
    *features++ = t->seats[seat].repeats > 0;
    if (dealt)
        features[dealt - PF_OFC_FANTASYLAND_CARDS] = 1;
}

static void observe_table(const table *t, unsigned jokers, int64_t player, float *features) {
    const int own = ((int)player + t->players - t->first) % t->players;
    const uint64_t held = is_over(t) ? 0 : t->turn_cards[t->turn];
    uint8_t listed[OPENING_CARDS];
    features = pf_vec_flag(features, held) + jokers;
    features = pf_vec_flag(features, t->discards[own]) + jokers;
    for (int at = in_order(t->seats[own].dealt ? 0 : held, listed); at--;) {
        if (listed[at] >= 52) { /* a joker is of every rank and suit */
            for (int i = 0; i < CARD_FEATURES; i++)
                features[CARD_FEATURES * at + i] = 1;
            continue;
        }
        features[CARD_FEATURES * at + listed[at] / 4] = 1;
        features[CARD_FEATURES * at + 13 + listed[at] % 4] = 1;
    }
    features += CARD_FEATURES * OPENING_CARDS;
    for (int at = 0; at < t->setting_count; at++) {
        features[3 * at] = clipped(t->settings[at].royalties / POINTS);
        features[3 * at + 1] = clipped(0.5 + t->settings[at].points / (4 * POINTS));
        features[3 * at + 2] = t->settings[at].repeats != 0;
    }
    features += 3 * SETTINGS;
    for (int step = 0; step < t->players; step++, features += SEAT_FEATURES(52 + jokers))
        observe_seat(t, (own + step) % t->players, jokers, features);
}

static void observe(const pf_vec *vec, void *const *tables, size_t count, const int64_t *players,
                    float *features) {
    const size_t width = vec->game->features;
    for (size_t at = 0; at < count; at++, features += width) {
        memset(features, 0, width * sizeof *features);
        observe_table(tables[at], vec->game->jokers, players[at], features);
    }
}

int pf_vec_make_ofc(pf_vec_ofc *ofc) {
    static const pf_vec_hooks HOOKS = {.deal = deal,
                                       .to_act = to_act,
                                       .offer = offer,
                                       .choose = choose_quickly,
                                       .play = play,
                                       .settle = settle,
                                       .observe = observe};
    const unsigned players = (unsigned)ofc->table.players;
    if (players < 2 || players > SEATS || ofc->table.stake != 1 || !ofc->objective ||
        !ofc->objective->model || !ofc->no_repeat || ofc->rake.parts > PF_RAKE_PARTS)
        return 0;
    const unsigned jokers = ofc->objective->rules.jokers;
    ofc->game =
        (pf_vec_game){.hooks = &HOOKS,
                      .table_bytes = sizeof(table),
                      .players = players,
                      .features = OWN_FEATURES(52 + jokers) + SEAT_FEATURES(52 + jokers) * players,
                      .actions = ACTIONS,
                      .cards = PF_OFC_MOST_CARDS * players,
                      .jokers = jokers};
    return 1;
}
