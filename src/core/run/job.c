#define _GNU_SOURCE
#include "core/run/job.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "core/run/cores.h"

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_BETWEEN_POLLS = 5000000 };

/* Many times what the deepest task needs. The default may be as little as 128 KB, or so much that
 * a thousand threads use up the address space allowed. */
enum { STACK_BYTES = 1 << 20 };

/* More would add no speed, and keep the thread that polls waiting for its turn. */
enum { MOST_THREADS_PER_CORE = 4 };

typedef struct {
    const nq_job *job;
    atomic_uint_fast64_t started, finished;
    _Atomic nq_status status; /* the first that was not NQ_OK */
    pthread_mutex_t lock;
    pthread_cond_t thread_ended;
    int threads_ended; /* under `lock` */
} team;

typedef struct {
    _Alignas(max_align_t) nq_run run;
    team *team;
    void *worker;
    pthread_t thread;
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

static void *take_tasks(void *argument) {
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
    pthread_mutex_lock(&crew->lock);
    crew->threads_ended++;
    pthread_cond_signal(&crew->thread_ended);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* Returns how many started. They block all signals, which belong to the host's threads. */
static int start_threads(team *crew, member *members) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return 0;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int started = 0;
    for (; started < crew->job->threads; started++) {
        member *next = &members[started];
        next->run = (nq_run){.should_stop = job_has_ended, .owner = crew};
        next->team = crew;
        next->worker = (char *)crew->job->workers + (size_t)started * crew->job->worker_size;
        if (pthread_create(&next->thread, &attributes, take_tasks, next) != 0) {
            break;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

/* Waits a moment, and tells whether all the threads have ended. */
static bool wait_briefly(team *crew, int threads) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += NANOSECONDS_BETWEEN_POLLS;
    until.tv_sec += until.tv_nsec / NANOSECONDS_PER_SECOND;
    until.tv_nsec %= NANOSECONDS_PER_SECOND;
    pthread_mutex_lock(&crew->lock);
    if (crew->threads_ended < threads) {
        pthread_cond_timedwait(&crew->thread_ended, &crew->lock, &until);
    }
    bool all_ended = crew->threads_ended == threads;
    pthread_mutex_unlock(&crew->lock);
    return all_ended;
}

static nq_status run_alone(nq_run *run, const nq_job *job) {
    for (uint64_t task = 0; task < job->tasks; task++, run->done++) {
        NQ_TRY(nq_tick(run, 16));
        NQ_TRY(job->work(run, job->workers, task));
    }
    return NQ_OK;
}

nq_status nq_job_run(nq_run *run, const nq_job *job) {
    uint64_t done_before = run->done;
    run->total += job->tasks;
    if (job->threads == 1) {
        return run_alone(run, job);
    }
    member *members = NQ_NEW(&run->arena, member, (size_t)job->threads);
    if (!members) {
        return NQ_NO_MEMORY;
    }
    team crew = {
        .job = job, .lock = PTHREAD_MUTEX_INITIALIZER, .thread_ended = PTHREAD_COND_INITIALIZER};
    int threads = start_threads(&crew, members);
    while (!wait_briefly(&crew, threads) && nq_poll(run) == NQ_OK) {
        run->done = done_before + atomic_load(&crew.finished);
    }
    if (run->stopped) {
        end_job(&crew, NQ_STOPPED);
    }
    for (int i = 0; i < threads; i++) {
        pthread_join(members[i].thread, NULL);
        nq_arena_adopt(&run->arena, &members[i].run.arena);
    }
    pthread_cond_destroy(&crew.thread_ended);
    pthread_mutex_destroy(&crew.lock);
    nq_release(&run->arena, members);
    run->done = done_before + atomic_load(&crew.finished);
    if (threads == 0) {
        return run_alone(run, job);
    }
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
