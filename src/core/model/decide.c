#include "core/model/decide.h"

#include <string.h>

#include "core/model/learn/learner.h"
#include "core/model/search/solver.h"
#include "core/model/verify.h"
#include "core/run/invariant.h"
#include "core/run/work_limit.h"

enum { FIRST_TURN = 10, FAVORITE_SHARE = 20 }; /* in polls, and times as many */

/* Each search starts when its first turn comes. */
typedef struct {
    const nq_model *model;
    nq_decision how;
    nq_arena *arena;
    nq_solver solver;
    nq_learner learner;
    bool has_solver, has_learner;
} searches;

static bool is_same(nq_numbers a, nq_numbers b) {
    return a.count == b.count && memcmp(a.at, b.at, (size_t)a.count * sizeof *a.at) == 0;
}

static nq_status start_once(nq_run *run, searches *self, bool learns) {
    bool *has_started = learns ? &self->has_learner : &self->has_solver;
    if (*has_started) {
        return NQ_OK;
    }
    *has_started = true;
    if (learns) {
        return nq_learner_start(run, self->arena, self->model, &self->learner);
    }
    nq_solver_options options = {.may_relax = self->how.may_relax, .seed = self->how.seed};
    NQ_TRY(nq_solver_start(run, self->arena, self->model, options, &self->solver));
    self->solver.restarts_after_solutions = true;
    return NQ_OK;
}

/* Searches within `turn`, which may be the run itself, until there are enough solutions. */
static nq_status find_different(nq_run *run, nq_run *turn, searches *self, bool learns,
                                nq_verdict *verdict) {
    NQ_TRY(start_once(run, self, learns));
    while (verdict->found < self->how.wanted) {
        nq_numbers *solution = &verdict->solutions[verdict->found];
        NQ_TRY(learns ? nq_learner_next(turn, &self->learner)
                      : nq_solver_next(turn, &self->solver));
        NQ_TRY(learns ? nq_learner_solution(run, &self->learner, solution)
                      : nq_solver_solution(run, &self->solver, solution));
        NQ_ASSERT(nq_is_solution(self->model, *solution));
        if (verdict->found == 1 && is_same(verdict->solutions[0], *solution)) {
            nq_release(&run->arena, solution->at);
        } else {
            verdict->found++;
        }
    }
    return NQ_OK;
}

/* With sums, clause learning and the relaxation each quickly settle some models that are out of
 * reach of the other. So they take turns, with growing work limits. */
static nq_status take_turns(nq_run *run, searches *self, nq_verdict *verdict) {
    uint64_t polls = FIRST_TURN + nq_polls_to_read(self->model);
    for (bool learns = true;; learns = !learns, polls += polls / 4) {
        nq_work_limit turn;
        bool is_favored = learns && self->how.favors_learning;
        nq_work_limit_start(&turn, run, is_favored ? FAVORITE_SHARE * polls : polls);
        nq_status status = find_different(run, &turn.run, self, learns, verdict);
        nq_work_limit_end(&turn);
        if (status != NQ_STOPPED || run->stopped) {
            return status;
        }
    }
}

nq_status nq_model_decide_by(nq_run *run, const nq_model *model, nq_decision how,
                             nq_verdict *verdict) {
    NQ_ASSERT(how.wanted == 1 || how.wanted == 2);
    *verdict = (nq_verdict){0};
    nq_arena arena = {0};
    searches self = {model, how, .arena = &arena};
    nq_status status = nq_room_of(model).has_sums ? take_turns(run, &self, verdict)
                                                  : find_different(run, run, &self, false, verdict);
    verdict->nodes = self.solver.nodes + self.learner.nodes;
    nq_arena_free(&arena);
    return status == NQ_NONE ? NQ_OK : status;
}
