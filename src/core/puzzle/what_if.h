/* Chooses a what-if for when the other techniques have stalled. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

/* Adds a short and useful what-if to `steps`, with the steps inside it; NQ_NONE if there is none.
 * `possible` are cells that hold a queen in some solution, which are not worth trying. With
 * `may_nest` there must be no other such cells, and then there always is a what-if. */
nq_status nq_find_what_if(nq_reasoner *reasoner, const nq_marks *marks,
                          const nq_square_set *possible, bool may_nest, nq_steps *steps);

#pragma GCC visibility pop
