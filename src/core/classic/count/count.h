/* Counts N-queens solutions by joining half boards. docs/performance.md explains the method. */
#pragma once

#include "core/classic/count/plan.h"
#include "core/classic/count/tally.h"
#include "core/classic/kernels/kernel.h"

#pragma GCC visibility push(hidden)

/* Counts the plan's part. `threads` may be 0 for all usable cores. */
nq_status nq_count(nq_run *run, const nq_plan *plan, const nq_kernel *kernel, int threads,
                   nq_tally *tally);

#pragma GCC visibility pop
