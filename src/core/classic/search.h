/* Backtracking over bit masks: every solution, one at a time, in lexicographic order.
 * In a mask, bit c stands for column c. */
#pragma once

#include "core/board/board.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

enum { NQ_SEARCH_MAX_SIZE = 32 };

typedef struct {
    uint32_t columns, falling, rising; /* this row's squares that the queens above attack */
    uint32_t untried;
} nq_search_row;

/* Owns no memory, so it can be copied or dropped at any point. */
typedef struct {
    int32_t n;
    int32_t row; /* where the search goes on; -1 when it has ended */
    nq_search_row rows[NQ_SEARCH_MAX_SIZE];
    int32_t columns[NQ_SEARCH_MAX_SIZE]; /* the latest solution */
    uint64_t rows_entered;
} nq_search;

/* All n columns. */
static inline uint32_t nq_whole_row(int32_t n) {
    return (uint32_t)((UINT64_C(1) << n) - 1);
}

/* The squares of a row that share a column or diagonal with a queen in another row. */
static inline uint32_t nq_attacked_in_row(nq_square queen, int32_t row) {
    uint32_t column = UINT32_C(1) << queen.column;
    int32_t distance = row > queen.row ? row - queen.row : queen.row - row;
    return column | column << distance | column >> distance;
}

void nq_search_start(nq_search *search, int32_t n);

/* Puts the next solution in `columns`. NQ_NONE at the end; a stopped search can go on later. */
nq_status nq_search_next(nq_run *run, nq_search *search);

/* As nq_search_next, but for solutions that are their own smallest view. */
nq_status nq_search_next_canonical(nq_run *run, nq_search *search);

/* Places just one more queen, and returns its square. Its row is -1 at the end. */
nq_square nq_search_place(nq_search *search);

/* The squares that plain backtracking looks at to reach the latest solution, or the end. */
uint64_t nq_search_tried(const nq_search *search);

#pragma GCC visibility pop
