/* All that the core asks of the operating system: a clock, threads, and how many of those are
 * worth starting. No other file of the core differs between systems. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/run/arena.h"

#pragma GCC visibility push(hidden)

/* Seconds on a clock that never steps back. */
double nq_now(void);

uint64_t nq_process_id(void);

/* The cores that the process may run on. */
long nq_allowed_cores(void);

/* The cores' worth of time that its control groups allow, rounded up, or LONG_MAX if they set no
 * limit. `root` goes before the paths of the system's files, and is "" outside tests. */
long nq_cpu_quota(const char *root);

typedef struct nq_thread nq_thread;

/* Room for one thread, or NULL if there is no memory. */
nq_thread *nq_thread_new(nq_arena *arena);

/* False if the system refuses, as WebAssembly always does. The thread blocks all signals, which
 * belong to the host's threads. */
bool nq_thread_start(nq_thread *thread, void (*body)(void *argument), void *argument);

/* Whether the body returns within so long, which must be less than a second. */
bool nq_thread_ends_within(nq_thread *thread, int milliseconds);

/* Waits for the end. Every thread that started must be joined, once. */
void nq_thread_join(nq_thread *thread);

#pragma GCC visibility pop
