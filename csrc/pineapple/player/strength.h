/* The network's inputs that describe the cards: how good a hand is, and how good it may become.
 *
 * From the flop on, a hand is measured against the field, which is a sample of the hands that
 * opponents may hold. Its strength now is its rank in the field. Its equity is estimated on a few
 * dozen runouts, each against PF_FIELD_LANES hands of the field. */
#ifndef PF_PLAYER_STRENGTH_H
#define PF_PLAYER_STRENGTH_H

#include "api/player.h"
#include "core/low.h"
#include "core/tables.h"
#include "pineapple/discard.h"

#define PF_FIELD_HANDS 512
#define PF_FIELD_LANES 32 /* the hands that each runout meets: one from each band of strength */
#define PF_FIELD_RUNOUTS 49
#define PF_FIELD_PASTS 8

/* The groups of the networks' inputs, as structs of floats. */
#define BEGIN(group) typedef struct {
#define INPUT(name) float name;
#define INPUTS(name, count) float name[count];
/* clang-format off */
#define END(group) } group;
/* clang-format on */
#include "pineapple/player/inputs.h"
#undef BEGIN
#undef INPUT
#undef INPUTS
#undef END

/* Each street has its own network. Before the flop, the inputs that are left over are 0. */
typedef union {
    pf_preflop_inputs preflop;
    pf_postflop_inputs postflop;
} pf_card_inputs;

/* The field on one board. It depends on the board alone, so all seats share it. */
typedef struct {
    const pf_policy *policy;
    pf_bet_timing discard;
    unsigned high_low, street;
    pf_flop_view discards;
    uint64_t board;
    unsigned size, runouts;
    uint64_t hands[PF_FIELD_HANDS]; /* the cards that play, from the best high down */
    uint16_t values[PF_FIELD_HANDS];
    /* Each hand's pasts: a bit for each fact about how strong it was earlier. A bet on an earlier
     * street tells of the hand as it was then, so the network needs these to read the betting. */
    uint8_t pasts[PF_FIELD_HANDS];
    /* above[n][past] is how many of the best n hands have that past. */
    uint16_t above[PF_FIELD_HANDS + 1][PF_FIELD_PASTS];
    /* Each runout's whole board, and the values on it of the hands that it meets. */
    uint64_t boards[PF_FIELD_RUNOUTS];
    uint16_t highs[PF_FIELD_RUNOUTS][PF_FIELD_LANES], lows[PF_FIELD_RUNOUTS][PF_FIELD_LANES];
} pf_field;

/* Starts a field before the flop, where it has no hands yet. */
void pf_field_start(pf_field *field, const pf_policy *policy, pf_bet_timing discard,
                    unsigned high_low);

/* Brings the field up to `street`. It does nothing if the field is there already. */
void pf_field_advance(pf_field *field, const uint8_t *board, unsigned street);

/* Fills the inputs for one seat's cards, on the street that the field has reached. */
void pf_card_inputs_of(const pf_field *field, pf_hole hole, pf_card_inputs *inputs);

/* How the policy sees a flop, which under some rules comes after the discard. */
PF_INLINE pf_flop_view pf_discard_view(const pf_policy *policy, pf_bet_timing discard,
                                       const uint8_t *flop) {
    return discard == PF_TIMING_BEFORE_FLOP ? pf_see_nothing(policy)
                                            : pf_see_flop(policy, flop[0], flop[1], flop[2]);
}

/* The first card of a mask is its lowest bit. */
PF_INLINE uint64_t pf_without_first(uint64_t cards) { return cards & (cards - 1); }
PF_INLINE unsigned pf_first_card(uint64_t cards) { return pf_bit_card(pf_ctz(cards)); }
PF_INLINE int pf_holds_three(uint64_t held) {
    return pf_without_first(pf_without_first(held)) != 0;
}

/* The cards that will play, once the policy has thrown any that must go. */
PF_INLINE uint64_t pf_kept(pf_flop_view view, pf_bet_timing discard, uint64_t held) {
    if (discard == PF_TIMING_AT_SHOWDOWN || !pf_holds_three(held))
        return held;
    const uint64_t rest = pf_without_first(held);
    return held ^ pf_card_bit(pf_discard(view, pf_first_card(held), pf_first_card(rest),
                                         pf_first_card(pf_without_first(rest))));
}

PF_INLINE unsigned pf_side_value(uint64_t cards, int low) {
    return low ? pf_low_value(cards) : pf_value(cards);
}

/* The high or the low of a board and at most two of the cards held. */
PF_INLINE uint16_t pf_held_value(uint64_t board, uint64_t held, int low) {
    if (!pf_holds_three(held))
        return (uint16_t)pf_side_value(board | held, low);
    unsigned best = 0;
    for (uint64_t rest = held; rest; rest = pf_without_first(rest)) {
        /* Each card in turn is left out. */
        const unsigned value = pf_side_value(board | (held ^ (rest & (0 - rest))), low);
        best = value > best ? value : best;
    }
    return (uint16_t)best;
}

#endif
