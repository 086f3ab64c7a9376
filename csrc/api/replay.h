/* The actions of the usual PHH history of hold'em or Crazy Pineapple, played on the machine. */
#ifndef PF_API_REPLAY_H
#define PF_API_REPLAY_H

#include <stddef.h>

#include "betting.h"

/* `b` has just been started. `text` holds so many `actions`, each ended by a line feed, and none
 * may name a card of the mask `burnt`. Returns 1 with `b` settled and, by seat, what
 * each has `won` from the pots. Returns 0 for any hand that is illegal, unfinished or unusual: the
 * engine in Python judges those, and words the message. */
int pf_replay(pf_betting *b, uint64_t burnt, const char *text, size_t size, size_t actions,
              uint64_t *won);

#endif
