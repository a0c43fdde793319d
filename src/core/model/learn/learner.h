/* Conflict-driven clause learning, with first-UIP clauses, VSIDS and Luby restarts. It is strong
 * where sums are tight and local, as in Star Battle, and takes exponential time over
 * pigeonholes. */
#pragma once

#include "core/model/learn/implications.h"
#include "core/run/heap.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_implications graph;
    int32_t variables;
    nq_heap order; /* has every open variable, the most active first */
    int64_t *activities, bump;

    nq_numbers learned;   /* the clause being made, with its literal of the current level first */
    uint8_t *marks;       /* by variable, during an analysis */
    nq_numbers analyzed;  /* the variables that have a mark */
    int32_t *antecedents; /* a stack of the literals that explain others */
    uint64_t *level_stamps;

    uint64_t nodes, conflicts, restarts, next_restart, next_reduction;
    bool has_solution;
} nq_learner;

/* All its memory is in `arena`. NQ_NONE if the model plainly has no solution. */
nq_status nq_learner_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_learner *self);

/* Goes on to a new solution, or NQ_NONE. After NQ_STOPPED it can be called again. */
nq_status nq_learner_next(nq_run *run, nq_learner *self);

/* The chosen variables, in rising order, in the run's arena. */
nq_status nq_learner_solution(nq_run *run, const nq_learner *self, nq_numbers *solution);

#pragma GCC visibility pop
