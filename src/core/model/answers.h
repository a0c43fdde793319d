/* The questions that a model can be asked. A solution is its chosen variables in rising order, in
 * the run's arena. Each call gives back all the other memory it took, so it may be made often. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int found; /* 0, 1 or 2 */
    nq_numbers solutions[2];
    uint64_t nodes; /* variables tried or forced */
} nq_verdict;

/* Looks for `wanted` different solutions, 1 or 2. Finding fewer proves that there are no more. */
nq_status nq_model_decide(nq_run *run, const nq_model *model, int wanted, nq_verdict *verdict);

/* Counts solutions, up to `limit`. With UINT64_MAX, a count past INT64_MAX is NQ_OVERFLOW. */
nq_status nq_model_count(nq_run *run, const nq_model *model, uint64_t limit, uint64_t *total);

/* The values are the signs that costs get. */
typedef enum { NQ_MINIMIZE = 1, NQ_MAXIMIZE = -1 } nq_goal;

/* A solution that is proved best, or NQ_NONE. */
nq_status nq_model_optimize(nq_run *run, const nq_model *model, nq_goal goal, nq_numbers *solution,
                            int64_t *cost);

#pragma GCC visibility pop
