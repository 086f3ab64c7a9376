/* A segment's betting: the other's range goes down it, and our values come up.
 *
 * Sheets have a line to a lane, and cells a holding to a lane. A vector of holdings goes through
 * the whole segment before the next, so its cells stay in the nearest cache and the store is
 * streamed. */

static const uint32_t PF_VERSION(entry_cells)[PF_SOLVE_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                                 8, 9, 10, 11, 12, 13, 14, 15};

/* Only the sheets of three cards are too large for the cache. */
PF_HELPER void PF_VERSION(fetch_holdings)(const visit *at, const pf_solve_lines *sheet,
                                          const uint16_t *holdings) {
    if (at->walk->three_cards)
        PF_UNROLLED(i, PF_FLOAT_LANES) { PF_PREFETCH(&sheet[holdings[i + PF_SOLVE_AHEAD]]); }
}

PF_HELPER void PF_VERSION(from_sheet)(const visit *at, const pf_solve_lines *sheet, size_t pitch,
                                      const uint16_t *holdings, PF_FLOATS *cells,
                                      const uint32_t *lines) {
    PF_VERSION(fetch_holdings)(at, sheet, holdings);
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) { tile[i] = LINES(sheet, holdings[i] * pitch)[part]; }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) { cells[lines[part * PF_FLOAT_LANES + i]] = tile[i]; }
    }
}

/* With `shares`, adds so much of each holding's numbers to the sheet's. */
PF_HELPER void PF_VERSION(to_sheet)(const visit *at, pf_solve_lines *sheet, size_t pitch,
                                    const uint16_t *holdings, const PF_FLOATS *cells,
                                    const uint32_t *lines, const float *shares) {
    PF_VERSION(fetch_holdings)(at, sheet, holdings);
    for (unsigned part = 0; part < PARTS; part++) {
        PF_FLOATS tile[PF_FLOAT_LANES];
        PF_UNROLLED(i, PF_FLOAT_LANES) { tile[i] = cells[lines[part * PF_FLOAT_LANES + i]]; }
        PF_VERSION(pf_transpose)(tile);
        PF_UNROLLED(i, PF_FLOAT_LANES) {
            PF_FLOATS *numbers = &LINES(sheet, holdings[i] * pitch)[part];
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

/* Writes the numbers of one cell for a caller that looks on. */
PF_HELPER void PF_VERSION(report)(const visit *at, const PF_FLOATS *numbers, size_t cell,
                                  const uint16_t *holdings, float *out) {
    for (unsigned row = 0; row < PF_FLOAT_LANES; row++)
        out[cell * at->walk->sizes.stride + holdings[row]] = ((const float *)numbers)[row];
}

/* Down. */

PF_HELPER void PF_VERSION(split)(unsigned count, PF_FLOATS reach, const PF_FLOATS *chances,
                                 PF_FLOATS *taken) {
    for (unsigned a = 0; a < count; a++)
        taken[a] = reach * chances[a];
}

PF_VERSION_TARGET static void PF_VERSION(report_range)(const visit *at, decisions choices,
                                                       const uint16_t *holdings) {
    const PF_FLOATS *reach = at->scratch->cells, *chances = at->scratch->chances;
    for (uint32_t cell = 0; cell < at->segment->cells; cell++)
        PF_VERSION(report)(at, &reach[at->scratch->slots[cell]], cell, holdings, at->cells);
    for (const pf_solve_decision *d = choices.first; d < choices.end; d++)
        for (unsigned a = 0; a < d->actions; a++)
            PF_VERSION(report)(at, &chances[d->first_action + a], d->first_child + a, holdings,
                               at->chances);
}

PF_VERSION_TARGET static void PF_VERSION(descend)(const visit *at, const pf_solve_lines *ways_in,
                                                  pf_solve_lines *leaves) {
    const pf_solve_walk *walk = at->walk;
    const pf_solve_segment *segment = at->segment;
    const pf_solve_rows *rows = &at->layout->other;
    const uint32_t *slots = at->scratch->slots;
    PF_FLOATS *reach = at->scratch->cells, *taken = reach + FIRST_ACTION_SLOT;
    PF_FLOATS *chances = at->scratch->chances, *taken_by_row = at->scratch->sums_by_action;
    unsigned seat = 1 - walk->seat;
    uint32_t actions = segment->actions[seat], sheets = sheets_of(segment);
    int training = actions && walk->mode == PF_SOLVE_TRAIN, sharing = training && rows->shared;
    decisions choices = choices_of(at, seat);
    find_slots(at);
    clear_padding(at, leaves);
    size_t start = 0, step = PF_VERSION(action_bytes)(segment);
    reach[PADDING_CELL] = taken[actions] = PF_SPLAT(0.0f);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions) {
                PF_VERSION(find_chances)(at, seat, choices, word, chances, at->scratch->regrets);
                PF_VERSION(apply_locks)(at, walk->other, rows->holding + start + row, chances);
            }
            uintptr_t next_averages =
                PF_VERSION(later_block)(segment, seat, segment->averages[seat] + word);
            if (sharing)
                PF_VERSION(clear)(taken_by_row, actions + 1);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                PF_VERSION(from_sheet)(at, ways_in, 1, rows->source + position, reach,
                                       PF_VERSION(entry_cells));
                for (const pf_solve_decision *d = choices.first; d < choices.end; d++) {
                    PF_VERSION(fetch)(next_averages, d->first_action * step);
                    BY_COUNT(split, d->actions, reach[slots[d->cell]], chances + d->first_action,
                             taken + d->first_action);
                }
                for (uint32_t a = 0; sharing && a < actions; a++)
                    taken_by_row[a] += *(PF_FLOATS *)(rows->copies + position) * taken[a];
                for (size_t sheet = 0; sheet < sheets; sheet++) {
                    sheet_place place = place_of(at, sheet);
                    PF_VERSION(to_sheet)(at, leaves + place.start, place.pitch, holdings, reach,
                                         at->scratch->leaf_slots + sheet * PF_SOLVE_LANES, NULL);
                }
                if (at->cells)
                    PF_VERSION(report_range)(at, choices, holdings);
            }
            if (training)
                PF_VERSION(update_averages)(segment->averages[seat] + word, actions, segment->wide,
                                            sharing ? taken_by_row : taken, walk);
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
        best = PF_VERSION(pf_max)(children[a], best);
    return best;
}

/* The value of playing by `chances`. */
PF_HELPER PF_FLOATS PF_VERSION(mix)(unsigned count, const PF_FLOATS *children,
                                    const PF_FLOATS *chances) {
    PF_FLOATS value = chances[0] * children[0];
    for (unsigned a = 1; a < count; a++)
        value += chances[a] * children[a];
    return value;
}

/* Updates a decision's regrets, and returns its value half way between the strategy that was played
 * and the next one. So the decisions above it learn of an improvement an iteration sooner. This
 * spends `children` and `chances`. */
PF_HELPER PF_FLOATS PF_VERSION(learn)(unsigned count, PF_FLOATS *restrict children,
                                      PF_FLOATS *restrict chances, PF_FLOATS *restrict regrets,
                                      discounts keep, int sharp) {
    PF_FLOATS value = PF_VERSION(mix)(count, children, chances);
    PF_FLOATS few_gains[3] = {0}, few_chances[3] = {0}; /* these stay in registers */
    PF_FLOATS *gains = count <= 3 ? few_gains : children;
    PF_FLOATS *next = count <= 3 ? few_chances : chances;
    for (unsigned a = 0; a < count; a++)
        gains[a] = children[a] - value;
    PF_VERSION(add_gains)(count, gains, regrets, keep);
    PF_VERSION(match)(count, regrets, next, sharp);
    return value + 0.5f * PF_VERSION(mix)(count, gains, next);
}

PF_HELPER void PF_VERSION(learn_up)(const visit *at, PF_FLOATS *cells, PF_FLOATS *chances,
                                    PF_FLOATS *regrets, discounts keep) {
    int sharp = is_sharp(at);
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next > first;) {
        pf_solve_decision d = *--next;
        PF_FLOATS *children = cells + d.first_child;
        if (d.seat != seat)
            cells[d.cell] = BY_COUNT(total, d.actions, children);
        else
            cells[d.cell] = BY_COUNT(learn, d.actions, children, chances + d.first_action,
                                     regrets + d.first_action, keep, sharp);
    }
}

/* The value of playing by `chances`. Adds to `gains` what each action gains over that. */
PF_HELPER PF_FLOATS PF_VERSION(weigh)(unsigned count, const PF_FLOATS *children,
                                      const PF_FLOATS *chances, PF_FLOATS *gains,
                                      PF_FLOATS belief) {
    PF_FLOATS value = PF_VERSION(mix)(count, children, chances);
    for (unsigned a = 0; a < count; a++)
        gains[a] += belief * (children[a] - value);
    return value;
}

/* `beliefs` are by way in. Without them no gains are kept. */
PF_HELPER void PF_VERSION(play_up)(const visit *at, PF_FLOATS *cells, const PF_FLOATS *chances,
                                   PF_FLOATS *gains, const PF_FLOATS *beliefs) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = cells + d.first_child;
        if (d.seat != seat)
            cells[d.cell] = BY_COUNT(total, d.actions, children);
        else if (!beliefs)
            cells[d.cell] = BY_COUNT(mix, d.actions, children, chances + d.first_action);
        else
            cells[d.cell] = BY_COUNT(weigh, d.actions, children, chances + d.first_action,
                                     gains + d.first_action, beliefs[d.entry]);
    }
}

/* A best response keeps to the locks. Those of `chances` that are not locked are negative. */
PF_HELPER void PF_VERSION(respond)(const visit *at, PF_FLOATS *cells, const PF_FLOATS *chances,
                                   int locked) {
    const pf_solve_decision *first = at->segment->decisions,
                            *next = first + at->segment->decision_count;
    for (unsigned seat = at->walk->seat; next > first;) {
        pf_solve_decision d = *--next;
        const PF_FLOATS *children = cells + d.first_child;
        PF_FLOATS value = d.seat == seat ? BY_COUNT(best, d.actions, children)
                                         : BY_COUNT(total, d.actions, children);
        if (locked && d.seat == seat) {
            const PF_FLOATS *given = chances + d.first_action;
            PF_FLOATS obeying = PF_VERSION(mix)(d.actions, children, given);
            value = PF_WHERE(given[0] >= 0, obeying, value);
        }
        cells[d.cell] = value;
    }
}

/* By way in, the weight of each holding's gains in those of its row. */
PF_HELPER void PF_VERSION(find_beliefs)(const visit *at, size_t position, PF_FLOATS *beliefs) {
    const pf_solve_rows *rows = &at->layout->own;
    const uint32_t *which = at->segment->beliefs;
    for (unsigned way = 0; way < PF_SOLVE_LANES; way++) {
        if (!rows->shared) {
            beliefs[way] = PF_SPLAT(1.0f);
            continue;
        }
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
    PF_FLOATS *cells = at->scratch->cells, *chances = at->scratch->chances;
    PF_FLOATS *regrets = at->scratch->regrets, *gains = at->scratch->sums_by_action;
    PF_FLOATS beliefs[PF_SOLVE_LANES];
    unsigned seat = walk->seat;
    uint32_t actions = segment->actions[seat], sheets = sheets_of(segment);
    int training = actions && walk->mode == PF_SOLVE_TRAIN;
    decisions choices = choices_of(at, seat);
    discounts keep = {walk->keep_positive, walk->keep_negative};
    size_t start = 0;
    PF_VERSION(clear)(cells, PF_SOLVE_LANES);
    for (uint32_t block = 0; block < rows->blocks;
         start += rows->layers[block++] * PF_SOLVE_LANES) {
        for (unsigned row = 0; row < PF_SOLVE_LANES; row += PF_FLOAT_LANES) {
            size_t word = PF_VERSION(first_word)(at, seat, block) + row;
            if (actions && walk->mode != PF_SOLVE_RESPOND)
                PF_VERSION(find_chances)(at, seat, choices, word, chances, regrets);
            else
                for (uint32_t a = 0; walk->own->lock_count && a < actions; a++)
                    chances[a] = PF_SPLAT(-1.0f);
            int locked =
                PF_VERSION(apply_locks)(at, walk->own, rows->holding + start + row, chances);
            /* The next strategy of a shared row waits for all its members, and a locked one does
             * not follow from its regrets. So these learn once their values have been passed up. */
            int deferring = training && (rows->shared || locked);
            if (deferring)
                PF_VERSION(clear)(gains, actions);
            for (unsigned layer = 0; layer < rows->layers[block]; layer++) {
                size_t position = start + layer * PF_SOLVE_LANES + row;
                const uint16_t *holdings = rows->holding + position;
                for (size_t sheet = 0; sheet < sheets; sheet++) {
                    sheet_place place = place_of(at, sheet);
                    PF_VERSION(from_sheet)(at, leaf_values + place.start, place.pitch, holdings,
                                           cells, segment->leaves + sheet * PF_SOLVE_LANES);
                }
                if (deferring)
                    PF_VERSION(find_beliefs)(at, position, beliefs);
                if (walk->mode == PF_SOLVE_RESPOND)
                    PF_VERSION(respond)(at, cells, chances, locked);
                else if (training && !deferring)
                    PF_VERSION(learn_up)(at, cells, chances, regrets, keep);
                else
                    PF_VERSION(play_up)(at, cells, chances, gains, deferring ? beliefs : NULL);
                PF_VERSION(to_sheet)(at, values, 1, rows->source + position, cells,
                                     PF_VERSION(entry_cells), rows->share + position);
                for (uint32_t cell = 0; at->cells && cell < segment->cells; cell++)
                    PF_VERSION(report)(at, &cells[cell], cell, holdings, at->cells);
            }
            for (const pf_solve_decision *d = choices.first; deferring && d < choices.end; d++)
                BY_COUNT(add_gains, d->actions, gains + d->first_action, regrets + d->first_action,
                         keep);
            if (training)
                PF_VERSION(write_regrets)(segment->regrets[seat] + word, actions, segment->wide,
                                          regrets, walk->dither);
        }
    }
}
