/* One solution, for boards of any size. Its columns are in the run's arena. */
#pragma once

#include "core/classic/solve/remainder.h"

#pragma GCC visibility push(hidden)

/* A completion, chosen by the seed. NQ_NONE is a proof, and it never gives up unless stopped. */
nq_status nq_solve(nq_run *run, const nq_position *position, uint64_t seed, nq_board *board,
                   nq_clash *clash);

#pragma GCC visibility pop
