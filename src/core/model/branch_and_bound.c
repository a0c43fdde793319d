#include "core/model/branch_and_bound.h"

#include "core/model/bound/slack.h"
#include "core/model/decide.h"
#include "core/model/search/solver.h"
#include "core/run/invariant.h"

enum { DEAD_ENDS_BEFORE_SECOND = 300, POLLS_PER_TURN = 100, FAVORITE_SHARE = 4 };

typedef struct {
    nq_run turn; /* stops when the parent does, or when the turn is over */
    nq_run *parent;
    uint64_t polls_left;
    const nq_model *model;
    nq_solver solvers[2];
    int started;
    nq_optimum *best;
    int64_t first_gap;
} portfolio;

static void take_bounds(portfolio *self) {
    nq_optimum *best = self->best;
    for (int i = 0; i < self->started; i++) {
        int64_t bound = self->solvers[i].bounds[0];
        best->bound = bound > best->bound ? bound : best->bound;
    }
    best->bound = best->bound < best->cost ? best->bound : best->cost;
    int64_t gap = best->solution.at ? best->cost - best->bound : 0;
    self->first_gap = gap > self->first_gap ? gap : self->first_gap;
    self->parent->done = (uint64_t)(self->first_gap - gap);
    self->parent->total = (uint64_t)self->first_gap + 1;
}

static bool is_turn_over(void *owner) {
    portfolio *self = owner;
    const nq_solver *first = &self->solvers[0];
    bool shares_time = !first->may_relax && first->dead_ends >= DEAD_ENDS_BEFORE_SECOND;
    self->polls_left -= self->polls_left > 0;
    take_bounds(self);
    return nq_poll(self->parent) != NQ_OK || (shares_time && self->polls_left == 0);
}

/* Slack variables come after the model's, and are left out. */
static nq_status keep_solution(portfolio *self, const nq_solver *solver) {
    const nq_trail *trail = &solver->trail;
    nq_numbers *kept = &self->best->solution;
    if (!kept->at) {
        kept->at = NQ_NEW(&self->parent->arena, int32_t, (size_t)self->model->variables);
        NQ_TRY(kept->at ? NQ_OK : NQ_NO_MEMORY);
    }
    kept->count = 0;
    for (int32_t i = 0; i < trail->chosen.count; i++) {
        int32_t origin = trail->network.origins[trail->chosen.at[i]];
        if (origin >= 0 && origin < self->model->variables) {
            kept->at[kept->count++] = origin;
        }
    }
    NQ_ASSERT(solver->cutoff < self->best->cost);
    self->best->cost = solver->cutoff;
    return NQ_OK;
}

static nq_status start_solver(portfolio *self, nq_arena *arena) {
    nq_model model = *self->model;
    nq_solver_options options = {.minimizes = true, .may_relax = self->started > 0};
    if (!options.may_relax && !nq_room_of(&model).has_sums) {
        NQ_TRY(nq_model_add_slack(self->parent, arena, self->model, &model));
    }
    NQ_TRY(nq_solver_start(self->parent, arena, &model, options, &self->solvers[self->started]));
    self->started++;
    return NQ_OK;
}

/* NQ_NONE if the solver has finished. */
static nq_status take_turn(portfolio *self, nq_solver *solver, uint64_t polls) {
    self->turn = (nq_run){.should_stop = is_turn_over, .owner = self};
    self->polls_left = polls;
    solver->cutoff = self->best->cost;
    nq_status status = NQ_OK;
    while (status == NQ_OK) {
        status = nq_solver_next(&self->turn, solver);
        status = status == NQ_OK ? keep_solution(self, solver) : status;
    }
    nq_arena_free(&self->turn.arena);
    take_bounds(self);
    self->parent->work_since_poll += self->turn.work_since_poll;
    return status == NQ_STOPPED ? nq_poll(self->parent) : status;
}

/* The relaxation is favored until it has a bound, and then if that closes a third of the gap that
 * the other leaves. */
static int favorite(const portfolio *self) {
    if (self->started < 2) {
        return -1;
    }
    int64_t first = self->solvers[0].bounds[0], second = self->solvers[1].bounds[0];
    return second == -NQ_NO_CUTOFF || !self->best->solution.at ||
           3 * (second - first) > self->best->cost - first;
}

static nq_status run_portfolio(portfolio *self, nq_arena *arena) {
    uint64_t polls = POLLS_PER_TURN + nq_polls_to_read(self->model);
    for (int next = 0;; next = !next) {
        NQ_TRY(next == self->started ? start_solver(self, arena) : NQ_OK);
        uint64_t share = next == favorite(self) ? FAVORITE_SHARE : 1;
        NQ_TRY(take_turn(self, &self->solvers[next], share * polls));
    }
}

nq_status nq_branch_and_bound(nq_run *run, const nq_model *model, nq_optimum *optimum) {
    *optimum = (nq_optimum){.cost = NQ_NO_CUTOFF, .bound = -NQ_NO_CUTOFF};
    portfolio self = {.parent = run, .model = model, .best = optimum};
    nq_arena arena = {0};
    nq_status status = run_portfolio(&self, &arena);
    nq_arena_free(&arena);
    if (status != NQ_NONE || !optimum->solution.at) {
        return status;
    }
    optimum->bound = optimum->cost;
    return NQ_OK;
}
