/* The way from a supposed queen to a contradiction: recorded, cut short, and turned into steps. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

/* A stack of moves, in the run's arena. Each what-if is followed by the moves inside it. */
typedef struct {
    nq_move *at;
    size_t count, capacity;
} nq_proof;

nq_status nq_push_move(nq_run *run, nq_proof *proof, nq_move move);
nq_status nq_push_step(nq_run *run, nq_steps *steps, const nq_step *step);

/* These take the what-if that begins at `start` and ends the proof, and the marks before it. */

/* Drops the moves directly inside it that its contradiction can do without. */
nq_status nq_shorten_what_if(nq_reasoner *reasoner, const nq_marks *marks, nq_proof *proof,
                             size_t start);

/* Adds it to `steps`, with all that is inside it. */
nq_status nq_tell_what_if(nq_reasoner *reasoner, const nq_marks *marks, const nq_proof *proof,
                          size_t start, nq_steps *steps);

#pragma GCC visibility pop
