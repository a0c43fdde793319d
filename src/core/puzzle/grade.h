/* How hard a puzzle is: the hardest technique that a player needs, taking the easiest first. */
#pragma once

#include "core/puzzle/step.h"

#pragma GCC visibility push(hidden)

typedef struct {
    bool is_solved; /* which proves that there is exactly one solution */
    nq_difficulty difficulty;
    nq_square_set open; /* the cells left undecided */
} nq_grade;

/* Deduces as `explain` does, but records nothing and tries nothing harder than `hardest`, where
 * NQ_EXPERT means what-ifs that are not nested. It keeps none of the memory that it takes. */
nq_status nq_puzzle_grade(nq_run *run, const nq_puzzle *puzzle, nq_difficulty hardest,
                          nq_grade *grade);

#pragma GCC visibility pop
