/* The layout that a file of the quick player's weights must have been trained on. */
#include "ofc/net/network.h"
#include "weights/format.h"

_Static_assert(PF_NETWORK_OFC_USUAL == PF_OFC_USUAL && PF_NETWORK_OFC_DEUCE == PF_OFC_DEUCE &&
                   PF_NETWORK_OFC_JOKERS == PF_OFC_JOKERS,
               "a network has the number of its variant");

#define NEXT(name) {#name, name},
#define AT(name, place) {#name, name},
static const pf_layout_name NAMES[] = {
#include "ofc/net/inputs.h"
    {0}};

static const pf_tensor TENSORS[] = {
    {"first", {1, PF_MOST_FEATURES, PF_OFC_HIDDEN_1}, 1},
    {"second", {PF_OFC_STREETS, PF_OFC_HIDDEN_1 + 1, PF_OFC_HIDDEN_2}, 1},
    {"heads", {PF_OFC_STREETS, PF_HEADS, PF_OFC_HIDDEN_2 + 1}, 1},
    {"edge", {3, PF_CATEGORIES, 13}, 10000},
    {"unit", {1, 1, 1}, PF_OFC_SCALE * PF_OFC_SCALE * PF_OFC_SCALE},
    {0}};

const pf_layout pf_ofc_layout = {NAMES, TENSORS, 1, sizeof(pf_ofc_model)};
