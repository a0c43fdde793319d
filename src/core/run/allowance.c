#include "core/run/allowance.h"

static bool is_used_up(void *owner) {
    nq_allowance *self = owner;
    return nq_poll(self->parent) != NQ_OK || self->polls_left-- == 0;
}

void nq_allowance_start(nq_allowance *self, nq_run *parent, uint64_t polls) {
    *self = (nq_allowance){{.should_stop = is_used_up, .owner = self}, parent, polls};
}
