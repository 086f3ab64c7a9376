/* The rater for one width of vector: simd/each_width.h includes it once for each. */
#include "ofc/net/lanes.h"

PF_VERSION_TARGET static void PF_VERSION(read_deck)(pf_ofc_rater *rater, uint64_t unseen,
                                                    int street) {
    const pf_ofc_objective *objective = rater->objective;
    const pf_ofc_reader *reader = pf_ofc_networks[objective->rules.variant].reader;
    PF_FLOATS sums[FIRST_VECTORS] = {0};
    pf_ofc_features features;
    PF_OFC_READ(reader, deck, objective->worth_features, unseen, street, &rater->deck, &features);
    PF_VERSION(add_features)(&objective->model->layers, &features, sums);
    PF_UNROLLED(i, FIRST_VECTORS)((PF_FLOATS *)rater->deck_sums)[i] = sums[i];
}

/* Reads a row with each subset of the new cards that it can take, unless that has been done.
 * Returns the place of the first reading. */
PF_HELPER unsigned PF_VERSION(read_rows)(const pf_ofc_reader *reader, pf_ofc_rater *rater,
                                         int which, uint64_t mask, const pf_ofc_choice *choice) {
    pf_ofc_row_cache *cache = &rater->caches[which];
    const unsigned place = find_row(cache, mask);
    const unsigned start = place * (PF_OFC_READINGS / PF_OFC_ROWS_KEPT);
    const uint32_t wanted = choice->taken[which] & ~cache->subsets[place];
    pf_ofc_features features[PF_OFC_READINGS];
    for (uint32_t rest = wanted; rest; rest &= rest - 1) {
        const unsigned subset = pf_ctz(rest);
        PF_OFC_READ(reader, row, &rater->deck, which, mask | choice->subsets[subset],
                    &cache->readings[start + subset].row, &features[subset]);
    }
    for (uint32_t rest = wanted; rest; rest &= rest - 1) {
        const unsigned subset = pf_ctz(rest);
        PF_FLOATS sums[FIRST_VECTORS] = {0};
        if (which == PF_OFC_TOP)
            PF_UNROLLED(i, FIRST_VECTORS) sums[i] = ((const PF_FLOATS *)rater->deck_sums)[i];
        PF_VERSION(add_features)(&rater->objective->model->layers, &features[subset], sums);
        PF_FLOATS *kept = (PF_FLOATS *)rater->row_sums[which][start + subset];
        PF_UNROLLED(i, FIRST_VECTORS) kept[i] = sums[i];
    }
    cache->subsets[place] |= choice->taken[which];
    return start;
}

/* Runs pf_ofc_read_order in every lane, for the moves of a batch from `at` on. `words` are those of
 * their three rows' readings, by lane. */
PF_HELPER void
PF_VERSION(order_by_lane)(int variant, const pf_ofc_deck *restrict deck,
                          int32_t (*restrict words)[PF_OFC_ROW_WORDS][PF_FLOAT_LANES], int at,
                          orders *restrict out) {
    PF_AS_VECTOR
    for (int lane = 0; lane < PF_FLOAT_LANES; lane++) {
        pf_ofc_row rows[3];
        pf_ofc_features features;
        for (int which = 0; which < 3; which++) {
            for (int i = 0; i < PF_OFC_LIFTS; i++)
                rows[which].lifts[i] = words[which][i][lane];
            rows[which].value = words[which][WORD_OF(value)][lane];
            rows[which].least = words[which][WORD_OF(least)][lane];
            rows[which].free = words[which][WORD_OF(free)][lane];
            rows[which].wanted = words[which][WORD_OF(wanted)][lane];
        }
        const int live = pf_ofc_read_order(variant, deck, rows, &features);
        uint32_t active = 0;
        EACH_FEATURE(t, features.count) {
            active |= (uint32_t)(features.value[t] != 0) << t;
            out->index[t][at + lane] = features.index[t];
            out->value[t][at + lane] = features.value[t];
        }
        out->active[at + lane] = active & (uint32_t)-live;
    }
}

/* Transposes the rows of a vector of moves at a time, and reads the features between them. */
PF_VERSION_TARGET static void PF_VERSION(read_orders)(const pf_ofc_rater *rater,
                                                      const unsigned *starts,
                                                      const pf_ofc_move *moves, int count,
                                                      orders *out) {
    for (int at = 0; at < count; at += PF_FLOAT_LANES) {
        int32_t words[3][PF_OFC_ROW_WORDS][PF_FLOAT_LANES];
        for (int which = 0; which < 3; which++) {
            const pf_ofc_reading *readings = rater->caches[which].readings + starts[which];
            PF_UNROLLED(part, (sizeof(pf_ofc_row) - 1) / sizeof(PF_FLOATS) + 1) {
                PF_FLOATS tile[PF_FLOAT_LANES];
                PF_UNROLLED(lane, PF_FLOAT_LANES) {
                    tile[lane] =
                        ((const PF_FLOATS *)&readings[moves[at + lane].takes[which]])[part];
                }
                PF_VERSION(pf_transpose)(tile);
                PF_UNROLLED(i, PF_FLOAT_LANES) {
                    *(PF_WORDS *)words[which][part * PF_FLOAT_LANES + i] = PF_AS_WORDS(tile[i]);
                }
            }
        }
        /* Each call names its variant, so that its loop has no branch. */
        if (rater->objective->rules.variant == PF_OFC_DEUCE)
            PF_VERSION(order_by_lane)(PF_OFC_DEUCE, &rater->deck, words, at, out);
        else if (rater->objective->rules.variant == PF_OFC_JOKERS)
            PF_VERSION(order_by_lane)(PF_OFC_JOKERS, &rater->deck, words, at, out);
        else
            PF_VERSION(order_by_lane)(PF_OFC_USUAL, &rater->deck, words, at, out);
    }
}

/* The first layer of a batch's move number `m`, after the ReLU. */
PF_HELPER void PF_VERSION(first_layer)(const pf_ofc_rater *rater, const unsigned *starts,
                                       const pf_ofc_move *moves, const orders *between, int m,
                                       float *out) {
    const pf_ofc_layers *layers = &rater->objective->model->layers;
    const PF_FLOATS *rows[3];
    PF_FLOATS sums[FIRST_VECTORS];
    PF_UNROLLED(which, 3) {
        const unsigned reading = starts[which] + moves[m].takes[which];
        rows[which] = (const PF_FLOATS *)rater->row_sums[which][reading];
    }
    PF_UNROLLED(i, FIRST_VECTORS) sums[i] = rows[0][i] + rows[1][i] + rows[2][i];
    for (uint32_t rest = between->active[m]; rest; rest &= rest - 1) {
        const unsigned t = pf_ctz(rest);
        const PF_FLOATS *weights = (const PF_FLOATS *)layers->first[between->index[t][m]];
        PF_UNROLLED(i, FIRST_VECTORS) sums[i] += between->value[t][m] * weights[i];
    }
    PF_UNROLLED(i, FIRST_VECTORS)((PF_FLOATS *)out)[i] = RELU(sums[i]);
}

/* Rates up to a batch of moves. `starts` are the places of their rows' readings. Each stage is
 * done for all the moves before the next, so that the ends of its loops are known early. */
PF_HELPER void PF_VERSION(rate_batch)(const pf_ofc_rater *rater, const unsigned *starts,
                                      const pf_ofc_move *moves, int count, float *out) {
    const pf_ofc_objective *objective = rater->objective;
    const int street = rater->deck.street;
    float memory[BATCH * PF_OFC_HIDDEN_1 + PF_OFC_LINE_FLOATS], values[BATCH];
    pf_ofc_sums *first = (pf_ofc_sums *)pf_ofc_line_start(memory);
    PF_FLOATS outputs[BATCH];
    unit_set active[BATCH / TOGETHER];
    orders between;
    int places[BATCH], live = 0; /* of the moves that are no sure foul */

    PF_VERSION(read_orders)(rater, starts, moves, count, &between);
    for (int m = 0; m < count; m++) {
        out[m] = 0;
        places[live] = m;
        live += between.active[m] != 0;
    }
    for (int at = 0; at < live; at++)
        PF_VERSION(first_layer)(rater, starts, moves, &between, places[at], first[at]);
    for (int at = live; at % TOGETHER; at++)
        PF_UNROLLED(i, FIRST_VECTORS)((PF_FLOATS *)first[at])[i] = PF_SPLAT(0.0f);
    for (int at = 0; at < live; at += TOGETHER)
        active[at / TOGETHER] = PF_VERSION(active_units)((const float *)(first + at));
    PF_UNROLLED(at, BATCH) outputs[at] = PF_SPLAT(0.0f);
    for (int at = 0; at < live; at += TOGETHER)
        PF_VERSION(second_layer)(objective, street, (const float *)(first + at),
                                 active[at / TOGETHER], outputs + at);
    for (int at = 0; at < live; at += PF_FLOAT_LANES)
        *(PF_FLOATS *)(values + at) = PF_VERSION(values)(objective, street, outputs + at);
    for (int at = 0; at < live; at++)
        out[places[at]] = values[at];
}

PF_VERSION_TARGET static void PF_VERSION(rate)(pf_ofc_rater *rater, const uint64_t *rows,
                                               pf_ofc_choice *choice) {
    const pf_ofc_reader *reader = pf_ofc_networks[rater->objective->rules.variant].reader;
    unsigned starts[3];
    for (int which = 0; which < 3; which++)
        starts[which] = PF_VERSION(read_rows)(reader, rater, which, rows[which], choice);
    for (int from = 0; from < choice->count; from += BATCH) {
        const int left = choice->count - from;
        PF_VERSION(rate_batch)(rater, starts, choice->moves + from, left < BATCH ? left : BATCH,
                               choice->values + from);
    }
}
