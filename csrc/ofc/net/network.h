/* The quick player's value function: what an unfinished board will gain over a sure foul.
 *
 * It is a small network. Its first layer sums features of each row (what the row holds, and
 * how many of its outs are live), of the unseen cards, and of the order between rows. Moves share
 * rows, so the 232 openings need only 90 row sums. Two ReLU layers lead to the value. Most
 * units of the first give zero, and the second skips those that do so for every move.
 *
 * Each lane adds its floats in a fixed order and nothing is fused, so vectors of any width give the
 * same bits. tools/ofc_net trains the weights on these same features. */
#ifndef PF_OFC_NET_NETWORK_H
#define PF_OFC_NET_NETWORK_H

#include "core/bits.h"
#include "ofc/net/layout.h"

typedef struct {
    float first[PF_MOST_FEATURES][PF_OFC_HIDDEN_1];
    /* Of the inputs to each of these, the last is the bias. */
    float second[PF_OFC_STREETS][PF_OFC_HIDDEN_1 + 1][PF_OFC_HIDDEN_2];
    float heads[PF_OFC_STREETS][PF_HEADS][PF_OFC_HIDDEN_2 + 1];
} pf_ofc_layers;

/* layout.c lists these arrays for the file of weights. */
struct pf_ofc_model {
    pf_ofc_layers layers;
    float edge[3][PF_CATEGORIES][13]; /* a row's chance to beat a live board's, less that to lose */
    float unit;                       /* turns the layers' output into a head's prediction */
};

/* Vectors are quickest within a cache line, and not every compiler can align its stack. So an array
 * is given this many floats to spare, and used from its first whole line. */
#define PF_OFC_LINE_FLOATS 16

PF_INLINE float *pf_ofc_line_start(float *memory) {
    return memory + (0 - (uintptr_t)memory / sizeof(float)) % PF_OFC_LINE_FLOATS;
}

#define PF_OFC_TOTAL_UNIT 4.0f /* points; the total is trained at about the size of the others */

/* The trainer multiplies each layer by this, and the file holds the nearest whole numbers. */
#define PF_OFC_SCALE 256

#endif
