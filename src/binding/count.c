/* count and kernels. */
#include "core/classic/count/count.h"
#include "binding/arguments.h"
#include "binding/functions.h"
#include "binding/results.h"
#include "core/run/job.h"

static const nq_kernel *read_kernel(nq_call *call, nq_value options) {
    const nq_kernel *kernels[NQ_MOST_KERNELS];
    const char *names[NQ_MOST_KERNELS + 1] = {NULL};
    for (size_t i = nq_list_kernels(kernels); i-- > 0;) {
        names[i] = kernels[i]->name;
    }
    return kernels[nq_read_choice(call, nq_field(call, options, "kernel"), names)];
}

/* count(n [, options]) -> {total =, distinct =} */
int nq_lua_count(nq_call *call) {
    int32_t n = nq_read_size(call, NQ_COUNT_MAX_SIZE);
    nq_value options =
        nq_read_options(call, 2, NQ_NAMES("threads", "kernel", "progress", "timeout"));
    int threads = (int)nq_read_optional_integer(call, nq_field(call, options, "threads"), 1,
                                                NQ_MAX_THREADS, 0);
    const nq_kernel *kernel = read_kernel(call, options);

    nq_plan plan = nq_plan_part(n, 0, 1);
    nq_tally tally;
    nq_check(call, nq_count(&call->run, &plan, kernel, threads, &tally));
    nq_report_finished(call);
    lua_newtable(call->L);
    nq_set_count(call, "total", tally.total);
    nq_set_count(call, "distinct", nq_tally_distinct(tally));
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
