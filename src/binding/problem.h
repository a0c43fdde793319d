/* The userdata of a model or puzzle. The two classes differ in how a variable and a group are shown
 * to the user. */
#pragma once

#include "binding/arguments.h"
#include "core/model/decide.h"

#pragma GCC visibility push(hidden)

typedef struct nq_problem nq_problem;

/* One for each class of userdata. */
typedef struct {
    const char *name;     /* of its metatable */
    const char *expected; /* for an error message */
    const nq_function *methods;
    const nq_function *step; /* of its `solutions` iterator, with nq_lua_next_answer as the body */
    const char *variable_field; /* in a trace */
    void (*push_variable)(nq_call *call, const nq_problem *problem, int32_t variable);
    /* Adds its own fields to the trace event on top of the stack. The constraint may be -1. */
    void (*complete_event)(nq_call *call, const nq_problem *problem, int32_t constraint);
    /* As nq_model_decide, for the problem's model under any marks. */
    nq_status (*decide)(nq_run *run, const nq_problem *problem, const nq_model *model, int wanted,
                        nq_verdict *verdict);
    /* Adds the options `chosen` and `excluded` to a model's marks. */
    void (*read_marks)(nq_call *call, nq_value options, nq_model *model);
} nq_class;

/* The start of such a userdata. The model's arrays lie further on in it, so Lua owns and counts
 * all its memory, and it needs no finalizer. */
struct nq_problem {
    const nq_class *class;
    nq_model model;
    int32_t n; /* the size of its board, or 0 */
};

/* Pushes a userdata of `size` bytes and one user value, which begins with a copy of the model. */
void *nq_push_problem(nq_call *call, const nq_class *class, size_t size, const nq_model *model,
                      int32_t n);

/* The first argument, which must be of the class. */
void *nq_read_self(nq_call *call, const nq_class *class);

void nq_push_solution(nq_call *call, const nq_problem *problem, nq_numbers solution);

/* The problem's model, with the options `chosen` and `excluded` for this call alone. */
nq_model nq_read_assumptions(nq_call *call, const nq_problem *problem, nq_value options);

#pragma GCC visibility pop
