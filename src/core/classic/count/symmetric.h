/* Counts the few solutions that a half or quarter turn leaves as they are. The number of distinct
 * solutions follows from these and the total. */
#pragma once

#include "core/classic/count/tally.h"

#pragma GCC visibility push(hidden)

/* Adds those whose queens in the `rows` rows above the middle have the columns that are the
 * digits of `number` in base n. */
nq_status nq_count_symmetric(nq_run *run, int32_t n, int32_t rows, uint64_t number,
                             nq_tally *tally);

#pragma GCC visibility pop
