/* Every completion of a part-filled board of up to 32 rows: counted, or listed in order. */
#pragma once

#include "core/classic/completion/partial.h"

#pragma GCC visibility push(hidden)

/* `threads` is as for nq_job_threads. */
nq_status nq_count_completions(nq_run *run, const nq_position *position, int threads,
                               uint64_t *total);

/* Owns no memory, so it can be copied or dropped at any point. */
typedef struct {
    int32_t n;
    int32_t row; /* where the search goes on; -1 when it has ended */
    /* What is left below the queens above each row. Its own squares go as they are tried. */
    nq_partial boards[NQ_SEARCH_MAX_SIZE + 1];
    int32_t columns[NQ_SEARCH_MAX_SIZE]; /* the latest completion */
} nq_completions;

void nq_completions_start(nq_completions *search, const nq_position *position);

/* Puts the lexicographically next one in `columns`. NQ_NONE at the end. */
nq_status nq_completions_next(nq_run *run, nq_completions *search);

#pragma GCC visibility pop
