/* Starts with every demand, or just a pigeonhole's, and drops all that the rest can do without.
 * Regions come after lines, and so are dropped first: a few regions with all the lines are far
 * easier to settle than the reverse. */
#include "core/puzzle/reason.h"

#include <string.h>

#include "core/model/unsat_core.h"

typedef struct {
    const nq_puzzle *puzzle;
    nq_core core;
    nq_pigeonhole *pigeonhole;
} reasoner;

static nq_status find_pigeonhole(nq_run *run, void *owner) {
    reasoner *self = owner;
    return nq_find_pigeonhole(run, self->puzzle, self->core.whole, self->core.is_kept,
                              self->core.is_excluded, self->pigeonhole);
}

/* Keeps the blocked cells too. */
static void keep_only(nq_core *core, const nq_pigeonhole *pigeonhole) {
    memset(core->is_kept, 0, (size_t)(core->is_excluded - core->is_kept));
    for (int32_t i = 0; i < pigeonhole->size; i++) {
        core->is_kept[pigeonhole->crowded[i]] = core->is_kept[pigeonhole->within[i]] = true;
    }
    core->is_kept[pigeonhole->crowded[pigeonhole->size]] = true;
}

nq_status nq_puzzle_why_none(nq_run *run, const nq_puzzle *puzzle, nq_reason *reason) {
    *reason = (nq_reason){0};
    reasoner self = {.puzzle = puzzle, .pigeonhole = &reason->pigeonhole};
    nq_core *core = &self.core;
    nq_model whole;
    NQ_TRY(nq_puzzle_model(&run->arena, puzzle, puzzle->stars > 1, &whole));
    NQ_TRY(nq_core_start(run, &whole, nq_count_units(puzzle), core));
    core->shortcut = find_pigeonhole;
    core->owner = &self;
    nq_status status = find_pigeonhole(run, &self);
    NQ_TRY(status == NQ_NONE ? NQ_OK : status);
    if (status == NQ_OK) {
        keep_only(core, self.pigeonhole);
    }
    reason->groups.at = NQ_NEW(&run->arena, int32_t, (size_t)core->droppable);
    NQ_TRY(reason->groups.at ? nq_core_shrink(run, core) : NQ_NO_MEMORY);

    for (int32_t group = 0; group < core->droppable; group++) {
        if (core->is_kept[group]) {
            reason->groups.at[reason->groups.count++] = group;
        }
    }
    for (int32_t cell = 0; cell < whole.variables; cell++) {
        int32_t row = cell / puzzle->n, column = cell % puzzle->n;
        reason->queens.rows[row] |= (uint64_t)core->is_chosen[cell] << column;
        reason->blocked.rows[row] |= (uint64_t)core->is_excluded[cell] << column;
    }
    status = find_pigeonhole(run, &self);
    reason->is_pigeonhole = status == NQ_OK;
    return status == NQ_NONE ? NQ_OK : status;
}
