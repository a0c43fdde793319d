#include "core/model/decide.h"

#include <string.h>

#include "core/model/search/solver.h"

static bool is_same(nq_numbers a, nq_numbers b) {
    return a.count == b.count && memcmp(a.at, b.at, (size_t)a.count * sizeof *a.at) == 0;
}

static nq_status find_different(nq_run *run, nq_solver *solver, int wanted, nq_verdict *verdict) {
    solver->restarts_after_solutions = true;
    while (verdict->found < wanted) {
        nq_numbers *solution = &verdict->solutions[verdict->found];
        NQ_TRY(nq_solver_next(run, solver));
        NQ_TRY(nq_solver_solution(run, solver, solution));
        if (verdict->found == 1 && is_same(verdict->solutions[0], *solution)) {
            nq_release(&run->arena, solution->at);
        } else {
            verdict->found++;
        }
    }
    return NQ_OK;
}

nq_status nq_model_decide_by(nq_run *run, const nq_model *model, nq_decision how,
                             nq_verdict *verdict) {
    *verdict = (nq_verdict){0};
    nq_arena arena = {0};
    nq_solver solver;
    nq_plan plan = {.may_relax = how.may_relax, .seed = how.seed};
    nq_status status = nq_solver_start(run, &arena, model, plan, &solver);
    if (status == NQ_OK) {
        status = find_different(run, &solver, how.wanted, verdict);
    }
    verdict->nodes = solver.nodes;
    nq_arena_free(&arena);
    return status == NQ_NONE ? NQ_OK : status;
}
