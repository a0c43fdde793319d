/* A run within a run, for work that is given up when it has had its share. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_run run; /* stops when the parent does, or when it has no polls left */
    nq_run *parent;
    uint64_t polls_left;
} nq_allowance;

#define NQ_ENDLESS UINT64_MAX

/* It must not move afterwards. Its arena is its own, for the caller to free. */
void nq_allowance_start(nq_allowance *self, nq_run *parent, uint64_t polls);

#pragma GCC visibility pop
