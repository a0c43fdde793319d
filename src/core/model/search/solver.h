/* Depth-first search with restarts, and branch and bound.
 *
 * It propagates the groups and then the sums, looks ahead, and decides on a variable. If that leads
 * nowhere, it rules the variable out and decides again. It keeps its own stack, so it can be left
 * and taken up again between any two steps. The stages below it work on the trail, and none of them
 * knows of the search. */
#pragma once

#include "core/model/bound/branching.h"
#include "core/model/bound/lagrangian.h"
#include "core/model/search/matching.h"
#include "core/model/search/scaling.h"
#include "core/model/search/sums.h"
#include "core/run/random.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_BRANCH, NQ_TRY_VARIABLE, NQ_FORCED, NQ_DEAD_END, NQ_SOLUTION } nq_action;

typedef struct {
    nq_action action;
    int32_t depth;      /* tries that stand, counting this one */
    int32_t constraint; /* one of the model's, or -1 */
    int32_t variable;   /* as in nq_network.origins; only for a try or a forced choice */
} nq_event;

/* The search ends early once `count` reaches `room`. */
typedef struct {
    nq_event *events;
    size_t count, room;
} nq_trace;

/* Above any cost. It is also the bound of a node that has no solution. */
#define NQ_NO_CUTOFF (INT64_C(1) << 52)

typedef struct {
    bool minimizes; /* each solution then costs less than the last, and leaves its cost in `cutoff`
                     */
    bool may_relax; /* use the linear relaxation even if there are no sums */
    uint64_t seed;
} nq_solver_options;

typedef struct {
    /* These may be set after nq_solver_start. */
    nq_trace *trace;
    bool restarts_after_solutions; /* then a solution may come more than once */
    int64_t cutoff; /* when minimizing, only cheaper solutions are wanted; it may only fall */

    nq_trail trail;
    nq_sums sums;
    nq_matcher *matcher;
    nq_scaling scaling;
    nq_lagrangian *lagrangian;
    nq_relaxation *relaxation;
    nq_branching branching;

    int64_t *bounds; /* when minimizing: the least cost that is proved at each depth */
    bool must_backtrack, has_looked_ahead, has_restarted;
    bool may_relax;
    bool is_relaxing;    /* whether it is the relaxation's turn */
    const double *guide; /* while set, a group's variable with the most is tried first */

    nq_random random;
    uint64_t nodes, dead_ends, solutions;
    uint64_t next_restart;   /* in dead ends */
    uint64_t relax_again_at; /* the dead ends at which an enumeration goes back to the relaxation */
    uint64_t turn_length, turn_end; /* in work */
    uint64_t dive_start;            /* the work at the latest backtrack */
} nq_solver;

/* All its memory is in `arena`, which must stay where it is. The model is not kept. */
nq_status nq_solver_start(nq_run *run, nq_arena *arena, const nq_model *model,
                          nq_solver_options options, nq_solver *solver);

/* Goes on to the next solution, or NQ_NONE. After any other failure it can be called again. */
nq_status nq_solver_next(nq_run *run, nq_solver *solver);

/* The model's chosen variables, in rising order, in the run's arena. */
nq_status nq_solver_solution(nq_run *run, const nq_solver *solver, nq_numbers *solution);

#pragma GCC visibility pop
