/* Solves a puzzle as a player would: all the way, or by one step. The solver says which cells are
 * worth supposing, but no step rests on what it found. */
#pragma once

#include "core/puzzle/step.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_steps steps; /* in the run's arena */
    bool is_solved;
    nq_difficulty difficulty;
    int32_t effort; /* that of each step's technique, and 1 for each step inside a what-if */
} nq_explanation;

/* With several solutions, what-ifs are not nested; and with none, there are no what-ifs. */
nq_status nq_puzzle_explain(nq_run *run, const nq_puzzle *puzzle, nq_explanation *explanation);

typedef struct {
    enum { NQ_HAS_STEP, NQ_IS_SOLVED, NQ_HAS_NO_SOLUTION, NQ_HAS_SEVERAL } kind;
    nq_steps steps; /* one, and those inside it */
} nq_hint;

/* `queens` and `blocked` are a player's marks, on top of the puzzle's assumptions. */
nq_status nq_puzzle_hint(nq_run *run, const nq_puzzle *puzzle, const nq_square_set *queens,
                         const nq_square_set *blocked, nq_hint *hint);

#pragma GCC visibility pop
