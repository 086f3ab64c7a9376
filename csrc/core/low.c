#include "core/low.h"
#include "api/low.h"

uint8_t pf_evaluate_low(uint64_t mask) { return (uint8_t)pf_low_value(mask); }
