/* Local search: greedy placement, then swaps.
 *
 * Queen i has the remainder's row i and column i, so no two ever share a row or column. She is
 * either standing, on an open square that no other standing queen attacks, or lifted. The board
 * is solved when none is lifted. */
#pragma once

#include "core/classic/solve/remainder.h"
#include "core/run/random.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_remainder *rest; /* whose columns the search reorders */
    nq_random random;
    nq_diagonals taken; /* by given and standing queens */
    int32_t lifted_count;
    int32_t *lifted;
    int32_t *place_in_lifted; /* for each queen, counted from 1; 0 if she stands */
} nq_local;

/* Deals the columns at random, and stands nearly every queen of a loose board. */
nq_status nq_local_start(nq_run *run, nq_remainder *rest, uint64_t seed, nq_local *search);

/* Goes on until no queen is lifted, or it has looked at about `work_limit` squares. NQ_NONE if it
 * meets a row or column with no open square. */
nq_status nq_local_repair(nq_run *run, nq_local *search, uint64_t work_limit);

/* Stands a queen on an open square, lifting those in her way. */
nq_status nq_local_force(nq_run *run, nq_local *search, nq_square square);

#pragma GCC visibility pop
