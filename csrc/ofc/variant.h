/* A variant of Pineapple OFC, as the hooks in which it differs. The usual game has none: its rules
 * are inline in rules.h, which asks here first. */
#ifndef PF_OFC_VARIANT_H
#define PF_OFC_VARIANT_H

#include "api/ofc_advise.h"
#include "core/bits.h"

struct pf_ofc_ending;
struct pf_ofc_last;
struct pf_ofc_search;

typedef struct {
    /* How rows are valued, from three masks. The higher value wins its row, and a value's category
     * indexes its royalty. Rows may be short. */
    pf_ofc_values (*values)(const uint64_t *rows);
    /* Returns whether a board fouls. */
    int (*fouled)(pf_ofc_values board);
    /* What earns Fantasyland: the cards for a live board, or 0. */
    int (*entry_cards)(const pf_ofc_rules *rules, pf_ofc_values board);

    /* The rest only spare work. These two serve the last street: see endings.h. A row's value is
     * the best that it has by itself. */
    uint16_t (*row_value)(int row, uint64_t cards);
    int (*endings)(const pf_ofc_objective *objective, const struct pf_ofc_last *last,
                   uint64_t cards, struct pf_ofc_ending *out);
    /* Whether a middle row that starts with these cards must foul over a bottom of this value or
     * less. It may always say no. */
    int (*hopeless)(uint64_t middle, uint16_t bottom);
    /* Takes the place of pf_ofc_fill_row: see solve_search.h. */
    void (*fill_row)(struct pf_ofc_search *search, int row, uint64_t cards, uint16_t ceiling);
} pf_ofc_variant;

extern const pf_ofc_variant pf_ofc_deuce, pf_ofc_jokers;

/* For rules whose `variant` is not PF_OFC_USUAL. */
PF_INLINE const pf_ofc_variant *pf_ofc_hooks(const pf_ofc_rules *rules) {
    return rules->variant == PF_OFC_DEUCE ? &pf_ofc_deuce : &pf_ofc_jokers;
}

/* Calls the variant's hook, or else the function for the usual game. */
#define PF_OFC_HOOK(rules, hook, usual, ...)                                                       \
    ((rules)->variant ? pf_ofc_hooks(rules)->hook(__VA_ARGS__) : usual(__VA_ARGS__))

#endif
