/* The linear relaxation of a search's current node: bounds that are proved, and a branching rule.
 *
 * The simplex method only proposes multipliers. The Lagrangian bound that they give holds for any
 * multipliers at all, and it is lowered by the most that rounding can have added. So a wrong guess
 * costs time, and never an answer. */
#pragma once

#include "core/model/bound/simplex.h"
#include "core/model/search/trail.h"
#include "core/run/random.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_simplex lp;
    int32_t *variable_of;  /* by column; complements have none */
    int32_t *column_of;    /* by variable; a complement has that of its variable */
    double *row_sizes;     /* the sizes of a row's entries and bounds, added up */
    double *reduced_costs; /* by column, of the latest proved bound */
    double cost_unit;      /* of the simplex method's costs */
} nq_relaxation;

nq_status nq_relaxation_start(nq_run *run, nq_trail *trail, nq_random *random, nq_relaxation *self);

/* Draws new noise for the costs, so that the next dive goes another way. */
void nq_relaxation_perturb(nq_relaxation *self, const nq_trail *trail, nq_random *random);

/* Solves it as the trail stands, and raises `bound`, a proved least cost. NQ_NONE if no solution
 * here costs less than `cutoff`. Otherwise it rules out or chooses what such a solution must. */
nq_status nq_relaxation_prune(nq_run *run, nq_relaxation *self, nq_trail *trail, int64_t cutoff,
                              int64_t *bound);

/* What the simplex method's objective must pass to prove a cutoff. */
double nq_relaxation_limit(const nq_relaxation *self, int64_t cutoff);

#pragma GCC visibility pop
