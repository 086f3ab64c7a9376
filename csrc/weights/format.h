/* What the reader of a file of weights shares with its writer, tools/weights/pack.c. */
#ifndef PF_WEIGHTS_FORMAT_H
#define PF_WEIGHTS_FORMAT_H

#include "api/weights.h"

#define PF_WEIGHTS_MAGIC "PFWEIGHT"
#define PF_WEIGHTS_VERSION 1

/* The header's fields, by their offsets. Each number is little-endian. */
enum {
    PF_WEIGHTS_VERSION_AT = 8,   /* 4 bytes */
    PF_WEIGHTS_SIZE_AT = 12,     /* 4 bytes: the size of the whole file */
    PF_WEIGHTS_CHECKSUM_AT = 16, /* 8 bytes: the checksum of all that follows it */
    PF_WEIGHTS_LAYOUT_AT = 24,   /* 8 bytes: the hash of the layout */
    PF_WEIGHTS_HEADER = 32
};

/* An input or an output, with its place or its size. */
typedef struct {
    const char *name;
    unsigned number;
} pf_layout_name;

/* An array of weights. The file holds each as a whole number of steps, with `steps` in 1. */
typedef struct {
    const char *name;
    unsigned shape[3], steps;
} pf_tensor;

/* A model is `copies` of the tensors, one after another. Both lists end with a NULL name. */
typedef struct {
    const pf_layout_name *names;
    const pf_tensor *tensors;
    unsigned copies;
    size_t bytes; /* of the model's struct */
} pf_layout;

extern const pf_layout pf_ofc_layout, pf_player_layout;

/* The network must exist for these two. */
const pf_layout *pf_layout_of(pf_network network);
uint64_t pf_layout_hash(pf_network network);

uint64_t pf_weights_checksum(const uint8_t *file, size_t size);

static inline size_t pf_tensor_size(const pf_tensor *tensor) {
    return (size_t)tensor->shape[0] * tensor->shape[1] * tensor->shape[2];
}

#endif
