#include "binding/answers.h"

#include <string.h>

#include "binding/results.h"
#include "core/model/answers.h"
#include "core/model/solver.h"

enum { USUAL_TRACE = 10000, LONGEST_TRACE = 1000000 };

/* Metatables are registered by address, so that another copy of the module, whose userdata may be
 * laid out differently, has its own. If there is one, this gives it to the value on top. */
static bool reuse_metatable(lua_State *L, const void *kind) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, kind) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    lua_setmetatable(L, -2);
    return true;
}

/* Pops a value, and gives the userdata below it a metatable with that value for an event. It is
 * registered last, so that running out of memory cannot leave a broken one behind. */
static void make_metatable(lua_State *L, const void *kind, const char *name, const char *event) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, event);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name); /* hides it, so that no script can change what its kind does */
    lua_setfield(L, -2, "__metatable");
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, kind) == LUA_TNIL) { /* or a finalizer came first */
        lua_pushvalue(L, -2);
        lua_rawsetp(L, LUA_REGISTRYINDEX, kind);
    }
    lua_pop(L, 2);
    reuse_metatable(L, kind);
}

/* The first argument if it is a userdata of that kind, or NULL. */
static void *first_argument_as(lua_State *L, const void *kind) {
    if (!lua_getmetatable(L, 1)) {
        return NULL;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, kind);
    bool is_of_kind = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_kind ? lua_touserdata(L, 1) : NULL;
}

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
    if (!reuse_metatable(L, class)) {
        lua_newtable(L);
        nq_set_functions(L, class->methods);
        make_metatable(L, class, class->name, "__index");
    }
    return problem;
}

void *nq_read_self(nq_call *call, const nq_class *class) {
    nq_value self = nq_argument(call, 1, "self");
    void *problem = first_argument_as(call->L, class);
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

static nq_verdict decide(nq_call *call, const nq_problem *problem, int wanted) {
    nq_read_options(call, 2, NQ_NAMES("timeout"));
    nq_verdict verdict;
    nq_check(call, nq_model_decide(&call->run, &problem->model, wanted, &verdict));
    return verdict;
}

/* :solve([options]) -> solution, or nil, "no solution" */
int nq_answer_solve(nq_call *call, const nq_problem *problem) {
    nq_verdict verdict = decide(call, problem, 1);
    if (verdict.found == 0) {
        return nq_push_failure(call, "no solution");
    }
    nq_push_solution(call, problem, verdict.solutions[0]);
    return 1;
}

/* :verdict([options]) -> {status =, solutions =, nodes =} */
int nq_answer_verdict(nq_call *call, const nq_problem *problem) {
    nq_verdict verdict = decide(call, problem, 2);
    lua_createtable(call->L, 0, 3);
    nq_set_text(call, "status", NQ_NAMES("none", "unique", "several")[verdict.found]);
    nq_set_count(call, "nodes", verdict.nodes);
    nq_push_list(call, (size_t)verdict.found);
    for (int i = 0; i < verdict.found; i++) {
        nq_push_solution(call, problem, verdict.solutions[i]);
        nq_set_item(call, (size_t)i);
    }
    lua_setfield(call->L, -2, "solutions");
    return 1;
}

/* :count([options]) -> {total =, complete =} */
int nq_answer_count(nq_call *call, const nq_problem *problem) {
    nq_value options = nq_read_options(call, 2, NQ_NAMES("limit", "timeout"));
    nq_value given = nq_field(call, options, "limit");
    uint64_t limit =
        (uint64_t)nq_read_optional_integer(call, given, 0, LUA_MAXINTEGER, LUA_MAXINTEGER);
    /* One more than the limit tells whether the count is complete. */
    uint64_t enough = nq_is_given(call, given) ? limit + 1 : UINT64_MAX;
    uint64_t total = 0;
    nq_check(call, nq_model_count(&call->run, &problem->model, enough, &total));
    lua_createtable(call->L, 0, 2);
    nq_set_count(call, "total", total < limit ? total : limit);
    lua_pushboolean(call->L, total <= limit);
    lua_setfield(call->L, -2, "complete");
    return 1;
}

static void push_event(nq_call *call, const nq_problem *problem, nq_event event) {
    lua_State *L = call->L;
    lua_createtable(L, 0, 4);
    nq_set_text(call, "action",
                NQ_NAMES("branch", "try", "forced", "dead end", "solution")[event.action]);
    nq_set_count(call, "depth", (uint64_t)event.depth);
    if (event.group >= 0) {
        problem->class->push_group(call, problem, event.group);
        lua_setfield(L, -2, problem->class->group_field);
    }
    if (event.action == NQ_TRY_VARIABLE || event.action == NQ_FORCED) {
        bool is_refusal = event.variable < 0;
        problem->class->push_variable(call, problem, is_refusal ? ~event.variable : event.variable);
        lua_setfield(L, -2, problem->class->variable_field);
        if (is_refusal) {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, "excluded");
        }
    }
}

/* :trace([options]) -> events [, true] */
int nq_answer_trace(nq_call *call, const nq_problem *problem) {
    nq_value options = nq_read_options(call, 2, NQ_NAMES("limit", "timeout"));
    size_t limit = (size_t)nq_read_optional_integer(call, nq_field(call, options, "limit"), 0,
                                                    LONGEST_TRACE, USUAL_TRACE);
    nq_trace trace = {nq_scratch(call, limit + 1, sizeof(nq_event)), 0, limit + 1};
    nq_solver solver;
    nq_check(call, nq_solver_start(&call->run, &call->run.arena, &problem->model, &solver));
    solver.trace = &trace;
    while (nq_check(call, nq_solver_next(&call->run, &solver))) {
    }
    lua_newtable(call->L);
    for (size_t i = 0; i < trace.count && i < limit; i++) {
        push_event(call, problem, trace.events[i]);
        nq_set_item(call, i);
    }
    return nq_mark_cut(call, trace.count > limit);
}

static const char ENUMERATION[] = "nqueens.enumeration";

/* An iterator's userdata. Its user value is the problem. Another object's finalizer can bring an
 * iterator back to life, so its own finalizer may run before a step, or from a hook during one. */
typedef struct {
    nq_arena arena;
    nq_solver solver;
    enum { SEARCHING, HOLDING_SOLUTION, ENDED } phase;
    bool is_solving, is_finalized;
} enumeration;

static void free_if_unused(enumeration *state) {
    if (!state->is_solving && (state->is_finalized || state->phase == ENDED)) {
        nq_arena_free(&state->arena);
    }
}

static int finalize_enumeration(lua_State *L) {
    enumeration *state = first_argument_as(L, ENUMERATION);
    if (state) {
        state->is_finalized = true;
        free_if_unused(state);
    }
    return 0;
}

/* Leaves the solution held until it has been handed over, so that a step that raises loses none. */
static nq_status advance(nq_run *run, enumeration *state, nq_numbers *solution) {
    if (state->phase == SEARCHING) {
        NQ_TRY(nq_solver_next(run, &state->solver));
        state->phase = HOLDING_SOLUTION;
    }
    return state->phase == ENDED ? NQ_NONE : nq_solver_solution(run, &state->solver, solution);
}

int nq_lua_next_answer(nq_call *call) {
    lua_State *L = call->L;
    enumeration *state = lua_touserdata(L, 1);
    if (state->is_finalized && state->phase != ENDED) {
        nq_fail(call, "the iterator has been finalized");
    }
    nq_numbers solution = {0};
    state->is_solving = true;
    nq_status status = advance(&call->run, state, &solution);
    state->is_solving = false;
    state->phase = status == NQ_NONE ? ENDED : state->phase;
    free_if_unused(state);
    if (!nq_check(call, status)) {
        lua_pushnil(L);
        return 1;
    }
    lua_getiuservalue(L, 1, 1);
    nq_push_solution(call, lua_touserdata(L, -1), solution);
    state->phase = SEARCHING;
    return 1;
}

/* :solutions([options]) -> iterator */
int nq_answer_solutions(nq_call *call, const nq_problem *problem) {
    lua_State *L = call->L;
    nq_read_options(call, 2, NQ_NAMES("timeout"));
    int is_collecting = lua_gc(L, LUA_GCISRUNNING);
    if (is_collecting < 0) { /* the state may be closing, and would then never free the solver */
        nq_fail(call, "the iterator cannot be made inside a finalizer");
    }
    /* The collector cannot see the solver's memory, so tell it roughly how much that is. */
    int kilobytes = (problem->model.variables + problem->model.starts[problem->model.groups]) / 32;
    if (is_collecting) {
        lua_gc(L, LUA_GCSTEP, kilobytes + 1);
    }
    enumeration *state = lua_newuserdatauv(L, sizeof *state, 1);
    *state = (enumeration){.phase = SEARCHING};
    if (!reuse_metatable(L, ENUMERATION)) {
        lua_pushcfunction(L, finalize_enumeration);
        make_metatable(L, ENUMERATION, ENUMERATION, "__gc");
    }
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    /* A timeout here must raise too, rather than break the loop's head. */
    call->is_iterator = true;
    nq_check(call, nq_solver_start(&call->run, &state->arena, &problem->model, &state->solver));
    nq_make_iterator(call, problem->class->step);
    return 1;
}
