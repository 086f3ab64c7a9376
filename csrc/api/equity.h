/* Equity in hold'em and Pineapple, exact and sampled: what Python may call.
 *
 * A hand is a | b << 6 | c << 12 | weight << 18, where c is PF_NO_CARD in a hand of two.
 *
 * Results are counts of deals in pf_equity_cells() cells of 128 bits, each two words, low first.
 * Cell (player * (players + 1) + highs) * lows_across + lows counts the deals in which that player
 * is one of `highs` winners of the high and one of `lows` winners of the low; 0 means not among
 * them. lows_across is 1, or in high-low players + 2, whose last column is for deals with no low.
 * A player who wins nothing is not counted. The very last cell counts all deals. */
#ifndef PF_API_EQUITY_H
#define PF_API_EQUITY_H

#include "discard.h"

#define PF_MOST_PLAYERS 23
#define PF_MOST_HANDS 22100
#define PF_CARD_PAIRS 1326
#define PF_NO_CARD 63
#define PF_WEIGHT_SHIFT 18

/* When those with three cards throw one. */
#define PF_DISCARD_BLIND 0
#define PF_DISCARD_ON_FLOP 1
#define PF_DISCARD_NEVER 2

typedef struct {
    int players, high_low, discard, board_size;
    uint8_t board[5];
    uint64_t dead;
    int cards[PF_MOST_PLAYERS];             /* 2 or 3 */
    int sizes[PF_MOST_PLAYERS];             /* of each range; for sampling, 0 stands for any hand */
    const uint32_t *hands[PF_MOST_PLAYERS]; /* none may hold a board card or a dead one */
    const pf_policy *policy;                /* needed only if somebody discards */
} pf_job;

size_t pf_equity_cells(const pf_job *job);

/* The size of the `work` that the functions below need. It may hold anything beforehand. */
size_t pf_equity_work_bytes(const pf_job *job);

/* Reads terms such as AhKh, QQ+, AKs and A5s-A2s, parted by commas, into at most PF_CARD_PAIRS
 * hands, highest first. Returns how many, or 0 if the text is not plainly such a range. */
size_t pf_equity_read_range(const char *text, size_t size, uint32_t *out);

/* Copies the hands that hold no card of the mask `gone`, and returns how many they are. */
size_t pf_equity_live_hands(const uint32_t *hands, size_t n, uint64_t gone, uint32_t *out);

/* The permutations of the suits that leave the job as it is: a bit for each of the 24, with the
 * identity in bit 0. Returns 0 for a bad job, as do the next three. */
uint32_t pf_equity_symmetries(const pf_job *job, void *work);

/* Counts every board for the lineups numbered start to stop - 1. A lineup is a hand from each
 * range, after the rest of the flop if a discard waits for it, numbered with the last seat turning
 * fastest. `field` is -1, or the seat of a range that is taken whole for each lineup of the others.
 * That needs a finished board, or else a range that discards and a flop given or waited for. */
int pf_equity_lineups(const pf_job *job, void *work, uint32_t symmetries, int field, uint64_t start,
                      uint64_t stop, uint64_t *out);

/* Counts every lineup for the boards numbered start to stop - 1. Two players with two cards each,
 * high only. */
int pf_equity_sweep(const pf_job *job, void *work, uint32_t symmetries, uint64_t start,
                    uint64_t stop, uint64_t *out);

/* Counts `deals` independent random deals, or fewer if it has drawn *tries lineups by then, or an
 * eighth of them without finding one. Sets *tries to the number drawn. */
int pf_equity_sample(const pf_job *job, void *work, uint64_t seed, uint64_t stream, uint64_t deals,
                     uint64_t *tries, uint64_t *out);

#endif
