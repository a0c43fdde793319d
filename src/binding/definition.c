/* Reads the table that defines a model. */
#include "binding/model.h"
#include "binding/results.h"

static size_t optional_length(nq_call *call, nq_value list, size_t most) {
    return nq_is_given(call, list) ? nq_read_length(call, list, most) : 0;
}

static int32_t read_variable(nq_call *call, const nq_value *list, size_t offset,
                             int32_t variables) {
    if (variables == 0) {
        nq_fail(call, "%s must be empty, as the model has no variables", nq_name_of(call, *list));
    }
    return nq_read_coordinate(call, list, offset, variables);
}

/* Adds up the lengths that the groups claim, so that too many are refused before any is read. */
static size_t count_members(nq_call *call, nq_value list, size_t groups, size_t members) {
    for (size_t i = 0; i < groups; i++) {
        nq_value group = nq_item(call, &list, i);
        size_t length = lua_istable(call->L, group.index) ? lua_rawlen(call->L, group.index) : 0;
        if (length > NQ_MAX_MEMBERS - members) {
            nq_fail(call, "the groups must have at most %d members in all, and %s passes that",
                    NQ_MAX_MEMBERS, nq_name_of(call, group));
        }
        members += length;
        lua_pop(call->L, 1);
    }
    return members;
}

typedef struct {
    nq_model model;
    size_t room;
    int32_t *last_group; /* for each variable, counted from 1, to drop repeats */
} reader;

static void read_groups(nq_call *call, nq_value list, size_t groups, bool is_exact, reader *self) {
    nq_model *model = &self->model;
    for (size_t i = 0; i < groups; i++) {
        nq_value group = nq_item(call, &list, i);
        size_t length = nq_read_length(call, group, NQ_MAX_MEMBERS);
        if (length > self->room) {
            nq_refuse_changed(call, list);
        }
        self->room -= length;
        nq_model_add_group(model, is_exact);
        for (size_t k = 0; k < length; k++) {
            int32_t variable = read_variable(call, &group, k, model->variables);
            if (self->last_group[variable] != model->groups) {
                self->last_group[variable] = model->groups;
                nq_model_add_member(model, variable);
            }
        }
        lua_pop(call->L, 1);
    }
}

static void read_marks(nq_call *call, nq_value list, nq_mark mark, nq_model *model) {
    size_t count = optional_length(call, list, NQ_MAX_MEMBERS);
    for (size_t i = 0; i < count; i++) {
        model->marks[read_variable(call, &list, i, model->variables)] |= (uint8_t)mark;
    }
}

/* Whether the list is given. If so, it must have an item for each variable. */
static bool has_one_each(nq_call *call, nq_value list, int32_t variables) {
    size_t length = optional_length(call, list, NQ_MAX_VARIABLES);
    if (nq_is_given(call, list) && length != (size_t)variables) {
        nq_fail(call, "%s must have an item for each of the %d variables, got %d", list.name,
                variables, (int)length);
    }
    return nq_is_given(call, list);
}

static int32_t *read_costs(nq_call *call, nq_value list, int32_t variables) {
    if (!has_one_each(call, list, variables)) {
        return NULL;
    }
    int32_t *costs = nq_scratch(call, (size_t)variables, sizeof *costs);
    for (size_t i = 0; i < (size_t)variables; i++) {
        costs[i] =
            (int32_t)nq_read_integer(call, nq_item(call, &list, i), -NQ_MAX_COST, NQ_MAX_COST);
        lua_pop(call->L, 1);
    }
    return costs;
}

nq_model nq_read_definition(nq_call *call, nq_value definition) {
    if (!nq_is_given(call, definition)) {
        nq_refuse(call, definition, "a table");
    }
    nq_read_fields(call, definition,
                   NQ_NAMES("variables", "exactly_one", "at_most_one", "chosen", "excluded",
                            "costs", "names", "n"));
    int32_t variables = (int32_t)nq_read_integer(call, nq_field(call, definition, "variables"), 0,
                                                 NQ_MAX_VARIABLES);
    nq_value exact = nq_field(call, definition, "exactly_one");
    nq_value loose = nq_field(call, definition, "at_most_one");
    size_t exact_groups = optional_length(call, exact, NQ_MAX_MEMBERS);
    size_t loose_groups = optional_length(call, loose, NQ_MAX_MEMBERS - exact_groups);

    reader self = {.room = count_members(call, loose, loose_groups,
                                         count_members(call, exact, exact_groups, 0)),
                   .last_group = nq_scratch(call, (size_t)variables, sizeof(int32_t))};
    nq_check(call, nq_model_start(&call->run.arena, variables, exact_groups + loose_groups,
                                  self.room, &self.model));
    read_groups(call, exact, exact_groups, true, &self);
    read_groups(call, loose, loose_groups, false, &self);
    read_marks(call, nq_field(call, definition, "chosen"), NQ_CHOSEN, &self.model);
    read_marks(call, nq_field(call, definition, "excluded"), NQ_EXCLUDED, &self.model);
    self.model.costs = read_costs(call, nq_field(call, definition, "costs"), variables);
    return self.model;
}

void nq_push_names(nq_call *call, nq_value definition, int32_t variables) {
    lua_State *L = call->L;
    nq_value names = nq_field(call, definition, "names");
    if (!has_one_each(call, names, variables)) {
        return;
    }
    nq_push_copy(call, names.index, (size_t)variables);
    names.index = lua_gettop(L);
    lua_createtable(L, 0, variables);
    int seen = lua_gettop(L);
    for (size_t i = 0; i < (size_t)variables; i++) {
        nq_value name = nq_item(call, &names, i);
        if (lua_type(L, name.index) != LUA_TSTRING || lua_rawlen(L, name.index) == 0) {
            nq_refuse(call, name, "a string that is not empty");
        }
        lua_pushvalue(L, name.index);
        if (lua_rawget(L, seen) != LUA_TNIL) {
            lua_Integer first = lua_tointeger(L, -1);
            nq_fail(call, "names[%I] and names[%I] are both %s; each must be different", first,
                    name.position, nq_describe(call, name.index));
        }
        lua_pop(L, 1);
        lua_pushinteger(L, name.position);
        lua_rawset(L, seen);
    }
    lua_pop(L, 1);
}
