/* The page's Lua state: the library's C module, and whatever Lua modules the worker hands it. */
#include <emscripten.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

int luaopen_nqueens(lua_State *L);
void nq_web_start(void);
void nq_web_preload(const char *name, const char *source);
const char *nq_web_answer(const char *request, const char *bytes, size_t length);

static lua_State *state;

static int report_progress(lua_State *L) {
    EM_ASM({ Module["onProgress"]($0, $1); }, luaL_checknumber(L, 1), luaL_checknumber(L, 2));
    return 0;
}

/* A module is compiled only when it is first required. */
static int load_source(lua_State *L) {
    const char *source = lua_tostring(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, "=%s", lua_tostring(L, 1));
    if (luaL_loadbuffer(L, source, lua_rawlen(L, lua_upvalueindex(1)), chunk_name)) {
        return lua_error(L);
    }
    lua_call(L, 0, 1);
    return 1;
}

EMSCRIPTEN_KEEPALIVE void nq_web_start(void) {
    state = luaL_newstate();
    luaL_openlibs(state);
    luaL_requiref(state, "nqueens", luaopen_nqueens, 0);
}

EMSCRIPTEN_KEEPALIVE void nq_web_preload(const char *name, const char *source) {
    luaL_getsubtable(state, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushstring(state, source);
    lua_pushcclosure(state, load_source, 1);
    lua_setfield(state, -2, name);
    lua_settop(state, 0);
}

/* The reply lasts until the next request. It is NULL if the state can no longer be trusted. */
EMSCRIPTEN_KEEPALIVE const char *nq_web_answer(const char *request, const char *bytes,
                                               size_t length) {
    lua_settop(state, 0);
    luaL_loadstring(state, "return require('web.answer')(...)");
    lua_pushstring(state, request);
    lua_pushlstring(state, bytes, length);
    lua_pushcfunction(state, report_progress);
    return lua_pcall(state, 3, 1, 0) == LUA_OK ? lua_tostring(state, -1) : NULL;
}
