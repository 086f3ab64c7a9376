/* Writes a file of weights from the floats of a trained model, as this machine lays them out.
 *
 *     pack NAME FLOATS OUT
 *
 * NAME is that of the network's file in the package, such as pineapple.bin. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "weights/format.h"

#define LONGEST_VARINT 5

static void fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(1);
}

static void put_little_endian(uint8_t *bytes, int count, uint64_t number) {
    for (int at = 0; at < count; at++, number >>= 8)
        bytes[at] = (uint8_t)number;
}

static uint8_t *put_varint(uint8_t *next, int64_t number) {
    uint64_t zigzag = (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number);
    for (; zigzag >= 128; zigzag >>= 7)
        *next++ = (uint8_t)(zigzag | 128);
    *next++ = (uint8_t)zigzag;
    return next;
}

/* Returns the size of the file. */
static size_t encode(pf_network network, const float *weight, uint8_t *file) {
    const pf_layout *layout = pf_layout_of(network);
    uint8_t *next = file + PF_WEIGHTS_HEADER;
    for (unsigned copy = 0; copy < layout->copies; copy++)
        for (const pf_tensor *tensor = layout->tensors; tensor->name; tensor++)
            for (size_t left = pf_tensor_size(tensor); left; left--) {
                const double steps = (double)*weight++ * tensor->steps;
                if (!(fabs(steps) < INT32_MAX))
                    fail(tensor->name, "a weight is too large, or is not a number");
                next = put_varint(next, llround(steps));
            }
    const size_t size = (size_t)(next - file);
    memcpy(file, PF_WEIGHTS_MAGIC, PF_WEIGHTS_VERSION_AT);
    put_little_endian(file + PF_WEIGHTS_VERSION_AT, 4, PF_WEIGHTS_VERSION);
    put_little_endian(file + PF_WEIGHTS_SIZE_AT, 4, size);
    put_little_endian(file + PF_WEIGHTS_LAYOUT_AT, 8, pf_layout_hash(network));
    put_little_endian(file + PF_WEIGHTS_CHECKSUM_AT, 8, pf_weights_checksum(file, size));
    return size;
}

int main(int count, char **arguments) {
    if (count != 4)
        fail("usage", "pack NAME FLOATS OUT");
    pf_network network = 0;
    while (strcmp(arguments[1], pf_weights_file_name(network)))
        if (++network == PF_NETWORKS)
            fail(arguments[1], "no network has this name");

    const size_t bytes = pf_weights_bytes(network);
    float *weights = malloc(bytes);
    uint8_t *file = malloc(PF_WEIGHTS_HEADER + LONGEST_VARINT * bytes / sizeof(float));
    FILE *in = fopen(arguments[2], "rb");
    if (!in || !fread(weights, bytes, 1, in) || fgetc(in) != EOF || fclose(in))
        fail(arguments[2], "cannot be read as that network's floats");
    const size_t size = encode(network, weights, file);
    FILE *out = fopen(arguments[3], "wb");
    if (!out || !fwrite(file, size, 1, out) || fclose(out))
        fail(arguments[3], "cannot be written");
    free(weights);
    free(file);
    return 0;
}
