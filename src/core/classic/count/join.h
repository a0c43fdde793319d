/* Counts the pairs of a top and a bottom half that are at peace, without trying most of them. */
#pragma once

#include "core/classic/count/halves.h"

#pragma GCC visibility push(hidden)

/* Starts zeroed but for the kernel. Its buffers are kept from one join to the next. */
typedef struct {
    const nq_kernel *kernel;
    void *scratch;
    struct {
        nq_key_buffer with, without, queries;
    } depths[NQ_MATCH_MOST_BITS];
} nq_joiner;

/* Adds to `pairs` the pairs that share none of their lowest `bits` bits. */
nq_status nq_join(nq_run *run, nq_joiner *joiner, nq_keys first, nq_keys second, int bits,
                  uint64_t *pairs);

#pragma GCC visibility pop
