/* The workspace of pf_equity_sweep, which counts one hold'em range against another. */
#ifndef PF_EQUITY_SWEEP_H
#define PF_EQUITY_SWEEP_H

#include "api/equity.h"

size_t pf_sweep_work_bytes(void);

#endif
