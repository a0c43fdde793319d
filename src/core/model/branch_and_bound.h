/* Minimizes the total cost.
 *
 * Sums need the linear relaxation. For groups alone the Lagrangian bound is far cheaper, and often
 * as good. Where it does not finish soon, a second search with the relaxation joins it. The two
 * take turns and share their best solution, and either may finish the proof. */
#pragma once

#include "core/model/optimum.h"

#pragma GCC visibility push(hidden)

/* As nq_model_optimize, for a model with costs. */
nq_status nq_branch_and_bound(nq_run *run, const nq_model *model, nq_optimum *optimum);

#pragma GCC visibility pop
