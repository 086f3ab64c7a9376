/* The parts of exercise.c for Crazy Pineapple. */
#include "api/hand.h"
#include "api/pineapple.h"
#include "api/player.h"
#include "api/replay.h"
#include "core/bits.h"

/* Mostly a few chips, so that stacks and blinds often tie. */
static uint64_t some_chips(run *r, unsigned below) {
    return rarely(r) ? PF_BET_MOST_CHIPS + 1 - take(r, 9) : take(r, below);
}

static uint64_t chips_at_table(const pf_betting *b) {
    uint64_t chips = b->phase == PF_SETTLED ? 0 : b->dead;
    for (unsigned seat = 0; seat < b->seats; seat++)
        chips +=
            b->stacks[seat] + b->bets[seat] + (b->phase == PF_SETTLED ? 0 : b->collected[seat]);
    return chips;
}

static pf_rake any_rake(run *r) {
    pf_rake rake = {0};
    if (take(r, 2)) {
        rake.cap = take(r, 2) ? UINT64_MAX : take(r, 9);
        rake.parts = take(r, 102) * (PF_RAKE_PARTS / 100);
        rake.no_flop_no_drop = (uint8_t)take(r, 2);
    }
    return rake;
}

/* Any action. It must be taken if it was offered, and otherwise change nothing. */
static void any_action(run *r, pf_betting *b) {
    pf_bet_options options = pf_bet_legal(b);
    unsigned action = take(r, PF_DISCARD + 2);
    uint64_t total = take(r, 2) ? options.least : options.most;
    total = total + take(r, 3) - 1;
    int offered = options.actions >> action & 1 &&
                  (action != PF_RAISE || (options.least <= total && total <= options.most));
    pf_betting before;
    memcpy(&before, b, sizeof before);
    if (pf_bet_apply(b, (pf_bet_action)action, total) != offered ||
        (!offered && memcmp(&before, b, sizeof before)))
        abort();
    note(r, options.to_call + options.least + options.most + b->turn);
}

static pf_bet_rules betting_rules(run *r) {
    pf_bet_rules rules = {0};
    rules.structure = (pf_bet_structure)number(r, 0, PF_NO_LIMIT);
    rules.discard = (pf_bet_timing)number(r, 0, PF_TIMING_NEVER);
    rules.big_blind = 1 + some_chips(r, 4);
    rules.small_bet = 1 + some_chips(r, 4);
    rules.big_bet = rules.small_bet + take(r, 4);
    rules.spread_most = rules.big_bet + take(r, 8);
    rules.cap = take(r, 5);
    rules.uncapped_heads_up = (uint8_t)take(r, 2);
    rules.open_fold = (uint8_t)take(r, 2);
    rules.high_low = (uint8_t)take(r, 2);
    rules.rake = any_rake(r);
    return rules;
}

/* A hand on the betting machine, which must end and keep every chip but the rake. */
static void betting(run *r) {
    const pf_bet_rules rules = betting_rules(r);
    unsigned seats = (unsigned)number(r, 2, take(r, 2) ? 4 : PF_PA_MOST_SEATS);
    uint64_t *stacks = room(r, 8 * seats), *holes = room(r, 8 * seats), chips = 0;
    uint8_t *mucked = room(r, seats);
    pf_bet_forced forced = {.bomb_pot = take(r, 8) == 7};
    int deep = take(r, 16) == 15;
    for (unsigned seat = 0; seat < seats && seat < PF_PA_MOST_SEATS; seat++) {
        chips += stacks[seat] = deep ? PF_BET_MOST_CHIPS - take(r, 9) : 1 + some_chips(r, 40);
        uint64_t *kinds[] = {forced.blinds, forced.antes, forced.dead, forced.posts};
        uint64_t *kind = kinds[take(r, 4)];
        kind[seat] = rarely(r) ? word(r) : take(r, 6);
        holes[seat] = cards(r, rules.discard == PF_TIMING_AT_SHOWDOWN ? 3 : 2);
        mucked[seat] = take(r, 4) == 3 ? (uint8_t)take(r, 256) : 0;
    }
    pf_betting *b = room(r, sizeof *b);
    if (!pf_bet_start(b, &rules, &forced, seats, stacks))
        return;
    for (unsigned tries = take(r, 100); tries; tries--)
        any_action(r, b);
    while (b->waiting)
        if (!pf_bet_apply(b, PF_CHECK, 0) && !pf_bet_apply(b, PF_CALL, 0) &&
            !pf_bet_apply(b, PF_DISCARD, 0))
            abort();
    note(r, (uint64_t)pf_bet_showdown(b, holes, cards(r, 5), mucked));
    if (chips_at_table(b) > chips || chips - chips_at_table(b) > rules.rake.cap)
        abort();
    NOTE_ALL(r, b->stacks, seats);
}

static void any_setup(run *r, pf_hand_setup *setup) {
    setup->rules.betting = betting_rules(r);
    setup->rules.showdown_in_order = (uint8_t)take(r, 2);
    setup->rules.max_runs = (uint8_t)number(r, 1, PF_HAND_MOST_RUNS);
    setup->seats = (uint8_t)number(r, 2, take(r, 2) ? 4 : PF_PA_MOST_SEATS);
    setup->forced.bomb_pot = take(r, 8) == 7;
    const unsigned crowded = take(r, 4) == 3; /* every kind of forced bet, from every seat */
    for (unsigned seat = 0; seat < setup->seats && seat < PF_PA_MOST_SEATS; seat++) {
        pf_bet_forced *forced = &setup->forced;
        uint64_t *kinds[] = {forced->blinds, forced->antes, forced->dead, forced->posts};
        setup->stacks[seat] = 1 + some_chips(r, 40);
        for (unsigned kind = 0; kind < 4; kind++)
            kinds[kind][seat] = crowded;
        uint64_t *kind = kinds[take(r, 4)];
        kind[seat] += take(r, 6);
        if (take(r, 8) == 7)
            setup->mucks[setup->muck_count++] = (uint8_t)(seat + rarely(r));
    }
    setup->card_count = (uint8_t)(take(r, 4) ? 52 : take(r, 54));
    for (unsigned at = 0; at < 52; at++)
        setup->cards[at] = card(r);
    if (rarely(r))
        setup->cards[0] = (uint8_t)take(r, 256);
}

/* Plays a move into a log of the exact size that is promised. A refusal must change nothing. */
static int try_move(run *r, pf_hand *hand, pf_event *log, unsigned move, uint64_t argument) {
    pf_hand before;
    size_t length = 0;
    memcpy(&before, hand, sizeof before);
    const pf_refusal refusal = pf_hand_apply(hand, (pf_move)move, argument, log, &length);
    if (refusal ? length || memcmp(&before, hand, sizeof before) : !length)
        abort();
    pf_hand_reveal(hand, log, length);
    for (size_t at = 0; at < length; at++)
        note(r, log[at].chips + log[at].kind + log[at].cards[0]);
    return !refusal;
}

/* A hand with its dealer, which must end, and whose wins and rake must be the whole pot. */
static void whole_hand(run *r) {
    pf_hand_setup *setup = room(r, sizeof *setup);
    pf_hand *hand = room(r, sizeof *hand);
    pf_event *log = room(r, PF_HAND_MOVE_EVENTS * sizeof *log);
    pf_event *payout = room(r, PF_HAND_PAYOUT_EVENTS * sizeof *payout);
    const pf_table *table = &hand->table;
    any_setup(r, setup);
    if (!pf_hand_start(hand, setup, room(r, PF_HAND_START_EVENTS * sizeof *log)))
        return;
    for (unsigned tries = take(r, 120); tries; tries--) {
        const unsigned move = take(r, PF_MOVE_RUN + 2), small = take(r, 54);
        const uint64_t edge = take(r, 2) ? table->options.least : table->options.most;
        try_move(r, hand, log, move, move == PF_MOVE_RAISE ? edge + small % 3 - 1 : small);
    }
    while (table->decision != PF_HAND_OVER)
        if (!try_move(r, hand, log, PF_MOVE_CHECK, 0) && !try_move(r, hand, log, PF_MOVE_CALL, 0) &&
            !try_move(r, hand, log, PF_MOVE_RUN, table->most_runs) &&
            !try_move(r, hand, log, PF_MOVE_SHOW, 0) &&
            !try_move(r, hand, log, PF_MOVE_DISCARD, hand->cards[3 * table->player]))
            abort();
    uint64_t unpaid = table->betting.dead, lost = 0;
    for (unsigned seat = 0; seat < setup->seats; seat++) {
        unpaid += table->betting.collected[seat];
        lost += setup->stacks[seat] - table->betting.stacks[seat];
    }
    for (size_t at = pf_hand_payout(hand, payout); at-- > 0;) {
        unpaid -= payout[at].chips;
        lost -= payout[at].kind == PF_EVENT_RAKE ? payout[at].chips : 0;
    }
    if (unpaid || lost)
        abort();
    NOTE_ALL(r, table->betting.stacks, setup->seats);
}

/* A sound heads-up history, with lines dropped, added and damaged. */
static void history(run *r) {
    static const char *const LINES[] = {"d dh p1 AsKs5d\n",
                                        "d dh p2 ??????\n",
                                        "p2 cbr 6\n",
                                        "p1 cc\n",
                                        "d db Ah7c2d\n",
                                        "p1 sd 5d\n",
                                        "p2 sd ??\n",
                                        "p1 cc\n",
                                        "p2 cc\n",
                                        "d db 3s\n",
                                        "p1 cbr 4\n",
                                        "p2 cc\n",
                                        "d db 9h\n",
                                        "p1 cc\n",
                                        "p2 cc\n",
                                        "p1 sm AsKs\n",
                                        "p2 sm QhQd\n",
                                        "p2 sm\n",
                                        "p1 f\n",
                                        "p3 f\n",
                                        "p2 cbr 50\n",
                                        "d dh p3 ????\n",
                                        "p14 cbr 999999999999999999999\n"};
    enum { SOUND = 17, ALL = sizeof LINES / sizeof *LINES };
    pf_bet_rules rules = {.big_blind = 2, .small_bet = 2, .big_bet = 2};
    rules.structure = take(r, 8) == 7 ? PF_FIXED_LIMIT : PF_NO_LIMIT;
    rules.discard = take(r, 8) == 7 ? (pf_bet_timing)take(r, 5) : PF_TIMING_ON_FLOP;
    rules.high_low = (uint8_t)take(r, 2);
    const pf_bet_forced forced = {.blinds = {2, 1}};
    unsigned seats = take(r, 8) == 7 ? (unsigned)number(r, 2, PF_PA_MOST_SEATS) : 2;
    uint64_t stacks[PF_PA_MOST_SEATS];
    for (int seat = 0; seat < PF_PA_MOST_SEATS; seat++)
        stacks[seat] = 60 - take(r, 61);
    char typed[1024];
    size_t size = 0, actions = 0;
    for (unsigned line = 0; line < SOUND && actions < 30; actions++) {
        const char *text = take(r, 16) == 15 ? LINES[take(r, ALL)] : LINES[line++];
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
    uint64_t burnt = cards(r, (int)take(r, 2));
    uint64_t won[PF_PA_MOST_SEATS];
    pf_betting b;
    if (pf_bet_start(&b, &rules, &forced, seats, stacks) &&
        pf_replay(&b, burnt, text, size, actions, won))
        NOTE_ALL(r, b.stacks, seats);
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
    pf_pa_showdowns rows = {.holes = any_view(r, holes, n, (int)width),
                            .boards = any_view(r, boards, n, 5),
                            .put_in = view_of(r, n, slab_of(put_in, 0, seats, 8)),
                            .dead = view_of(r, n, slab_of(dead, 0, seats, 8)),
                            .folded = view_of(r, n, slab_of(folded, 0, seats, 1)),
                            .saw_flop = view_of(r, n, slab_of(boards, 5, 1, 1)),
                            .seats = seats,
                            .hole_cards = hole_cards,
                            .high_low = high_low};
    rows.rake = any_rake(r);
    int64_t *nets = room(r, 8 * n * (size_t)seats);
    NOTE_ALL(r, nets, pf_pa_settle(&rows, nets) * (size_t)seats);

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

/* Automatic players at any table, then one decision that is now and then out of range. */
static void player(run *r) {
    const pf_bet_rules rules = betting_rules(r);
    const pf_bet_forced forced = {.blinds = {1, 2}};
    pf_player_table table = {
        .rules = &rules, .forced = &forced, .policy = policies[rules.high_low]};
    table.seats = (unsigned)number(r, 2, take(r, 2) ? 3 : PF_PA_MOST_SEATS);
    table.first = take(r, 20);
    table.rotate = (uint8_t)take(r, 2);
    table.adjusted = (uint8_t)rarely(r);
    for (unsigned seat = 0; seat < PF_PA_MOST_SEATS; seat++) {
        table.stacks[seat] = 1 + some_chips(r, 200) / 16 + take(r, 60);
        table.automatic[seat] = (uint8_t)take(r, 2);
    }
    const size_t start = take(r, 70), words = 2 * table.seats * sizeof(pf_player_record) / 8;
    int64_t *records = room(r, 8 * words);
    if (pf_player_play(models[PF_NETWORK_PINEAPPLE], &table, word(r), 0, start, start + 2,
                       (pf_player_record *)records))
        NOTE_ALL(r, records, words);

    pf_action_history actions_so_far = {0};
    uint8_t board[5];
    for (int at = 0; at < 5; at++)
        board[at] = rarely(r) ? (uint8_t)take(r, 256) : card(r);
    pf_public_state state = {
        .history = &actions_so_far, .stacks = table.stacks, .bets = forced.blinds, .pot = 3};
    state.collected = table.stacks;
    state.rake = rules.rake;
    state.high_low = rules.high_low;
    state.board = board;
    state.policy = table.policy;
    state.big_blind = rules.big_blind;
    state.discard = rules.discard;
    state.seats = table.seats;
    state.seat = take(r, 3);
    state.live = take(r, 8);
    state.street = (unsigned)number(r, 0, PF_RIVER);
    state.options.to_call = some_chips(r, 9);
    state.options.least = some_chips(r, 20);
    state.options.most = some_chips(r, 90);
    const pf_hole hole = {.held = cards(r, number(r, 2, 3))};
    uint64_t totals[PF_PLAYER_MOVES];
    float chances[PF_PLAYER_MOVES];
    uint64_t kept = 0;
    uint8_t safe = 0;
    note(r, (uint64_t)pf_player_safe_calls(&state, &hole, 1, &safe));
    note(r, (uint64_t)pf_player_keep(state.policy, state.discard, board, &hole.held, 1, &kept));
    note(r, kept + safe);
    if (pf_player_chances(models[PF_NETWORK_PINEAPPLE], &state, &hole, 1, totals, chances))
        for (int move = 0; move < PF_PLAYER_MOVES; move++) {
            note(r, totals[move]);
            note_real(r, chances[move]);
        }

    pf_luck_inputs luck_inputs = {
        .policy = table.policy, .rake = rules.rake, .discard = rules.discard};
    luck_inputs.seats = table.seats;
    luck_inputs.live = state.live;
    luck_inputs.high_low = rules.high_low;
    memcpy(luck_inputs.put_in, table.stacks, sizeof luck_inputs.put_in);
    memcpy(luck_inputs.board, board, sizeof board);
    for (unsigned seat = 0; seat < table.seats; seat++)
        luck_inputs.dealt |= luck_inputs.held[seat] = cards(r, number(r, 2, 3));
    double luck[PF_PA_MOST_SEATS] = {0};
    if (pf_add_luck(&luck_inputs, state.street, word(r), luck))
        note_real(r, luck[1]);
}

static void pineapple_or_history(run *r) {
    static void (*const PARTS[])(run *) = {pineapple, history, betting, whole_hand, player};
    PARTS[take(r, 5)](r);
}
