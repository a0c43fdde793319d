#include "core/run/run.h"

nq_status nq_poll(nq_run *run) {
    run->stopped = run->stopped || (run->should_stop && run->should_stop(run->owner));
    run->work_since_poll = run->stopped ? NQ_WORK_PER_POLL : 0;
    return run->stopped ? NQ_STOPPED : NQ_OK;
}
