/* Turns C values into fresh Lua tables, with rows and columns counted from 1. */
#pragma once

#include "binding/call.h"
#include "core/board/board.h"

#pragma GCC visibility push(hidden)

/* An empty list with room for `length` items. */
void nq_push_list(nq_call *call, size_t length);

/* Pops a value into the list below it, at a place counted from 0. */
static inline void nq_set_item(nq_call *call, size_t offset) {
    lua_rawseti(call->L, -2, (lua_Integer)offset + 1);
    nq_keep_going(call, 8);
}

/* Set a field of the table on top of the stack. */
void nq_set_count(nq_call *call, const char *field, uint64_t count);
void nq_set_text(nq_call *call, const char *field, const char *text);

/* A list of the numbers, each plus 1. */
void nq_push_numbers(nq_call *call, const int32_t *numbers, size_t count);

void nq_push_board(nq_call *call, nq_board board);
void nq_push_square(nq_call *call, nq_square square);
void nq_push_squares(nq_call *call, nq_placement placement);

/* A copy of the first `count` items of the list at a stack index. */
void nq_push_copy(nq_call *call, int index, size_t count);

/* These end a function, and return its number of results: nil and a reason; or the list on top of
 * the stack, with `true` after it if a limit cut it short. */
int nq_push_failure(nq_call *call, const char *reason);
int nq_mark_cut(nq_call *call, bool is_cut);

#pragma GCC visibility pop
