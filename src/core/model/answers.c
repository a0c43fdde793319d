#include "core/model/answers.h"

#include <string.h>

#include "core/model/pieces.h"
#include "core/model/solver.h"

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

nq_status nq_model_decide(nq_run *run, const nq_model *model, int wanted, nq_verdict *verdict) {
    *verdict = (nq_verdict){0};
    nq_arena arena = {0};
    nq_solver solver;
    nq_status status = nq_solver_start(run, &arena, model, &solver);
    if (status == NQ_OK) {
        status = find_different(run, &solver, wanted, verdict);
    }
    verdict->nodes = solver.nodes;
    nq_arena_free(&arena);
    return status == NQ_NONE ? NQ_OK : status;
}

typedef struct {
    uint64_t product, limit;
} counting;

static nq_status count_piece(nq_run *run, const nq_model *piece, const int32_t *variables,
                             void *context) {
    (void)variables;
    counting *so_far = context;
    uint64_t enough = (so_far->limit - 1) / so_far->product + 1;
    nq_arena arena = {0};
    nq_solver solver;
    nq_status status = nq_solver_start(run, &arena, piece, &solver);
    while (status == NQ_OK && solver.solutions < enough) {
        status = nq_solver_next(run, &solver);
    }
    so_far->product =
        solver.solutions == enough ? so_far->limit : so_far->product * solver.solutions;
    nq_arena_free(&arena);
    return status == NQ_NONE ? NQ_OK : status;
}

nq_status nq_model_count(nq_run *run, const nq_model *model, uint64_t limit, uint64_t *total) {
    const uint64_t too_many = (uint64_t)INT64_MAX + 1;
    counting so_far = {1, limit < too_many ? limit : too_many};
    nq_status status = nq_model_visit_pieces(run, model, count_piece, &so_far);
    *total = status == NQ_OK ? so_far.product : 0;
    if (status == NQ_OK && limit > too_many && *total == too_many) {
        return NQ_OVERFLOW;
    }
    return status == NQ_NONE ? NQ_OK : status;
}
