/* Deals the training hands, and rolls a hand out from any point to see what a seat ends with. */
#include <string.h>

#include "core/deal.h"
#include "games.h"
#include "pineapple/player/network.h"

#define STREETS 4
#define ALL_IN_BOARDS 10

static _Alignas(64) pf_player_net nets[STREETS];
static pf_policy *policies[2];

/* A game and a board, which several hands share: their fields cost more than a hand does. */
static struct {
    pf_bet_rules rules;
    const pf_policy *policy;
    uint8_t cards[52]; /* the board first */
    pf_field fields[STREETS];
} board;

/* One line of betting in a hand. A rollout plays on a copy of it. */
typedef struct {
    pf_betting betting;
    pf_action_history history;
} line;

static const uint8_t NONE_MUCKED[PF_PA_MOST_SEATS] = {0};

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t card = *a;
    *a = *b;
    *b = card;
}

static void new_board(void) {
    board.rules = random_rules();
    board.policy = policies[board.rules.high_low];
    pf_shuffle_seeded(pf_rng_next(&rng), 0, board.cards);
    pf_field *fields = board.fields;
    pf_field_start(fields, board.policy, board.rules.discard, board.rules.high_low);
    for (unsigned street = PF_FLOP; street <= PF_RIVER; street++) {
        fields[street] = fields[street - 1];
        pf_field_advance(&fields[street], board.cards, street);
    }
}

/* What all the lines of one hand share. */
static struct {
    unsigned undealt; /* the board, and the cards that nobody holds */
    pf_hole holes[PF_PA_MOST_SEATS];
    uint64_t seed;
    opponents opponents;
    float size_scale[PF_PA_MOST_SEATS]; /* so that the network faces bets of every size */
    /* These are worked out when first needed, and kept for the other lines. */
    pf_card_inputs card_inputs[4][PF_PA_MOST_SEATS];
    unsigned rated[4];                    /* by street, the seats that have card_inputs */
    pf_bet_hands shown[4][ALL_IN_BOARDS]; /* by the street on which the betting ended */
    unsigned judged;                      /* the streets that have `shown` */
} deal;

static void new_deal(line *l, unsigned seats) {
    *l = (line){0};
    start_hand(&l->betting, &board.rules, seats);
    deal.undealt = 52;
    for (unsigned seat = 0; seat < l->betting.seats; seat++) {
        deal.holes[seat].held = 0;
        for (unsigned card = 0; card < pf_bet_cards_dealt(&board.rules); card++) {
            const unsigned at = 5 + pf_rng_below(&rng, deal.undealt - 5);
            deal.holes[seat].held |= pf_card_bit(board.cards[at]);
            swap(&board.cards[at], &board.cards[--deal.undealt]);
        }
        deal.size_scale[seat] = with_chance(0.3f) ? log_uniform(0.45f, 1.8f) : 1;
    }
    deal.seed = pf_rng_next(&rng);
    deal.judged = 0;
    deal.opponents = random_opponents(l->betting.seats);
    memset(deal.rated, 0, sizeof deal.rated);
}

/* The random word of a decision depends only on the deal, the street, the seat and the raises so
 * far. So the rollouts of different moves share their luck: these are common random numbers. */
static uint64_t shared_random_word(const line *l) {
    const pf_betting *b = &l->betting;
    return pf_mix(deal.seed + (b->street * 16 + b->turn) * 256 + l->history.raises[b->street]);
}

/* Plays on until a learner is to bet. Returns 0 if the hand ends first. */
static int reach_learner(line *l) {
    pf_betting *b = &l->betting;
    while (b->waiting) {
        if (b->phase == PF_DISCARDING)
            pf_bet_apply(b, PF_DISCARD, 0); /* the policy's, made when the cards are read */
        else if (deal.opponents.styles[b->turn] == LEARNER)
            return 1;
        else
            play_scripted(b, &l->history, &deal.opponents, shared_random_word(l));
    }
    return 0;
}

/* Runs the network for the seat to act, and scales its raises by that seat's size_scale. */
static void run_policy(const line *l, pf_activations *activations, pf_menu *menu, float *chances) {
    const pf_betting *b = &l->betting;
    const pf_public_state state = pf_public_state_of(b, &l->history, board.cards, board.policy);
    pf_card_inputs *cards = &deal.card_inputs[b->street][b->turn];
    if (!(deal.rated[b->street] & pf_seat_bit(b->turn)))
        pf_card_inputs_of(&board.fields[b->street], deal.holes[b->turn], cards);
    deal.rated[b->street] |= pf_seat_bit(b->turn);
    pf_betting_inputs_of(&state, &activations->situation.betting, menu);
    activations->situation.cards = *cards;
    pf_forward(&nets[b->street], activations);
    pf_softmax(activations->logits, menu->offered, 0, chances);
    for (int move = PF_NET_RAISE; move < PF_PLAYER_MOVES - 1; move++)
        if (menu->totals[move])
            menu->totals[move] =
                legal_raise(&state.options,
                            b->level + deal.size_scale[b->turn] * (menu->totals[move] - b->level));
}

/* Values every seat's hand on so many runouts from `street`. An early all-in is averaged over
 * several, which takes noise out of its reward. */
static void value_showdowns(const line *l, unsigned street, int boards) {
    pf_betting all = l->betting;
    uint8_t cards[52];
    all.live = pf_all_seats(all.seats);
    memcpy(cards, board.cards, sizeof cards);
    for (int run = 0; run < boards; run++) {
        for (unsigned at = street ? 2 + street : 0; at < 5; at++)
            swap(&cards[at], &cards[at + pf_rng_below(&rng, deal.undealt - at)]);
        pf_judge_holes(&all, board.policy, deal.holes, cards, &deal.shown[street][run]);
    }
    deal.judged |= 1u << street;
}

/* Plays the line to its end by the current policy, and returns the chips that `seat` ends with. */
static float play_out(line *l, unsigned seat) {
    pf_betting *b = &l->betting;
    while (b->live >> seat & 1 && reach_learner(l)) {
        pf_activations activations;
        pf_menu menu;
        float chances[PF_PLAYER_MOVES];
        run_policy(l, &activations, &menu, chances);
        const unsigned move = pf_sample_move(chances, shared_random_word(l));
        pf_make_move(b, &l->history, move, menu.totals[move]);
    }
    if (!(b->live >> seat & 1))
        return (float)b->stacks[seat];
    if (!pf_several(b->live))
        return (float)(b->stacks[seat] + pf_bet_pot(b));
    unsigned street = PF_RIVER;
    while (street && !l->history.acted[street])
        street--;
    const int boards = street == PF_RIVER ? 1 : ALL_IN_BOARDS;
    float sum = 0;
    if (!(deal.judged >> street & 1))
        value_showdowns(l, street, boards);
    for (int run = 0; run < boards; run++) {
        pf_betting end = *b;
        pf_bet_settle(&end, &deal.shown[street][run], NONE_MUCKED);
        sum += (float)end.stacks[seat];
    }
    return sum / (float)boards;
}
