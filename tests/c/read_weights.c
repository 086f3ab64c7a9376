/* `read_weights NAME FILE` prints what the core makes of FILE as the weights that we ship as NAME:
 * "ok", "other layout" or "refused". .ci/trainer builds it against changed layouts. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/weights.h"

int main(int count, char **arguments) {
    static uint8_t bytes[1 << 22];
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (!file)
        return 2;
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    pf_network network = 0;
    while (network < PF_NETWORKS && strcmp(arguments[1], pf_weights_file_name(network)))
        network++;
    void *model = malloc(pf_weights_bytes(network));
    const pf_weights_status status = pf_weights_read(network, bytes, size, model);
    puts(!status ? "ok" : status == PF_WEIGHTS_OTHER_LAYOUT ? "other layout" : "refused");
    free(model);
    return fclose(file);
}
