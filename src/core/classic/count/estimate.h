/* Chooses between joining and backtracking, by estimating the work of each. */
#pragma once

#include "core/classic/count/plan.h"

#pragma GCC visibility push(hidden)

/* For a board from nq_partial_start. The choice depends on nothing but the board, so that the
 * parts of a count agree on it. Changing it makes users name the scheme of a begun count. */
nq_scheme nq_quickest_scheme(const nq_partial *board);

#pragma GCC visibility pop
