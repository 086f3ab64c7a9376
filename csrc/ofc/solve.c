/* The exact Fantasyland solver: branch and bound over the bottom, the middle and then the top.
 *
 * The hands of a row are not listed and sorted. They are built from the ranks that are left,
 * strongest first, so the search leaves a row at the first hand whose bound fails: the bound only
 * falls from there. For that to hold with any royalty table, the bound pays a hand the most that it
 * or any weaker hand earns. Rows, the scoop and a repeat already rise with the hands.
 *
 * The top row ignores suits, so one choice of suits is enough for a middle that is no flush. A
 * bottom tries other suits only where they may leave a flush for the middle. */
#include "ofc/solve_search.h"

/* A hand that is no flush, before its suits are chosen. */
typedef struct {
    const uint8_t *sizes; /* of its groups of one rank, in reading order; 0 ends them */
    unsigned ranks[5];    /* each group's rank, as a bit */
    uint16_t value;       /* of the last that was tried, or 0 */
} shape;

static const uint8_t FIVE_SIZES[PF_FOUR_OF_A_KIND + 1][6] = {
    [PF_HIGH_CARD] = {1, 1, 1, 1, 1}, [PF_PAIR] = {2, 1, 1, 1},        [PF_TWO_PAIR] = {2, 2, 1},
    [PF_THREE_OF_A_KIND] = {3, 1, 1}, [PF_STRAIGHT] = {1, 1, 1, 1, 1}, [PF_FULL_HOUSE] = {3, 2},
    [PF_FOUR_OF_A_KIND] = {4, 1}};
static const uint8_t THREE_SIZES[PF_THREE_OF_A_KIND + 1][4] = {
    [PF_HIGH_CARD] = {1, 1, 1}, [PF_PAIR] = {2, 1}, [PF_THREE_OF_A_KIND] = {3}};

PF_INLINE uint32_t key_of(unsigned ranks) { return (uint32_t)pf_tables.suit[ranks]; }

/* Returns the top card of each straight among these ranks. The ace, which is bit 0, is copied below
 * the two so that the wheel counts. */
PF_INLINE unsigned straight_tops(unsigned ranks) {
    unsigned run = ranks | (ranks & 1) << 13;
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4;
}

/* Returns the five ranks of the straight with this top card, folding a low ace back to bit 0. */
PF_INLINE unsigned straight_from(unsigned top) {
    unsigned run = top * 31;
    return (run | run >> 13) & PF_SUIT_BITS;
}

/* Returns the value of the strongest top row that the held ranks can make. */
PF_INLINE uint16_t best_three(const unsigned *held) {
    if (held[3])
        return pf_rank_value(3 * key_of(highest_rank(held[3])));
    unsigned pair = highest_rank(held[2]), first = highest_rank(held[1] ^ pair);
    if (pair)
        return pf_rank_value(2 * key_of(pair) + key_of(first));
    unsigned rest = held[1] ^ first;
    return pf_rank_value(key_of(first | highest_rank(rest) | highest_rank(rest & (rest - 1))));
}

/* Chooses the suits of a shape: `owed` more cards of `group` from `options`, and so on. Returns
 * STOP once a choice was placed that makes the others needless. */
static int choose_suits(search *s, const pool *p, const shape *hand, int group, int owed,
                        uint64_t options, uint64_t chosen) {
    if (!owed) {
        owed = hand->sizes[++group];
        if (!owed) {
            if (pf_value(chosen) != hand->value)
                return GO_ON; /* a flush, which has its own turn */
            place(s, p, chosen, hand->value);
            return p->row == PF_OFC_BOTTOM && p->flushable ? GO_ON : STOP;
        }
        options = p->cards & ACES * hand->ranks[group];
    }
    for (; options; options &= options - 1)
        if (choose_suits(s, p, hand, group, owed - 1, options & (options - 1),
                         chosen | lowest(options)) == STOP)
            return STOP;
    return GO_ON;
}

/* The first suits that choose_suits would try. */
PF_INLINE uint64_t first_suits(const pool *p, const shape *hand) {
    uint64_t chosen = 0;
    for (int group = 0; hand->sizes[group]; group++) {
        uint64_t options = p->cards & ACES * hand->ranks[group];
        for (int owed = hand->sizes[group]; owed; owed--, options &= options - 1)
            chosen |= lowest(options);
    }
    return chosen;
}

/* Gives suits to a hand whose ranks are chosen, and places it. Returns STOP if its bound fails,
 * since every later hand is weaker. */
PF_INLINE int try_shape(search *s, const pool *p, shape *hand, uint16_t value) {
    if (pf_ofc_fouls_over(value, p->ceiling))
        return GO_ON;
    if (!promising(s, p, value))
        return STOP;
    hand->value = value;
    const uint64_t first = first_suits(p, hand);
    if ((p->row != PF_OFC_BOTTOM || !p->flushable) && pf_value(first) == value)
        place(s, p, first, value); /* all that choose_suits would do */
    else
        choose_suits(s, p, hand, -1, 0, 0, 0);
    return p->row == PF_OFC_TOP ? KIND_DONE : GO_ON;
}

/* Whether a board could be listed whose rows are of the kinds of these, and no stronger. */
PF_INLINE int kind_is_open(const search *s, uint16_t middle, int top) {
    const pf_ofc_values board = {(uint16_t)top, middle, s->board.bottom};
    const pf_ofc_merit bound = bound_of(s, board);
    return pf_ofc_beats(bound, s->ranking.to_beat) &&
           !pf_ofc_ranking_has(&s->ranking, board, bound);
}

/* Whether a middle that has taken the `used` ranks need try more kickers. They make it weaker than
 * the last that was tried, so they matter only for the top that they leave: no pair, or one of the
 * pairs that are left. Where trips or jokers may be left, it does not look. */
PF_INLINE int kickers_matter(const search *s, const pool *p, const shape *hand, unsigned used) {
    const unsigned own_trips = hand->sizes[0] == 3 ? hand->ranks[0] : 0;
    if (!hand->value || p->held[3] & ~own_trips || p->cards & PF_JOKER_BITS)
        return 1;
    const uint16_t middle = (uint16_t)(hand->value - 1);
    for (unsigned pairs = p->held[2] & ~used; pairs; pairs &= pairs - 1) {
        const int least = (PF_PAIR << PF_CATEGORY_SHIFT) + PF_LEAD_STEP * (12 - (int)pf_ctz(pairs));
        if (least <= middle && kind_is_open(s, middle, least + PF_LEAD_STEP - 1))
            return 1;
    }
    return kind_is_open(s, middle, (PF_PAIR << PF_CATEGORY_SHIFT) - 1);
}

/* Gives `group` each rank among `options` in turn, highest first, and then the later groups. */
static int choose_ranks(search *s, const pool *p, shape *hand, int group, unsigned options,
                        unsigned used, uint32_t key) {
    unsigned size = hand->sizes[group], next = hand->sizes[group + 1];
    while (options) {
        if (p->row == PF_OFC_MIDDLE && size == 1 && !kickers_matter(s, p, hand, used))
            break;
        unsigned rank = hand->ranks[group] = highest_rank(options);
        uint32_t sum = key + size * key_of(rank);
        uint16_t value = pf_rank_value(sum);
        options ^= rank;
        if (pf_ofc_fouls_over(value, p->ceiling) || PF_CATEGORY(value) == PF_STRAIGHT)
            continue; /* more cards only make it stronger; straights have their own turn */
        unsigned after = next == size ? options : p->held[next] & ~(used | rank);
        int status = next ? choose_ranks(s, p, hand, group + 1, after, used | rank, sum)
                          : try_shape(s, p, hand, value);
        if (status == STOP || (status == KIND_DONE && size == 1))
            return status;
    }
    return GO_ON;
}

PF_INLINE int try_groups(search *s, const pool *p, unsigned category) {
    shape hand;
    hand.sizes = p->row == PF_OFC_TOP ? THREE_SIZES[category] : FIVE_SIZES[category];
    hand.value = 0;
    unsigned leads = p->held[hand.sizes[0]];
    if (!leads || category > PF_CATEGORY(p->ceiling))
        return GO_ON;
    return choose_ranks(s, p, &hand, 0, leads, 0, 0);
}

static int try_straights(search *s, const pool *p) {
    shape hand;
    hand.sizes = FIVE_SIZES[PF_STRAIGHT];
    for (unsigned tops = straight_tops(p->held[1]); tops; tops &= tops - 1) {
        unsigned ranks = straight_from(highest_rank(tops));
        uint16_t value = pf_rank_value(key_of(ranks));
        for (int group = 0; group < 5; group++, ranks &= ranks - 1)
            hand.ranks[group] = highest_rank(ranks);
        if (try_shape(s, p, &hand, value) == STOP)
            return STOP;
    }
    return GO_ON;
}

PF_INLINE int try_suited(search *s, const pool *p, unsigned suit, unsigned ranks) {
    uint16_t value = pf_flush_value(ranks);
    if (pf_ofc_fouls_over(value, p->ceiling))
        return GO_ON;
    if (!promising(s, p, value))
        return STOP;
    place(s, p, (uint64_t)ranks << 16 * suit, value);
    return GO_ON;
}

static int choose_flush(search *s, const pool *p, unsigned suit, unsigned options, unsigned chosen,
                        int owed) {
    if (!owed)
        return straight_tops(chosen) ? GO_ON : try_suited(s, p, suit, chosen);
    for (int spare = (int)pf_popcount(options) - owed; spare >= 0; spare--) {
        unsigned rank = highest_rank(options);
        options ^= rank;
        if (choose_flush(s, p, suit, options, chosen | rank, owed - 1) == STOP)
            return STOP;
    }
    return GO_ON;
}

/* Here and in try_flushes, a failed bound ends only one suit, since the next suit may start
 * higher. */
static void try_straight_flushes(search *s, const pool *p) {
    for (unsigned suit = 0; suit < 4; suit++) {
        unsigned tops = straight_tops(pf_suit_ranks(p->flushable, suit));
        while (tops && try_suited(s, p, suit, straight_from(highest_rank(tops))) == GO_ON)
            tops &= tops - 1;
    }
}

static void try_flushes(search *s, const pool *p) {
    for (unsigned suit = 0; suit < 4; suit++)
        choose_flush(s, p, suit, pf_suit_ranks(p->flushable, suit), 0, 5);
}

PF_INLINE void read_pool(pool *p, int row, uint64_t cards, uint16_t ceiling) {
    *p = (pool){.row = row, .cards = cards, .ceiling = ceiling};
    for (unsigned suit = 0; suit < 4; suit++) {
        unsigned ranks = pf_suit_ranks(cards, suit);
        p->held[4] |= p->held[3] & ranks;
        p->held[3] |= p->held[2] & ranks;
        p->held[2] |= p->held[1] & ranks;
        p->held[1] |= ranks;
    }
}

/* Tries the categories from the strongest down, until a bound fails. */
PF_INLINE void try_hands(search *s, const pool *p) {
    if (p->row != PF_OFC_TOP) {
        if (p->flushable)
            try_straight_flushes(s, p);
        if (try_groups(s, p, PF_FOUR_OF_A_KIND) == STOP || try_groups(s, p, PF_FULL_HOUSE) == STOP)
            return;
        if (p->flushable)
            try_flushes(s, p);
        if (try_straights(s, p) == STOP)
            return;
    }
    if (try_groups(s, p, PF_THREE_OF_A_KIND) == GO_ON &&
        (p->row == PF_OFC_TOP || try_groups(s, p, PF_TWO_PAIR) == GO_ON) &&
        try_groups(s, p, PF_PAIR) == GO_ON)
        try_groups(s, p, PF_HIGH_CARD);
}

PF_INLINE void fill_row(search *s, int row, uint64_t cards, uint16_t ceiling) {
    pool p;
    read_pool(&p, row, cards, ceiling);
    p.best_three = best_three(p.held);
    if (!promising(s, &p, row == PF_OFC_TOP ? weaker(ceiling, p.best_three) : ceiling))
        return;
    if (row != PF_OFC_TOP && PF_CATEGORY(ceiling) >= PF_FLUSH)
        p.flushable = long_suits(cards, 5);
    try_hands(s, &p);
}

/* The top row has a copy of its own, without the branches of the other two. */
void pf_ofc_fill_row(search *s, int row, uint64_t cards, uint16_t ceiling) {
    if (row == PF_OFC_TOP)
        fill_row(s, PF_OFC_TOP, cards, ceiling);
    else
        fill_row(s, row, cards, ceiling);
}

void pf_ofc_read_pool(pool *p, int row, uint64_t cards, uint16_t ceiling, int jokers) {
    unsigned held[4];
    read_pool(p, row, cards, ceiling);
    for (int copies = 1; copies <= 3; copies++)
        held[copies] = p->held[copies > jokers ? copies - jokers : 1];
    p->best_three = best_three(held);
    p->flushable = row == PF_OFC_TOP ? 0 : long_suits(cards, 5 - jokers);
}

void pf_ofc_try_hands(search *s, const pool *p) { try_hands(s, p); }

/* Raises each royalty to the most that it or any weaker hand earns, and returns the highest. */
static int16_t make_rising(int16_t *royalties, int16_t most) {
    for (int i = 0; i < 16; i++)
        most = royalties[i] = royalties[i] > most ? royalties[i] : most;
    return most;
}

int pf_ofc_solve(const pf_ofc_rules *rules, const pf_ofc_problem *problem, int wanted,
                 pf_ofc_setting *out) {
    search s;
    if (!pf_ofc_ranking_start(&s.ranking, rules, problem, wanted, out))
        return 0;
    s.rising = *rules;
    make_rising(s.rising.bottom, 0);
    make_rising(s.rising.middle, 0);
    int16_t most = 0;
    for (int category = 0; category < 4; category++)
        most = make_rising(s.rising.top[category], most);
    s.repeat_gain = problem->repeat_value > 0 ? problem->repeat_value : 0;
    s.best_middle = 0;
    s.fill_row = rules->variant ? pf_ofc_hooks(rules)->fill_row : pf_ofc_fill_row;
    s.fill_row(&s, PF_OFC_BOTTOM, problem->cards, PF_OFC_NEVER - 1);
    return pf_ofc_ranking_finish(&s.ranking, problem->cards);
}
