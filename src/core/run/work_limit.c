#include "core/run/work_limit.h"

static bool is_used_up(void *owner) {
    nq_work_limit *self = owner;
    return nq_poll(self->parent) != NQ_OK || self->polls_left-- == 0;
}

void nq_work_limit_start(nq_work_limit *self, nq_run *parent, uint64_t polls) {
    *self = (nq_work_limit){{.should_stop = is_used_up, .owner = self}, parent, polls};
}

void nq_work_limit_end(nq_work_limit *self) {
    nq_arena_free(&self->run.arena);
    self->parent->work_since_poll += self->run.work_since_poll;
}
