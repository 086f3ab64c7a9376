/* Steps the tables of any game: the deals, the turns of the opponents, and the caller's arrays. */
#include <string.h>

#include "api/core.h"
#include "core/random.h"
#include "vector/hooks.h"
#include "vector/shuffle.h"

#define IDLE_ACTION 1 /* offered where there is nothing to decide */

/* What is kept of each table. The game's own record follows, and among opponents then an agent. */
typedef struct {
    uint64_t deck; /* the seed of this hand; the next hand's is one more */
    pf_vec_progress progress;
} slot;

typedef struct {
    unsigned player;
    int done;
    int64_t owed;
    pf_rng rng; /* for its seat, and for opponents who play at random */
} agent;

/* The workspace holds what the tables share, the slots, and the core's own copy of the masks. */
typedef struct {
    const pf_vec *vec;
    const pf_vec_hooks *hooks;
    char *slots;
    uint8_t *legal;
    size_t slot_bytes, actions;
} layout;

static size_t shared_bytes(const pf_vec *vec) {
    return vec->game->hooks->shared_bytes ? vec->game->hooks->shared_bytes(vec) : 0;
}

static size_t slot_bytes(const pf_vec *vec) {
    return sizeof(slot) + (vec->game->table_bytes + 7) / 8 * 8 +
           (vec->opponent ? sizeof(agent) : 0);
}

static layout layout_of(const pf_vec *vec) {
    char *slots = (char *)vec->workspace + shared_bytes(vec);
    return (layout){.vec = vec,
                    .hooks = vec->game->hooks,
                    .slots = slots,
                    .legal = (uint8_t *)slots + vec->tables * slot_bytes(vec),
                    .slot_bytes = slot_bytes(vec),
                    .actions = vec->game->actions};
}

PF_INLINE slot *slot_of(const layout *all, size_t table) {
    return (slot *)(all->slots + table * all->slot_bytes);
}

PF_INLINE uint8_t *legal_at(const layout *all, size_t table) {
    return all->legal + table * all->actions;
}

PF_INLINE agent *agent_in(const layout *all, slot *s) {
    return (agent *)((char *)s + all->slot_bytes) - 1;
}

static void *table_in(slot *s) { return s + 1; }

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Each stage of a step is done for a list of tables. A branch on what each table needs would
 * predict badly, and a list's shuffles and lookups can run side by side. */
typedef struct {
    size_t count;
    size_t tables[PF_VEC_BLOCK];
} list;

/* `wanted` is 1 or 0. The list must have room either way. */
PF_INLINE void add_if(list *l, size_t table, int wanted) {
    l->tables[l->count] = table;
    l->count += (size_t)wanted;
}

static void list_block(const pf_vec *vec, size_t start, list *block) {
    block->count = smaller(vec->tables - start, PF_VEC_BLOCK);
    for (size_t at = 0; at < block->count; at++)
        block->tables[at] = start + at;
}

static void records_of(const layout *all, const list *l, void **tables) {
    for (size_t at = 0; at < l->count; at++)
        tables[at] = table_in(slot_of(all, l->tables[at]));
}

/* Writes the caller's rows for a block. */
static void show(layout all, const list *block) {
    const pf_vec *vec = all.vec;
    const size_t start = block->tables[0], count = block->count;
    void *tables[PF_VEC_BLOCK];
    int64_t players[PF_VEC_BLOCK];
    if (!count) /* never, but the compiler cannot tell that `tables` is filled */
        return;
    records_of(&all, block, tables);
    memset(legal_at(&all, start), 0, count * all.actions);
    all.hooks->offer(vec, tables, count, legal_at(&all, start));
    if (!vec->opponent)
        all.hooks->to_act(vec, tables, count, players);
    for (size_t at = 0; vec->opponent && at < count; at++) {
        slot *s = slot_of(&all, start + at);
        players[at] = agent_in(&all, s)->player;
        if (s->progress != PF_VEC_IN_PLAY) {
            memset(legal_at(&all, start + at), 0, all.actions);
            legal_at(&all, start + at)[IDLE_ACTION] = 1;
        }
    }
    memcpy(vec->mask + start * all.actions, legal_at(&all, start), count * all.actions);
    memcpy(vec->player + start, players, count * sizeof *players);
    all.hooks->observe(vec, tables, count, players, vec->observation + start * vec->game->features);
}

static void deal(layout all, const list *due) {
    const pf_vec *vec = all.vec;
    for (size_t first = 0; first < due->count; first += PF_VEC_DECKS) {
        const size_t hands = smaller(due->count - first, PF_VEC_DECKS);
        uint64_t seeds[PF_VEC_DECKS] = {0};
        uint8_t decks[PF_VEC_DECKS][PF_VEC_DECK_BYTES];
        for (size_t at = 0; at < hands; at++)
            seeds[at] = ++slot_of(&all, due->tables[first + at])->deck;
        pf_vec_shuffle(seeds, vec->game->jokers, vec->game->cards, decks);
        for (size_t at = 0; at < hands; at++) {
            slot *s = slot_of(&all, due->tables[first + at]);
            all.hooks->deal(vec, table_in(s), decks[at], s->progress == PF_VEC_EPISODE_OVER);
            s->progress = PF_VEC_IN_PLAY;
        }
    }
}

/* Plays a number at each of some tables, and lists those whose hands end. */
static void play(layout all, const list *moving, const int64_t *numbers, list *ended) {
    const size_t count = moving->count;
    void *tables[PF_VEC_BLOCK];
    uint8_t over[PF_VEC_BLOCK];
    ended->count = 0;
    if (!count)
        return;
    records_of(&all, moving, tables);
    all.hooks->play(all.vec, tables, count, numbers, over);
    size_t found = 0;
    for (size_t at = 0; at < count; at++) {
        ended->tables[found] = moving->tables[at];
        found += over[at];
    }
    ended->count = found;
}

static void step_every_seat(layout all, const list *block, const int64_t *actions, int64_t *rewards,
                            uint8_t *done) {
    list ended;
    play(all, block, actions + block->tables[0], &ended);
    for (size_t at = 0; at < ended.count; at++) {
        const size_t table = ended.tables[at];
        slot *s = slot_of(&all, table);
        s->progress =
            all.hooks->settle(all.vec, table_in(s), rewards + table * all.vec->game->players);
        done[table] = s->progress == PF_VEC_EPISODE_OVER;
    }
    deal(all, &ended);
}

/* One seat among opponents. */

/* The legal numbers are counted eight at a time: a product adds up a word's bytes in its last. */
static unsigned any_legal_number(const pf_vec *vec, void *table, pf_rng *rng) {
    const unsigned words = (vec->game->actions + 7) / 8;
    uint64_t legal[(PF_VEC_MOST_ACTIONS + 7) / 8];
    unsigned before[(PF_VEC_MOST_ACTIONS + 7) / 8], count = 0, word = 0;
    memset(legal, 0, words * sizeof *legal);
    vec->game->hooks->offer(vec, &table, 1, (uint8_t *)legal);
    for (unsigned at = 0; at < words; at++) {
        before[at] = count;
        count += (unsigned)(legal[at] * UINT64_C(0x0101010101010101) >> 56);
    }
    const unsigned drawn = pf_rng_below(rng, count);
    for (unsigned at = 1; at < words; at++)
        word += before[at] <= drawn;
    unsigned number = 8 * word, passed = before[word];
    for (int at = 0; at < 8; at++) {
        passed += ((const uint8_t *)&legal[word])[at];
        number += passed <= drawn;
    }
    return number;
}

static void play_among_opponents(layout all, const list *moving, const int64_t *numbers) {
    list ended, due;
    play(all, moving, numbers, &ended);
    due.count = 0;
    for (size_t at = 0; at < ended.count; at++) {
        int64_t won[PF_PA_MOST_SEATS];
        slot *s = slot_of(&all, ended.tables[at]);
        s->progress = all.hooks->settle(all.vec, table_in(s), won);
        agent_in(&all, s)->owed += won[agent_in(&all, s)->player];
        add_if(&due, ended.tables[at], s->progress == PF_VEC_HAND_OVER);
    }
    deal(all, &due);
}

/* Each round is a move at every table where it is an opponent's turn. */
static void let_opponents_play(layout all, const list *block) {
    const pf_vec *vec = all.vec;
    for (list moving = *block; moving.count;) {
        void *tables[PF_VEC_BLOCK];
        int64_t players[PF_VEC_BLOCK], numbers[PF_VEC_BLOCK];
        const size_t count = moving.count;
        records_of(&all, &moving, tables);
        all.hooks->to_act(vec, tables, count, players);
        moving.count = 0;
        for (size_t at = 0; at < count; at++) {
            slot *s = slot_of(&all, moving.tables[at]);
            add_if(&moving, moving.tables[at],
                   (s->progress == PF_VEC_IN_PLAY) & (players[at] != agent_in(&all, s)->player));
        }
        for (size_t at = 0; at < moving.count; at++) {
            slot *s = slot_of(&all, moving.tables[at]);
            numbers[at] = vec->opponent == PF_VEC_RANDOM
                              ? any_legal_number(vec, table_in(s), &agent_in(&all, s)->rng)
                              : all.hooks->choose(vec, table_in(s));
        }
        play_among_opponents(all, &moving, numbers);
    }
}

static void seat_agents(layout all, const list *begun) {
    const pf_vec *vec = all.vec;
    for (size_t at = 0; at < begun->count; at++) {
        agent *a = agent_in(&all, slot_of(&all, begun->tables[at]));
        a->player =
            vec->seat == PF_VEC_ANY_SEAT ? pf_rng_below(&a->rng, vec->game->players) : vec->seat;
    }
}

/* A table that was done begins an episode instead of taking its action. */
static void step_among_opponents(layout all, const list *block, const int64_t *actions,
                                 int64_t *rewards, uint8_t *done) {
    list begun, moving;
    int64_t numbers[PF_VEC_BLOCK];
    begun.count = moving.count = 0;
    for (size_t at = 0; at < block->count; at++) {
        const size_t table = block->tables[at];
        slot *s = slot_of(&all, table);
        numbers[moving.count] = actions[table];
        add_if(&moving, table, s->progress == PF_VEC_IN_PLAY);
        add_if(&begun, table, agent_in(&all, s)->done);
    }
    play_among_opponents(all, &moving, numbers);
    deal(all, &begun);
    seat_agents(all, &begun);
    let_opponents_play(all, block);
    for (size_t at = 0; at < block->count; at++) {
        const size_t table = block->tables[at];
        slot *s = slot_of(&all, table);
        agent *a = agent_in(&all, s);
        rewards[table] = a->done ? 0 : a->owed;
        a->owed -= rewards[table];
        a->done = !a->done & (s->progress == PF_VEC_EPISODE_OVER);
        done[table] = (uint8_t)a->done;
    }
}

size_t pf_vec_bytes(const pf_vec *vec) {
    return shared_bytes(vec) + vec->tables * (slot_bytes(vec) + vec->game->actions);
}

uint64_t pf_vec_deck(const pf_vec *vec, size_t table) {
    const layout all = layout_of(vec);
    return slot_of(&all, table)->deck;
}

int pf_vec_reset(const pf_vec *vec, uint64_t seed) {
    if ((unsigned)vec->opponent > PF_VEC_BUILT_IN ||
        (vec->seat >= vec->game->players && vec->seat != PF_VEC_ANY_SEAT))
        return 0;
    const layout all = layout_of(vec);
    if (all.hooks->reset_shared)
        all.hooks->reset_shared(vec);
    memset(all.slots, 0, vec->tables * all.slot_bytes);
    for (size_t table = 0; table < vec->tables; table++) {
        slot *s = slot_of(&all, table);
        *s = (slot){.deck = pf_sim_seed(seed, table, 0), .progress = PF_VEC_EPISODE_OVER};
        if (vec->opponent)
            pf_rng_seed(&agent_in(&all, s)->rng, s->deck, 0);
        if (all.hooks->number_table)
            all.hooks->number_table(vec, table_in(s), table);
    }
    for (size_t start = 0; start < vec->tables; start += PF_VEC_BLOCK) {
        list block;
        list_block(vec, start, &block);
        deal(all, &block);
        if (vec->opponent) {
            seat_agents(all, &block);
            let_opponents_play(all, &block);
        }
        show(all, &block);
    }
    return 1;
}

size_t pf_vec_step(const pf_vec *vec, const int64_t *actions, int64_t *rewards, uint8_t *done) {
    const layout all = layout_of(vec);
    for (size_t table = 0; table < vec->tables; table++) {
        uint64_t number = (uint64_t)actions[table];
        if (number >= all.actions || !legal_at(&all, table)[number])
            return table;
    }
    memset(rewards, 0, vec->tables * (vec->opponent ? 1 : vec->game->players) * sizeof *rewards);
    memset(done, 0, vec->tables);
    for (size_t start = 0; start < vec->tables; start += PF_VEC_BLOCK) {
        list block;
        list_block(vec, start, &block);
        if (vec->opponent)
            step_among_opponents(all, &block, actions, rewards, done);
        else
            step_every_seat(all, &block, actions, rewards, done);
        show(all, &block);
    }
    return vec->tables;
}
