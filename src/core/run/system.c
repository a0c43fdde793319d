#define _GNU_SOURCE
#include "core/run/system.h"

#include <limits.h>

/* Many times what the deepest task needs. The default may be as little as 128 KB, or so much that
 * a thousand threads use up the address space allowed. */
enum { STACK_BYTES = 1 << 20 };

#ifdef _WIN32 /* Its own threads spare users the DLL of a POSIX layer. */

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

double nq_now(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

uint64_t nq_process_id(void) {
    return GetCurrentProcessId();
}

/* A process that spans several groups of processors has no one mask. */
long nq_allowed_cores(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed)
                   : (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

long nq_cpu_quota(const char *root) {
    (void)root;
    return LONG_MAX;
}

struct nq_thread {
    void (*body)(void *argument);
    void *argument;
    HANDLE handle;
};

static unsigned __stdcall run_body(void *argument) {
    const nq_thread *self = argument;
    self->body(self->argument);
    return 0;
}

bool nq_thread_start(nq_thread *thread, void (*body)(void *argument), void *argument) {
    *thread = (nq_thread){.body = body, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, run_body, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

bool nq_thread_ends_within(nq_thread *thread, int milliseconds) {
    return WaitForSingleObject(thread->handle, (DWORD)milliseconds) == WAIT_OBJECT_0;
}

void nq_thread_join(nq_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else /* POSIX, which Emscripten provides too */

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, LONGEST_PATH = 1024 };

double nq_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND;
}

uint64_t nq_process_id(void) {
    return (uint64_t)getpid();
}

long nq_allowed_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static FILE *open_in(const char *folder, const char *name) {
    char path[LONGEST_PATH];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < LONGEST_PATH ? fopen(path, "re") : NULL;
}

/* The number that a file has after `skipped` others, or 0. */
static long read_number(const char *folder, const char *name, int skipped) {
    FILE *file = open_in(folder, name);
    if (!file) {
        return 0;
    }
    char line[64];
    long number = 0;
    char *rest = fgets(line, sizeof line, file);
    for (int i = 0; rest && i <= skipped; i++) {
        number = strtol(rest, &rest, 10);
    }
    (void)fclose(file);
    return number;
}

/* The least quota of a group and the groups above it. A container may see only the top one. */
static long least_quota(const char *root, bool is_version_2, const char *group) {
    char folder[LONGEST_PATH];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root,
                          is_version_2 ? "" : "/cpu", group);
    long least = LONG_MAX;
    if (length >= LONGEST_PATH) {
        return least;
    }
    const char *top = folder + (size_t)length - strlen(group);
    for (char *end = folder + length; end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        long quota = read_number(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        if (quota > 0) {
            long period = is_version_2 ? read_number(folder, "cpu.max", 1)
                                       : read_number(folder, "cpu.cfs_period_us", 0);
            long cores = period > 0 ? (quota - 1) / period + 1 : LONG_MAX;
            least = cores < least ? cores : least;
        }
    }
    return least;
}

/* A line is "0::/group" in version 2 of control groups, and "4:cpu,cpuacct:/group" in version 1. */
long nq_cpu_quota(const char *root) {
    long least = LONG_MAX;
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups) {
        return least;
    }
    char line[LONGEST_PATH];
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        bool is_version_2 = strncmp(line, "0::", 3) == 0;
        bool has_cpu = strstr(line, ":cpu:") || strstr(line, ":cpu,") || strstr(line, ",cpu:");
        if (group && (is_version_2 || has_cpu)) {
            long quota = least_quota(root, is_version_2, group);
            least = quota < least ? quota : least;
        }
    }
    (void)fclose(groups);
    return least;
}

struct nq_thread {
    void (*body)(void *argument);
    void *argument;
    pthread_t id;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended; /* under `lock` */
};

/* Waits go by a monotonic clock, so that setting the time back cannot delay a timeout. macOS has no
 * choice of clock, but can wait for a length of time. */
static bool start_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0) {
        return false;
    }
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    bool is_ready = pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return is_ready;
}

static void wait_for_end(nq_thread *thread, long nanoseconds) {
    struct timespec until = {.tv_nsec = nanoseconds};
#ifdef __APPLE__
    pthread_cond_timedwait_relative_np(&thread->ended, &thread->lock, &until);
#else
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + nanoseconds) / NANOSECONDS_PER_SECOND;
    until.tv_nsec = (until.tv_nsec + nanoseconds) % NANOSECONDS_PER_SECOND;
    pthread_cond_timedwait(&thread->ended, &thread->lock, &until);
#endif
}

static void *run_body(void *argument) {
    nq_thread *self = argument;
    self->body(self->argument);
    pthread_mutex_lock(&self->lock);
    self->has_ended = true;
    pthread_cond_signal(&self->ended);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool create_without_signals(nq_thread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create(&thread->id, &attributes, run_body, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return has_started;
}

bool nq_thread_start(nq_thread *thread, void (*body)(void *argument), void *argument) {
    *thread = (nq_thread){.body = body, .argument = argument, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!start_condition(&thread->ended)) {
        return false;
    }
    if (!create_without_signals(thread)) {
        pthread_cond_destroy(&thread->ended);
        return false;
    }
    return true;
}

bool nq_thread_ends_within(nq_thread *thread, int milliseconds) {
    pthread_mutex_lock(&thread->lock);
    if (!thread->has_ended) {
        wait_for_end(thread, milliseconds * (NANOSECONDS_PER_SECOND / 1000L));
    }
    bool has_ended = thread->has_ended;
    pthread_mutex_unlock(&thread->lock);
    return has_ended;
}

void nq_thread_join(nq_thread *thread) {
    pthread_join(thread->id, NULL);
    pthread_cond_destroy(&thread->ended);
    pthread_mutex_destroy(&thread->lock);
}

#endif

nq_thread *nq_thread_new(nq_arena *arena) {
    return NQ_NEW(arena, nq_thread, 1);
}
