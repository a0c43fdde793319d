/* Sees weighted pigeonholes, which no matching of two layers shows: twelve regions that lie within
 * five rows and six columns, for one.
 *
 * Give each unfilled exactly-one group a weight, and each variable the sum of its groups' weights.
 * A solution's variables weigh exactly what the groups do. If even the heaviest choice falls short,
 * there is no solution.
 *
 * Iterative scaling finds such weights: give each variable a share of being chosen, and scale each
 * group's shares in turn to add up to 1. If no shares can suit all groups, the factors never settle
 * at 1, and their logarithms are the weights. Only this guess is in floating point: the proof is
 * exact. If they do settle, the variables with large shares are the ones to try. */
#pragma once

#include "core/model/search/trail.h"

#pragma GCC visibility push(hidden)

/* Starts zeroed. The shares are kept, so each call goes on from the last. */
typedef struct {
    double *shares;       /* by variable */
    int64_t *weights;     /* by group */
    const double *advice; /* the shares, if they are up to date; or NULL */
    uint64_t work;        /* never more than the trail's own */
} nq_scaling;

/* Sets `crowded` to the heaviest group if it finds a proof. Otherwise it may offer the shares as
 * `advice`. It saves up until the search is back at the top, and then follows the search
 * down for as long as it can afford to. */
nq_status nq_scale_groups(nq_run *run, nq_trail *trail, nq_scaling *scaling, int32_t *crowded);

#pragma GCC visibility pop
