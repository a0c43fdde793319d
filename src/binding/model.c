/* model and board_model, and the methods of what they return. */
#include "binding/model.h"

#include "binding/answers.h"
#include "binding/functions.h"
#include "binding/results.h"
#include "core/model/answers.h"

enum { LARGEST_BOARD = 1000 };
_Static_assert(LARGEST_BOARD *LARGEST_BOARD <= NQ_MAX_VARIABLES, "a variable for each square");

static const nq_class MODEL;

static int solve(nq_call *call) {
    return nq_answer_solve(call, nq_read_self(call, &MODEL));
}

static int verdict(nq_call *call) {
    return nq_answer_verdict(call, nq_read_self(call, &MODEL));
}

static int count(nq_call *call) {
    return nq_answer_count(call, nq_read_self(call, &MODEL));
}

static int solutions(nq_call *call) {
    return nq_answer_solutions(call, nq_read_self(call, &MODEL));
}

static int trace(nq_call *call) {
    return nq_answer_trace(call, nq_read_self(call, &MODEL));
}

/* -> {solution =, cost =}, or nil, "no solution" */
static int optimize(nq_call *call, nq_goal goal) {
    const nq_problem *problem = nq_read_self(call, &MODEL);
    nq_read_options(call, 2, NQ_NAMES("timeout"));
    nq_numbers solution;
    int64_t cost = 0;
    if (!nq_check(call, nq_model_optimize(&call->run, &problem->model, goal, &solution, &cost))) {
        return nq_push_failure(call, "no solution");
    }
    lua_createtable(call->L, 0, 2);
    nq_push_solution(call, problem, solution);
    lua_setfield(call->L, -2, "solution");
    lua_pushinteger(call->L, cost);
    lua_setfield(call->L, -2, "cost");
    return 1;
}

static int minimize(nq_call *call) {
    return optimize(call, NQ_MINIMIZE);
}

static int maximize(nq_call *call) {
    return optimize(call, NQ_MAXIMIZE);
}

static void set_groups(nq_call *call, const char *field, const nq_model *model, int32_t first,
                       int32_t end) {
    nq_push_list(call, (size_t)(end - first));
    for (int32_t group = first; group < end; group++) {
        nq_numbers members = nq_model_group(model, group);
        nq_push_numbers(call, members.at, (size_t)members.count);
        nq_set_item(call, (size_t)(group - first));
    }
    lua_setfield(call->L, -2, field);
}

/* :definition([options]) -> a table that `model` accepts */
static int definition(nq_call *call) {
    lua_State *L = call->L;
    const nq_problem *problem = nq_read_self(call, &MODEL);
    const nq_model *model = &problem->model;
    size_t variables = (size_t)model->variables;
    nq_read_options(call, 2, NQ_NAMES("timeout"));
    bool has_names = lua_getiuservalue(L, 1, 1) == LUA_TTABLE;
    int names = lua_gettop(L);
    lua_newtable(L);
    nq_set_count(call, "variables", variables);
    set_groups(call, "exactly_one", model, 0, model->exact_groups);
    set_groups(call, "at_most_one", model, model->exact_groups, model->groups);
    nq_push_marked(call, problem, NQ_CHOSEN);
    lua_setfield(L, -2, "chosen");
    nq_push_marked(call, problem, NQ_EXCLUDED);
    lua_setfield(L, -2, "excluded");
    if (model->costs) {
        nq_push_list(call, variables);
        for (size_t i = 0; i < variables; i++) {
            lua_pushinteger(L, model->costs[i]);
            nq_set_item(call, i);
        }
        lua_setfield(L, -2, "costs");
    }
    if (has_names) {
        nq_push_copy(call, names, variables);
        lua_setfield(L, -2, "names");
    }
    if (problem->n > 0) {
        nq_set_count(call, "n", (uint64_t)problem->n);
    }
    return 1;
}

static void push_number(nq_call *call, const nq_problem *problem, int32_t number) {
    (void)problem;
    lua_pushinteger(call->L, number + 1);
}

static const nq_class MODEL = {
    .name = "nqueens.model",
    .expected = "a model, as in model:solve()",
    .methods =
        (const nq_function[]){
            {"model:solve", solve},
            {"model:verdict", verdict},
            {"model:count", count},
            {"model:solutions", solutions},
            {"model:minimize", minimize},
            {"model:maximize", maximize},
            {"model:trace", trace},
            {"model:definition", definition},
            {NULL, NULL},
        },
    .step = &(const nq_function){"model:solutions", nq_lua_next_answer},
    .variable_field = "variable",
    .group_field = "group",
    .push_variable = push_number,
    .push_group = push_number,
};

void nq_push_model(nq_call *call, const nq_model *model, int32_t n) {
    nq_push_problem(call, &MODEL, sizeof(nq_problem), model, n);
}

/* model(definition [, options]) -> model */
int nq_lua_model(nq_call *call) {
    nq_read_options(call, 2, NQ_NAMES("timeout"));
    nq_value given = nq_argument(call, 1, "definition");
    nq_model model = nq_read_definition(call, given);
    nq_value size = nq_field(call, given, "n");
    int32_t n = (int32_t)nq_read_optional_integer(call, size, 1, LARGEST_BOARD, 0);
    if (n > 0 && n * n != model.variables) {
        nq_fail(call, "a board with n = %d has %d variables, not %d", n, n * n, model.variables);
    }
    nq_push_names(call, given, model.variables);
    nq_push_model(call, &model, n);
    lua_insert(call->L, -2);
    lua_setiuservalue(call->L, -2, 1);
    return 1;
}

/* board_model(n [, options]) -> model */
int nq_lua_board_model(nq_call *call) {
    int32_t n = nq_read_size(call, LARGEST_BOARD);
    nq_value options = nq_read_options(call, 2, NQ_NAMES("queens", "blocked", "timeout"));
    nq_position position = nq_read_position(call, options, n);
    nq_model model;
    nq_check(call, nq_model_of_board(&call->run, n, &model));
    nq_model_assume(&model, position);
    nq_push_model(call, &model, n);
    return 1;
}
