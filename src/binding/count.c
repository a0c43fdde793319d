/* count and kernels. */
#include "core/classic/count/count.h"
#include "binding/arguments.h"
#include "binding/functions.h"
#include "binding/results.h"
#include "core/classic/completion/completion.h"

static const nq_kernel *read_kernel(nq_call *call, nq_value options) {
    const nq_kernel *kernels[NQ_MOST_KERNELS];
    const char *names[NQ_MOST_KERNELS + 1] = {NULL};
    for (size_t i = nq_list_kernels(kernels); i-- > 0;) {
        names[i] = kernels[i]->name;
    }
    return kernels[nq_read_choice(call, nq_field(call, options, "kernel"), names)];
}

/* Which share of the work is wanted. `parts` is 0 for all of it. */
typedef struct {
    lua_Integer part, parts;
} share;

static share read_share(nq_call *call, nq_value options) {
    nq_read_choice(call, nq_field(call, options, "scheme"), NQ_NAMES(NQ_SCHEME));
    nq_value part = nq_field(call, options, "part");
    nq_value parts = nq_field(call, options, "parts");
    if (!nq_is_given(call, part) && !nq_is_given(call, parts)) {
        return (share){0};
    }
    lua_Integer count = nq_read_integer(call, parts, 1, NQ_MAX_PARTS);
    return (share){nq_read_integer(call, part, 1, count), count};
}

static void push_tally(nq_call *call, int32_t n, share wanted, nq_tally tally) {
    lua_newtable(call->L);
    nq_set_count(call, "total", tally.total);
    if (wanted.parts == 0) {
        nq_set_count(call, "distinct", nq_tally_distinct(tally));
        return;
    }
    nq_set_count(call, "n", (uint64_t)n);
    nq_set_count(call, "part", (uint64_t)wanted.part);
    nq_set_count(call, "parts", (uint64_t)wanted.parts);
    nq_set_text(call, "scheme", NQ_SCHEME);
    nq_set_count(call, "half_turn", tally.half_turn);
    nq_set_count(call, "quarter_turn", tally.quarter_turn);
}

/* count(n [, options]) -> {total =, distinct =}, {total =} of completions, or the figures of a part
 */
int nq_lua_count(nq_call *call) {
    int32_t n = nq_read_size(call, NQ_COUNT_MAX_SIZE);
    nq_value options = nq_read_options(call, 2,
                                       NQ_NAMES("threads", "kernel", "part", "parts", "scheme",
                                                "queens", "blocked", "progress", "timeout"));
    int threads = nq_read_threads(call, options);
    const nq_kernel *kernel = read_kernel(call, options);
    share wanted = read_share(call, options);
    nq_position position = nq_read_position(call, options, n);
    bool has_position = position.queens.squares || position.blocked.squares;
    if (has_position && wanted.parts > 0) {
        nq_fail(call, "part cannot be used with queens or blocked");
    }

    nq_plan plan = wanted.parts == 0
                       ? nq_plan_part(n, 0, 1)
                       : nq_plan_part(n, (uint64_t)wanted.part - 1, (uint64_t)wanted.parts);
    nq_tally tally = {0};
    nq_check(call, nq_is_empty(&position)
                       ? nq_count(&call->run, &plan, kernel, threads, &tally)
                       : nq_count_completions(&call->run, &position, threads, &tally.total));
    nq_report_finished(call);
    if (has_position) {
        lua_newtable(call->L);
        nq_set_count(call, "total", tally.total);
    } else {
        push_tally(call, n, wanted, tally);
    }
    return 1;
}

/* kernels() -> names */
int nq_lua_kernels(nq_call *call) {
    const nq_kernel *kernels[NQ_MOST_KERNELS];
    size_t count = nq_list_kernels(kernels);
    nq_push_list(call, count);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(call->L, kernels[i]->name);
        nq_set_item(call, i);
    }
    return 1;
}
