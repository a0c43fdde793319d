#include "binding/metatable.h"

bool nq_reuse_metatable(lua_State *L, const void *kind) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, kind) == LUA_TNIL) {
        lua_pop(L, 1);
        return false;
    }
    lua_setmetatable(L, -2);
    return true;
}

/* It is registered last, so that running out of memory cannot leave a broken one behind. */
void nq_make_metatable(lua_State *L, const void *kind, const char *name, const char *event) {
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
    nq_reuse_metatable(L, kind);
}

void *nq_first_argument_as(lua_State *L, const void *kind) {
    if (!lua_getmetatable(L, 1)) {
        return NULL;
    }
    lua_rawgetp(L, LUA_REGISTRYINDEX, kind);
    bool is_of_kind = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_kind ? lua_touserdata(L, 1) : NULL;
}
