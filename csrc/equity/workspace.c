/* One workspace serves whichever counter a job is given to. */
#include "equity/job.h"
#include "equity/lineups.h"
#include "equity/sample.h"
#include "equity/sweep.h"

size_t pf_equity_work_bytes(const pf_job *job) {
    size_t sample = pf_job_seats_fit(job) ? pf_sample_work_bytes(job) : 0;
    size_t sweep = pf_sweep_work_bytes(), lineups = pf_lineups_work_bytes();
    size_t exact = sweep > lineups ? sweep : lineups;
    return (sample > exact ? sample : exact) + PF_CACHE_LINE;
}
