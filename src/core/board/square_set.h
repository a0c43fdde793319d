/* A set of squares, a word to each row. The functions that take `n` look only at the first n
 * rows. */
#pragma once

#include "core/board/symmetry.h"
#include "core/run/invariant.h"

enum { NQ_MAX_SET_SIZE = 64 }; /* of the board */

/* Bit c of rows[r] is square {r, c}. All zeros is the empty set. */
typedef struct {
    uint64_t rows[NQ_MAX_SET_SIZE];
} nq_square_set;

static inline bool nq_has_square(const nq_square_set *set, nq_square square) {
    NQ_ASSERT(nq_is_on_board(NQ_MAX_SET_SIZE, square));
    return set->rows[square.row] >> square.column & 1;
}

static inline void nq_add_square(nq_square_set *set, nq_square square) {
    NQ_ASSERT(nq_is_on_board(NQ_MAX_SET_SIZE, square));
    set->rows[square.row] |= UINT64_C(1) << square.column;
}

static inline void nq_drop_square(nq_square_set *set, nq_square square) {
    NQ_ASSERT(nq_is_on_board(NQ_MAX_SET_SIZE, square));
    set->rows[square.row] &= ~(UINT64_C(1) << square.column);
}

static inline size_t nq_count_squares(const nq_square_set *set) {
    size_t count = 0;
    for (int32_t row = 0; row < NQ_MAX_SET_SIZE; row++) {
        count += (size_t)__builtin_popcountll(set->rows[row]);
    }
    return count;
}

/* Moves `square` to the first member that is not before it, if there is one. Its column may be
 * n. */
static inline bool nq_seek_square(const nq_square_set *set, int32_t n, nq_square *square) {
    for (; square->row < n; square->row++, square->column = 0) {
        uint64_t left = square->column < n ? set->rows[square->row] >> square->column : 0;
        if (left) {
            square->column += __builtin_ctzll(left);
            return true;
        }
    }
    return false;
}

/* Visits the members in reading order. The set may change on the way. */
#define NQ_EACH_SQUARE(square, set, n)                                                             \
    for (nq_square square = {0, 0}; nq_seek_square(set, n, &(square)); (square).column++)

static inline bool nq_has_no_squares(const nq_square_set *set, int32_t n) {
    return !nq_seek_square(set, n, &(nq_square){0, 0});
}

static inline bool nq_is_subset(const nq_square_set *set, const nq_square_set *of, int32_t n) {
    uint64_t outside = 0;
    for (int32_t row = 0; row < n; row++) {
        outside |= set->rows[row] & ~of->rows[row];
    }
    return outside == 0;
}

static inline void nq_add_squares(nq_square_set *set, const nq_square_set *more, int32_t n) {
    for (int32_t row = 0; row < n; row++) {
        set->rows[row] |= more->rows[row];
    }
}

static inline void nq_drop_squares(nq_square_set *set, const nq_square_set *unwanted, int32_t n) {
    for (int32_t row = 0; row < n; row++) {
        set->rows[row] &= ~unwanted->rows[row];
    }
}

/* True if any are left. */
static inline bool nq_keep_squares(nq_square_set *set, const nq_square_set *wanted, int32_t n) {
    uint64_t left = 0;
    for (int32_t row = 0; row < n; row++) {
        left |= set->rows[row] &= wanted->rows[row];
    }
    return left != 0;
}

static inline nq_square_set nq_square_set_of(nq_placement squares) {
    nq_square_set set = {0};
    for (size_t i = 0; i < squares.count; i++) {
        nq_add_square(&set, squares.squares[i]);
    }
    return set;
}

static inline nq_square_set nq_turn_squares(nq_view view, int32_t n, const nq_square_set *set) {
    nq_square_set turned = {0};
    for (int32_t row = 0; row < n; row++) {
        for (uint64_t left = set->rows[row]; left; left &= left - 1) {
            nq_add_square(&turned, nq_turn(view, n, (nq_square){row, __builtin_ctzll(left)}));
        }
    }
    return turned;
}
