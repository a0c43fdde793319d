#include "binding/results.h"

void nq_push_list(nq_call *call, size_t length) {
    lua_createtable(call->L, (int)length, 0);
}

void nq_set_count(nq_call *call, const char *field, uint64_t count) {
    lua_pushinteger(call->L, (lua_Integer)count);
    lua_setfield(call->L, -2, field);
}

void nq_set_text(nq_call *call, const char *field, const char *text) {
    lua_pushstring(call->L, text);
    lua_setfield(call->L, -2, field);
}

void nq_push_numbers(nq_call *call, const int32_t *numbers, size_t count) {
    nq_push_list(call, count);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(call->L, (lua_Integer)numbers[i] + 1);
        nq_set_item(call, i);
    }
}

void nq_push_board(nq_call *call, nq_board board) {
    nq_push_numbers(call, board.columns, (size_t)board.n);
}

void nq_push_square(nq_call *call, nq_square square) {
    nq_push_numbers(call, (const int32_t[]){square.row, square.column}, 2);
}

void nq_push_squares(nq_call *call, nq_placement placement) {
    nq_push_list(call, placement.count);
    for (size_t i = 0; i < placement.count; i++) {
        nq_push_square(call, placement.squares[i]);
        nq_set_item(call, i);
    }
}

void nq_push_copy(nq_call *call, int index, size_t count) {
    nq_push_list(call, count);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(call->L, index, (lua_Integer)i + 1);
        nq_set_item(call, i);
    }
}

int nq_push_failure(nq_call *call, const char *reason) {
    luaL_pushfail(call->L);
    lua_pushstring(call->L, reason);
    return 2;
}

int nq_mark_cut(nq_call *call, bool is_cut) {
    if (is_cut) {
        lua_pushboolean(call->L, true);
    }
    return is_cut ? 2 : 1;
}
