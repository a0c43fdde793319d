/* What is left of a part-filled board of any size. A square of a free row and a free column is
 * open unless it is blocked or a given queen attacks it. Memory is linear in n. */
#pragma once

#include "core/board/board.h"
#include "core/run/invariant.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

/* The diagonals that hold a queen, a bit each, so that ten million rows fit the cache. */
typedef struct {
    int32_t n;
    uint64_t *falling, *rising;
} nq_diagonals;

typedef struct {
    int32_t size;     /* of both lists */
    int32_t *rows;    /* the free ones, in order */
    int32_t *columns; /* the free ones, in any order */
    nq_diagonals given;
    nq_placement blocked;
    uint64_t *rows_with_blocks;
} nq_remainder;

static inline size_t nq_words_for(int32_t bits) {
    return (size_t)bits / 64 + 1;
}

static inline bool nq_has_bit(const uint64_t *bits, int32_t place) {
    return bits[(uint32_t)place / 64] >> (uint32_t)place % 64 & 1;
}

static inline void nq_flip_bit(uint64_t *bits, int32_t place) {
    bits[(uint32_t)place / 64] ^= UINT64_C(1) << (uint32_t)place % 64;
}

static inline bool nq_diagonals_attack(const nq_diagonals *lines, nq_square square) {
    bool falling =
        nq_has_bit(lines->falling, nq_line_through(NQ_FALLING_DIAGONAL, lines->n, square));
    bool rising = nq_has_bit(lines->rising, nq_line_through(NQ_RISING_DIAGONAL, lines->n, square));
    return falling | rising; /* one unpredictable branch for the caller, not two */
}

/* Adds a queen that no other attacks, or takes one away. */
static inline void nq_diagonals_flip(nq_diagonals *lines, nq_square queen) {
    NQ_ASSERT(nq_has_bit(lines->falling, nq_line_through(NQ_FALLING_DIAGONAL, lines->n, queen)) ==
              nq_has_bit(lines->rising, nq_line_through(NQ_RISING_DIAGONAL, lines->n, queen)));
    nq_flip_bit(lines->falling, nq_line_through(NQ_FALLING_DIAGONAL, lines->n, queen));
    nq_flip_bit(lines->rising, nq_line_through(NQ_RISING_DIAGONAL, lines->n, queen));
}

static inline bool nq_share_diagonal(nq_square first, nq_square second) {
    int32_t down = first.row - second.row;
    int32_t across = first.column - second.column;
    return down == across || down == -across;
}

nq_status nq_diagonals_copy(nq_run *run, const nq_diagonals *lines, nq_diagonals *copy);

bool nq_placement_has(const nq_placement *placement, nq_square square);

static inline bool nq_remainder_is_blocked(const nq_remainder *rest, nq_square square) {
    return nq_has_bit(rest->rows_with_blocks, square.row) &&
           nq_placement_has(&rest->blocked, square);
}

static inline bool nq_remainder_is_open(const nq_remainder *rest, nq_square square) {
    return !nq_diagonals_attack(&rest->given, square) && !nq_remainder_is_blocked(rest, square);
}

/* Two given queens that attack each other, in reading order. */
typedef struct {
    bool found;
    nq_square queens[2];
} nq_clash;

/* NQ_NONE if given queens clash, or one stands on a blocked square. */
nq_status nq_remainder_find(nq_run *run, const nq_position *position, nq_remainder *rest,
                            nq_clash *clash);

#pragma GCC visibility pop
