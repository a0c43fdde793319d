/* Counts only one of a solution and its transpose, on an even board with no band.
 *
 * A solution has four arms, which lead from the center to the edges. The top arm says for each row
 * above the middle whether its queen is on the left or the right, and the left arm says for each
 * column left of the middle whether its queen is in the top or the bottom. Transposing swaps the
 * arms of rows with the arms of columns. A layout settles the latter, and a half has one of the
 * former. So arms are ranked, and a layout joins only the halves that rank above the lower of its
 * own two arms. That leaves out half of all pairs. */
#pragma once

#include "core/classic/count/join.h"

#pragma GCC visibility push(hidden)

/* An arm is cut off after so many rows or columns. It has the highest bits of a key. */
enum { NQ_ARM_LINES = 8 };

/* Starts zeroed. Its buffers are kept from one join to the next. */
typedef struct {
    uint16_t ranks[1 << NQ_ARM_LINES];
    nq_key_buffer kept[2], tied;
} nq_arms;

/* Makes surveyed halves write their arms into their keys. */
void nq_record_arms(const nq_frame *frame, nq_half halves[2]);

/* As nq_join, for the two lists of a layout with these sides. A pair counts twice if it stands for
 * its transpose too, and once if the ranks tie. */
nq_status nq_join_by_arms(nq_run *run, nq_arms *arms, nq_joiner *joiner, nq_sides sides,
                          const nq_keys lists[2], nq_key live, uint64_t *pairs);

#pragma GCC visibility pop
