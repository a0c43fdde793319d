/* Lists every way to fill half a board with given columns, as keys.
 *
 * Columns are added one at a time, and the lists for each number of columns are kept. So layouts
 * that begin with the same sides share that work. */
#pragma once

#include "core/classic/count/layout.h"
#include "core/classic/kernels/kernel.h"

#pragma GCC visibility push(hidden)

/* A growing array of keys, with room for `sift` to overrun. */
typedef struct {
    nq_key *keys;
    size_t count, capacity;
} nq_key_buffer;

static inline nq_keys nq_keys_in(const nq_key_buffer *buffer) {
    return (nq_keys){buffer->keys, buffer->count};
}

/* Empties a buffer, and makes room for `most` keys. */
nq_status nq_key_buffer_reset(nq_run *run, nq_key_buffer *buffer, size_t most);

typedef struct {
    int32_t height;
    uint32_t open_rows[NQ_COUNT_MAX_SIZE];            /* by column */
    nq_key diagonals[NQ_COUNT_MAX_SIZE][NQ_MAX_HALF]; /* by column and row */
    nq_key shared;                         /* the diagonals that the other half has too */
    nq_key_buffer levels[NQ_MAX_HALF + 1]; /* by number of columns added */
    nq_key reached[NQ_MAX_HALF + 1];       /* the diagonals that the columns of a level touch */
    nq_keys *by_rows; /* a level's keys, split by the set of rows that they fill */
} nq_half;

/* How many bits a key has, and how many of them a join can compare. */
typedef struct {
    int bits, shared_bits;
} nq_key_size;

/* Gives each diagonal that needs one a bit of a key, the lowest to those that run through both
 * halves. False if there are too few bits: then `crowded` is an open square of a short diagonal. */
bool nq_halves_survey(const nq_frame *frame, const nq_square_set *open, nq_key_size room,
                      nq_half halves[2], nq_square *crowded);

/* Starts a surveyed half's lists. A half begins zeroed, and may be used again. */
nq_status nq_half_start(nq_run *run, nq_half *half);

/* Builds levels[level + 1] from levels[level], with a queen in `column`. */
nq_status nq_half_add_column(nq_run *run, const nq_kernel *kernel, nq_half *half, int32_t level,
                             int32_t column);

#pragma GCC visibility pop
