#include "core/puzzle/techniques.h"

#include "core/puzzle/room.h"
#include "core/puzzle/sets.h"
#include "core/run/invariant.h"

/* Starts a step that rests on the open cells of some units. */
static void rest_on(const nq_reasoner *reasoner, const nq_marks *marks, nq_technique technique,
                    nq_units units, nq_step *step) {
    step->technique = technique;
    step->places = false;
    step->units[0] = units;
    step->units[1] = step->units[2] = (nq_units){0};
    step->needs = nq_needs(reasoner, marks, units);
    step->because = nq_cells_in(reasoner, units);
    nq_keep_squares(&step->because, &marks->open, reasoner->puzzle->n);
}

static bool attacks_any(const nq_reasoner *reasoner, const nq_marks *marks, nq_square queen,
                        nq_step *step) {
    nq_rules filled = nq_filled_by(reasoner, marks, queen);
    step->settled = marks->open;
    if (!nq_keep_attacked(reasoner, &step->settled, queen, filled)) {
        return false;
    }
    step->technique = NQ_ATTACKED;
    step->places = false;
    step->needs = 0;
    step->because = (nq_square_set){0};
    nq_add_square(&step->because, queen);
    for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
        nq_units unit = nq_one_unit(rule, nq_unit_of(reasoner->puzzle, rule, queen));
        step->units[rule] = filled >> rule & 1 ? unit : (nq_units){0};
    }
    return true;
}

static bool find_attacked(const nq_reasoner *reasoner, nq_marks *marks, nq_step *step) {
    NQ_EACH_SQUARE(queen, &marks->fresh, reasoner->puzzle->n) {
        nq_drop_square(&marks->fresh, queen);
        if (attacks_any(reasoner, marks, queen, step)) {
            return true;
        }
    }
    return false;
}

/* It places one queen at a time, so that a clash between two shows as a lack of room. */
static nq_outcome find_last_cell(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    nq_unit unit;
    if (!nq_tightest_unit(reasoner, &unit)) {
        return nq_has_no_squares(&marks->open, n) ? NQ_SETTLED : NQ_STALLED;
    }
    const nq_outlook *outlook = &reasoner->outlooks[unit.rule][unit.index];
    if (outlook->open > outlook->needs) {
        return NQ_STALLED;
    }
    rest_on(reasoner, marks, NQ_LAST_CELL, nq_one_unit(unit.rule, unit.index), step);
    nq_square first = {0, 0};
    bool is_possible = nq_seek_square(&step->because, n, &first) && !nq_lacks_room(reasoner, step);
    return is_possible && nq_place_if_needed(reasoner, first, step) ? NQ_STEPPED : NQ_CONTRADICTED;
}

static nq_outcome use_tiles(nq_reasoner *reasoner, nq_step *step) {
    return nq_lacks_room(reasoner, step)       ? NQ_CONTRADICTED
           : nq_place_by_tiles(reasoner, step) ? NQ_STEPPED
                                               : NQ_STALLED;
}

/* A tile has four cells, so a unit with many more than that for each queen has room to spare. */
static nq_outcome find_tiles(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_outcome outcome = NQ_STALLED;
    for (int kind = NQ_REGIONS; kind >= NQ_ROWS; kind--) {
        nq_rule rule = (nq_rule)kind;
        int32_t count = nq_unit_count(reasoner->puzzle, rule);
        for (int32_t index = 0; outcome == NQ_STALLED && index < count; index++) {
            const nq_outlook *outlook = &reasoner->outlooks[rule][index];
            int32_t cells_in_a_tile = rule == NQ_REGIONS ? 4 : 2;
            if (outlook->needs > 1 && outlook->open <= cells_in_a_tile * (outlook->needs - 1) + 1) {
                rest_on(reasoner, marks, NQ_TILES, nq_one_unit(rule, index), step);
                outcome = use_tiles(reasoner, step);
            }
        }
    }
    return outcome;
}

/* Takes the unit with the fewest open cells, which is the easiest to see. */
static nq_outcome find_would_empty(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_units best = {0};
    int32_t fewest = INT32_MAX;
    for (int kind = NQ_REGIONS; kind >= NQ_ROWS; kind--) {
        nq_rule rule = (nq_rule)kind;
        for (int32_t index = 0; index < nq_unit_count(reasoner->puzzle, rule); index++) {
            int32_t open = reasoner->outlooks[rule][index].open;
            if (open > 0 && open < fewest) {
                rest_on(reasoner, marks, NQ_WOULD_EMPTY, nq_one_unit(rule, index), step);
                bool is_found = nq_rule_out_crowding(reasoner, marks, step);
                best = is_found ? step->units[0] : best;
                fewest = is_found ? open : fewest;
            }
        }
    }
    if (!best.bits) {
        return NQ_STALLED;
    }
    rest_on(reasoner, marks, NQ_WOULD_EMPTY, best, step);
    nq_rule_out_crowding(reasoner, marks, step);
    return NQ_STEPPED;
}

static nq_outcome find_squeeze(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_outcome outcome = NQ_STALLED;
    for (nq_rule rule = NQ_ROWS; rule <= NQ_COLUMNS; rule++) {
        const nq_outlook *lines = reasoner->outlooks[rule];
        int32_t count = nq_unit_count(reasoner->puzzle, rule);
        for (int32_t line = 0; outcome == NQ_STALLED && line + 1 < count; line++) {
            if (lines[line].needs > 0 && lines[line + 1].needs > 0) {
                rest_on(reasoner, marks, NQ_SQUEEZE, (nq_units){rule, line, 3}, step);
                outcome = use_tiles(reasoner, step);
                bool crowds = outcome == NQ_STALLED && nq_rule_out_crowding(reasoner, marks, step);
                outcome = crowds ? NQ_STEPPED : outcome;
            }
        }
    }
    return outcome;
}

static nq_outcome use_set(const nq_reasoner *reasoner, const nq_marks *marks,
                          nq_technique technique, nq_hall_set set, nq_step *step) {
    rest_on(reasoner, marks, technique, set.inner, step);
    step->units[1] = set.outer;
    step->settled = nq_cells_in(reasoner, set.outer);
    nq_keep_squares(&step->settled, &marks->open, reasoner->puzzle->n);
    nq_drop_squares(&step->settled, &step->because, reasoner->puzzle->n);
    return set.is_impossible ? NQ_CONTRADICTED : NQ_STEPPED;
}

static nq_outcome find_confined(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_hall_set set;
    return nq_find_confined(reasoner, &set) ? use_set(reasoner, marks, NQ_CONFINED, set, step)
                                            : NQ_STALLED;
}

static nq_outcome find_set(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    nq_hall_set set;
    return nq_find_set(reasoner, &set) ? use_set(reasoner, marks, NQ_SET, set, step) : NQ_STALLED;
}

const nq_technique_entry NQ_TECHNIQUES[] = {
    [NQ_ATTACKED] = {"attacked", NQ_EASY, 0, 1, NULL},
    [NQ_LAST_CELL] = {"last cell", NQ_EASY, 1, 1, find_last_cell},
    [NQ_TILES] = {"tiles", NQ_EASY, 3, 2, find_tiles},
    [NQ_CONFINED] = {"confined", NQ_EASY, 2, 1, find_confined},
    [NQ_WOULD_EMPTY] = {"would empty", NQ_MEDIUM, 4, 1, find_would_empty},
    [NQ_SET] = {"set", NQ_HARD, 10, 1, find_set},
    [NQ_SQUEEZE] = {"squeeze", NQ_HARD, 10, 2, find_squeeze},
    [NQ_WHAT_IF] = {"what if", NQ_EXPERT, 25, 1, NULL},
    [NQ_MISTAKE] = {"mistake", NQ_EASY, 0, 1, NULL},
};

nq_status nq_take_step(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest, nq_step *step,
                       nq_outcome *outcome) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    *outcome = find_attacked(reasoner, marks, step) ? NQ_STEPPED : NQ_STALLED;
    NQ_TRY(*outcome == NQ_STALLED ? nq_survey(reasoner, marks) : NQ_OK);
    for (int next = NQ_LAST_CELL; *outcome == NQ_STALLED && next < NQ_WHAT_IF; next++) {
        const nq_technique_entry *technique = &NQ_TECHNIQUES[next];
        if (technique->difficulty <= hardest && technique->least_stars <= puzzle->stars) {
            *outcome = technique->find(reasoner, marks, step);
        }
    }
    if (*outcome == NQ_STEPPED) {
        NQ_ASSERT(!nq_has_no_squares(&step->settled, puzzle->n));
        NQ_ASSERT(nq_is_subset(&step->settled, &marks->open, puzzle->n));
        nq_apply_step(reasoner, marks, step);
    }
    /* Anything past the easy techniques has looked at every row of every unit, for each queen. */
    bool was_easy = *outcome == NQ_STEPPED && step->technique <= NQ_CONFINED;
    int32_t units = was_easy ? 1 : (2 * puzzle->n + puzzle->regions) * (2 * puzzle->stars - 1);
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
        if (needed && NQ_TECHNIQUES[step.technique].difficulty > *needed) {
            *needed = NQ_TECHNIQUES[step.technique].difficulty;
        }
    }
}

static bool lies_within(const nq_reasoner *reasoner, const nq_marks *marks, nq_units inner,
                        nq_units outer) {
    nq_square_set outside = nq_cells_in(reasoner, inner), within = nq_cells_in(reasoner, outer);
    nq_drop_squares(&outside, &within, reasoner->puzzle->n);
    return !nq_keep_squares(&outside, &marks->open, reasoner->puzzle->n);
}

bool nq_is_contradiction(nq_reasoner *reasoner, const nq_marks *marks, nq_units inner,
                         nq_units outer) {
    if (outer.bits) {
        return nq_needs(reasoner, marks, inner) > nq_needs(reasoner, marks, outer) &&
               lies_within(reasoner, marks, inner, outer);
    }
    nq_step step;
    rest_on(reasoner, marks, NQ_TILES, inner, &step);
    return nq_lacks_room(reasoner, &step);
}

bool nq_redo_step(nq_reasoner *reasoner, const nq_marks *marks, const nq_move *move,
                  nq_step *step) {
    switch (move->technique) {
    case NQ_ATTACKED:
        return nq_has_square(&marks->queens, move->queen) &&
               attacks_any(reasoner, marks, move->queen, step);
    case NQ_CONFINED:
    case NQ_SET:
        use_set(reasoner, marks, move->technique, (nq_hall_set){move->inner, move->outer, false},
                step);
        return step->needs == nq_needs(reasoner, marks, move->outer) &&
               lies_within(reasoner, marks, move->inner, move->outer);
    case NQ_WHAT_IF:
        *step = (nq_step){NQ_WHAT_IF, .units = {move->inner, move->outer}};
        nq_add_square(&step->because, move->queen);
        nq_add_square(&step->settled, move->queen);
        return true;
    default:
        rest_on(reasoner, marks, move->technique, move->inner, step);
        if (!move->places) {
            return nq_rule_out_crowding(reasoner, marks, step);
        }
        bool is_last = nq_count_squares(&step->because) == (size_t)step->needs;
        return (is_last || move->technique != NQ_LAST_CELL) &&
               nq_has_square(&step->because, move->queen) &&
               nq_place_if_needed(reasoner, move->queen, step);
    }
}
