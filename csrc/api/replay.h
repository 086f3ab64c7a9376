/* The usual hold'em history, replayed to its finishing stacks: what Python may call. */
#ifndef PF_API_REPLAY_H
#define PF_API_REPLAY_H

#include <stddef.h>
#include <stdint.h>

#define PF_REPLAY_SEATS 14

/* A hand once the antes and blinds are in. No amount is above 10^18. */
typedef struct {
    uint64_t seats;
    uint64_t fixed;              /* fixed limit, or else no limit */
    uint64_t cap;                /* on the bets of a round, or 0 */
    uint64_t small_bet, big_bet; /* the least bet before the turn, and from it */
    uint64_t dead, level, step, count;
    uint64_t first;   /* the seat to act; all others with chips follow it */
    uint64_t burnt;   /* a mask of cards that no action may name */
    uint64_t actions; /* how many there are */
    uint64_t stacks[PF_REPLAY_SEATS], bets[PF_REPLAY_SEATS], collected[PF_REPLAY_SEATS];
} pf_opening;

/* `opening` holds the bytes of a pf_opening, and `text` PHH actions, each ended by a line feed.
 * Returns 1 and the finishing stacks, or 0 for any hand that is illegal, unfinished or unusual:
 * the engine in Python judges those, and words the message. */
int pf_replay(const char *opening, const char *text, size_t size, uint64_t *stacks);

#endif
