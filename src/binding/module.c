/* What `require "nqueens"` returns. */
#define _GNU_SOURCE
#include <dlfcn.h>

#include "binding/functions.h"

static const nq_function FUNCTIONS[] = {
    {"search", nq_lua_search},
    {"conflicts", nq_lua_conflicts},
    {"canonical", nq_lua_canonical},
    {"views", nq_lua_views},
    {"distinct", nq_lua_distinct},
    {"solutions", nq_lua_solutions},
    {"count", nq_lua_count},
    {"kernels", nq_lua_kernels},
    {"model", nq_lua_model},
    {"board_model", nq_lua_board_model},
    {"solve", nq_lua_solve},
    {"puzzle", nq_lua_puzzle_new},
    {"generate", nq_lua_generate},
    {"scan", nq_lua_scan},
    {"coverage", nq_lua_coverage},
    {"dominate", nq_lua_dominate},
    {"peaceful", nq_lua_peaceful},
    {"steps", nq_lua_steps},
    {NULL, NULL},
};

/* A callback or hook can close the state, with os.exit(code, true), while workers run. Lua then
 * unloads its libraries, and the workers' code must stay. */
static void stay_loaded(void) {
#ifndef __EMSCRIPTEN__ /* which has no libraries to unload */
    Dl_info library;
    if (dladdr(FUNCTIONS, &library)) {
        void *handle = dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
        if (handle) {
            dlclose(handle);
        }
    }
#endif
}

LUAMOD_API int luaopen_nqueens(lua_State *L);

int luaopen_nqueens(lua_State *L) {
    luaL_checkversion(L);
    stay_loaded();
    lua_newtable(L);
    nq_set_functions(L, FUNCTIONS);
    lua_pushliteral(L, "0.1.0");
    lua_setfield(L, -2, "_VERSION");
    return 1;
}
