/* The files that hold the networks' weights. docs/reference/weights.md has the format. */
#ifndef PF_API_WEIGHTS_H
#define PF_API_WEIGHTS_H

#include <stddef.h>
#include <stdint.h>

/* OFC's networks come first, and have the numbers of their variants. */
typedef enum {
    PF_NETWORK_OFC_USUAL,
    PF_NETWORK_OFC_DEUCE,
    PF_NETWORK_OFC_JOKERS,
    PF_NETWORK_PINEAPPLE,
    PF_NETWORKS
} pf_network;

/* The weights of one of OFC's networks, and those of Pineapple's, as pf_weights_read leaves them.
 * They never change once read, so threads may share them. */
typedef struct pf_ofc_model pf_ofc_model;
typedef struct pf_player_model pf_player_model;

/* The networks run fastest on weights whose address is a multiple of this. */
#define PF_WEIGHTS_ALIGNMENT 64

typedef enum {
    PF_WEIGHTS_OK,
    PF_WEIGHTS_NO_SUCH_NETWORK,
    PF_WEIGHTS_OTHER_FORMAT,
    PF_WEIGHTS_OTHER_VERSION,
    PF_WEIGHTS_CUT_OFF,
    PF_WEIGHTS_DAMAGED,
    PF_WEIGHTS_OTHER_LAYOUT
} pf_weights_status;

/* Returns the name of a network's file, or NULL if there is no such network. */
const char *pf_weights_file_name(pf_network network);

/* Returns the bytes of memory that a network's weights need, or 0 if there is no such network. */
size_t pf_weights_bytes(pf_network network);

/* Checks the `size` bytes of a file, and decodes them into pf_weights_bytes of memory, aligned at
 * least as a float is. That memory is a model only if the status is PF_WEIGHTS_OK. */
pf_weights_status pf_weights_read(pf_network network, const uint8_t *file, size_t size,
                                  void *weights);

#endif
