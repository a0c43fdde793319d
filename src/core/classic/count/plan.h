/* Divides a count into tasks, and the tasks into parts.
 *
 * Users store the figures of parts and merge them later. So what a part holds under a released
 * scheme must never change: that fixes this file, layout.c and symmetric.c's numbering. Another
 * division needs another scheme. */
#pragma once

#include "core/classic/count/layout.h"

#pragma GCC visibility push(hidden)

#define NQ_SCHEME "halves-1"

enum { NQ_MAX_PARTS = 1000000000 };

typedef struct {
    int32_t n;
    int32_t fixed_sides;    /* free columns whose side a task fixes */
    int32_t symmetric_rows; /* rows that a task fixes for the symmetric solutions */
    uint64_t symmetric_tasks;
    uint64_t all_tasks, stride;
    uint64_t first_task, tasks; /* of this part */
} nq_plan;

/* Many tasks turn out to be empty at once, as their band or sides are not counted. */
typedef struct {
    uint64_t band; /* for nq_layout_start */
    nq_sides sides;
    uint64_t number; /* below `symmetric_tasks`, it also has a share of the symmetric solutions */
} nq_task;

/* `part` counts from 0. */
nq_plan nq_plan_part(int32_t n, uint64_t part, uint64_t parts);

/* A task of the plan's part, counted from 0. */
nq_task nq_plan_task(const nq_plan *plan, uint64_t index);

#pragma GCC visibility pop
