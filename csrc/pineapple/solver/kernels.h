/* The solver's kernels for one width of vector, under the macros of simd/each_width.h. */
#include "simd/floats.h"

#define PARTS (PF_SOLVE_LANES / PF_FLOAT_LANES) /* the vectors in a holding's sixteen lines */

#include "pineapple/solver/store.h"
#include "pineapple/solver/strategy.h"
#include "pineapple/solver/sweep.h"

#include "pineapple/solver/betting.h"
