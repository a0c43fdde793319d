/* The figures that a count adds up. */
#pragma once

#include "core/board/symmetry.h"

typedef struct {
    uint64_t total;
    uint64_t half_turn, quarter_turn; /* solutions that such a turn leaves as they are */
} nq_tally;

/* The solutions of a whole count that are distinct under symmetry. By Burnside's lemma, that is the
 * mean number of solutions that each of the eight views fixes. A reflection fixes only the solution
 * of size 1, and rounding up accounts for that one. */
static inline uint64_t nq_tally_distinct(nq_tally tally) {
    return (tally.total + tally.half_turn + 2 * tally.quarter_turn + NQ_VIEWS - 1) / NQ_VIEWS;
}
