/* The search. It picks the tightest group and tries one of its variables; if that leads nowhere,
 * it rules the variable out and picks again. A group with one variable left is filled at once.
 * It keeps its own stack, so it can be left and taken up again between any two steps. */
#pragma once

#include "core/model/agenda.h"
#include "core/model/network.h"
#include "core/run/random.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_BRANCH, NQ_TRY_VARIABLE, NQ_FORCED, NQ_DEAD_END, NQ_SOLUTION } nq_action;

typedef struct {
    nq_action action;
    int32_t depth;    /* tries that stand, counting this one */
    int32_t group;    /* one of the model's exactly-one groups, or -1 */
    int32_t variable; /* as in nq_network.origins; only for a try or a forced choice */
} nq_event;

/* The search ends early once `count` reaches `room`. */
typedef struct {
    nq_event *events;
    size_t count, room;
} nq_trace;

/* What a try must be undone to. */
typedef struct {
    int32_t removed_count, chosen_count;
} nq_level;

typedef struct nq_solver nq_solver;

struct nq_solver {
    /* These may be set after nq_solver_start. */
    nq_trace *trace;
    bool restarts_after_solutions; /* then a solution may come more than once */
    const int64_t *prices;         /* the cheapest variable of a group is tried first */
    const bool *favorites;         /* with `prices`: these come before the cheapest */
    /* Called before each try. It may rule variables out, or return NQ_NONE for a dead end. */
    nq_status (*inspect)(nq_run *run, nq_solver *solver, void *inspector);
    void *inspector;

    nq_arena *arena;
    nq_network network;
    nq_agenda agenda;
    uint64_t *possible; /* a bit set of the variables neither chosen nor ruled out */
    nq_chunk *removed;  /* from `possible`, in order */
    int32_t removed_count;
    int32_t shrunk_count; /* the removals that the agenda's sizes reflect */
    nq_numbers chosen;    /* in order */
    int32_t chosen_seen;  /* a caller may raise this; undoing lowers it to the choices that stand */
    nq_level *levels;
    int32_t *saved_sizes; /* the agenda's at each level, if it has one block; or NULL */
    int32_t depth;
    int32_t *forcing; /* a queue of groups that have dropped to one variable */
    int32_t forcing_first, forcing_end;
    int32_t emptied; /* a group with no variable left, or -1 */
    bool must_backtrack, is_inspected;

    uint64_t nodes, dead_ends, solutions;
    uint64_t work;         /* as for nq_tick; it also sets what matching and weighing may spend */
    uint64_t next_restart; /* in dead ends */
    nq_random random;
    struct nq_matcher *matcher;
    const double *advice; /* while set, a group's variable with the most is tried first */
};

/* All the solver's memory is in `arena`, which must stay where it is. The model is not kept. */
nq_status nq_solver_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_solver *solver);

/* Goes on to the next solution, or NQ_NONE. After any other failure it can be called again. */
nq_status nq_solver_next(nq_run *run, nq_solver *solver);

/* The model's chosen variables, in rising order, in the run's arena. */
nq_status nq_solver_solution(nq_run *run, const nq_solver *solver, nq_numbers *solution);

static inline bool nq_is_possible(const nq_solver *solver, int32_t variable) {
    return solver->possible[variable / 64] >> variable % 64 & 1;
}

/* Of an exactly-one group: whether it still needs a variable. */
static inline bool nq_is_unfilled(const nq_solver *solver, int32_t group) {
    return solver->agenda.sizes[group] < NQ_FILLED;
}

/* Holds until the latest try is undone. */
void nq_solver_rule_out(nq_solver *solver, int32_t variable);

#pragma GCC visibility pop
