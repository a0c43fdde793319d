/* Models as Lua values: reading a definition, and pushing the userdata. */
#pragma once

#include "binding/problem.h"

#pragma GCC visibility push(hidden)

/* Pushes a model userdata that holds a copy. `n` is the size of its board, or 0. */
void nq_push_model(nq_call *call, const nq_model *model, int32_t n);

/* All of a definition but `n` and `names`, in the call's scratch memory. */
nq_model nq_read_definition(nq_call *call, nq_value definition);

/* Pushes a checked copy of a definition's names, or nil. */
void nq_push_names(nq_call *call, nq_value definition, int32_t variables);

#pragma GCC visibility pop
