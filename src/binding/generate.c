/* generate: a fresh region puzzle. */
#include "core/puzzle/generate/generate.h"

#include <time.h>

#include "binding/functions.h"
#include "binding/puzzle.h"
#include "binding/results.h"
#include "core/run/random.h"

enum { MOST_EFFORT = 1000000 };

/* Differs between calls, even within one tick of the clock, and between processes. It leaves
 * math.random's sequence alone. */
static uint64_t fresh_seed(lua_State *L) {
    static const char LAST_SEED = 0; /* its address is a key in the registry */
    lua_rawgetp(L, LUA_REGISTRYINDEX, &LAST_SEED);
    uint64_t seed = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    uint64_t sources[] = {(uint64_t)time(NULL), (uint64_t)(nq_now() * 1e9), nq_process_id(),
                          (uintptr_t)L};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        seed = nq_random_bits(&(nq_random){seed ^ sources[i]});
    }
    lua_pushinteger(L, (lua_Integer)seed);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &LAST_SEED);
    return seed;
}

static nq_difficulty read_difficulty(nq_call *call, nq_value value, int32_t n) {
    if (!nq_is_given(call, value)) {
        return NQ_MEDIUM;
    }
    int choice = nq_read_choice(call, value, NQ_DIFFICULTY_NAMES);
    if (n == NQ_MIN_GENERATED && choice > NQ_MEDIUM) {
        nq_refuse(call, value, "\"easy\" or \"medium\" at size 4");
    }
    return (nq_difficulty)choice;
}

/* Two neighboring rows hold 2k queens in different tiles of 2 by 2, so a board of size 4k has
 * almost no solutions. */
static int32_t read_stars(nq_call *call, nq_value value, int32_t n) {
    int32_t stars = (int32_t)nq_read_optional_integer(call, value, 1, NQ_MAX_STARS, 1);
    if (stars > 1 && n <= 4 * stars) {
        nq_fail(call, "%d stars need a size of at least %d, got %d", stars, 4 * stars + 1, n);
    }
    return stars;
}

/* generate(n [, options]) -> rows as strings of A to Z, or nil, "gave up" */
int nq_lua_generate(nq_call *call) {
    nq_value size = nq_argument(call, 1, "n");
    int32_t n = (int32_t)nq_read_integer(call, size, NQ_MIN_GENERATED, NQ_MAX_GENERATED);
    nq_value options = nq_read_options(
        call, 2, NQ_NAMES("stars", "seed", "difficulty", "effort", "progress", "timeout"));
    int32_t stars = read_stars(call, nq_field(call, options, "stars"), n);
    int32_t effort = (int32_t)nq_read_optional_integer(call, nq_field(call, options, "effort"), 0,
                                                       MOST_EFFORT, 0);
    nq_difficulty difficulty = read_difficulty(call, nq_field(call, options, "difficulty"), n);
    nq_value given = nq_field(call, options, "seed");
    uint64_t seed = nq_is_given(call, given)
                        ? (uint64_t)nq_read_integer(call, given, LUA_MININTEGER, LUA_MAXINTEGER)
                        : fresh_seed(call->L);

    int16_t region_of[NQ_MAX_GENERATED * NQ_MAX_GENERATED];
    if (!nq_check(call, nq_generate(&call->run, (nq_request){n, stars, difficulty, effort, seed},
                                    region_of))) {
        return nq_push_failure(call, "gave up");
    }
    nq_push_list(call, (size_t)n);
    for (int32_t row = 0; row < n; row++) {
        char labels[NQ_MAX_GENERATED];
        for (int32_t column = 0; column < n; column++) {
            labels[column] = (char)('A' + region_of[row * n + column]);
        }
        lua_pushlstring(call->L, labels, (size_t)n);
        nq_set_item(call, (size_t)row);
    }
    return 1;
}
