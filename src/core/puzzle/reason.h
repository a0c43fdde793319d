/* Why a puzzle has no solution. */
#pragma once

#include "core/puzzle/pigeonhole.h"

#pragma GCC visibility push(hidden)

/* Units that each need their queens, and assumptions, that cannot all hold. With any one of
 * them dropped the rest can. The touching rule, if it is on, always holds. */
typedef struct {
    nq_numbers groups; /* of the puzzle's model, in the run's arena */
    nq_square_set queens, blocked;
    bool is_pigeonhole; /* then the same groups are also sorted into `pigeonhole` */
    nq_pigeonhole pigeonhole;
} nq_reason;

/* NQ_NONE if the puzzle has a solution. */
nq_status nq_puzzle_why_none(nq_run *run, const nq_puzzle *puzzle, nq_reason *reason);

#pragma GCC visibility pop
