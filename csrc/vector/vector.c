/* Steps the tables of any game: the deals, the turns of the opponents, and the caller's arrays. */
#include <string.h>

#include "api/core.h"
#include "core/random.h"
#include "vector/hooks.h"

#define BLOCK 32      /* the tables that move before any of them is shown */
#define AHEAD 4       /* the tables by which memory is fetched early */
#define IDLE_ACTION 1 /* offered where there is nothing to decide */

/* What is kept of each table. The game's own record follows. */
typedef struct {
    uint64_t deck; /* the seed of this hand; the next hand's is one more */
    pf_vec_progress progress;
    /* These are for play among opponents. */
    int done;
    unsigned agent;
    int64_t owed;
    pf_rng rng;
} slot;

/* The workspace holds the slots, and then the core's own copy of the masks. */
static size_t slot_bytes(const pf_vec_game *game) {
    return sizeof(slot) + (game->table_bytes + 7) / 8 * 8;
}

static slot *slot_of(const pf_vec *vec, size_t table) {
    return (slot *)((char *)vec->workspace + table * slot_bytes(vec->game));
}

static uint8_t *legal_at(const pf_vec *vec, size_t table) {
    return (uint8_t *)slot_of(vec, vec->tables) + table * vec->game->actions;
}

static void *table_in(slot *s) { return s + 1; }

static void deal(const pf_vec_game *game, slot *s) {
    uint8_t deck[PF_LARGEST_DECK];
    pf_shuffle_top(++s->deck, game->jokers, game->cards, deck);
    game->hooks->deal(game, table_in(s), deck, s->progress == PF_VEC_EPISODE_OVER);
    s->progress = PF_VEC_IN_PLAY;
}

static void offer(const pf_vec_game *game, slot *s, uint8_t *legal) {
    if (s->progress == PF_VEC_IN_PLAY)
        game->hooks->offer(game, table_in(s), legal);
    else
        legal[IDLE_ACTION] = 1;
}

static void show(const pf_vec *vec, size_t start, size_t stop) {
    const pf_vec_game *game = vec->game;
    float *features = vec->observation + start * game->features;
    memcpy(vec->mask + start * game->actions, legal_at(vec, start), (stop - start) * game->actions);
    memset(features, 0, (stop - start) * game->features * sizeof *features);
    for (size_t table = start; table < stop; table++, features += game->features) {
        slot *s = slot_of(vec, table);
        const unsigned player = vec->opponent ? s->agent : game->hooks->to_act(table_in(s));
        game->hooks->observe(game, table_in(s), player, features);
        vec->player[table] = player;
    }
}

/* One seat among opponents. */

static unsigned any_legal_number(const pf_vec_game *game, slot *s) {
    uint8_t legal[PF_VEC_MOST_ACTIONS] = {0};
    offer(game, s, legal);
    unsigned count = 0, number = 0;
    for (unsigned at = 0; at < game->actions; at++)
        count += legal[at];
    for (unsigned left = 1 + pf_rng_below(&s->rng, count); left; number++)
        left -= legal[number];
    return number - 1;
}

static void play_among_opponents(const pf_vec_game *game, slot *s, unsigned number) {
    int64_t won[PF_PA_MOST_SEATS];
    s->progress = game->hooks->play(game, table_in(s), number, won);
    if (s->progress != PF_VEC_IN_PLAY)
        s->owed += won[s->agent];
    if (s->progress == PF_VEC_HAND_OVER)
        deal(game, s);
}

static void let_opponents_play(const pf_vec *vec, slot *s) {
    const pf_vec_game *game = vec->game;
    while (s->progress == PF_VEC_IN_PLAY && game->hooks->to_act(table_in(s)) != s->agent) {
        unsigned number = vec->opponent == PF_VEC_RANDOM ? any_legal_number(game, s)
                                                         : game->hooks->choose(game, table_in(s));
        play_among_opponents(game, s, number);
    }
}

static void begin_episode(const pf_vec *vec, slot *s) {
    deal(vec->game, s);
    if (!vec->opponent)
        return;
    s->agent = vec->seat == PF_VEC_ANY_SEAT ? pf_rng_below(&s->rng, vec->game->players) : vec->seat;
    s->done = 0;
    let_opponents_play(vec, s);
}

/* The two kinds of step return whether the table is done. */

static int step_among_opponents(const pf_vec *vec, slot *s, unsigned number, int64_t *reward) {
    if (s->done) {
        begin_episode(vec, s);
        return 0;
    }
    if (s->progress == PF_VEC_IN_PLAY)
        play_among_opponents(vec->game, s, number);
    let_opponents_play(vec, s);
    *reward = s->owed;
    s->owed = 0;
    s->done = s->progress == PF_VEC_EPISODE_OVER;
    return s->done;
}

static int step_any_seat(const pf_vec_game *game, slot *s, unsigned number, int64_t *rewards) {
    s->progress = game->hooks->play(game, table_in(s), number, rewards);
    const int done = s->progress == PF_VEC_EPISODE_OVER;
    if (s->progress != PF_VEC_IN_PLAY)
        deal(game, s);
    return done;
}

static void prefetch(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += 64)
        PF_PREFETCH((const char *)start + at);
}

size_t pf_vec_bytes(const pf_vec *vec) {
    return vec->tables * (slot_bytes(vec->game) + vec->game->actions);
}

uint64_t pf_vec_deck(const pf_vec *vec, size_t table) { return slot_of(vec, table)->deck; }

int pf_vec_reset(const pf_vec *vec, uint64_t seed) {
    if ((unsigned)vec->opponent > PF_VEC_BUILT_IN ||
        (vec->seat >= vec->game->players && vec->seat != PF_VEC_ANY_SEAT))
        return 0;
    memset(vec->workspace, 0, pf_vec_bytes(vec));
    for (size_t table = 0; table < vec->tables; table++) {
        slot *s = slot_of(vec, table);
        *s = (slot){.deck = pf_sim_seed(seed, table, 0), .progress = PF_VEC_EPISODE_OVER};
        pf_rng_seed(&s->rng, s->deck, 0);
        begin_episode(vec, s);
        offer(vec->game, s, legal_at(vec, table));
    }
    show(vec, 0, vec->tables);
    return 1;
}

size_t pf_vec_step(const pf_vec *vec, const int64_t *actions, int64_t *rewards, uint8_t *done) {
    const pf_vec_game *game = vec->game;
    const size_t paid = vec->opponent ? 1 : game->players;
    for (size_t table = 0; table < vec->tables; table++) {
        uint64_t number = (uint64_t)actions[table];
        if (number >= game->actions || !legal_at(vec, table)[number])
            return table;
    }
    memset(rewards, 0, vec->tables * paid * sizeof *rewards);
    memset(legal_at(vec, 0), 0, vec->tables * game->actions);
    /* The moves of a block come before its observations, so as not to wait on those many stores. */
    for (size_t start = 0; start < vec->tables; start += BLOCK) {
        const size_t stop = start + BLOCK < vec->tables ? start + BLOCK : vec->tables;
        for (size_t table = start; table < stop; table++, rewards += paid) {
            slot *s = slot_of(vec, table);
            const unsigned number = (unsigned)actions[table];
            if (table + AHEAD < vec->tables)
                prefetch(slot_of(vec, table + AHEAD), slot_bytes(game));
            done[table] = (uint8_t)(vec->opponent ? step_among_opponents(vec, s, number, rewards)
                                                  : step_any_seat(game, s, number, rewards));
            offer(game, s, legal_at(vec, table));
        }
        show(vec, start, stop);
    }
    return vec->tables;
}
