/* OFC by the quick player, with Fantasyland carried over. Its plain twin is poker_fast.ofc.Hand. */
#include "ofc/play.h"

#include "api/core.h"
#include "core/deal.h"
#include "ofc/position.h"

#define SEATS PF_OFC_MOST_PLAYERS
#define STREETS 5

pf_ofc_problem pf_ofc_fantasyland_problem(const pf_sim_ofc_table *table,
                                          const pf_ofc_objective *objective,
                                          const pf_ofc_seating *seats, int seat, uint64_t cards,
                                          const pf_ofc_values *boards) {
    const int others = table->players - 1;
    int repeat_cards = pf_ofc_repeat_cards(seats[seat].dealt, table->same_cards);
    double worth = objective->worth[pf_ofc_worth_index(repeat_cards)];
    pf_ofc_problem problem = {.cards = cards, .repeat_value = worth * others};
    for (int step = 1; step <= others; step++) {
        int other = (seat + step) % table->players;
        if (seats[other].dealt)
            problem.unseen++;
        else
            problem.opponents[problem.known++] = boards[other];
    }
    return problem;
}

static void play_hand(const pf_sim_ofc_table *table, const pf_ofc_objective *objective,
                      const pf_ofc_seating *seats, const uint8_t *deck, pf_ofc_values *boards) {
    const int players = table->players;
    uint64_t held[SEATS] = {0}, rows[SEATS][3] = {{0}}, placed = 0;
    for (int street = 0; street < STREETS; street++)
        for (int seat = 0; seat < players; seat++) {
            if (seats[seat].dealt) {
                held[seat] |= pf_draw(&deck, street ? 0 : seats[seat].dealt);
                continue;
            }
            uint64_t cards = pf_draw(&deck, street ? 3 : 5);
            pf_ofc_opponents opponents =
                pf_ofc_opponents_of(objective, (const uint64_t *)rows, players, seat);
            pf_ofc_quick(objective, rows[seat], cards, placed | held[seat], &opponents);
            held[seat] |= cards;
            placed |= pf_ofc_cards_on(rows[seat]);
        }
    for (int seat = 0; seat < players; seat++)
        boards[seat] = pf_ofc_evaluate(&objective->rules, rows[seat]);
    for (int seat = 0; seat < players; seat++)
        if (seats[seat].dealt) {
            const pf_ofc_problem problem =
                pf_ofc_fantasyland_problem(table, objective, seats, seat, held[seat], boards);
            pf_ofc_setting best;
            pf_ofc_solve(seats[seat].rules, &problem, 1, &best);
            boards[seat] = best.values;
        }
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

void pf_ofc_settle_hand(const pf_sim_ofc_table *table, const pf_ofc_seating *seats,
                        const pf_ofc_values *boards, pf_sim_ofc_record *out) {
    pf_ofc_standing standings[SEATS];
    for (int seat = 0; seat < table->players; seat++) {
        const pf_ofc_rules *rules = seats[seat].rules;
        const pf_ofc_values board = boards[seat];
        const int dealt = seats[seat].dealt;
        standings[seat] = pf_ofc_stand(rules, board);
        out[seat] = (pf_sim_ofc_record){
            .fouled = pf_ofc_fouled(rules, board),
            .royalties = standings[seat].royalties,
            .dealt = dealt,
            .earned = pf_ofc_earned_cards(rules, board, dealt, table->same_cards),
            .categories = {PF_CATEGORY(board.top), PF_CATEGORY(board.middle),
                           PF_CATEGORY(board.bottom)},
        };
    }
    for (int a = 0; a < table->players; a++)
        for (int b = a + 1; b < table->players; b++) {
            int64_t paid = table->stake * pf_ofc_settle(seats[a].rules, standings[a], standings[b]);
            if (seats[a].stack) { /* nobody wins or loses more than their stack in all */
                int64_t net_a = out[a].chips, net_b = out[b].chips;
                paid = smaller(paid, smaller(seats[a].stack - net_a, seats[b].stack + net_b));
                paid = -smaller(-paid, smaller(seats[a].stack + net_a, seats[b].stack - net_b));
            }
            out[a].chips += paid;
            out[b].chips -= paid;
        }
}

void pf_ofc_carry_over(pf_ofc_seating *player, int earned, int64_t repeats_allowed,
                       const pf_ofc_rules *rules, const pf_ofc_rules *no_repeat) {
    int stays = player->dealt && earned;
    player->repeats = stays ? player->repeats + 1 : 0;
    player->dealt = earned;
    player->rules = player->repeats < repeats_allowed ? rules : no_repeat;
}

static int is_valid(const pf_sim_ofc_table *table) {
    int good = table->players >= 2 && table->players <= SEATS && table->stake >= 1 &&
               table->stake <= PF_SIM_OFC_MOST_CHIPS;
    for (int player = 0; player < SEATS; player++)
        good &= table->stacks[player] >= 0 && table->stacks[player] <= PF_SIM_OFC_MOST_CHIPS;
    return good;
}

size_t pf_sim_ofc_play(const pf_sim_ofc_table *table, const pf_ofc_objective *objective,
                       const pf_ofc_rules *no_repeat, uint64_t seed, uint64_t start, uint64_t stop,
                       size_t most_hands, pf_sim_ofc_record *records) {
    if (!objective->model || !is_valid(table))
        return 0;
    const int players = table->players;
    size_t hands = 0;
    for (uint64_t round = start; round < stop && hands < most_hands; round++) {
        pf_ofc_seating by_player[SEATS], seats[SEATS];
        for (int player = 0; player < players; player++)
            by_player[player] =
                (pf_ofc_seating){.stack = table->stacks[player], .rules = &objective->rules};
        for (uint64_t step = 0, due = 1; due && hands < most_hands; step++, hands++) {
            uint64_t moves = (table->rotate ? round : 0) + (table->button_moves ? step : 0);
            const int first = (int)(moves % (uint64_t)players);
            uint8_t deck[PF_LARGEST_DECK];
            pf_ofc_values boards[SEATS];
            pf_sim_ofc_record by_seat[SEATS];
            for (int seat = 0; seat < players; seat++)
                seats[seat] = by_player[(first + seat) % players];
            pf_shuffle_seeded(pf_sim_seed(seed, round, step), objective->rules.jokers, deck);
            play_hand(table, objective, seats, deck, boards);
            pf_ofc_settle_hand(table, seats, boards, by_seat);
            due = 0;
            for (int player = 0; player < players; player++, records++) {
                pf_ofc_seating *own = &by_player[player];
                *records = by_seat[(player + players - first) % players];
                pf_ofc_carry_over(own, (int)records->earned, table->repeats_allowed,
                                  &objective->rules, no_repeat);
                if (own->dealt)
                    due = 1;
            }
        }
    }
    return hands;
}
