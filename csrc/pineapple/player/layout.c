/* The layout that a file of the automatic player's weights must have been trained on. */
#include "pineapple/player/network.h"
#include "weights/format.h"

#define BEGIN(group) {#group, sizeof(group) / sizeof(float)},
#define INPUT(name) {#name, 1},
#define INPUTS(name, count) {#name, count},
#define END(group)
static const pf_layout_name NAMES[] = {
#include "pineapple/player/inputs.h"
    {"moves", PF_PLAYER_MOVES}, {0}};

/* These names are part of the hash, so renaming one makes the shipped weights unreadable. */
static const pf_tensor TENSORS[] = {{"first", {1, PF_PLAYER_INPUTS + 1, PF_PLAYER_UNITS}, 1000},
                                    {"second", {1, PF_PLAYER_UNITS + 1, PF_PLAYER_UNITS}, 1000},
                                    {"last", {1, PF_PLAYER_UNITS + 1, PF_PLAYER_OUTPUTS}, 1000},
                                    {0}};

const pf_layout pf_player_layout = {NAMES, TENSORS, sizeof(pf_player_model) / sizeof(pf_player_net),
                                    sizeof(pf_player_model)};
