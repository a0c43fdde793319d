#include "binding/problem.h"

#include <string.h>

#include "binding/metatable.h"
#include "binding/results.h"

static void *copy_and_advance(char **to, const void *from, size_t bytes) {
    *to += bytes;
    return memcpy(*to - bytes, from, bytes);
}

void *nq_push_problem(nq_call *call, const nq_class *class, size_t size, const nq_model *model,
                      int32_t n) {
    lua_State *L = call->L;
    size_t starts = sizeof(int32_t) * ((size_t)model->groups + 1);
    size_t members = sizeof(int32_t) * (size_t)model->starts[model->groups];
    size_t marks = (size_t)model->variables;
    size_t costs = model->costs ? sizeof(int32_t) * marks : 0;
    size += -size % sizeof(int32_t); /* aligns the arrays */
    nq_problem *problem = lua_newuserdatauv(L, size + starts + members + costs + marks, 1);
    memset(problem, 0, size);
    *problem = (nq_problem){class, *model, n};
    char *next = (char *)problem + size;
    problem->model.starts = copy_and_advance(&next, model->starts, starts);
    problem->model.members = copy_and_advance(&next, model->members, members);
    problem->model.costs = model->costs ? copy_and_advance(&next, model->costs, costs) : NULL;
    problem->model.marks = copy_and_advance(&next, model->marks, marks);
    if (!nq_reuse_metatable(L, class)) {
        lua_newtable(L);
        nq_set_functions(L, class->methods);
        nq_make_metatable(L, class, class->name, "__index");
    }
    return problem;
}

void *nq_read_self(nq_call *call, const nq_class *class) {
    nq_value self = nq_argument(call, 1, "self");
    void *problem = nq_first_argument_as(call->L, class);
    if (!problem) {
        nq_refuse(call, self, class->expected);
    }
    return problem;
}

void nq_push_solution(nq_call *call, const nq_problem *problem, nq_numbers solution) {
    nq_push_list(call, (size_t)solution.count);
    for (int32_t i = 0; i < solution.count; i++) {
        problem->class->push_variable(call, problem, solution.at[i]);
        nq_set_item(call, (size_t)i);
    }
}

void nq_push_marked(nq_call *call, const nq_problem *problem, nq_mark mark) {
    lua_newtable(call->L);
    size_t count = 0;
    for (int32_t variable = 0; variable < problem->model.variables; variable++) {
        if (problem->model.marks[variable] & mark) {
            problem->class->push_variable(call, problem, variable);
            nq_set_item(call, count++);
        }
    }
}
