/* The main pot and the side pots, and their division. */
#ifndef PF_PINEAPPLE_POTS_H
#define PF_PINEAPPLE_POTS_H

#include "api/pineapple.h"
#include "pineapple/seats.h"

/* `winners` has a bit for each seat, and at least one. Odd chips go to the first seats. */
PF_INLINE void pf_pa_divide(uint64_t amount, unsigned winners, uint64_t *taken) {
    if (!pf_several(winners)) {
        taken[pf_ctz(winners)] += amount;
        return;
    }
    uint64_t count = pf_popcount(winners), each = amount / count, odd = amount % count, place = 0;
    PF_EACH_SEAT(seat, winners) { taken[seat] += place++ < odd ? each + 1 : each; }
}

/* Divides a pot between the `highs` and the `lows`. `lows` is 0 if no low takes half. */
PF_INLINE void pf_pa_award_pot(uint64_t amount, unsigned highs, unsigned lows, uint64_t *taken) {
    if (lows) {
        pf_pa_divide(amount / 2, lows, taken);
        amount -= amount / 2;
    }
    pf_pa_divide(amount, highs, taken);
}

/* Does what pf_pa_award_pot does, for signed sums. */
PF_INLINE void pf_pa_award(int64_t amount, unsigned highs, unsigned lows, int64_t *taken) {
    pf_pa_award_pot((uint64_t)amount, highs, lows, (uint64_t *)taken);
}

/* The seats that hold the best value, or none if that is 0. */
PF_INLINE unsigned pf_pa_best_of(const unsigned *values, unsigned eligible) {
    unsigned best = 1, winners = 0;
    PF_EACH_SEAT(seat, eligible) { best = values[seat] > best ? values[seat] : best; }
    PF_EACH_SEAT(seat, eligible) { winners |= (unsigned)(values[seat] == best) << seat; }
    return winners;
}

/* The rake of a hand that did or did not reach the flop. */
PF_INLINE pf_rake pf_pa_rake_due(pf_rake rake, int saw_flop) {
    return saw_flop || !rake.no_flop_no_drop ? rake : (pf_rake){0};
}

/* What is left of a pot after its rake, which comes off the cap too. */
PF_INLINE uint64_t pf_pa_after_rake(uint64_t amount, pf_rake *rake) {
    if (!rake->cap)
        return amount;
    /* This is amount * parts / PF_RAKE_PARTS, in two pieces so that it cannot overflow. */
    uint64_t due =
        amount / PF_RAKE_PARTS * rake->parts + amount % PF_RAKE_PARTS * rake->parts / PF_RAKE_PARTS;
    due = due < rake->cap ? due : rake->cap;
    rake->cap -= due;
    return amount - due;
}

/* The chips in the middle. `put_in` is by seat, folded ones too, and `total` includes `dead`. */
typedef struct {
    const uint64_t *put_in;
    uint64_t dead, total;
    uint64_t paid; /* in the pots that have been taken out */
    pf_rake rake;
    unsigned seats, live;
} pf_pa_middle;

/* Takes out the main pot, or the next side pot, and leaves `live` the seats that can win a later
 * one. The last pot also holds what folded seats put in above it. */
PF_INLINE pf_pot pf_pa_take_pot(pf_pa_middle *middle) {
    const uint64_t *put_in = middle->put_in;
    const unsigned eligible = middle->live;
    uint64_t level = UINT64_MAX, reach = middle->dead;
    unsigned deeper = 0;
    PF_EACH_SEAT(seat, eligible) { level = put_in[seat] < level ? put_in[seat] : level; }
    for (unsigned seat = 0; seat < middle->seats; seat++) {
        reach += put_in[seat] < level ? put_in[seat] : level;
        deeper |= (unsigned)(put_in[seat] > level) << seat;
    }
    middle->live &= deeper;
    const uint64_t amount = (middle->live ? reach : middle->total) - middle->paid;
    middle->paid += amount;
    return (pf_pot){amount, amount - pf_pa_after_rake(amount, &middle->rake), eligible};
}

/* Adds each pot to what its winners have `taken`. Every live seat has a high above 0. */
PF_INLINE void pf_pa_award_pots(pf_pa_middle middle, const pf_bet_hands *hands, int high_low,
                                uint64_t *taken) {
    while (middle.live) {
        const pf_pot pot = pf_pa_take_pot(&middle);
        pf_pa_award_pot(pot.amount - pot.rake, pf_pa_best_of(hands->high, pot.eligible),
                        high_low ? pf_pa_best_of(hands->low, pot.eligible) : 0, taken);
    }
}

#endif
