/* The rules that some queens break. */
#pragma once

#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

enum { NQ_ASSUMPTIONS = NQ_RULES };

typedef struct {
    int rule;            /* an nq_rule, or NQ_ASSUMPTIONS */
    bool is_clash;       /* too many queens, rather than too few */
    int32_t unit;        /* -1 for queens in no region */
    nq_square_set cells; /* the queens that clash; or assumed queens that are missing */
} nq_fault;

typedef struct {
    nq_fault *at;
    size_t count, capacity;
} nq_faults;

/* One fault for each unit, and for each cluster of touching queens, in the order of the rules.
 * `model` is the puzzle's. */
nq_status nq_puzzle_check(nq_run *run, const nq_puzzle *puzzle, const nq_model *model,
                          const nq_square_set *queens, nq_faults *faults);

#pragma GCC visibility pop
