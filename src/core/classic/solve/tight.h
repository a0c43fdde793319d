/* The tight part of a remainder, as a model for the engine.
 *
 * A row or column is tight if it has few open squares. The model asks for a queen on every tight
 * line, and leaves the others out. So if it has no solution, neither has the board; and if all
 * lines are tight, it is the whole problem. */
#pragma once

#include "core/classic/solve/remainder.h"
#include "core/model/board.h"
#include "core/run/random.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_placement squares; /* the model's variables, in random order */
    nq_model model;
} nq_tight;

/* Takes the lines with at most `few` open squares. NQ_NONE if one has none, and NQ_OVERFLOW if
 * together they have more than a model can hold. */
nq_status nq_tight_find(nq_run *run, const nq_remainder *rest, int32_t few, nq_random *random,
                        nq_tight *tight);

#pragma GCC visibility pop
