/* Models as Lua values: reading and writing a definition, and pushing the userdata. */
#pragma once

#include "binding/problem.h"

#pragma GCC visibility push(hidden)

/* The lists of a definition that hold constraints. The model has them in this order. */
typedef enum { NQ_LIST_EXACTLY_ONE, NQ_LIST_AT_MOST_ONE, NQ_LIST_SUMS, NQ_LISTS } nq_list;

extern const char *const NQ_LIST_NAMES[NQ_LISTS];

/* Its user value is a table with the variables' names at "variables", and each sum's at its place
 * in `sums`; or nil. */
typedef struct {
    nq_problem problem;
    int32_t firsts[NQ_LISTS + 1]; /* each list's first constraint, and then the end */
} nq_model_value;

/* Pushes a model userdata that holds a copy. `n` is the size of its board, or 0. The last `sums`
 * constraints were given as sums, whatever their kind. */
void nq_push_model(nq_call *call, const nq_model *model, int32_t n, int32_t sums);

/* All of a definition but `n`, in the call's scratch memory. Pushes the table of names. */
nq_model nq_read_definition(nq_call *call, nq_value definition, int32_t *sums);

/* Marks the variables that a table lists as `chosen` and `excluded`. */
void nq_read_marks(nq_call *call, nq_value table, nq_model *model);

/* Pushes the definition of the model that is the first argument, with the marks of `model`. */
void nq_push_definition(nq_call *call, const nq_model_value *self, const nq_model *model);

#pragma GCC visibility pop
