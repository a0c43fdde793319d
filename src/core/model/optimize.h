/* Finds a model's best solution. */
#pragma once

#include "core/model/optimum.h"

#pragma GCC visibility push(hidden)

/* The values are the signs that costs get. */
typedef enum { NQ_MINIMIZE = 1, NQ_MAXIMIZE = -1 } nq_goal;

/* A bottleneck is the worst cost among the chosen variables, or 0 if there are none. */
typedef enum { NQ_TOTAL_COST, NQ_BOTTLENECK } nq_objective;

/* A solution that is proved best, or NQ_NONE. After NQ_STOPPED, `optimum` has what was reached. The
 * run's progress is how much of the first gap between the cost and the bound has been closed. */
nq_status nq_model_optimize(nq_run *run, const nq_model *model, nq_goal goal,
                            nq_objective objective, nq_optimum *optimum);

#pragma GCC visibility pop
