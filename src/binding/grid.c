#include "binding/grid.h"

static void check_row(nq_call *call, nq_value row, size_t n) {
    bool is_text = lua_type(call->L, row.index) == LUA_TSTRING;
    if (!is_text && !lua_istable(call->L, row.index)) {
        nq_refuse(call, row, "a string or a list of labels");
    }
    size_t length =
        is_text ? (size_t)lua_rawlen(call->L, row.index) : nq_read_length(call, row, NQ_MAX_PUZZLE);
    if (length != n) {
        nq_fail(call, "%s has %I %s%s, but the grid has %I row%s and must be square",
                nq_name_of(call, row), (lua_Integer)length, is_text ? "byte" : "label",
                length == 1 ? "" : "s", (lua_Integer)n, n == 1 ? "" : "s");
    }
}

static void push_label(nq_call *call, const nq_value *row, size_t column) {
    lua_State *L = call->L;
    if (!lua_istable(L, row->index)) {
        lua_pushlstring(L, lua_tostring(L, row->index) + column, 1);
        return;
    }
    nq_value label = nq_item(call, row, column);
    int is_whole = 0;
    lua_Integer number = lua_tointegerx(L, label.index, &is_whole);
    if (lua_type(L, label.index) == LUA_TNUMBER && is_whole) {
        lua_pop(L, 1);
        lua_pushinteger(L, number);
    } else if (lua_type(L, label.index) != LUA_TSTRING || lua_rawlen(L, label.index) == 0) {
        nq_refuse(call, label, "a label: an integer, or a string that is not empty");
    }
}

static bool is_hole_label(lua_State *L) {
    size_t length = 0;
    const char *label = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : "";
    return length == 1 && *label == '@';
}

nq_puzzle nq_read_grid(nq_call *call, nq_value grid, bool has_holes) {
    lua_State *L = call->L;
    size_t n = nq_read_length(call, grid, NQ_MAX_PUZZLE);
    if (n == 0) {
        nq_fail(call, "grid is empty; it needs at least one row");
    }
    int16_t *region_of = nq_scratch(call, n * n, sizeof *region_of);
    int32_t regions = 0;
    lua_createtable(L, (int)n, 0);
    int labels = lua_gettop(L);
    lua_createtable(L, 0, (int)n);
    int numbers = lua_gettop(L); /* by label */
    for (size_t i = 0; i < n; i++) {
        nq_value row = nq_item(call, &grid, i);
        check_row(call, row, n);
        for (size_t column = 0; column < n; column++) {
            push_label(call, &row, column);
            if (has_holes && is_hole_label(L)) {
                region_of[i * n + column] = -1;
                lua_settop(L, row.index);
                continue;
            }
            lua_pushvalue(L, -1);
            bool is_new = lua_rawget(L, numbers) == LUA_TNIL;
            region_of[i * n + column] = (int16_t)(is_new ? regions++ : lua_tointeger(L, -1));
            if (is_new) {
                lua_pushvalue(L, -2);
                lua_rawseti(L, labels, regions);
                lua_pushvalue(L, -2);
                lua_pushinteger(L, regions - 1);
                lua_rawset(L, numbers);
            }
            lua_settop(L, row.index);
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    for (size_t cell = 0; cell < n * n; cell++) {
        region_of[cell] = (int16_t)(region_of[cell] < 0 ? regions : region_of[cell]);
    }
    lua_pushliteral(L, "@");
    lua_rawseti(L, labels, regions + 1);
    return (nq_puzzle){.n = (int32_t)n, .regions = regions, .region_of = region_of};
}
