/* Picks the variable to branch on from the relaxation's solution, by reliability branching.
 *
 * A variable's pseudocosts are how much the bound has risen, for each unit that it was moved down
 * or up. Until it has both, both branches are tried for a few pivots. */
#pragma once

#include "core/model/bound/relaxation.h"

#pragma GCC visibility push(hidden)

typedef struct {
    double gains[2]; /* added up, for down and up */
    int32_t counts[2];
} nq_pseudocost;

typedef struct {
    double *values;             /* by variable: the relaxation's solution */
    nq_pseudocost *pseudocosts; /* by column */
    nq_pseudocost average;
    struct nq_branch *branches; /* by depth */
    struct nq_candidate *candidates;
} nq_branching;

nq_status nq_branching_start(nq_trail *trail, nq_branching *self);

/* Records what the latest solve shows about the branch that led to it. */
void nq_branching_learn(nq_branching *self, const nq_relaxation *relaxation, const nq_trail *trail);

/* Fills in `values`, and gives the variable to try, or -1 if none is fractional. */
nq_status nq_branching_pick(nq_run *run, nq_branching *self, nq_relaxation *relaxation,
                            const nq_trail *trail, int64_t cutoff, int32_t *variable);

#pragma GCC visibility pop
