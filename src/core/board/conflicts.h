/* The pairs of queens that attack each other, in time linear in queens plus pairs. */
#pragma once

#include "core/board/board.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int32_t upper_row, lower_row;
    nq_line_kind line;
} nq_conflict;

/* No two queens share a row, so the entries for NQ_ROW are unused. */
typedef struct {
    uint64_t count;
    int32_t n;
    int32_t *next_on_line[NQ_LINE_KINDS]; /* for each row, the next row on its line, or 0 */
    int32_t row;                          /* whose attackers are being listed */
    int32_t attacker[NQ_LINE_KINDS];      /* the next one on each of its lines, or n */
} nq_conflicts;

/* Counts the pairs, and gets ready to list them. */
nq_status nq_conflicts_find(nq_run *run, nq_board board, nq_conflicts *conflicts);

/* The next pair, by upper row and then lower row. Call it at most `count` times. */
nq_status nq_conflicts_next(nq_run *run, nq_conflicts *conflicts, nq_conflict *pair);

#pragma GCC visibility pop
