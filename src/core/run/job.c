#include "core/run/job.h"

#include <stdatomic.h>

#include "core/run/invariant.h"
#include "core/run/system.h"

enum { MILLISECONDS_BETWEEN_POLLS = 5 };

/* More would add no speed, and keep the thread that polls waiting for its turn. */
enum { MOST_THREADS_PER_CORE = 4 };

typedef struct {
    const nq_job *job;
    atomic_uint_fast64_t started, finished;
    _Atomic nq_status status; /* the first that was not NQ_OK */
} team;

typedef struct {
    _Alignas(max_align_t) nq_run run;
    team *team;
    void *worker;
    nq_thread *thread;
    char padding[128]; /* every tick writes to `run`: keep neighbors off its cache line */
} member;

static void end_job(team *crew, nq_status status) {
    nq_status running = NQ_OK;
    atomic_compare_exchange_strong(&crew->status, &running, status);
}

static bool job_has_ended(void *owner) {
    team *crew = owner;
    return atomic_load(&crew->status) != NQ_OK;
}

static void take_tasks(void *argument) {
    member *self = argument;
    team *crew = self->team;
    while (!job_has_ended(crew)) {
        uint64_t task = atomic_fetch_add(&crew->started, 1);
        if (task >= crew->job->tasks) {
            break;
        }
        nq_status status = crew->job->work(&self->run, self->worker, task);
        if (status != NQ_OK) {
            end_job(crew, status);
        }
        atomic_fetch_add(&crew->finished, 1);
    }
}

/* A member for each of the job's threads, or NULL if there is no memory. */
static member *form_team(nq_arena *arena, team *crew) {
    const nq_job *job = crew->job;
    member *members = NQ_NEW(arena, member, (size_t)job->threads);
    for (int i = 0; members && i < job->threads; i++) {
        members[i] = (member){.run = {.should_stop = job_has_ended, .owner = crew},
                              .team = crew,
                              .worker = (char *)job->workers + (size_t)i * job->worker_size,
                              .thread = nq_thread_new(arena)};
        if (!members[i].thread) {
            return NULL;
        }
    }
    return members;
}

static nq_status run_alone(nq_run *run, const nq_job *job) {
    for (uint64_t task = 0; task < job->tasks; task++, run->done++) {
        NQ_TRY(nq_tick(run, 16));
        NQ_TRY(job->work(run, job->workers, task));
    }
    return NQ_OK;
}

nq_status nq_job_run(nq_run *run, const nq_job *job) {
    NQ_ASSERT(job->threads >= 1 && job->threads <= NQ_MAX_THREADS);
    uint64_t done_before = run->done;
    run->total += job->tasks;
    if (job->threads == 1) {
        return run_alone(run, job);
    }
    team crew = {.job = job, .status = run->stopped ? NQ_STOPPED : NQ_OK};
    member *members = form_team(&run->arena, &crew);
    if (!members) {
        return NQ_NO_MEMORY;
    }
    int threads = 0;
    while (threads < job->threads &&
           nq_thread_start(members[threads].thread, take_tasks, &members[threads])) {
        threads++;
    }
    for (int i = 0; i < threads; i++) {
        while (!run->stopped &&
               !nq_thread_ends_within(members[i].thread, MILLISECONDS_BETWEEN_POLLS)) {
            run->done = done_before + atomic_load(&crew.finished);
            if (nq_poll(run) != NQ_OK) {
                end_job(&crew, NQ_STOPPED);
            }
        }
        nq_thread_join(members[i].thread);
        nq_arena_adopt(&run->arena, &members[i].run.arena);
    }
    for (int i = 0; i < job->threads; i++) {
        nq_release(&run->arena, members[i].thread);
    }
    nq_release(&run->arena, members);
    run->done = done_before + atomic_load(&crew.finished);
    if (threads == 0) {
        return run_alone(run, job);
    }
    NQ_ASSERT(atomic_load(&crew.status) != NQ_OK || atomic_load(&crew.finished) == job->tasks);
    return run->stopped ? NQ_STOPPED : atomic_load(&crew.status);
}

static long least(long first, long second) {
    return first < second ? first : second;
}

int nq_job_threads(int wanted, uint64_t tasks) {
    if (wanted == 1 || tasks <= 1) {
        return 1;
    }
    long cores = nq_allowed_cores();
    long threads =
        wanted > 0 ? least(wanted, cores * MOST_THREADS_PER_CORE) : least(cores, nq_cpu_quota(""));
    threads = least(threads, tasks < NQ_MAX_THREADS ? (long)tasks : NQ_MAX_THREADS);
    return threads > 1 ? (int)threads : 1;
}
