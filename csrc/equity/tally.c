/* Sets up a tally, and carries its 64-bit counts into the caller's 128-bit cells. */
#include "equity/tally.h"

#include <string.h>

static int lows_across(const pf_job *job) { return job->high_low ? job->players + 2 : 1; }

size_t pf_equity_cells(const pf_job *job) {
    return pf_job_seats_fit(job)
               ? (size_t)(job->players * (job->players + 1) * lows_across(job)) + 1
               : 0;
}

void pf_tally_start(pf_tally *tally, const pf_job *job, uint64_t *out) {
    size_t cells = pf_equity_cells(job);
    tally->players = job->players;
    tally->lows_across = lows_across(job);
    tally->last = cells - 1;
    tally->weight = 1;
    tally->out = out;
    memset(tally->cells, 0, cells * sizeof *out);
    memset(out, 0, 2 * cells * sizeof *out);
}

/* Adds a * b to a 128-bit sum, low word first. It works in halves because MSVC has no __int128. */
static void add_product(uint64_t *sum, uint64_t a, uint64_t b) {
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    sum[0] += a * b;
    sum[1] += a1 * b1 + (first >> 32) + (second >> 32) + (sum[0] < a * b);
}

void pf_tally_finish(pf_tally *tally) {
    for (size_t i = 0; i <= tally->last; i++)
        if (tally->cells[i]) {
            add_product(tally->out + 2 * i, tally->cells[i], tally->weight);
            tally->cells[i] = 0;
        }
}
