/* What the files about puzzles share. */
#pragma once

#include "binding/problem.h"
#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

/* By nq_difficulty. */
#define NQ_DIFFICULTY_NAMES NQ_NAMES("easy", "medium", "hard", "expert")

/* The userdata. Its user value is the list of the regions' labels, and its model is the lean one.
 */
typedef struct {
    nq_problem problem;
    nq_puzzle puzzle;
    bool is_star_battle; /* `stars` was given */
    int16_t region_of[];
} nq_lua_puzzle;

/* The first argument of a method. */
const nq_lua_puzzle *nq_read_puzzle(nq_call *call);

/* Pushes {row =}, {column =} or {region = label}. The puzzle must be the first argument. */
void nq_push_unit(nq_call *call, nq_unit unit);

/* Pushes a list of squares in reading order, or sets a field of the table on top to one. */
void nq_push_cells(nq_call *call, const nq_square_set *cells);
void nq_set_cells(nq_call *call, const char *field, const nq_square_set *cells);

/* Sets `stars` in the table on top, if the puzzle, the first argument, has several. */
void nq_set_stars(nq_call *call);

int nq_lua_explain(nq_call *call);
int nq_lua_hint(nq_call *call);

#pragma GCC visibility pop
