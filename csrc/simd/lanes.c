/* Reports the width that each_width.h gives to the backend in force. This file is both the
 * caller of each_width.h and the part that it includes once for each width. */
#ifndef PF_VERSION
#include "api/lanes.h"

#define PF_EACH_WIDTH "simd/lanes.c"
#include "simd/each_width.h"

int pf_float_lanes(void) { return PF_DISPATCH(lanes); }
#else
static const int PF_VERSION(lanes) = PF_FLOAT_LANES;
#endif
