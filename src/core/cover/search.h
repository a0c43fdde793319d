/* Coverings by any number of any piece, found square by square. */
#pragma once

#include "core/cover/graph.h"

#pragma GCC visibility push(hidden)

nq_status nq_cover_by_squares(nq_run *run, const nq_graph *graph, const nq_cover_question *question,
                              nq_cover_answer *answer);

#pragma GCC visibility pop
