/* Writes a model as the table that defines it. */
#include "binding/model.h"
#include "binding/results.h"

static void set_end(nq_call *call, const char *field, int64_t end) {
    if (end != NQ_UNBOUNDED && end != -NQ_UNBOUNDED) {
        lua_pushinteger(call->L, end);
        lua_setfield(call->L, -2, field);
    }
}

static void push_sum(nq_call *call, const nq_model *model, int32_t sum) {
    nq_numbers members = nq_members(model, sum);
    lua_createtable(call->L, 0, 4);
    nq_push_numbers(call, members.at, (size_t)members.count);
    lua_setfield(call->L, -2, "variables");
    nq_push_list(call, (size_t)members.count);
    for (int32_t i = 0; i < members.count; i++) {
        lua_pushinteger(call->L, nq_weights(model, sum)[i]);
        nq_set_item(call, (size_t)i);
    }
    lua_setfield(call->L, -2, "weights");
    set_end(call, "at_least", model->ranges[sum].least);
    set_end(call, "at_most", model->ranges[sum].most);
}

static void set_list(nq_call *call, const nq_model_value *self, nq_list list, int names) {
    const nq_model *model = &self->problem.model;
    int32_t first = self->firsts[list], count = self->firsts[list + 1] - first;
    nq_push_list(call, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        if (list == NQ_LIST_SUMS) {
            push_sum(call, model, first + i);
            if (lua_istable(call->L, names)) {
                lua_rawgeti(call->L, names, i + 1);
                lua_setfield(call->L, -2, "name");
            }
        } else {
            nq_numbers members = nq_members(model, first + i);
            nq_push_numbers(call, members.at, (size_t)members.count);
        }
        nq_set_item(call, (size_t)i);
    }
    lua_setfield(call->L, -2, NQ_LIST_NAMES[list]);
}

static void set_marked(nq_call *call, const char *field, const nq_model *model, nq_mark mark) {
    lua_newtable(call->L);
    size_t count = 0;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        if (model->marks[variable] & mark) {
            lua_pushinteger(call->L, variable + 1);
            nq_set_item(call, count++);
        }
    }
    lua_setfield(call->L, -2, field);
}

void nq_push_definition(nq_call *call, const nq_model_value *self, const nq_model *model) {
    lua_State *L = call->L;
    size_t variables = (size_t)model->variables;
    int names = lua_gettop(L) + 1;
    bool has_names = lua_getiuservalue(L, 1, 1) == LUA_TTABLE &&
                     lua_getfield(L, names, "variables") == LUA_TTABLE;
    lua_newtable(L);
    nq_set_count(call, "variables", variables);
    set_list(call, self, NQ_LIST_EXACTLY_ONE, names);
    set_list(call, self, NQ_LIST_AT_MOST_ONE, names);
    if (self->firsts[NQ_LIST_SUMS] < model->constraints) {
        set_list(call, self, NQ_LIST_SUMS, names);
    }
    set_marked(call, "chosen", model, NQ_CHOSEN);
    set_marked(call, "excluded", model, NQ_EXCLUDED);
    if (model->costs) {
        nq_push_list(call, variables);
        for (size_t i = 0; i < variables; i++) {
            lua_pushinteger(L, model->costs[i]);
            nq_set_item(call, i);
        }
        lua_setfield(L, -2, "costs");
    }
    if (has_names) {
        nq_push_copy(call, names + 1, variables);
        lua_setfield(L, -2, "names");
    }
    if (self->problem.n > 0) {
        nq_set_count(call, "n", (uint64_t)self->problem.n);
    }
}
