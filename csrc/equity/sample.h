/* Sampled equity. */
#ifndef PF_EQUITY_SAMPLE_H
#define PF_EQUITY_SAMPLE_H

#include "api/equity.h"

size_t pf_sample_work_bytes(const pf_job *job);

#endif
