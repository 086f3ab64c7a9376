/* The workspace of pf_equity_lineups, which counts any job exactly. */
#ifndef PF_EQUITY_LINEUPS_H
#define PF_EQUITY_LINEUPS_H

#include "api/equity.h"

size_t pf_lineups_work_bytes(void);

#endif
