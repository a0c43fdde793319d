/* The pairs of queens that attack each other, in time linear in queens plus pairs. */
#pragma once

#include "core/board/board.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_COLUMN, NQ_FALLING_DIAGONAL, NQ_RISING_DIAGONAL, NQ_LINE_KINDS } nq_line_kind;

/* Which line of a kind runs through a square: 0 to 2n - 2. */
static inline int32_t nq_line_through(nq_line_kind kind, int32_t n, nq_square square) {
    return kind == NQ_COLUMN             ? square.column
           : kind == NQ_FALLING_DIAGONAL ? square.column - square.row + n - 1
                                         : square.column + square.row;
}

typedef struct {
    int32_t upper_row, lower_row;
    nq_line_kind line;
} nq_conflict;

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
