/* The betting tree that a vector's tables of Pineapple share.
 *
 * Every hand starts alike, so all that is public in it follows from the actions. A line of betting
 * that is played often gets shared nodes, and a move along it is one lookup. A hand that leaves the
 * tree plays on in a node of its own. Once the tree is full it stays as it is until a reset. */
#ifndef PF_PINEAPPLE_VECTOR_TREE_H
#define PF_PINEAPPLE_VECTOR_TREE_H

#include "pineapple/betting.h"
#include "vector/hooks.h"

#define PF_TREE_STREETS 4

/* The edges from a node. Any discard is PF_EDGE_STAY, as a check or a call is. */
enum { PF_EDGE_FOLD, PF_EDGE_STAY, PF_EDGE_LEAST, PF_EDGE_MOST, PF_EDGE_FIRST_SIZE };
#define PF_MOST_EDGES (PF_EDGE_FIRST_SIZE + PF_VEC_MOST_SIZES)

/* A turn is to check, to call or to discard, and is or is not the last that is waited for. */
#define PF_SITUATIONS 6

/* The features of an observation that follow the cards. */
typedef struct {
    float street[PF_TREE_STREETS], discarding, big_blind, pot, to_call, least, most;
} pf_table_features;

typedef struct {
    float button, to_act, live, stack, bet, collected;
    float paid[PF_TREE_STREETS], raised[PF_TREE_STREETS];
} pf_seat_features;

/* The amounts but the pot are those of pf_bet_options. They lie apart because a compiler would copy
 * neighbours as one vector, and wait for the stores that made them. A move along the tree reads
 * only the members from `legal` on. */
typedef struct {
    uint64_t to_call;
    pf_betting betting;
    uint64_t most, pot, least;
    uint64_t legal; /* a bit for each edge but a discard */
    uint8_t turn, street, discarding, over;
    uint8_t situation; /* below PF_SITUATIONS: moves in one take much the same branches */
    /* By edge, the number of a shared node, or below PF_TREE_ROOT the times that none was there. */
    uint16_t next[PF_MOST_EDGES];
    pf_table_features table;
    pf_seat_features seats[]; /* with nobody `to_act` */
} pf_tree_node;

/* The number of the first node, and the times that a move is played before it gets one. */
#define PF_TREE_ROOT 8

/* The nodes follow this: first the shared ones, and then one for each table. */
typedef struct {
    size_t node_bytes;
    double chips;               /* all that the players began with */
    uint32_t shared, first_own; /* the next shared node to make, and the end of those */
} pf_tree;

PF_INLINE pf_tree_node *pf_tree_at(const pf_vec *vec, uint32_t node) {
    pf_tree *tree = vec->workspace;
    return (pf_tree_node *)((char *)(tree + 1) + (node - PF_TREE_ROOT) * tree->node_bytes);
}

PF_INLINE size_t pf_tree_node_bytes(const pf_vec *vec) {
    return ((const pf_tree *)vec->workspace)->node_bytes;
}

PF_INLINE int pf_tree_is_own(const pf_vec *vec, uint32_t node) {
    return node >= ((const pf_tree *)vec->workspace)->first_own;
}

/* An amount as a feature. Every amount fits a signed word, which converts without a branch. */
PF_INLINE float pf_tree_share(const pf_tree *tree, uint64_t amount) {
    return (float)((double)(int64_t)amount / tree->chips);
}

uint64_t pf_tree_chips(const pf_vec_pineapple *setup);
size_t pf_tree_bytes(const pf_vec *vec);
void pf_tree_reset(const pf_vec *vec);

/* Returns the node to go to along an edge of a shared node, where there was none: a new shared one,
 * or else `own`. It is a copy, on which pf_tree_apply has yet to make the move. */
uint32_t pf_tree_branch(const pf_vec *vec, uint32_t from, unsigned edge, uint32_t own);

void pf_tree_apply(const pf_vec *vec, pf_tree_node *n, unsigned edge);

#endif
