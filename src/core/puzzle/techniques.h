/* The deductions that suppose nothing. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_STEPPED, NQ_STALLED, NQ_SETTLED, NQ_CONTRADICTED } nq_outcome;

/* Finds the easiest step up to `hardest`, and applies it. After a contradiction, `step` holds its
 * units and the open cells of the first of them. After a stall, the survey is up to date. */
nq_status nq_take_step(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest, nq_step *step,
                       nq_outcome *outcome);

/* Takes steps while there are any, and raises `needed` to the difficulty of each. */
nq_status nq_take_steps(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest,
                        nq_difficulty *needed, nq_outcome *outcome);

#pragma GCC visibility pop
