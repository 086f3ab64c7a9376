/* The adviser's samples: each move is played to the showdown, with the quick player in every seat.
 *
 * Three things cut the noise. Every move meets the same cards and the same opposing boards. One
 * shuffle is dealt PF_OFC_PLAYS times, each three cards further on, so that most cards come once on
 * each street. And the mover's last street is played with several draws from the cards left over.
 */
#include "core/random.h"
#include "ofc/position.h"

#include <string.h>

#define MOST_LAST_DRAWS 8
#define FANTASY_CHOICES 3 /* the settings that an opponent in Fantasyland picks among */

/* The boards that an opponent could finish with. One who plays after the mover chooses late. */
typedef struct {
    int count;
    pf_ofc_standing boards[PF_OFC_MOST_ENDINGS];
    double utility[PF_OFC_MOST_ENDINGS]; /* to its owner, but for the rows against the mover */
} replies;

/* One deal of the rest of the hand, as the mover meets it. */
typedef struct {
    int moves;
    uint64_t boards[PF_OFC_MOST_MOVES][3]; /* the mover's, after each move, at the last street */
    int draws; /* for the last street; none if the move itself finishes the board */
    uint64_t last[MOST_LAST_DRAWS];
    pf_ofc_opponents opponents; /* as they stand at the last street */
    replies others[PF_OFC_MOST_PLAYERS];
} rollout;

typedef struct {
    uint64_t boards[PF_OFC_MOST_PLAYERS][3], discards[PF_OFC_MOST_PLAYERS];
    uint64_t shown; /* the cards on all boards */
} layout;

typedef struct {
    const pf_ofc_objective *objective;
    const pf_ofc_position *position;
    uint64_t deck[PF_LARGEST_DECK]; /* the unseen cards, read as a ring */
    int size, next, left;
    layout start, now; /* the first is what the deals of one shuffle share */
} table;

static uint64_t deal(table *t) {
    uint64_t cards = 0;
    t->left -= 3;
    for (int i = 0; i < 3; i++) {
        cards |= t->deck[t->next];
        t->next = t->next + 1 == t->size ? 0 : t->next + 1;
    }
    return cards;
}

static void note_turn(table *t, int seat, uint64_t cards) {
    t->now.shown |= pf_ofc_cards_on(t->now.boards[seat]);
    t->now.discards[seat] |= cards & ~t->now.shown;
}

static void take_turn(table *t, int seat, uint64_t cards) {
    pf_ofc_opponents opponents = pf_ofc_opponents_of(t->objective, (const uint64_t *)t->now.boards,
                                                     t->position->players, seat);
    pf_ofc_quick(t->objective, t->now.boards[seat], cards, t->now.shown | t->now.discards[seat],
                 &opponents);
    note_turn(t, seat, cards);
}

/* Plays the opponents outside Fantasyland until each has placed this many cards. */
static void catch_up(table *t, int cards) {
    for (int seat = 1; seat < t->position->players; seat++)
        while (!t->position->fantasy[seat] && pf_ofc_placed(t->now.boards[seat]) < cards)
            take_turn(t, seat, deal(t));
}

/* Deals an opponent's last street, and lists the live boards that they could finish with. */
static void list_last_street(table *t, int seat, replies *out) {
    const pf_ofc_objective *objective = t->objective;
    pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
    pf_ofc_last last;
    pf_ofc_opponents third = {.count = t->position->players - 2};
    if (third.count && pf_ofc_placed(t->now.boards[3 - seat]) == PF_OFC_BOARD_CARDS)
        third.boards[third.finished++] = pf_ofc_stand(
            &objective->rules, pf_ofc_evaluate(&objective->rules, t->now.boards[3 - seat]));
    pf_ofc_prepare_last(objective, t->now.boards[seat], &last);
    int count = pf_ofc_endings(objective, &last, deal(t), endings);
    *out = (replies){0};
    for (const pf_ofc_ending *ending = endings; ending < endings + count; ending++)
        if (ending->standing.rows.bottom) {
            out->boards[out->count] = ending->standing;
            out->utility[out->count++] = ending->standing.royalties +
                                         objective->worth[ending->earns] +
                                         pf_ofc_rate_ending(objective, ending, &third);
        }
    if (!out->count)
        out->count = 1; /* a foul */
}

/* Lists the solver's best few settings for an opponent in Fantasyland. */
static void list_fantasyland(const table *t, uint64_t cards, replies *out) {
    pf_ofc_problem problem = {.cards = cards, .repeat_value = t->objective->worth[1], .unseen = 1};
    pf_ofc_setting best[FANTASY_CHOICES];
    int wanted = t->position->fantasy[0] ? 1 : FANTASY_CHOICES;
    out->count = pf_ofc_solve(&t->objective->rules, &problem, wanted, best);
    for (int i = 0; i < out->count; i++) {
        out->boards[i] = pf_ofc_stand(&t->objective->rules, best[i].values);
        out->utility[i] = (t->position->players - 1) *
                          (best[i].royalties + best[i].repeats * problem.repeat_value);
    }
}

/* Plays the mover's turn on the board of each move. The opponents see that of the first. */
static void take_movers_turn(table *t, rollout *r) {
    const uint64_t cards = deal(t);
    pf_ofc_quick_on_each(t->objective, (uint64_t *)r->boards, r->moves, cards,
                         t->now.shown | t->now.discards[0]);
    memcpy(t->now.boards[0], r->boards[0], sizeof r->boards[0]);
    note_turn(t, 0, cards);
}

/* Deals the rest of the hand and plays it up to the mover's last street. The opponents play alike
 * after every move: they read only the cards that are gone until then. */
static void play_to_last_street(table *t, rollout *r) {
    const pf_ofc_position *position = t->position;
    t->now = t->start;
    int placed = pf_ofc_placed(t->now.boards[0]);
    /* Opponents who are a street ahead stay so, and finish first. */
    int ahead[PF_OFC_MOST_PLAYERS] = {0};
    for (int seat = 1; seat < position->players; seat++)
        ahead[seat] = pf_ofc_placed(position->boards[seat]) >= placed;
    for (; placed < PF_OFC_BOARD_CARDS; placed += 2) {
        catch_up(t, placed);
        for (int seat = 1; seat < position->players; seat++)
            if (ahead[seat] && pf_ofc_placed(t->now.boards[seat]) == placed)
                take_turn(t, seat, deal(t));
        if (placed == PF_OFC_BOARD_CARDS - 2)
            break;
        take_movers_turn(t, r);
    }
    if (position->fantasy[0]) /* nobody sees this board */
        memset(t->now.boards[0], 0, sizeof t->now.boards[0]);
    catch_up(t, PF_OFC_BOARD_CARDS - (position->fantasy[0] ? 0 : 2));

    r->opponents =
        pf_ofc_opponents_of(t->objective, (const uint64_t *)t->now.boards, position->players, 0);
    for (int seat = 1, finished = 0; seat < position->players; seat++)
        if (pf_ofc_placed(t->now.boards[seat]) == PF_OFC_BOARD_CARDS)
            r->others[seat] = (replies){.count = 1, .boards = {r->opponents.boards[finished++]}};
        else if (!position->fantasy[seat])
            list_last_street(t, seat, &r->others[seat]);
    for (r->draws = 0; placed < PF_OFC_BOARD_CARDS && t->left >= 3 && r->draws < MOST_LAST_DRAWS;)
        r->last[r->draws++] = deal(t);
}

/* Tallies the mover's finished board and returns its score. Each opponent answers with the reply
 * that is best for them against it. */
PF_INLINE double show_down(const table *t, const rollout *r, const pf_ofc_ending *mine,
                           pf_ofc_tally *tally) {
    const pf_ofc_rules *rules = &t->objective->rules;
    int points = 0;
    for (int seat = 1; seat < t->position->players; seat++) {
        const replies *other = &r->others[seat];
        double most = -1e30;
        int won = 0;
        for (int i = 0; i < other->count; i++) {
            int rows = pf_ofc_row_points(rules, mine->standing.rows, other->boards[i].rows);
            double utility = other->utility[i] - rows;
            won = utility > most ? rows - other->boards[i].royalties : won;
            most = utility > most ? utility : most;
        }
        points += won + mine->standing.royalties;
    }
    tally->endings++;
    tally->fouls += !mine->standing.rows.bottom;
    tally->fantasylands += mine->earns > 0;
    return points + (t->position->players - 1) * t->objective->worth[mine->earns];
}

/* Plays a board's last street, and returns its mean score. */
static double finish(const table *t, const rollout *r, const uint64_t *rows, pf_ofc_tally *tally) {
    const pf_ofc_objective *objective = t->objective;
    pf_ofc_ending endings[PF_OFC_MOST_ENDINGS];
    if (!r->draws) {
        pf_ofc_values board = pf_ofc_evaluate(&objective->rules, rows);
        endings[0] = pf_ofc_end(objective, board);
        if (t->position->fantasy[0])
            endings[0].earns = pf_ofc_worth_index(
                pf_ofc_earned_cards(&objective->rules, board, t->position->fantasy[0], 0));
        return show_down(t, r, endings, tally);
    }
    pf_ofc_last last;
    pf_ofc_prepare_last(objective, rows, &last);
    double score = 0;
    for (int draw = 0; draw < r->draws; draw++) {
        int count = pf_ofc_endings(objective, &last, r->last[draw], endings);
        int best = pf_ofc_best_ending(objective, endings, count, &r->opponents);
        score += show_down(t, r, &endings[best], tally);
    }
    return score / r->draws;
}

/* Shuffles, and plays the first move. Then come the opponents' openings and Fantasylands, which
 * cost too much to play again for each deal. */
static void start(table *t, uint64_t unseen, const uint64_t *adds, pf_rng *rng, rollout *r) {
    const pf_ofc_position *position = t->position;
    /* This is the inside-out Fisher-Yates shuffle, over the bits of the unseen cards. */
    for (t->size = 0; unseen; unseen &= unseen - 1, t->size++) {
        uint32_t place = pf_rng_below(rng, (uint32_t)t->size + 1);
        t->deck[t->size] = t->deck[place];
        t->deck[place] = unseen & (0 - unseen);
    }
    t->now = (layout){0};
    for (int seat = 0; seat < position->players; seat++)
        for (int row = 0; row < 3; row++)
            t->now.shown |= t->now.boards[seat][row] =
                position->boards[seat][row] | (seat ? 0 : adds[row]);
    t->now.discards[0] = position->dead | (position->cards & ~t->now.shown);

    for (int seat = 1; seat < position->players; seat++) {
        if (pf_ofc_cards_on(t->now.boards[seat]))
            continue;
        uint64_t cards = 0;
        for (int count = position->fantasy[seat] ? position->fantasy[seat] : 5; count; count--)
            cards |= t->deck[--t->size];
        if (position->fantasy[seat])
            list_fantasyland(t, cards, &r->others[seat]);
        else
            take_turn(t, seat, cards);
    }
    t->start = t->now;
}

int pf_ofc_sample(const pf_ofc_objective *objective, const pf_ofc_position *position,
                  const uint64_t *moves, int count, uint64_t seed, uint64_t first, int shuffles,
                  pf_ofc_tally *out) {
    table t = {.objective = objective, .position = position};
    rollout r;
    uint64_t unseen;
    if (!objective->model || count < 1 || count > PF_OFC_MOST_MOVES ||
        !pf_ofc_check_position(&objective->rules, position, &unseen))
        return 0;
    for (int m = 0; m < count; m++)
        if (!pf_ofc_check_move(position, moves + 3 * m))
            return 0;
    memset(out, 0, (size_t)count * sizeof *out);
    r.moves = count;

    for (int number = 0; number < shuffles; number++) {
        double scores[PF_OFC_MOST_MOVES];
        pf_rng rng;
        pf_rng_seed(&rng, seed, first + (uint64_t)number);
        start(&t, unseen, moves, &rng, &r);
        memset(scores, 0, (size_t)count * sizeof *scores);
        for (int play = 0; play < PF_OFC_PLAYS; play++) {
            t.left = t.size;
            t.next = t.size ? 3 * play % t.size : 0;
            for (int m = 0; m < count; m++)
                for (int row = 0; row < 3; row++)
                    r.boards[m][row] = position->boards[0][row] | moves[3 * m + row];
            play_to_last_street(&t, &r);
            for (int m = 0; m < count; m++)
                scores[m] += finish(&t, &r, r.boards[m], &out[m]);
        }
        for (int m = 0; m < count; m++) {
            /* The first move records its own score, and each other move its lead over the first. */
            double score = (m ? scores[m] - scores[0] : scores[0]) / PF_OFC_PLAYS;
            out[m].sum += score;
            out[m].squares += score * score;
        }
    }
    return 1;
}
