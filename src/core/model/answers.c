#include "core/model/answers.h"

#include <string.h>

#include "core/model/pieces.h"
#include "core/model/solver.h"
#include "core/model/twins.h"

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

/* The product of the weights of the chosen variables, or `most` if that is less. `products` has it
 * for each number of them, and is renewed from where the search has changed them. */
static uint64_t weigh_solution(nq_solver *solver, const int32_t *weights, uint64_t most,
                               uint64_t *products) {
    products[0] = 1;
    for (; solver->chosen_seen < solver->chosen.count; solver->chosen_seen++) {
        int32_t origin = solver->network.origins[solver->chosen.at[solver->chosen_seen]];
        uint64_t weight = origin < 0 ? 1 : (uint64_t)weights[origin];
        uint64_t *product = &products[solver->chosen_seen + 1];
        if (__builtin_mul_overflow(product[-1], weight, product) || *product > most) {
            *product = most;
        }
    }
    return products[solver->chosen.count];
}

/* Adds a piece's solutions to `count`, until there are enough or NQ_NONE are left. */
static nq_status count_by_search(nq_run *run, nq_arena *arena, const nq_model *piece,
                                 uint64_t enough, uint64_t *count) {
    nq_model merged;
    int32_t *weights = NULL;
    NQ_TRY(nq_model_merge_twins(run, arena, piece, &merged, &weights));
    nq_solver solver;
    NQ_TRY(nq_solver_start(run, arena, &merged, &solver));
    uint64_t *products = NQ_NEW(arena, uint64_t, (size_t)solver.network.model.variables + 1);
    if (!products) {
        return NQ_NO_MEMORY;
    }
    while (*count < enough) {
        NQ_TRY(nq_solver_next(run, &solver));
        *count += weights ? weigh_solution(&solver, weights, enough, products) : 1;
    }
    return NQ_OK;
}

static nq_status count_piece(nq_run *run, const nq_model *piece, const int32_t *variables,
                             void *context) {
    (void)variables;
    counting *so_far = context;
    uint64_t enough = (so_far->limit - 1) / so_far->product + 1;
    uint64_t count = 0;
    nq_arena arena = {0};
    nq_status status = count_by_search(run, &arena, piece, enough, &count);
    nq_arena_free(&arena);
    so_far->product = count >= enough ? so_far->limit : so_far->product * count;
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
