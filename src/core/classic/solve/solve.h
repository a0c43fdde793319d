/* One solution, for boards of any size. Its columns are in the run's arena. */
#pragma once

#include "core/classic/solve/remainder.h"

#pragma GCC visibility push(hidden)

/* A solution of the empty board, by formula. */
nq_status nq_construct(nq_run *run, int32_t n, nq_board *board);

/* Whether that solution, for n of 4 or more, completes a position. */
nq_status nq_construction_fits(nq_run *run, const nq_position *position, bool *fits);

/* A completion, chosen by the seed. NQ_NONE is a proof, and it never gives up unless stopped. */
nq_status nq_solve(nq_run *run, const nq_position *position, uint64_t seed, nq_board *board,
                   nq_clash *clash);

#pragma GCC visibility pop
