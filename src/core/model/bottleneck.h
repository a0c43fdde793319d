/* Minimizes the largest cost among the chosen variables, by bisection: for each threshold that it
 * tries, it excludes the variables that cost more and asks whether there is a solution. */
#pragma once

#include "core/model/optimum.h"

#pragma GCC visibility push(hidden)

/* As nq_model_optimize, for a model with costs. `group` is -1, or an exactly-one group whose
 * variables alone have their costs counted. */
nq_status nq_minimize_bottleneck(nq_run *run, const nq_model *model, int32_t group,
                                 nq_optimum *optimum);

#pragma GCC visibility pop
