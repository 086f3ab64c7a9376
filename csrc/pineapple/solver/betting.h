/* A segment's betting: the other's range goes down it, and our values come up.
 *
 * Sheets have a line to a lane, and cells a holding to a lane. A vector of holdings goes through
 * the whole segment before the next, so its cells stay in the nearest cache and the store is
 * streamed. */

static const uint32_t PF_VERSION(ways_in)[PF_SOLVE_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                             8, 9, 10, 11, 12, 13, 14, 15};

PF_HELPER void PF_VERSION(from_sheet)(const pf_solve_lines *sheet, const uint16_t *holdings,
                                      PF_FLOATS *cells, const uint32_t *lines) {
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) {
            tile[i] = LINES(sheet, holdings[i])[part];
            PF_PREFETCH(&sheet[holdings[i + PF_SOLVE_AHEAD]]);
        }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) { cells[lines[part * PF_FLOAT_LANES + i]] = tile[i]; }
    }
}

/* With `shares`, adds so much of each holding's numbers to the sheet's. */
PF_HELPER void PF_VERSION(to_sheet)(pf_solve_lines *sheet, const uint16_t *holdings,
                                    const PF_FLOATS *cells, const uint32_t *lines,
                                    const float *shares) {
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) { tile[i] = cells[lines[part * PF_FLOAT_LANES + i]]; }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) {
            PF_FLOATS *numbers = &LINES(sheet, holdings[i])[part];
            PF_PREFETCH(&sheet[holdings[i + PF_SOLVE_AHEAD]]);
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

PF_HELPER void PF_VERSION(report)(const visit *at, const PF_FLOATS *vectors, uint32_t first,
                                  uint32_t count, const uint16_t *holdings, float *out) {
    for (size_t i = 0; i < count; i++)
        for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
            out[(first + i) * at->walk->sizes.stride + holdings[row]] =
                ((const float *)&vectors[i])[row];
}

/* Down. */

PF_HELPER void PF_VERSION(pass_on)(unsigned count, PF_FLOATS reach, PF_FLOATS *children) {
    for (unsigned a = 0; a < count; a++)
        children[a] = reach;
}

/* `copies` is null unless rows are shared. */
PF_HELPER void PF_VERSION(split)(unsigned count, PF_FLOATS reach, const PF_FLOATS *chances,
                                 PF_FLOATS *children, PF_FLOATS *taken, const PF_FLOATS *copies) {
    for (unsigned a = 0; a < count; a++) {
        PF_FLOATS part = reach * chances[a];
        children[a] = part;
        if (copies)
            taken[a] += *copies * part;
        else
            taken[a] = part;
    }
}

PF_HELPER void PF_VERSION(carry_down)(const visit *at, PF_FLOATS *cells, const PF_FLOATS *chances,
                                      PF_FLOATS *taken, const PF_FLOATS *copies) {
    const pf_solve_decision *next = at->segment->decisions,
                            *end = next + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next < end; next++) {
        pf_solve_decision d = *next;
        if (d.seat == seat)
            BY_COUNT(pass_on, d.actions, cells[d.cell], cells + d.first_child);
        else
            BY_COUNT(split, d.actions, cells[d.cell], chances + d.first_action,
                     cells + d.first_child, taken + d.first_action, copies);
    }
}

PF_HELPER void PF_VERSION(report_chances)(const visit *at, const PF_FLOATS *chances,
                                          const uint16_t *holdings) {
    for (uint32_t i = 0; i < at->segment->decision_count; i++) {
        pf_solve_decision d = at->segment->decisions[i];
        if (d.seat != at->walk->seat)
            PF_VERSION(report)(at, chances + d.first_action, d.first_child, d.actions, holdings,
                               at->chances);
    }
}

PF_VERSION_TARGET static void PF_VERSION(descend)(const visit *at, const pf_solve_lines *reach,
                                                  pf_solve_lines *leaves) {
    const pf_solve_walk *walk = at->walk;
    const pf_solve_segment *segment = at->segment;
    const pf_solve_rows *rows = &at->layout->other;
    PF_FLOATS *cells = at->scratch->cells, *chances = at->scratch->chances,
              *taken = at->scratch->sums_by_action;
    unsigned seat = 1 - walk->seat;
    uint32_t actions = segment->actions[seat], sheets = sheets_of(segment);
    size_t start = 0;
    cells[PADDING_CELL] = PF_SPLAT(0.0f);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions) {
                PF_VERSION(find_chances)(at, seat, word, chances, taken);
                PF_VERSION(apply_locks)(at, walk->other, rows->holding + start + row, chances);
            }
            if (rows->shared)
                PF_VERSION(clear)(taken, actions);
            taken[actions] = PF_SPLAT(0.0f);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                PF_VERSION(from_sheet)(reach, rows->source + position, cells, PF_VERSION(ways_in));
                if (rows->shared)
                    PF_VERSION(carry_down)(at, cells, chances, taken,
                                           (PF_FLOATS *)(rows->copies + position));
                else
                    PF_VERSION(carry_down)(at, cells, chances, taken, NULL);
                for (size_t sheet = 0; sheet < sheets; sheet++)
                    PF_VERSION(to_sheet)(leaves + sheet * walk->sizes.stride, holdings, cells,
                                         segment->leaves + sheet * PF_SOLVE_LANES, NULL);
                if (at->cells) {
                    PF_VERSION(report)(at, cells, 0, segment->cells, holdings, at->cells);
                    PF_VERSION(report_chances)(at, chances, holdings);
                }
            }
            if (actions && walk->mode == PF_SOLVE_TRAIN)
                PF_VERSION(update_averages)(segment->averages[seat] + word, actions, segment->wide,
                                            taken, walk);
        }
    }
}

/* Up. */

PF_HELPER PF_FLOATS PF_VERSION(total)(unsigned count, const PF_FLOATS *children) {
    PF_FLOATS sum = children[0];
    for (unsigned a = 1; a < count; a++)
        sum += children[a];
    return sum;
}

PF_HELPER PF_FLOATS PF_VERSION(best)(unsigned count, const PF_FLOATS *children) {
    PF_FLOATS best = children[0];
    for (unsigned a = 1; a < count; a++)
        best = PF_WHERE(children[a] > best, children[a], best);
    return best;
}

/* The value of playing by `chances`, and what each action gains over that. `belief` is null unless
 * rows are shared. */
PF_HELPER PF_FLOATS PF_VERSION(mix)(unsigned count, const PF_FLOATS *children,
                                    const PF_FLOATS *chances, PF_FLOATS *gains,
                                    const PF_FLOATS *belief) {
    PF_FLOATS value = chances[0] * children[0];
    for (unsigned a = 1; a < count; a++)
        value += chances[a] * children[a];
    for (unsigned a = 0; a < count; a++)
        gains[a] = belief ? gains[a] + *belief * (children[a] - value) : children[a] - value;
    return value;
}

PF_HELPER void PF_VERSION(carry_up)(const visit *at, PF_FLOATS *cells, const PF_FLOATS *chances,
                                    PF_FLOATS *gains, const PF_FLOATS *beliefs) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = cells + d.first_child;
        if (d.seat != seat)
            cells[d.cell] = BY_COUNT(total, d.actions, children);
        else
            cells[d.cell] = BY_COUNT(mix, d.actions, children, chances + d.first_action,
                                     gains + d.first_action, beliefs ? beliefs + d.entry : NULL);
    }
}

/* A best response keeps to the locks. Those of `chances` that are not locked are negative. */
PF_HELPER void PF_VERSION(respond)(const visit *at, PF_FLOATS *cells, const PF_FLOATS *chances,
                                   PF_FLOATS *spare, int locked) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = cells + d.first_child;
        PF_FLOATS value = d.seat == seat ? BY_COUNT(best, d.actions, children)
                                         : BY_COUNT(total, d.actions, children);
        if (locked && d.seat == seat) {
            const PF_FLOATS *given = chances + d.first_action;
            PF_FLOATS obeying = PF_VERSION(mix)(d.actions, children, given, spare, NULL);
            value = PF_WHERE(given[0] >= 0, obeying, value);
        }
        cells[d.cell] = value;
    }
}

PF_HELPER void PF_VERSION(find_beliefs)(const visit *at, size_t position, PF_FLOATS *beliefs) {
    const pf_solve_rows *rows = &at->layout->own;
    const uint32_t *which = at->segment->beliefs;
    for (unsigned way = 0; way < PF_SOLVE_LANES; way++) {
        if (way && which[way] == which[way - 1]) {
            beliefs[way] = beliefs[way - 1];
            continue;
        }
        const float *belief = at->walk->beliefs + (size_t)which[way] * at->walk->sizes.stride;
        for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
            ((float *)&beliefs[way])[row] =
                belief[rows->holding[position + row]] * rows->copies[position + row];
    }
}

/* Adds to `values`. */
PF_VERSION_TARGET static void PF_VERSION(ascend)(const visit *at, const pf_solve_lines *leaf_values,
                                                 pf_solve_lines *values) {
    const pf_solve_walk *walk = at->walk;
    const pf_solve_segment *segment = at->segment;
    const pf_solve_rows *rows = &at->layout->own;
    PF_FLOATS *cells = at->scratch->cells, *chances = at->scratch->chances,
              *gains = at->scratch->sums_by_action;
    PF_FLOATS beliefs[PF_SOLVE_LANES];
    unsigned seat = walk->seat;
    uint32_t actions = segment->actions[seat], sheets = sheets_of(segment);
    int training = actions && walk->mode == PF_SOLVE_TRAIN, sharing = training && rows->shared;
    size_t start = 0;
    PF_VERSION(clear)(cells, PF_SOLVE_LANES);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions && walk->mode != PF_SOLVE_RESPOND)
                PF_VERSION(find_chances)(at, seat, word, chances, gains);
            else
                for (uint32_t a = 0; walk->own->lock_count && a < actions; a++)
                    chances[a] = PF_SPLAT(-1.0f);
            int locked =
                PF_VERSION(apply_locks)(at, walk->own, rows->holding + start + row, chances);
            if (sharing)
                PF_VERSION(clear)(gains, actions);
            gains[actions] = PF_SPLAT(0.0f);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                for (size_t sheet = 0; sheet < sheets; sheet++)
                    PF_VERSION(from_sheet)(leaf_values + sheet * walk->sizes.stride, holdings,
                                           cells, segment->leaves + sheet * PF_SOLVE_LANES);
                if (walk->mode == PF_SOLVE_RESPOND) {
                    PF_VERSION(respond)(at, cells, chances, gains, locked);
                } else if (sharing) {
                    PF_VERSION(find_beliefs)(at, position, beliefs);
                    PF_VERSION(carry_up)(at, cells, chances, gains, beliefs);
                } else {
                    PF_VERSION(carry_up)(at, cells, chances, gains, NULL);
                }
                PF_VERSION(to_sheet)(values, rows->source + position, cells, PF_VERSION(ways_in),
                                     rows->share + position);
                if (at->cells)
                    PF_VERSION(report)(at, cells, 0, segment->cells, holdings, at->cells);
            }
            if (training)
                PF_VERSION(update_regrets)(segment->regrets[seat] + word, actions, segment->wide,
                                           gains, walk);
        }
    }
}
