/* Each stack's share of the prizes, by the Malmuth-Harville model: what Python may call.
 *
 * Every stack is above 0, and `places`, the number of prizes, is from 1 to `players`. Each function
 * returns 0, and writes nothing, if the sizes are outside its limits. */
#ifndef PF_API_ICM_H
#define PF_API_ICM_H

#include <stddef.h>
#include <stdint.h>

#define PF_ICM_MOST_PLAYERS 100000

/* The doubles of workspace for the exact shares, or 0 if those would take too long. */
size_t pf_icm_exact_room(int players, int places);
int pf_icm_exact(const double *stacks, int players, const double *prizes, int places, double *work,
                 double *shares);

/* From two or more finishing orders. Equal stacks that stand together get the same estimate. */
size_t pf_icm_sample_room(int players);
int pf_icm_sample(const double *stacks, int players, const double *prizes, int places,
                  uint64_t seed, int samples, double *work, double *shares, double *errors);

#endif
