/* Sets of seats, with a bit for each. */
#ifndef PF_PINEAPPLE_SEATS_H
#define PF_PINEAPPLE_SEATS_H

#include "core/bits.h"

#define PF_EACH_SEAT(seat, set)                                                                    \
    for (unsigned rest = (set), seat; rest && (seat = pf_ctz(rest), 1); rest &= rest - 1)

PF_INLINE unsigned pf_seat_bit(unsigned seat) { return 1u << seat; }
PF_INLINE unsigned pf_all_seats(unsigned seats) { return (1u << seats) - 1; }
PF_INLINE int pf_several(unsigned set) { return (set & (set - 1)) != 0; }

/* The first seat of a set that is not empty, clockwise from `from`, which may be that seat. */
PF_INLINE unsigned pf_next_seat(unsigned set, unsigned from) {
    unsigned later = set >> from << from;
    return pf_ctz(later ? later : set);
}

#endif
