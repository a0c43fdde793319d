/* Gives libFuzzer's inputs to the Lua functions that main.lua returns. A Lua error is a failure. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "picture.h"

int luaopen_nqueens(lua_State *L);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerInitialize(const int *argc, char ***argv);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* libFuzzer clears this section before each input, and treats what it then holds as coverage. */
static uint8_t line_counts[1 << 16] __attribute__((used, section("__libfuzzer_extra_counters")));

static lua_State *state;
enum { HANDLER = 1, CHECK, MUTATE }; /* what stays on its stack */

/* Each file's lines have the counters from a hash of its name onward. */
static void count_line(lua_State *L, lua_Debug *place) {
    static const char *source;
    static size_t start;
    lua_getinfo(L, "S", place);
    if (place->source != source) {
        source = place->source;
        start = 0;
        for (size_t i = 0; i < place->srclen; i++) {
            start = (start + (uint8_t)source[i]) * 40503;
        }
    }
    uint8_t *count = &line_counts[(start + (size_t)place->currentline) % sizeof line_counts];
    if (*count < UINT8_MAX) {
        ++*count;
    }
}

/* trace(f, ...) calls f, and counts the lines of Lua that it runs. */
static int trace(lua_State *L) {
    lua_sethook(L, count_line, LUA_MASKLINE, 0);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    lua_sethook(L, NULL, 0, 0);
    return lua_gettop(L);
}

static int open_harness(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"trace", trace}, {"paint", paint}, {NULL, NULL}};
    luaL_newlib(L, FUNCTIONS);
    return 1;
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

static void abort_on_error(int status) {
    if (status != LUA_OK) {
        (void)fprintf(stderr, "%s\n", lua_tostring(state, -1));
        abort();
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    state = luaL_newstate();
    luaL_openlibs(state);
    luaL_requiref(state, "nqueens", luaopen_nqueens, 0);
    luaL_requiref(state, "harness", open_harness, 0);
    lua_settop(state, 0);
    lua_pushcfunction(state, add_traceback);
    abort_on_error(luaL_loadfile(state, "spec/fuzz/main.lua"));
    abort_on_error(lua_pcall(state, 0, 2, HANDLER));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lua_pushvalue(state, CHECK);
    lua_pushlstring(state, (const char *)data, size);
    abort_on_error(lua_pcall(state, 1, 0, HANDLER));
    return 0;
}

/* If Lua gives no input that fits, libFuzzer makes the change itself. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    lua_pushvalue(state, MUTATE);
    lua_pushlstring(state, (const char *)data, size);
    lua_pushinteger(state, seed);
    abort_on_error(lua_pcall(state, 2, 1, HANDLER));
    size_t length = 0;
    const char *changed = lua_tolstring(state, -1, &length);
    bool fits = length > 0 && length <= capacity;
    if (fits) {
        memcpy(data, changed, length);
    }
    lua_pop(state, 1);
    return fits ? length : LLVMFuzzerMutate(data, size, capacity);
}
