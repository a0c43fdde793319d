/* A child run with a work limit, counted in polls. Unlike a limit on time, it stops at the same
 * point on every machine. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_run run; /* stops when the parent does, or when it has no polls left */
    nq_run *parent;
    uint64_t polls_left;
} nq_work_limit;

#define NQ_NO_WORK_LIMIT UINT64_MAX

/* It must not move afterwards. Its arena is its own. */
void nq_work_limit_start(nq_work_limit *self, nq_run *parent, uint64_t polls);

/* Frees its arena, and charges the parent with the work done since the last poll. */
void nq_work_limit_end(nq_work_limit *self);

#pragma GCC visibility pop
