#include "core/puzzle/pigeonhole.h"

#include <string.h>

#include "core/run/sort.h"

enum { MOST_UNITS = NQ_MAX_PUZZLE * NQ_MAX_PUZZLE };

typedef struct {
    const nq_puzzle *puzzle;
    const nq_model *model;
    const bool *is_in_force, *is_blocked;
    nq_rule to;
    int32_t first_target;       /* the group of that rule's first unit */
    int16_t owners[MOST_UNITS]; /* for each of its units, 1 + the group matched to it */
    nq_pigeonhole *reached;
    uint64_t work;
} matching;

static int32_t first_group(const nq_puzzle *puzzle, nq_rule rule) {
    int32_t group = 0;
    for (nq_rule earlier = NQ_ROWS; earlier < rule; earlier++) {
        group += nq_unit_count(puzzle, earlier);
    }
    return group;
}

static bool is_reached(const nq_pigeonhole *reached, int32_t target) {
    int32_t i = 0;
    while (i < reached->size && reached->within[i] != target) {
        i++;
    }
    return i < reached->size;
}

/* Finds a group a unit of its own, moving others if need be. If it cannot, what it reached on the
 * way is a pigeonhole. Each level of recursion reaches another matched unit, of at most 64. */
static bool match_group(matching *self, int32_t group) {
    nq_numbers cells = nq_members(self->model, group);
    nq_pigeonhole *reached = self->reached;
    int32_t n = self->puzzle->n;
    reached->crowded[reached->size] = group;
    self->work += 8 * (uint64_t)cells.count;
    for (int32_t i = 0; i < cells.count; i++) {
        int32_t unit = nq_unit_of(self->puzzle, self->to, nq_square_at(n, cells.at[i]));
        int32_t target = self->first_target + unit;
        if (self->is_blocked[cells.at[i]] || is_reached(reached, target)) {
            continue;
        }
        if (!self->is_in_force[target]) {
            return true;
        }
        if (self->owners[unit] != 0) {
            reached->within[reached->size++] = target;
        }
        if (self->owners[unit] == 0 || match_group(self, self->owners[unit] - 1)) {
            self->owners[unit] = (int16_t)(group + 1);
            return true;
        }
    }
    return false;
}

static nq_status match_rules(nq_run *run, matching *self, nq_rule from) {
    int32_t first = first_group(self->puzzle, from);
    self->first_target = first_group(self->puzzle, self->to);
    memset(self->owners, 0, (size_t)nq_unit_count(self->puzzle, self->to) * sizeof *self->owners);
    for (int32_t group = first; group < first + nq_unit_count(self->puzzle, from); group++) {
        self->reached->size = 0;
        self->work = 1;
        if (self->is_in_force[group] && !match_group(self, group)) {
            return NQ_OK;
        }
        NQ_TRY(nq_tick(run, self->work));
    }
    return NQ_NONE;
}

nq_status nq_find_pigeonhole(nq_run *run, const nq_puzzle *puzzle, const nq_model *model,
                             const bool *is_in_force, const bool *is_blocked,
                             nq_pigeonhole *found) {
    /* Regions within lines come first, as that is how players see it. */
    static const nq_rule PAIRS[][2] = {{NQ_REGIONS, NQ_ROWS}, {NQ_REGIONS, NQ_COLUMNS},
                                       {NQ_ROWS, NQ_REGIONS}, {NQ_COLUMNS, NQ_REGIONS},
                                       {NQ_ROWS, NQ_COLUMNS}, {NQ_COLUMNS, NQ_ROWS}};
    matching self = {.puzzle = puzzle,
                     .model = model,
                     .is_in_force = is_in_force,
                     .is_blocked = is_blocked,
                     .reached = found};
    nq_status status = NQ_NONE;
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS && status == NQ_NONE; i++) {
        self.to = PAIRS[i][1];
        status = puzzle->obeys[self.to] ? match_rules(run, &self, PAIRS[i][0]) : NQ_NONE;
    }
    NQ_TRY(status);
    size_t size = (size_t)found->size;
    NQ_TRY(nq_sort(run, found->crowded, size + 1, sizeof(int32_t), nq_compare_int32));
    return nq_sort(run, found->within, size, sizeof(int32_t), nq_compare_int32);
}
