/* Boards and squares. Throughout the core, rows and columns count from 0. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/run/invariant.h"

/* One queen in each row. */
typedef struct {
    int32_t n;
    int32_t *columns;
} nq_board;

typedef struct {
    int32_t row, column;
} nq_square;

static inline bool nq_is_on_board(int32_t n, nq_square square) {
    return square.row >= 0 && square.row < n && square.column >= 0 && square.column < n;
}

/* The square at a place in reading order. */
static inline nq_square nq_square_at(int32_t n, int32_t place) {
    return (nq_square){place / n, place % n};
}

typedef enum {
    NQ_ROW,
    NQ_COLUMN,
    NQ_FALLING_DIAGONAL,
    NQ_RISING_DIAGONAL,
    NQ_LINE_KINDS
} nq_line_kind;

/* Which line of a kind runs through a square: 0 to 2n - 2. */
static inline int32_t nq_line_through(nq_line_kind kind, int32_t n, nq_square square) {
    NQ_ASSERT(nq_is_on_board(n, square));
    return kind == NQ_ROW                ? square.row
           : kind == NQ_COLUMN           ? square.column
           : kind == NQ_FALLING_DIAGONAL ? square.column - square.row + n - 1
                                         : square.column + square.row;
}

/* Different squares of an n by n board, in reading order. */
typedef struct {
    int32_t n;
    size_t count;
    nq_square *squares;
} nq_placement;

/* A part-filled board: squares that must hold a queen, and squares that must not. */
typedef struct {
    nq_placement queens, blocked;
} nq_position;

static inline bool nq_is_empty(const nq_position *position) {
    return position->queens.count == 0 && position->blocked.count == 0;
}
