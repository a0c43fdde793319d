/* Finds weighted pigeonholes, which no matching of two layers shows. An example is twelve regions
 * that lie within five rows and six columns.
 *
 * The proof is a Farkas certificate. Each unfilled exactly-one group has a dual weight, and a
 * variable weighs the sum of its groups' weights. The variables of any solution weigh exactly what
 * the groups do. So if even the heaviest choice weighs less, there is no solution.
 *
 * Sinkhorn scaling finds such weights. Each variable has a fractional value, and each group's
 * fractions are scaled in turn to add up to 1. If there is no fractional solution, the factors
 * never converge to 1, and their logarithms are the weights. Only this guess is in floating point;
 * the proof is exact. If they do converge, the variables with large fractions are the ones to try
 * first. */
#pragma once

#include "core/model/search/trail.h"

#pragma GCC visibility push(hidden)

/* Starts zeroed. The fractions are kept, so each call goes on from the last. */
typedef struct {
    double *fractions;   /* by variable */
    int64_t *weights;    /* by group */
    const double *guide; /* the fractions, if they are up to date; or NULL */
    uint64_t work;       /* never more than the trail's own */
} nq_scaling;

/* Sets `crowded` to the heaviest group if it finds a proof. Otherwise it may offer the fractions as
 * `guide`. Its work limit is the work that the trail has done. It starts only at the root, and then
 * runs once at each node for as long as that limit allows. */
nq_status nq_scale_groups(nq_run *run, nq_trail *trail, nq_scaling *scaling, int32_t *crowded);

#pragma GCC visibility pop
