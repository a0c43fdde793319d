#include "core/model/count.h"

#include "core/model/components.h"
#include "core/model/decide.h"
#include "core/model/learn/learner.h"
#include "core/model/search/solver.h"
#include "core/model/twins.h"
#include "core/run/invariant.h"
#include "core/run/work_limit.h"

/* Learning keeps a clause for each solution. */
enum { MOST_LEARNED_SOLUTIONS = 20000, POLLS_PER_TURN = 20 };

typedef struct {
    uint64_t product, limit;
} counting;

/* The product of the weights of the chosen variables, or `most` if that is less. `products` has it
 * for each number of them, and is renewed from where the search has changed them. */
static uint64_t weigh_solution(nq_trail *trail, const int32_t *weights, uint64_t most,
                               uint64_t *products) {
    products[0] = 1;
    for (; trail->chosen_seen < trail->chosen.count; trail->chosen_seen++) {
        int32_t origin = trail->network.origins[trail->chosen.at[trail->chosen_seen]];
        uint64_t weight = origin < 0 ? 1 : (uint64_t)weights[origin];
        uint64_t *product = &products[trail->chosen_seen + 1];
        if (__builtin_mul_overflow(product[-1], weight, product) || *product > most) {
            *product = most;
        }
    }
    return products[trail->chosen.count];
}

typedef struct {
    nq_solver solver;
    int32_t *weights;
    uint64_t *products;
    nq_learner learner;
    uint64_t counts[2]; /* by the search, and by learning */
} counters;

/* Adds to one of the counts, until there are enough solutions or NQ_NONE are left. */
static nq_status go_on_counting(nq_run *run, counters *self, bool learns, uint64_t enough) {
    uint64_t *count = &self->counts[learns];
    while (*count < enough) {
        NQ_TRY(learns && *count == MOST_LEARNED_SOLUTIONS ? NQ_STOPPED : NQ_OK);
        NQ_TRY(learns ? nq_learner_next(run, &self->learner) : nq_solver_next(run, &self->solver));
        *count += self->weights && !learns
                      ? weigh_solution(&self->solver.trail, self->weights, enough, self->products)
                      : 1;
    }
    return NQ_OK;
}

/* Where sums leave few solutions, clause learning may find them all far sooner, so it gets turns.
 */
static nq_status count_by_search(nq_run *run, nq_arena *arena, const nq_model *component,
                                 uint64_t enough, uint64_t *count) {
    counters self = {0};
    nq_model merged;
    NQ_TRY(nq_model_merge_twins(run, arena, component, &merged, &self.weights));
    NQ_TRY(nq_solver_start(run, arena, &merged, (nq_solver_options){0}, &self.solver));
    self.products = NQ_NEW(arena, uint64_t, (size_t)self.solver.trail.network.model.variables + 1);
    NQ_TRY(self.products ? NQ_OK : NQ_NO_MEMORY);
    bool has_sums = nq_room_of(component).has_sums;
    NQ_TRY(has_sums ? nq_learner_start(run, arena, component, &self.learner) : NQ_OK);
    uint64_t polls = has_sums ? POLLS_PER_TURN + nq_polls_to_read(component) : NQ_NO_WORK_LIMIT;
    for (bool learns = has_sums;; learns = !learns, polls += learns ? polls / 8 : 0) {
        nq_work_limit turn;
        nq_work_limit_start(&turn, run, polls);
        nq_status status = go_on_counting(&turn.run, &self, learns, enough);
        nq_work_limit_end(&turn);
        if (status != NQ_STOPPED || run->stopped) {
            *count = self.counts[learns];
            return status;
        }
    }
}

static nq_status count_component(nq_run *run, const nq_model *component, const int32_t *variables,
                                 void *context) {
    (void)variables;
    counting *so_far = context;
    uint64_t enough = (so_far->limit - 1) / so_far->product + 1;
    uint64_t count = 0;
    nq_arena arena = {0};
    nq_status status = count_by_search(run, &arena, component, enough, &count);
    nq_arena_free(&arena);
    so_far->product = count >= enough ? so_far->limit : so_far->product * count;
    return status == NQ_NONE ? NQ_OK : status;
}

static nq_status multiply_counts(nq_run *run, nq_arena *arena, const nq_model *model,
                                 counting *so_far) {
    nq_components components;
    NQ_TRY(nq_find_components(run, arena, model, &components));
    if (components.count > 1) {
        nq_verdict verdict;
        NQ_TRY(nq_model_decide(run, model, 1, &verdict));
        NQ_TRY(verdict.found > 0 ? NQ_OK : NQ_NONE);
        nq_release(&run->arena, verdict.solutions[0].at);
    }
    return nq_visit_components(run, &components, count_component, so_far);
}

nq_status nq_model_count(nq_run *run, const nq_model *model, uint64_t limit, uint64_t *total) {
    NQ_ASSERT(limit > 0);
    const uint64_t too_many = (uint64_t)INT64_MAX + 1;
    counting so_far = {1, limit < too_many ? limit : too_many};
    nq_arena arena = {0};
    nq_status status = multiply_counts(run, &arena, model, &so_far);
    nq_arena_free(&arena);
    *total = status == NQ_OK ? so_far.product : 0;
    if (status == NQ_OK && limit > too_many && *total == too_many) {
        return NQ_OVERFLOW;
    }
    return status == NQ_NONE ? NQ_OK : status;
}
