/* The workspace of pf_equity_sample, which estimates equity by Monte Carlo. */
#ifndef PF_EQUITY_SAMPLE_H
#define PF_EQUITY_SAMPLE_H

#include "api/equity.h"

size_t pf_sample_work_bytes(const pf_job *job);

#endif
