/* An explicit construction, which solves the empty board of any size in linear time. */
#pragma once

#include "core/board/board.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

/* The columns are in the run's arena. NQ_NONE for sizes 2 and 3. */
nq_status nq_construct(nq_run *run, int32_t n, nq_board *board);

/* Whether that solution, for n of 4 or more, completes a position. */
nq_status nq_construction_fits(nq_run *run, const nq_position *position, bool *fits);

#pragma GCC visibility pop
