/* Makes the nodes of a vector's betting tree, on the betting machine. */
#include "pineapple/vector_tree.h"

#include <string.h>

#define RAISES_COUNTED 4
#define NODES_A_TABLE 32 /* of the shared ones */
#define MOST_SHARED 2048 /* more would be too seldom used to stay in the cache */

static const pf_vec_pineapple *setup_of(const pf_vec *vec) {
    return (const pf_vec_pineapple *)vec->game;
}

static size_t node_bytes(const pf_vec *vec) {
    return sizeof(pf_tree_node) + vec->game->players * sizeof(pf_seat_features);
}

static uint32_t shared_nodes(const pf_vec *vec) {
    return vec->tables < MOST_SHARED / NODES_A_TABLE ? 1 + (uint32_t)vec->tables * NODES_A_TABLE
                                                     : MOST_SHARED;
}

size_t pf_tree_bytes(const pf_vec *vec) {
    return sizeof(pf_tree) + (shared_nodes(vec) + vec->tables) * node_bytes(vec);
}

uint64_t pf_tree_chips(const pf_vec_pineapple *setup) {
    uint64_t chips = 0;
    for (unsigned seat = 0; seat < setup->start.seats; seat++)
        chips += setup->stacks[seat];
    return chips;
}

/* Returns a share of the pot, rounded down. If that is more than any stack, so is the answer. */
static uint64_t part_of(uint64_t pot, pf_vec_share size) {
    if (pot <= UINT32_MAX)
        return pot * size.numerator / size.denominator;
    uint64_t whole = pot / size.denominator, rest = pot % size.denominator;
    if (size.numerator && whole > PF_BET_MOST_CHIPS / size.numerator)
        return PF_BET_MOST_CHIPS + 1;
    return whole * size.numerator + rest * size.numerator / size.denominator;
}

/* What a raise by one of the sizes would be to, legal or not. */
static uint64_t sized_total(const pf_tree_node *n, pf_vec_share size) {
    const uint64_t level = n->betting.bets[n->turn] + n->to_call;
    return level + part_of(n->pot + n->to_call, size);
}

/* Returns a bit for each edge that is a legal raise, and is not the same as an earlier edge. */
static uint64_t legal_raises(const pf_vec_pineapple *setup, const pf_tree_node *n) {
    uint64_t legal = 1u << PF_EDGE_LEAST | (unsigned)(n->most > n->least) << PF_EDGE_MOST;
    uint64_t totals[PF_VEC_MOST_SIZES], largest = 0;
    for (unsigned size = 0; size < setup->size_count; size++) {
        const uint64_t total = totals[size] = sized_total(n, setup->sizes[size]);
        int is_new = (n->least < total) & (total < n->most);
        if (total > largest) /* as when the sizes rise: it can equal no earlier one */
            largest = total;
        else
            for (unsigned earlier = 0; earlier < size; earlier++)
                is_new &= totals[earlier] != total;
        legal |= (uint64_t)is_new << (PF_EDGE_FIRST_SIZE + size);
    }
    return legal;
}

/* Brings up to date what only the end of a round changes. */
static void note_round(const pf_tree *tree, pf_tree_node *n) {
    const pf_betting *b = &n->betting;
    n->table.street[n->street] = 0;
    n->table.street[b->street] = 1;
    n->street = (uint8_t)b->street;
    n->discarding = b->phase == PF_DISCARDING;
    n->table.discarding = n->discarding;
    n->pot = pf_bet_pot(b);
    for (unsigned seat = 0; seat < b->seats; seat++) {
        n->seats[seat].stack = pf_tree_share(tree, b->stacks[seat]);
        n->seats[seat].bet = pf_tree_share(tree, b->bets[seat]);
        n->seats[seat].collected = pf_tree_share(tree, b->collected[seat]);
    }
}

/* Brings up to date what the seat to act may do. */
static void note_turn(const pf_vec *vec, pf_tree_node *n) {
    const pf_tree *tree = vec->workspace;
    const pf_bet_options options = pf_bet_legal(&n->betting);
    n->turn = (uint8_t)n->betting.turn;
    n->over = !n->betting.waiting;
    n->to_call = options.to_call;
    n->least = options.least;
    n->most = options.most;
    n->situation =
        (uint8_t)(2 * (2 * n->discarding + (n->to_call > 0)) + pf_several(n->betting.waiting));
    n->table.pot = pf_tree_share(tree, n->pot);
    n->table.to_call = pf_tree_share(tree, n->to_call);
    n->table.least = pf_tree_share(tree, n->least);
    n->table.most = pf_tree_share(tree, n->most);
    n->legal = (options.actions >> PF_FOLD & 1) << PF_EDGE_FOLD | !n->discarding << PF_EDGE_STAY;
    if (n->most)
        n->legal |= legal_raises(setup_of(vec), n);
}

void pf_tree_apply(const pf_vec *vec, pf_tree_node *n, unsigned edge) {
    const pf_tree *tree = vec->workspace;
    pf_betting *b = &n->betting;
    pf_seat_features *own = &n->seats[n->turn];
    const pf_bet_phase phase = b->phase;
    const uint64_t bet = b->bets[n->turn];
    uint64_t total = bet + n->to_call;
    if (edge == PF_EDGE_FOLD) {
        total = bet;
        own->live = 0;
        pf_bet_apply(b, PF_FOLD, 0);
    } else if (n->discarding) {
        pf_bet_apply(b, PF_DISCARD, 0);
    } else if (edge == PF_EDGE_STAY) {
        own->paid[n->street] = pf_tree_share(tree, total);
        pf_bet_apply(b, n->to_call ? PF_CALL : PF_CHECK, 0);
    } else {
        total = edge == PF_EDGE_LEAST ? n->least
                : edge == PF_EDGE_MOST
                    ? n->most
                    : sized_total(n, setup_of(vec)->sizes[edge - PF_EDGE_FIRST_SIZE]);
        own->paid[n->street] = pf_tree_share(tree, total);
        if (own->raised[n->street] < 1)
            own->raised[n->street] += 1.0f / RAISES_COUNTED;
        pf_bet_apply(b, PF_RAISE, total);
    }
    if (b->phase != phase || b->street != n->street) {
        note_round(tree, n);
    } else {
        n->pot += total - bet;
        own->stack = pf_tree_share(tree, b->stacks[n->turn]);
        own->bet = pf_tree_share(tree, total);
    }
    note_turn(vec, n);
}

void pf_tree_reset(const pf_vec *vec) {
    const pf_vec_pineapple *setup = setup_of(vec);
    const uint32_t first_own = PF_TREE_ROOT + shared_nodes(vec);
    pf_tree *tree = vec->workspace;
    *tree = (pf_tree){.node_bytes = node_bytes(vec),
                      .chips = (double)pf_tree_chips(setup),
                      .shared = PF_TREE_ROOT + 1,
                      .first_own = first_own};
    pf_tree_node *root = pf_tree_at(vec, PF_TREE_ROOT);
    memset(root, 0, tree->node_bytes);
    root->betting = setup->start;
    const float big_blind = pf_tree_share(tree, setup->start.rules.big_blind);
    root->table.big_blind = big_blind < 1 ? big_blind : 1;
    for (unsigned seat = 0; seat < setup->start.seats; seat++)
        root->seats[seat] =
            (pf_seat_features){.live = 1, .paid = {pf_tree_share(tree, setup->blinds[seat])}};
    root->seats[setup->start.seats - 1].button = 1;
    note_round(tree, root);
    note_turn(vec, root);
}

uint32_t pf_tree_branch(const pf_vec *vec, uint32_t from, unsigned edge, uint32_t own) {
    pf_tree *tree = vec->workspace;
    pf_tree_node *parent = pf_tree_at(vec, from);
    uint32_t node = own;
    /* Until an edge has a node, `next` counts its uses. It earns a shared node at PF_TREE_ROOT. */
    if (parent->next[edge] < PF_TREE_ROOT - 1) {
        parent->next[edge]++;
    } else if (parent->next[edge] < PF_TREE_ROOT && tree->shared < tree->first_own) {
        node = tree->shared++;
        parent->next[edge] = (uint16_t)node;
    }
    pf_tree_node *child = memcpy(pf_tree_at(vec, node), parent, tree->node_bytes);
    memset(child->next, 0, sizeof child->next);
    return node;
}
