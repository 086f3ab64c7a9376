/* Includes the file that PF_EACH_WIDTH names, once for each version that PF_DISPATCH may pick.
 *
 * There, PF_VERSION(name) is a function's name in this version, PF_VERSION_TARGET goes before its
 * definition, and PF_FLOAT_LANES is the floats in a vector: 1 if the compiler has no vector types.
 */
#include "simd/multiversion.h"

#ifdef PF_GNU_C
#define PF_LANES_IF_ABLE(lanes) lanes
#else
#define PF_LANES_IF_ABLE(lanes) 1
#endif

#define PF_VERSION(name) name##_baseline
#define PF_VERSION_TARGET
#define PF_FLOAT_LANES PF_LANES_IF_ABLE(4)
#include PF_EACH_WIDTH
#undef PF_VERSION
#undef PF_VERSION_TARGET
#undef PF_FLOAT_LANES

#ifdef PF_X86
#define PF_VERSION(name) name##_avx2
#define PF_VERSION_TARGET PF_TARGET_AVX2
#define PF_FLOAT_LANES PF_LANES_IF_ABLE(8)
#include PF_EACH_WIDTH
#undef PF_VERSION
#undef PF_VERSION_TARGET
#undef PF_FLOAT_LANES

#define PF_VERSION(name) name##_avx512
#define PF_VERSION_TARGET PF_TARGET_AVX512
#define PF_FLOAT_LANES PF_LANES_IF_ABLE(16)
#include PF_EACH_WIDTH
#undef PF_VERSION
#undef PF_VERSION_TARGET
#undef PF_FLOAT_LANES
#endif

#undef PF_EACH_WIDTH
