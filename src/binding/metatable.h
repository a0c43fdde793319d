/* A metatable for each kind of userdata. A kind is an address, so that another copy of the module,
 * whose userdata may be laid out differently, has its own. */
#pragma once

#include "binding/call.h"

#pragma GCC visibility push(hidden)

/* Gives the value on top the metatable of its kind. False if there is none yet. */
bool nq_reuse_metatable(lua_State *L, const void *kind);

/* Pops a value, and gives the userdata below it a metatable with that value for an event. */
void nq_make_metatable(lua_State *L, const void *kind, const char *name, const char *event);

/* The first argument if it is a userdata of that kind, or NULL. */
void *nq_first_argument_as(lua_State *L, const void *kind);

#pragma GCC visibility pop
