/* Finds k units of one rule whose cells lie within fewer than k units of another. */
#pragma once

#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

/* Units are groups of the puzzle's model. At most 64 lines can be matched, so 65 is enough. */
typedef struct {
    int32_t crowded[NQ_MAX_PUZZLE + 1], within[NQ_MAX_PUZZLE];
    int32_t size; /* of `within`; `crowded` has one more */
} nq_pigeonhole;

/* Looks among the groups that are in force, and the cells that are not blocked. NQ_NONE if there
 * is no such set. Both lists come back in rising order. */
nq_status nq_find_pigeonhole(nq_run *run, const nq_puzzle *puzzle, const nq_model *model,
                             const bool *is_in_force, const bool *is_blocked, nq_pigeonhole *found);

#pragma GCC visibility pop
