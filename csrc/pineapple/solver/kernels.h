/* The solver's kernels for one width of vector, under the macros of simd/each_width.h. store.h
 * reads and writes the regrets and averages, regrets.h turns them into strategies and updates
 * them, showdown.h values the terminal nodes, and cfr.h uses them to traverse a segment.
 *
 * They have no include guards, and use the types of traversal.c, which includes them once for each
 * width. PF_VERSION(name) is the name of a function in the width that is being compiled. */
#include "simd/floats.h"

#define PARTS (PF_SOLVE_LANES / PF_FLOAT_LANES) /* the vectors in a holding's sixteen lines */

/* Each uses those before it. */
#include "pineapple/solver/store.h"

#include "pineapple/solver/regrets.h"

#include "pineapple/solver/showdown.h"

#include "pineapple/solver/cfr.h"
