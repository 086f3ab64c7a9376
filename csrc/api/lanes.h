/* How wide the vectors of floats are, which depends on the compiler as well as on the CPU. */
#ifndef PF_API_LANES_H
#define PF_API_LANES_H

/* The floats in a vector of the backend in force. It is 1 if the compiler has no vector types. */
int pf_float_lanes(void);

#endif
