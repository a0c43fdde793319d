/* The region puzzle: one queen, or as many as it has stars, in each row, column and region, and no
 * two touching. Square {r, c} is cell, and variable, r * n + c. */
#pragma once

#include "core/board/square_set.h"
#include "core/model/model.h"

#pragma GCC visibility push(hidden)

enum { NQ_MAX_PUZZLE = NQ_MAX_SET_SIZE, NQ_MAX_STARS = 16 };

typedef enum { NQ_ROWS, NQ_COLUMNS, NQ_REGIONS, NQ_TOUCHING, NQ_RULES } nq_rule;

/* A row, column or region. */
typedef struct {
    nq_rule rule;
    int32_t index;
} nq_unit;

typedef struct {
    int32_t n;
    int32_t stars;            /* the queens in each unit */
    int32_t regions;          /* any number up to n * n, each with at least one cell */
    const int16_t *region_of; /* by cell; `regions` for a cell that is in none */
    bool obeys[NQ_RULES];
    nq_square_set queens, blocked; /* assumptions */
} nq_puzzle;

/* How many units a rule has: none if it is off, or is NQ_TOUCHING. */
static inline int32_t nq_unit_count(const nq_puzzle *puzzle, nq_rule rule) {
    return !puzzle->obeys[rule] || rule == NQ_TOUCHING ? 0
           : rule == NQ_REGIONS                        ? puzzle->regions
                                                       : puzzle->n;
}

/* Lines need n queens, and regions as many as there are regions. */
static inline bool nq_has_wrong_region_count(const nq_puzzle *puzzle) {
    return puzzle->obeys[NQ_REGIONS] && (puzzle->obeys[NQ_ROWS] || puzzle->obeys[NQ_COLUMNS]) &&
           puzzle->regions != puzzle->n;
}

/* Which row, column or region a square is in. */
static inline int32_t nq_unit_of(const nq_puzzle *puzzle, nq_rule rule, nq_square square) {
    return rule == NQ_ROWS      ? square.row
           : rule == NQ_COLUMNS ? square.column
                                : puzzle->region_of[square.row * puzzle->n + square.column];
}

/* A cell in no region holds no queen, while the regions rule is on. */
static inline bool nq_is_hole(const nq_puzzle *puzzle, nq_square square) {
    return puzzle->obeys[NQ_REGIONS] && nq_unit_of(puzzle, NQ_REGIONS, square) == puzzle->regions;
}

/* The units of all the rules, which are the first constraints of the puzzle's model. */
static inline int32_t nq_count_units(const nq_puzzle *puzzle) {
    return nq_unit_count(puzzle, NQ_ROWS) + nq_unit_count(puzzle, NQ_COLUMNS) +
           nq_unit_count(puzzle, NQ_REGIONS);
}

/* The unit that is one of the first constraints of the puzzle's model. */
nq_unit nq_unit_of_group(const nq_puzzle *puzzle, int32_t group);

/* The model under the active rules, with the assumptions as marks: rows, columns and regions, each
 * touching pair, and a sum for the holes if there are any. `is_lean` says the same of the pairs in
 * fewer groups. */
nq_status nq_puzzle_model(nq_arena *arena, const nq_puzzle *puzzle, bool is_lean, nq_model *model);

#pragma GCC visibility pop
