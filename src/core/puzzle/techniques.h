/* The deductions that suppose nothing. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_STEPPED, NQ_STALLED, NQ_SETTLED, NQ_CONTRADICTED } nq_outcome;

/* Finds the easiest step up to `hardest`, and applies it. After a contradiction, `step` holds its
 * units. After a stall, the survey is up to date. */
nq_status nq_take_step(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest, nq_step *step,
                       nq_outcome *outcome);

/* Takes steps while there are any, and raises `needed`, unless NULL, to the difficulty of each. */
nq_status nq_take_steps(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest,
                        nq_difficulty *needed, nq_outcome *outcome);

/* Whether every open cell of the inner units is in an outer one. */
bool nq_lies_within(const nq_reasoner *reasoner, const nq_marks *marks, nq_units inner,
                    nq_units outer);

/* Works a move out again, from marks that settle no more than those it was found from. False if it
 * no longer follows. It is not applied, and the moves inside a what-if are taken on trust. */
bool nq_redo_step(const nq_reasoner *reasoner, const nq_marks *marks, const nq_move *move,
                  nq_step *step);

#pragma GCC visibility pop
