/* Counts N-queens solutions by joining half boards. docs/performance.md explains the method. */
#pragma once

#include "core/classic/count/plan.h"
#include "core/classic/kernels/kernel.h"

#pragma GCC visibility push(hidden)

typedef struct {
    uint64_t total;
    uint64_t half_turn, quarter_turn; /* solutions that such a turn leaves as they are */
} nq_tally;

/* Counts the plan's part. `threads` may be 0 for all usable cores. */
nq_status nq_count(nq_run *run, const nq_plan *plan, const nq_kernel *kernel, int threads,
                   nq_tally *tally);

/* From the tally of a whole count: the solutions left when views count as one. */
uint64_t nq_tally_distinct(nq_tally tally);

#pragma GCC visibility pop
