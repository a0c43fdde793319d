/* Sorting that can be stopped, which qsort cannot. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef int (*nq_comparison)(const void *first, const void *second);

/* A stable sort. After a failure the items are unspecified. */
nq_status nq_sort(nq_run *run, void *items, size_t count, size_t item_size, nq_comparison compare);

/* Negative, zero or positive, as a comparison returns. */
static inline int nq_order(int64_t first, int64_t second) {
    return (first > second) - (first < second);
}

int nq_compare_int32(const void *first, const void *second);

#pragma GCC visibility pop
