/* The parts of exercise.c for Crazy Pineapple. */
#include "api/pineapple.h"
#include "api/replay.h"

/* A sound heads-up history, with lines dropped, added and damaged. */
static void history(run *r) {
    static const char *const LINES[] = {
        "d dh p1 AsKs\n", "d dh p2 QhQd\n", "p2 cbr 6\n",     "p1 cc\n",
        "d db Ah7c2d\n",  "p1 cc\n",        "p2 cc\n",        "d db 3s\n",
        "p1 cbr 4\n",     "p2 cc\n",        "d db 9h\n",      "p1 cc\n",
        "p2 cc\n",        "p1 sm AsKs\n",   "p2 sm\n",        "p1 f\n",
        "p3 f\n",         "p2 cbr 50\n",    "d dh p3 ????\n", "p14 cbr 999999999999999999999\n"};
    pf_opening opening = {.small_bet = 2, .big_bet = 2, .level = 2, .step = 2, .count = 1};
    opening.seats = take(r, 8) == 7 ? (uint64_t)number(r, 2, PF_REPLAY_SEATS) : 2;
    opening.first = rarely(r) ? take(r, 20) : 1;
    opening.fixed = take(r, 8) == 7;
    opening.burnt = cards(r, (int)take(r, 2));
    opening.bets[0] = 2;
    opening.bets[1] = 1;
    for (int seat = 0; seat < PF_REPLAY_SEATS; seat++)
        opening.stacks[seat] = 60 - take(r, 61);
    char typed[1024];
    size_t size = 0;
    for (unsigned line = 0; line < 15 && opening.actions < 30; opening.actions++) {
        const char *text = take(r, 16) == 15 ? LINES[take(r, 20)] : LINES[line++];
        memcpy(typed + size, text, strlen(text));
        size += strlen(text);
        line += (unsigned)rarely(r);
    }
    if (take(r, 4) == 3) {
        size_t at = take(r, (unsigned)size);
        typed[at] = (char)take(r, 256);
        size = take(r, 2) ? size : at;
    }
    const char *text = memcpy(room(r, size), typed, size);
    uint64_t stacks[PF_REPLAY_SEATS];
    if (pf_replay((const char *)&opening, text, size, stacks))
        NOTE_ALL(r, stacks, opening.seats);
}

static void pineapple(run *r) {
    int seats = 2 + (int)take(r, 13), hole_cards = 2 + (int)take(r, 2), high_low = (int)take(r, 2);
    size_t n = take(r, 150), width = (size_t)(seats * hole_cards);
    const uint8_t *dealt = rows_of(r, n, (int)width + 5);
    uint8_t *holes = room(r, n * width), *boards = room(r, n * 5), *folded = room(r, (size_t)seats);
    for (size_t i = 0; i < n; i++) {
        memcpy(holes + i * width, dealt + i * (width + 5), width);
        memcpy(boards + i * 5, dealt + i * (width + 5) + width, 5);
    }
    int64_t *put_in = room(r, 8 * (size_t)seats), *dead = room(r, 8 * (size_t)seats);
    for (int seat = 0; seat < seats; seat++) {
        put_in[seat] = rarely(r) ? (int64_t)(word(r) >> 1) : take(r, 20);
        dead[seat] = take(r, 2);
        folded[seat] = take(r, 4) == 3;
    }
    pf_pa_showdowns rows = {holes, boards, put_in, dead,       folded,  0,
                            0,     0,      seats,  hole_cards, high_low};
    int64_t *nets = room(r, 8 * n * (size_t)seats);
    NOTE_ALL(r, nets, pf_pa_settle(&rows, n, nets) * (size_t)seats);

    pf_pa_table table = {.seats = seats, .hole_cards = hole_cards, .high_low = high_low};
    table.discard = number(r, 0, 2);
    table.pots = number(r, 1, 3);
    for (int pot = 0; pot < table.pots; pot++) {
        table.amounts[pot] = take(r, 999);
        table.eligible[pot] = (uint16_t)(rarely(r) ? take(r, 65536) : (1u << seats) - (1u << pot));
    }
    pf_pa_tally *tallies = room(r, sizeof *tallies * (size_t)seats);
    size_t start = take(r, 100);
    if (pf_pa_play(&table, policies[high_low], word(r), 1, start, start + n, tallies))
        for (int seat = 0; seat < seats; seat++)
            note(r, tallies[seat].taken + tallies[seat].lows + tallies[seat].categories[1]);
    const uint8_t *hole = rows_of(r, 1, 3);
    note(r, (uint64_t)pf_policy_discard(policies[high_low], hole, r->deck, take(r, 4)));
}

static void pineapple_or_history(run *r) { (take(r, 2) ? pineapple : history)(r); }
