/* Runs numbered tasks on threads. No thread outlives the call. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

enum { NQ_MAX_THREADS = 1024 };

typedef struct {
    uint64_t tasks;
    int threads;   /* at least 1. One thread means the caller's own. */
    void *workers; /* a state of `worker_size` bytes for each thread */
    size_t worker_size;
    /* Any status but NQ_OK ends the job, and is its result. The run is the worker's own, and its
     * memory passes to the job's caller. */
    nq_status (*work)(nq_run *run, void *worker, uint64_t task);
} nq_job;

/* Tasks start in order. Meanwhile `run` is polled on the calling thread, and the tasks are
 * added to its progress. If threads cannot be started, fewer do the work. */
nq_status nq_job_run(nq_run *run, const nq_job *job);

/* How many threads to use: `wanted`, or for 0 as many as the cores and the CPU quota of the
 * process allow; never more than there are tasks, or than a few for each core. */
int nq_job_threads(int wanted, uint64_t tasks);

#pragma GCC visibility pop
