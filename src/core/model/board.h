/* N-queens as a model. */
#pragma once

#include "core/board/board.h"
#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* N-queens on some squares, whose places in the list are the variables: exactly one in each row
 * and then each column that has any, and at most one on each diagonal. */
nq_status nq_model_of_squares(nq_run *run, nq_arena *arena, nq_placement squares, nq_model *model);

/* The same for a whole board, in the run's arena. Square {r, c} is variable r * n + c. */
nq_status nq_model_of_board(nq_run *run, int32_t n, nq_model *model);

/* Marks a position's squares in a model whose variables are numbered that way. */
void nq_model_assume(nq_model *model, nq_position position);

#pragma GCC visibility pop
