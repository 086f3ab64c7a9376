/* The CFR recursion within one segment, written as two loops. `descend` carries the opponent's
 * reach probabilities down and updates the opponent's average strategy. `ascend` brings our
 * counterfactual values up and updates our regrets.
 *
 * A batch has a line of betting in each lane, but these loops want a holding in each lane, so
 * from_batch and to_batch transpose. A vector of holdings goes through the whole segment before
 * the next does, so its nodes stay in the nearest cache and the store is streamed. */

static const uint32_t PF_VERSION(entry_nodes)[PF_SOLVE_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                                 8, 9, 10, 11, 12, 13, 14, 15};

/* Prefetches the holdings that come next. Only with three cards does a batch outgrow the cache. */
PF_HELPER void PF_VERSION(fetch_holdings)(const visit *at, const pf_solve_lines *batch,
                                          const uint16_t *holdings) {
    if (at->traversal->three_cards)
        PF_UNROLLED(i, PF_FLOAT_LANES) { PF_PREFETCH(&batch[holdings[i + PF_SOLVE_AHEAD]]); }
}

/* Reads a vector of holdings from a batch, and puts the numbers of lane i at node `lines[i]`. */
PF_HELPER void PF_VERSION(from_batch)(const visit *at, const pf_solve_lines *batch, size_t pitch,
                                      const uint16_t *holdings, PF_FLOATS *by_node,
                                      const uint32_t *lines) {
    PF_VERSION(fetch_holdings)(at, batch, holdings);
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) { tile[i] = LINES(batch, holdings[i] * pitch)[part]; }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) { by_node[lines[part * PF_FLOAT_LANES + i]] = tile[i]; }
    }
}

/* The reverse of from_batch. With `shares`, it adds so much of each holding's numbers to the
 * batch's. */
PF_HELPER void PF_VERSION(to_batch)(const visit *at, pf_solve_lines *batch, size_t pitch,
                                    const uint16_t *holdings, const PF_FLOATS *by_node,
                                    const uint32_t *lines, const float *shares) {
    PF_VERSION(fetch_holdings)(at, batch, holdings);
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) { tile[i] = by_node[lines[part * PF_FLOAT_LANES + i]]; }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) {
            PF_FLOATS *numbers = &LINES(batch, holdings[i] * pitch)[part];
            if (shares)
                *numbers += shares[i] * tile[i];
            else
                *numbers = tile[i];
        }
    }
}

PF_HELPER void PF_VERSION(clear)(PF_FLOATS *vectors, uint32_t count) {
    memset(vectors, 0, count * sizeof *vectors);
}

/* Writes the numbers of one node for a caller that reads a solution. */
PF_HELPER void PF_VERSION(report)(const visit *at, const PF_FLOATS *numbers, size_t node,
                                  const uint16_t *holdings, float *out) {
    for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
        out[node * at->traversal->sizes.stride + holdings[row]] = ((const float *)numbers)[row];
}

/* The way down: reach probabilities. */

/* The reach probability of an action is that of its node, times its probability in the strategy. */
PF_HELPER void PF_VERSION(reach_of_actions)(unsigned count, PF_FLOATS reach,
                                            const PF_FLOATS *strategy, PF_FLOATS *action_reach) {
    for (unsigned a = 0; a < count; a++)
        action_reach[a] = reach * strategy[a];
}

PF_VERSION_TARGET static void PF_VERSION(report_reach)(const visit *at, decisions seat_decisions,
                                                       const uint16_t *holdings) {
    const PF_FLOATS *reach = at->scratch->by_node, *strategy = at->scratch->strategy;
    for (uint32_t node = 0; node < at->segment->node_count; node++)
        PF_VERSION(report)(at, &reach[at->scratch->slots[node]], node, holdings, at->by_node);
    for (const pf_solve_decision *d = seat_decisions.first; d < seat_decisions.end; d++)
        for (unsigned a = 0; a < d->actions; a++)
            PF_VERSION(report)(at, &strategy[d->first_action + a], d->first_child + a, holdings,
                               at->strategy);
}

/* Writes the opponent's reach probabilities at the leaves, from those at the entries. The loops
 * are over the blocks of rows, the vectors in a block, and the layers of members that share
 * those rows. */
PF_VERSION_TARGET static void PF_VERSION(descend)(const visit *at, const pf_solve_lines *entries,
                                                  pf_solve_lines *leaves) {
    const pf_solve_traversal *traversal = at->traversal;
    const pf_solve_segment *segment = at->segment;
    const pf_solve_rows *rows = &at->layout->opponent;
    const uint32_t *slots = at->scratch->slots;
    PF_FLOATS *reach = at->scratch->by_node, *action_reach = reach + FIRST_ACTION_SLOT;
    PF_FLOATS *strategy = at->scratch->strategy, *action_reach_by_row = at->scratch->sums_by_action;
    unsigned seat = 1 - traversal->seat;
    uint32_t actions = segment->actions[seat], batches = batches_of(segment);
    int training = actions && traversal->mode == PF_SOLVE_TRAIN, sharing = training && rows->shared;
    decisions seat_decisions = decisions_of(at, seat);
    find_slots(at);
    clear_padding(at, leaves);
    size_t start = 0, step = PF_VERSION(action_bytes)(segment);
    reach[PADDING_NODE] = action_reach[actions] = PF_SPLAT(0.0f);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions) {
                PF_VERSION(load_strategy)(at, seat, seat_decisions, word, strategy,
                                          at->scratch->regrets);
                PF_VERSION(apply_locks)(at, traversal->opponent, rows->holding + start + row,
                                        strategy);
            }
            uintptr_t next_averages =
                PF_VERSION(later_block)(segment, seat, segment->averages[seat] + word);
            if (sharing)
                PF_VERSION(clear)(action_reach_by_row, actions + 1);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                PF_VERSION(from_batch)(at, entries, 1, rows->source + position, reach,
                                       PF_VERSION(entry_nodes));
                for (const pf_solve_decision *d = seat_decisions.first; d < seat_decisions.end;
                     d++) {
                    PF_VERSION(fetch)(next_averages, d->first_action * step);
                    BY_COUNT(reach_of_actions, d->actions, reach[slots[d->node]],
                             strategy + d->first_action, action_reach + d->first_action);
                }
                for (uint32_t a = 0; sharing && a < actions; a++)
                    action_reach_by_row[a] +=
                        *(PF_FLOATS *)(rows->copies + position) * action_reach[a];
                for (size_t batch = 0; batch < batches; batch++) {
                    batch_place place = place_of(at, batch);
                    PF_VERSION(to_batch)(at, leaves + place.start, place.pitch, holdings, reach,
                                         at->scratch->leaf_slots + batch * PF_SOLVE_LANES, NULL);
                }
                if (at->by_node)
                    PF_VERSION(report_reach)(at, seat_decisions, holdings);
            }
            if (training)
                PF_VERSION(update_averages)(segment->averages[seat] + word, actions, segment->wide,
                                            sharing ? action_reach_by_row : action_reach,
                                            traversal);
        }
    }
}

/* The way up: counterfactual values. */

/* The value of an opponent's decision is a plain sum, since the children's counterfactual values
 * are already weighted by the opponent's strategy. */
PF_HELPER PF_FLOATS PF_VERSION(total)(unsigned count, const PF_FLOATS *children) {
    PF_FLOATS sum = children[0];
    for (unsigned a = 1; a < count; a++)
        sum += children[a];
    return sum;
}

PF_HELPER PF_FLOATS PF_VERSION(best)(unsigned count, const PF_FLOATS *children) {
    PF_FLOATS best = children[0];
    for (unsigned a = 1; a < count; a++)
        best = PF_VERSION(pf_max)(children[a], best);
    return best;
}

/* Returns the counterfactual value of one of our decisions under `strategy`. */
PF_HELPER PF_FLOATS PF_VERSION(expected_value)(unsigned count, const PF_FLOATS *children,
                                               const PF_FLOATS *strategy) {
    PF_FLOATS value = strategy[0] * children[0];
    for (unsigned a = 1; a < count; a++)
        value += strategy[a] * children[a];
    return value;
}

/* Updates a decision's regrets, and returns its value half way between the strategy that was
 * played and the next one. So the decisions above it learn of an improvement an iteration
 * sooner. This overwrites `children` and `strategy`. */
PF_HELPER PF_FLOATS PF_VERSION(update_regrets)(unsigned count, PF_FLOATS *restrict children,
                                               PF_FLOATS *restrict strategy,
                                               PF_FLOATS *restrict regrets, discounts discount,
                                               int sharp) {
    PF_FLOATS value = PF_VERSION(expected_value)(count, children, strategy);
    PF_FLOATS few_regrets[3] = {0}, few_probabilities[3] = {0}; /* these stay in registers */
    PF_FLOATS *instant_regrets = count <= 3 ? few_regrets : children;
    PF_FLOATS *next = count <= 3 ? few_probabilities : strategy;
    for (unsigned a = 0; a < count; a++)
        instant_regrets[a] = children[a] - value;
    PF_VERSION(accumulate_regrets)(count, instant_regrets, regrets, discount);
    PF_VERSION(regret_matching)(count, regrets, next, sharp);
    return value + 0.5f * PF_VERSION(expected_value)(count, instant_regrets, next);
}

/* Values the decisions from the last to the first, so children come before their parents, and
 * updates our regrets on the way. */
PF_HELPER void PF_VERSION(ascend_training)(const visit *at, PF_FLOATS *by_node, PF_FLOATS *strategy,
                                           PF_FLOATS *regrets, discounts discount) {
    int sharp = is_sharp(at);
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->traversal->seat; next > first;) {
        pf_solve_decision d = *--next;
        PF_FLOATS *children = by_node + d.first_child;
        if (d.seat != seat)
            by_node[d.node] = BY_COUNT(total, d.actions, children);
        else
            by_node[d.node] =
                BY_COUNT(update_regrets, d.actions, children, strategy + d.first_action,
                         regrets + d.first_action, discount, sharp);
    }
}

/* Returns the value under `strategy`, and adds what each action gains over that, weighted by
 * `belief`, to `instant_regrets`. */
PF_HELPER PF_FLOATS PF_VERSION(add_instant_regrets)(unsigned count, const PF_FLOATS *children,
                                                    const PF_FLOATS *strategy,
                                                    PF_FLOATS *instant_regrets, PF_FLOATS belief) {
    PF_FLOATS value = PF_VERSION(expected_value)(count, children, strategy);
    for (unsigned a = 0; a < count; a++)
        instant_regrets[a] += belief * (children[a] - value);
    return value;
}

/* Values the decisions under a fixed strategy. With `beliefs`, which are by entry, it also sums
 * the instantaneous regrets for the caller to accumulate. */
PF_HELPER void PF_VERSION(ascend_playing)(const visit *at, PF_FLOATS *by_node,
                                          const PF_FLOATS *strategy, PF_FLOATS *instant_regrets,
                                          const PF_FLOATS *beliefs) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->traversal->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = by_node + d.first_child;
        if (d.seat != seat)
            by_node[d.node] = BY_COUNT(total, d.actions, children);
        else if (!beliefs)
            by_node[d.node] =
                BY_COUNT(expected_value, d.actions, children, strategy + d.first_action);
        else
            by_node[d.node] =
                BY_COUNT(add_instant_regrets, d.actions, children, strategy + d.first_action,
                         instant_regrets + d.first_action, beliefs[d.entry]);
    }
}

/* Takes the best action at each of our decisions, unless a lock fixes it. Where there is no
 * lock, `strategy` is negative. */
PF_HELPER void PF_VERSION(ascend_best_response)(const visit *at, PF_FLOATS *by_node,
                                                const PF_FLOATS *strategy, int locked) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->traversal->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = by_node + d.first_child;
        PF_FLOATS value = d.seat == seat ? BY_COUNT(best, d.actions, children)
                                         : BY_COUNT(total, d.actions, children);
        if (locked && d.seat == seat) {
            const PF_FLOATS *given = strategy + d.first_action;
            PF_FLOATS locked_value = PF_VERSION(expected_value)(d.actions, children, given);
            value = PF_WHERE(given[0] >= 0, locked_value, value);
        }
        by_node[d.node] = value;
    }
}

/* Writes, by entry, the weight of each holding's instantaneous regrets in those of its row. */
PF_HELPER void PF_VERSION(find_beliefs)(const visit *at, size_t position, PF_FLOATS *beliefs) {
    const pf_solve_rows *rows = &at->layout->own;
    const uint32_t *which = at->segment->beliefs;
    for (unsigned entry = 0; entry < PF_SOLVE_LANES; entry++) {
        if (!rows->shared) {
            beliefs[entry] = PF_SPLAT(1.0f);
            continue;
        }
        if (entry && which[entry] == which[entry - 1]) {
            beliefs[entry] = beliefs[entry - 1];
            continue;
        }
        const float *belief =
            at->traversal->beliefs + (size_t)which[entry] * at->traversal->sizes.stride;
        for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
            ((float *)&beliefs[entry])[row] =
                belief[rows->holding[position + row]] * rows->copies[position + row];
    }
}

/* Adds our counterfactual values at the entries to `values`, from those at the leaves. When
 * training, it also updates our regrets. */
PF_VERSION_TARGET static void PF_VERSION(ascend)(const visit *at, const pf_solve_lines *leaf_values,
                                                 pf_solve_lines *values) {
    const pf_solve_traversal *traversal = at->traversal;
    const pf_solve_segment *segment = at->segment;
    const pf_solve_rows *rows = &at->layout->own;
    PF_FLOATS *by_node = at->scratch->by_node, *strategy = at->scratch->strategy;
    PF_FLOATS *regrets = at->scratch->regrets, *instant_regrets = at->scratch->sums_by_action;
    PF_FLOATS beliefs[PF_SOLVE_LANES];
    unsigned seat = traversal->seat;
    uint32_t actions = segment->actions[seat], batches = batches_of(segment);
    int training = actions && traversal->mode == PF_SOLVE_TRAIN;
    decisions seat_decisions = decisions_of(at, seat);
    discounts discount = {traversal->positive_discount, traversal->negative_discount};
    size_t start = 0;
    PF_VERSION(clear)(by_node, PF_SOLVE_LANES);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions && traversal->mode != PF_SOLVE_BEST_RESPONSE)
                PF_VERSION(load_strategy)(at, seat, seat_decisions, word, strategy, regrets);
            else
                for (uint32_t a = 0; traversal->own->lock_count && a < actions; a++)
                    strategy[a] = PF_SPLAT(-1.0f);
            int locked =
                PF_VERSION(apply_locks)(at, traversal->own, rows->holding + start + row, strategy);
            /* update_regrets looks ahead to the next strategy. That of a shared row is not known
             * until all its members are done, and a locked one does not follow from its regrets. So
             * these rows only sum their regrets on the way up, and accumulate them afterwards. */
            int deferring = training && (rows->shared || locked);
            if (deferring)
                PF_VERSION(clear)(instant_regrets, actions);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                for (size_t batch = 0; batch < batches; batch++) {
                    batch_place place = place_of(at, batch);
                    PF_VERSION(from_batch)(at, leaf_values + place.start, place.pitch, holdings,
                                           by_node, segment->leaves + batch * PF_SOLVE_LANES);
                }
                if (deferring)
                    PF_VERSION(find_beliefs)(at, position, beliefs);
                if (traversal->mode == PF_SOLVE_BEST_RESPONSE)
                    PF_VERSION(ascend_best_response)(at, by_node, strategy, locked);
                else if (training && !deferring)
                    PF_VERSION(ascend_training)(at, by_node, strategy, regrets, discount);
                else
                    PF_VERSION(ascend_playing)(at, by_node, strategy, instant_regrets,
                                               deferring ? beliefs : NULL);
                PF_VERSION(to_batch)(at, values, 1, rows->source + position, by_node,
                                     PF_VERSION(entry_nodes), rows->share + position);
                for (uint32_t node = 0; at->by_node && node < segment->node_count; node++)
                    PF_VERSION(report)(at, &by_node[node], node, holdings, at->by_node);
            }
            for (const pf_solve_decision *d = seat_decisions.first;
                 deferring && d < seat_decisions.end; d++)
                BY_COUNT(accumulate_regrets, d->actions, instant_regrets + d->first_action,
                         regrets + d->first_action, discount);
            if (training)
                PF_VERSION(write_regrets)(segment->regrets[seat] + word, actions, segment->wide,
                                          regrets, traversal->dither);
        }
    }
}
