/* Checks a file of weights against its checksum and its network's layout, and decodes it. */
#include <string.h>

#include "weights/format.h"

#define FNV_START UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

static const struct {
    const char *file_name;
    const pf_layout *layout;
} NETWORKS[PF_NETWORKS] = {
    [PF_NETWORK_OFC_USUAL] = {"ofc_usual.bin", &pf_ofc_layout},
    [PF_NETWORK_OFC_DEUCE] = {"ofc_deuce.bin", &pf_ofc_layout},
    [PF_NETWORK_OFC_JOKERS] = {"ofc_jokers.bin", &pf_ofc_layout},
    [PF_NETWORK_PINEAPPLE] = {"pineapple.bin", &pf_player_layout},
};

static int exists(pf_network network) { return (unsigned)network < PF_NETWORKS; }

const char *pf_weights_file_name(pf_network network) {
    return exists(network) ? NETWORKS[network].file_name : NULL;
}

size_t pf_weights_bytes(pf_network network) {
    return exists(network) ? NETWORKS[network].layout->bytes : 0;
}

const pf_layout *pf_layout_of(pf_network network) { return NETWORKS[network].layout; }

/* FNV-1a, which no change to a single byte gets past. */
static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t count) {
    for (size_t at = 0; at < count; at++)
        hash = (hash ^ bytes[at]) * FNV_PRIME;
    return hash;
}

static uint64_t hash_name(uint64_t hash, const char *name) {
    return hash_bytes(hash, (const uint8_t *)name, strlen(name) + 1);
}

static uint64_t hash_number(uint64_t hash, uint32_t number) {
    const uint8_t bytes[4] = {number & 255, number >> 8 & 255, number >> 16 & 255, number >> 24};
    return hash_bytes(hash, bytes, sizeof bytes);
}

uint64_t pf_weights_checksum(const uint8_t *file, size_t size) {
    return hash_bytes(FNV_START, file + PF_WEIGHTS_LAYOUT_AT, size - PF_WEIGHTS_LAYOUT_AT);
}

/* The file's name is hashed too, since the variants of OFC have one layout. */
uint64_t pf_layout_hash(pf_network network) {
    const pf_layout *layout = pf_layout_of(network);
    uint64_t hash = hash_name(FNV_START, NETWORKS[network].file_name);
    for (const pf_layout_name *named = layout->names; named->name; named++)
        hash = hash_number(hash_name(hash, named->name), named->number);
    for (const pf_tensor *tensor = layout->tensors; tensor->name; tensor++) {
        hash = hash_number(hash_name(hash, tensor->name), tensor->steps);
        for (int axis = 0; axis < 3; axis++)
            hash = hash_number(hash, tensor->shape[axis]);
    }
    return hash_number(hash, layout->copies);
}

static uint64_t little_endian(const uint8_t *bytes, int count) {
    uint64_t number = 0;
    while (count--)
        number = number << 8 | bytes[count];
    return number;
}

/* A model's struct that has been changed without its list of tensors must not be filled. */
static int fills_model(const pf_layout *layout) {
    size_t floats = 0;
    for (const pf_tensor *tensor = layout->tensors; tensor->name; tensor++)
        floats += layout->copies * pf_tensor_size(tensor);
    return floats * sizeof(float) == layout->bytes;
}

static pf_weights_status check_header(pf_network network, const uint8_t *file, size_t size) {
    const size_t magic = size < PF_WEIGHTS_VERSION_AT ? size : PF_WEIGHTS_VERSION_AT;
    if (magic && memcmp(file, PF_WEIGHTS_MAGIC, magic))
        return PF_WEIGHTS_OTHER_FORMAT;
    if (size < PF_WEIGHTS_HEADER)
        return PF_WEIGHTS_CUT_OFF;
    if (little_endian(file + PF_WEIGHTS_VERSION_AT, 4) != PF_WEIGHTS_VERSION)
        return PF_WEIGHTS_OTHER_VERSION;
    const uint64_t written = little_endian(file + PF_WEIGHTS_SIZE_AT, 4);
    if (size < written)
        return PF_WEIGHTS_CUT_OFF;
    if (size > written ||
        little_endian(file + PF_WEIGHTS_CHECKSUM_AT, 8) != pf_weights_checksum(file, size))
        return PF_WEIGHTS_DAMAGED;
    if (little_endian(file + PF_WEIGHTS_LAYOUT_AT, 8) != pf_layout_hash(network) ||
        !fills_model(pf_layout_of(network)))
        return PF_WEIGHTS_OTHER_LAYOUT;
    return PF_WEIGHTS_OK;
}

/* Reads a zigzag varint of up to five bytes. Returns what follows it, or NULL if there is none. */
static const uint8_t *read_varint(const uint8_t *next, const uint8_t *end, int64_t *number) {
    int64_t zigzag = 0;
    for (int shift = 0; shift < 35 && next < end; shift += 7) {
        zigzag |= (int64_t)(*next & 127) << shift;
        if (*next++ < 128) {
            *number = zigzag >> 1 ^ -(zigzag & 1);
            return next;
        }
    }
    return NULL;
}

pf_weights_status pf_weights_read(pf_network network, const uint8_t *file, size_t size,
                                  void *weights) {
    if (!exists(network))
        return PF_WEIGHTS_NO_SUCH_NETWORK;
    const pf_weights_status status = check_header(network, file, size);
    if (status != PF_WEIGHTS_OK)
        return status;
    const pf_layout *layout = pf_layout_of(network);
    const uint8_t *next = file + PF_WEIGHTS_HEADER, *end = file + size;
    float *weight = weights;
    for (unsigned copy = 0; copy < layout->copies; copy++)
        for (const pf_tensor *tensor = layout->tensors; tensor->name; tensor++)
            for (size_t left = pf_tensor_size(tensor); left; left--) {
                int64_t number;
                if (!(next = read_varint(next, end, &number)))
                    return PF_WEIGHTS_DAMAGED;
                *weight++ = (float)((double)number / tensor->steps);
            }
    return next == end ? PF_WEIGHTS_OK : PF_WEIGHTS_DAMAGED;
}
