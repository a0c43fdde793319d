/* Asks whether a puzzle has solutions. */
#pragma once

#include "core/model/decide.h"
#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

/* As nq_model_decide, for the puzzle's model under any marks. */
nq_status nq_puzzle_decide(nq_run *run, const nq_puzzle *puzzle, const nq_model *model, int wanted,
                           nq_verdict *verdict);

#pragma GCC visibility pop
