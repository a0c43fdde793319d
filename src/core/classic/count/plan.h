/* Divides a count into tasks, and the tasks into parts.
 *
 * Users store the figures of parts and merge them later. So what a part holds under a released
 * scheme must never change. That fixes this file, frame.c, layout.c, cross.c, arms.c, the
 * numbering in symmetric.c and nq_partial_choose. Another division needs another scheme. */
#pragma once

#include "core/classic/completion.h"
#include "core/classic/count/halves.h"

#pragma GCC visibility push(hidden)

/* The first two join half boards, and the last backtracks. */
typedef enum { NQ_HALVES_1, NQ_HALVES_2, NQ_ROWS_1 } nq_scheme;
#define NQ_SCHEME_NAMES "halves-1", "halves-2", "rows-1"

enum { NQ_MAX_PARTS = 1000000000 };

/* One of `parts` shares of the work, counted from 0. */
typedef struct {
    uint64_t part, parts;
} nq_share;

typedef struct {
    nq_frame frame;
    nq_key_size key_size;
    int32_t fixed_sides;      /* free columns whose side a task fixes */
    const nq_partial *boards; /* under NQ_ROWS_1, one for each task; otherwise NULL */
    int32_t symmetric_rows;   /* rows that a task fixes for the symmetric solutions */
    uint64_t symmetric_tasks; /* the tasks below this number also have a share of those */
    uint64_t all_tasks, stride;
    uint64_t first_task, tasks; /* of this part */
} nq_plan;

/* Here and below, the board is as nq_partial_start made it. */
nq_square_set nq_open_squares_of(const nq_partial *board);

/* The board's frame, as a scheme divides it. */
nq_frame nq_scheme_frame(nq_scheme scheme, const nq_partial *board);

/* A task is then a band and the first few sides: its number is `band << fixed_sides | sides`.
 * Many turn out to be empty at once, as their band or sides are not counted. */
nq_plan nq_plan_joins(nq_scheme scheme, const nq_frame *frame, nq_share share);

nq_status nq_plan_count(nq_run *run, nq_scheme scheme, const nq_partial *board, nq_share share,
                        nq_plan *plan);

/* The number of one of the part's tasks, which are counted from 0. */
uint64_t nq_plan_task(const nq_plan *plan, uint64_t index);

#pragma GCC visibility pop
