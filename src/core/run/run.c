#define _GNU_SOURCE
#include "core/run/run.h"

#include <time.h>

nq_status nq_poll(nq_run *run) {
    run->stopped = run->stopped || (run->should_stop && run->should_stop(run->owner));
    run->work_since_poll = run->stopped ? NQ_WORK_PER_POLL : 0;
    return run->stopped ? NQ_STOPPED : NQ_OK;
}

double nq_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
