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

/* The count of a piece that is one group and no more, or 0 if it isn't. A search would rule out the
 * whole group again for each of its solutions. */
static uint64_t count_lone_group(const nq_model *piece) {
    if (piece->groups != 1) {
        return 0;
    }
    nq_numbers members = nq_model_group(piece, 0);
    uint64_t in_play = 0;
    uint64_t choices = 0;
    for (int32_t variable = 0; variable < piece->variables; variable++) {
        in_play += piece->marks[variable] != NQ_EXCLUDED;
    }
    for (int32_t i = 0; i < members.count; i++) {
        choices += piece->marks[members.at[i]] == 0;
    }
    return choices == in_play ? choices + (piece->exact_groups == 0) : 0;
}

static nq_status count_by_search(nq_run *run, const nq_model *piece, uint64_t enough,
                                 uint64_t *count) {
    nq_arena arena = {0};
    nq_solver solver;
    nq_status status = nq_solver_start(run, &arena, piece, &solver);
    while (status == NQ_OK && solver.solutions < enough) {
        status = nq_solver_next(run, &solver);
    }
    *count = solver.solutions;
    nq_arena_free(&arena);
    return status == NQ_NONE ? NQ_OK : status;
}

static nq_status count_piece(nq_run *run, const nq_model *piece, const int32_t *variables,
                             void *context) {
    (void)variables;
    counting *so_far = context;
    uint64_t enough = (so_far->limit - 1) / so_far->product + 1;
    uint64_t count = count_lone_group(piece);
    if (count == 0) {
        NQ_TRY(count_by_search(run, piece, enough, &count));
    }
    so_far->product = count >= enough ? so_far->limit : so_far->product * count;
    return NQ_OK;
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
