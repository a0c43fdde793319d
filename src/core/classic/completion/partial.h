/* A part-filled board of up to 32 rows, as a mask of open squares for each row that lacks a queen.
 * Every new queen is crossed out of all those rows, so a dead end shows at once wherever it is. */
#pragma once

#include "core/classic/search.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int32_t left;     /* rows without a queen */
    uint32_t columns; /* without a queen */
    uint8_t rows[NQ_SEARCH_MAX_SIZE];
    uint32_t open[NQ_SEARCH_MAX_SIZE];
} nq_partial;

/* Some squares of one row, of which every completion uses exactly one. None at a dead end. */
typedef struct {
    int32_t place; /* in `rows` */
    uint32_t squares;
} nq_choice;

/* Every row is left, in order. That of a given queen has no other square open. */
void nq_partial_start(const nq_position *position, nq_partial *board);

/* The narrowest choice: a column's last square, or else the row with the fewest. */
nq_choice nq_partial_choose(const nq_partial *board);

/* Puts a queen on a choice's leftmost square. The other rows keep their order.
 * False if that leaves one of them no square. */
bool nq_partial_place(const nq_partial *board, nq_choice choice, nq_partial *next);

/* Adds the board's completions to `total`, and stops early once that reaches `enough`. */
nq_status nq_partial_count(nq_run *run, const nq_partial *board, uint64_t enough, uint64_t *total);

#pragma GCC visibility pop
