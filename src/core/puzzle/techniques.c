#include "core/puzzle/techniques.h"

#include "core/puzzle/sets.h"

/* Starts a step that rests on the open cells of some units. */
static void rest_on(const nq_reasoner *reasoner, const nq_marks *marks, nq_technique technique,
                    nq_units units, nq_step *step) {
    step->technique = technique;
    step->units[0] = units;
    step->units[1] = step->units[2] = (nq_units){0};
    step->because = nq_cells_in(reasoner, units);
    nq_keep_cells(&step->because, &marks->open, reasoner->puzzle->n);
}

static bool attacks_any(const nq_reasoner *reasoner, const nq_marks *marks, nq_square queen,
                        nq_step *step) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    step->settled = marks->open;
    if (!nq_keep_attacked(reasoner, &step->settled, queen)) {
        return false;
    }
    step->technique = NQ_ATTACKED;
    step->because = (nq_cells){0};
    nq_add_cell(&step->because, queen);
    for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
        step->units[rule] = puzzle->obeys[rule] ? nq_one_unit(rule, nq_unit_of(puzzle, rule, queen))
                                                : (nq_units){0};
    }
    return true;
}

static bool find_attacked(const nq_reasoner *reasoner, nq_marks *marks, nq_step *step) {
    NQ_EACH_CELL(queen, &marks->fresh, reasoner->puzzle->n) {
        nq_drop_cell(&marks->fresh, queen);
        if (attacks_any(reasoner, marks, queen, step)) {
            return true;
        }
    }
    return false;
}

static void fill_unit(const nq_reasoner *reasoner, const nq_marks *marks, nq_units unit,
                      nq_step *step) {
    rest_on(reasoner, marks, NQ_LAST_CELL, unit, step);
    step->settled = step->because;
    step->because = (nq_cells){0};
}

/* Whether some cell outside a unit attacks all its open cells. */
static bool would_empty(const nq_reasoner *reasoner, const nq_marks *marks, nq_units unit,
                        nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    rest_on(reasoner, marks, NQ_WOULD_EMPTY, unit, step);
    step->settled = marks->open;
    nq_drop_cells(&step->settled, &step->because, n);
    NQ_EACH_CELL(cell, &step->because, n) {
        if (!nq_keep_attacked(reasoner, &step->settled, cell)) {
            return false;
        }
    }
    return true;
}

/* Takes the unit with the fewest open cells, which is the easiest to see. */
static bool find_would_empty(const nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_units best = {0};
    int32_t fewest = INT32_MAX;
    for (int kind = NQ_REGIONS; kind >= NQ_ROWS; kind--) {
        nq_rule rule = (nq_rule)kind;
        for (int32_t index = 0; index < nq_unit_count(reasoner->puzzle, rule); index++) {
            int32_t open = reasoner->outlooks[rule][index].open;
            if (open > 0 && open < fewest &&
                would_empty(reasoner, marks, nq_one_unit(rule, index), step)) {
                best = step->units[0];
                fewest = open;
            }
        }
    }
    return best.bits && would_empty(reasoner, marks, best, step);
}

static nq_outcome use_set(const nq_reasoner *reasoner, const nq_marks *marks,
                          nq_technique technique, nq_set set, nq_step *step) {
    rest_on(reasoner, marks, technique, set.inner, step);
    step->units[1] = set.outer;
    step->settled = nq_cells_in(reasoner, set.outer);
    nq_keep_cells(&step->settled, &marks->open, reasoner->puzzle->n);
    nq_drop_cells(&step->settled, &step->because, reasoner->puzzle->n);
    return nq_is_impossible(set) ? NQ_CONTRADICTED : NQ_STEPPED;
}

/* The techniques that need a survey. */
static nq_outcome find_in_units(const nq_reasoner *reasoner, const nq_marks *marks,
                                nq_difficulty hardest, nq_step *step) {
    nq_unit unit;
    if (!nq_tightest_unit(reasoner, &unit)) {
        return nq_has_no_cells(&marks->open, reasoner->puzzle->n) ? NQ_SETTLED : NQ_STALLED;
    }
    int32_t open = reasoner->outlooks[unit.rule][unit.index].open;
    if (open <= 1) {
        fill_unit(reasoner, marks, nq_one_unit(unit.rule, unit.index), step);
        return open == 1 ? NQ_STEPPED : NQ_CONTRADICTED;
    }
    nq_set set;
    if (nq_find_confined(reasoner, &set)) {
        return use_set(reasoner, marks, NQ_CONFINED, set, step);
    }
    if (hardest >= NQ_MEDIUM && find_would_empty(reasoner, marks, step)) {
        return NQ_STEPPED;
    }
    if (hardest >= NQ_HARD && nq_find_set(reasoner, &set)) {
        return use_set(reasoner, marks, NQ_SET, set, step);
    }
    return NQ_STALLED;
}

nq_status nq_take_step(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest, nq_step *step,
                       nq_outcome *outcome) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    if (find_attacked(reasoner, marks, step)) {
        *outcome = NQ_STEPPED;
    } else {
        NQ_TRY(nq_survey(reasoner, marks));
        *outcome = find_in_units(reasoner, marks, hardest, step);
    }
    if (*outcome == NQ_STEPPED) {
        nq_apply_step(reasoner, marks, step);
    }
    /* Anything past the easy techniques has looked at every row of every unit. */
    bool was_easy = *outcome == NQ_STEPPED && step->technique <= NQ_CONFINED;
    int32_t units = was_easy ? 1 : 2 * puzzle->n + puzzle->regions;
    return nq_spend(reasoner, (uint64_t)units * (uint64_t)puzzle->n);
}

nq_status nq_take_steps(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest,
                        nq_difficulty *needed, nq_outcome *outcome) {
    for (;;) {
        nq_step step;
        NQ_TRY(nq_take_step(reasoner, marks, hardest, &step, outcome));
        if (*outcome != NQ_STEPPED) {
            return NQ_OK;
        }
        if (needed && nq_difficulty_of(step.technique) > *needed) {
            *needed = nq_difficulty_of(step.technique);
        }
    }
}

bool nq_lies_within(const nq_reasoner *reasoner, const nq_marks *marks, nq_units inner,
                    nq_units outer) {
    nq_cells outside = nq_cells_in(reasoner, inner), within = nq_cells_in(reasoner, outer);
    nq_drop_cells(&outside, &within, reasoner->puzzle->n);
    return !nq_keep_cells(&outside, &marks->open, reasoner->puzzle->n);
}

bool nq_redo_step(const nq_reasoner *reasoner, const nq_marks *marks, const nq_move *move,
                  nq_step *step) {
    switch (move->technique) {
    case NQ_ATTACKED:
        return nq_has_cell(&marks->queens, move->queen) &&
               attacks_any(reasoner, marks, move->queen, step);
    case NQ_LAST_CELL:
        fill_unit(reasoner, marks, move->inner, step);
        return nq_count_cells(&step->settled) == 1;
    case NQ_WOULD_EMPTY:
        return would_empty(reasoner, marks, move->inner, step);
    case NQ_WHAT_IF:
        *step = (nq_step){.technique = NQ_WHAT_IF, .units = {move->inner, move->outer}};
        nq_add_cell(&step->because, move->queen);
        nq_add_cell(&step->settled, move->queen);
        return true;
    default:
        use_set(reasoner, marks, move->technique, (nq_set){move->inner, move->outer}, step);
        return nq_lies_within(reasoner, marks, move->inner, move->outer);
    }
}
