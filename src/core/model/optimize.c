/* Branch and bound, with a Lagrangian bound.
 *
 * Give each group a fee, and call a variable's cost less the fees of its groups its price. A
 * solution pays each exactly-one group's fee once, and each at-most-one group's at most once, so
 * if those fees are never positive it costs at least: all the fees, plus all the negative prices.
 * That holds for any fees. They are tuned group by group, and kept from one node to the next. That
 * alone can stall far from the best bound, so the fees of the assignment problem inside the model
 * are also set all at once, to their best values. */
#include "core/model/answers.h"
#include "core/model/assignment.h"
#include "core/model/pieces.h"
#include "core/model/slack.h"
#include "core/model/solver.h"
#include "core/run/sort.h"

enum { SCALE = 64, ROUNDS_AT_START = 100, ROUNDS_PER_NODE = 4 };

typedef struct {
    nq_goal goal;
    nq_numbers solution; /* of the pieces so far */
    int64_t cost;
} optimum;

/* Fees and prices are in 1/SCALE of a cost. */
typedef struct {
    int64_t *costs, *prices; /* by the solver's variables */
    int64_t *fees;
    int64_t largest_fee; /* in size */
    nq_assignment assignment;
    int64_t floor; /* the bound before any try */
    int64_t best;  /* the cost to beat */
} bound;

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
    return value < least ? least : value > most ? most : value;
}

static void set_fee(const nq_solver *solver, bound *self, int32_t group, int64_t fee) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    bool is_exact = group < solver->network.model.exact_groups;
    fee = clamp(fee, -self->largest_fee, is_exact ? self->largest_fee : 0);
    for (int32_t i = 0; i < members.count; i++) {
        self->prices[members.at[i]] += self->fees[group] - fee;
    }
    self->fees[group] = fee;
}

/* Sets a group's fee midway between its two lowest prices, where the bound is highest. Returns
 * what the group adds to the bound. */
static int64_t tune_fee(const nq_solver *solver, bound *self, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    bool is_exact = group < solver->network.model.exact_groups;
    int64_t lowest = INT64_MAX;
    int64_t second = INT64_MAX;
    for (int32_t i = 0; i < members.count; i++) {
        if (nq_is_possible(solver, members.at[i])) {
            int64_t price = self->prices[members.at[i]] + self->fees[group];
            second = clamp(price, lowest, second);
            lowest = price < lowest ? price : lowest;
        }
    }
    if (lowest == INT64_MAX) {
        return 0;
    }
    /* To choose none of an at-most-one group is one more choice, at no price. */
    second = !is_exact && second > 0 ? 0 : second == INT64_MAX ? lowest : second;
    set_fee(solver, self, group, lowest + (second - lowest) / 2);
    return self->fees[group];
}

/* Gives the assignment's rows and columns their `fees`, or none if that is NULL. */
static void set_line_fees(const nq_solver *solver, bound *self, const int64_t *fees) {
    const nq_numbers sides[] = {self->assignment.rows, self->assignment.columns};
    for (int side = 0; side < 2; side++) {
        for (int32_t i = 0; i < sides[side].count; i++) {
            int32_t group = sides[side].at[i];
            set_fee(solver, self, group, fees ? fees[group] : 0);
        }
    }
}

static nq_status reassign(nq_run *run, const nq_solver *solver, bound *self) {
    set_line_fees(solver, self, NULL);
    NQ_TRY(nq_assignment_solve(run, solver, self->prices, &self->assignment));
    set_line_fees(solver, self, self->assignment.fees);
    return NQ_OK;
}

static int64_t cost_so_far(const nq_solver *solver, const bound *self) {
    int64_t cost = 0;
    for (int32_t i = 0; i < solver->chosen.count; i++) {
        cost += self->costs[solver->chosen.at[i]];
    }
    return cost;
}

/* Costs are whole, so only a bound a whole cost below the best leaves room to beat it. */
static bool rules_out(const bound *self, int64_t least) {
    return least > self->best - SCALE;
}

/* Tunes all the fees up to `rounds` times, until the bound settles or is high enough. */
static nq_status find_bound(nq_run *run, const nq_solver *solver, bound *self, int rounds,
                            int64_t *least) {
    const nq_model *model = &solver->network.model;
    *least = INT64_MIN;
    for (int64_t previous = 0; rounds-- > 0 && *least != previous && !rules_out(self, *least);) {
        previous = *least;
        *least = cost_so_far(solver, self);
        for (int32_t group = 0; group < model->groups; group++) {
            if (group >= model->exact_groups || nq_is_unfilled(solver, group)) {
                *least += tune_fee(solver, self, group);
            }
            NQ_TRY(nq_tick(run, (uint64_t)nq_model_group(model, group).count + 1));
        }
        for (int32_t variable = 0; variable < model->variables; variable++) {
            *least += self->prices[variable] < 0 && nq_is_possible(solver, variable)
                          ? self->prices[variable]
                          : 0;
        }
    }
    return NQ_OK;
}

/* Ends a branch that cannot beat the best, or else rules out the variables that cannot. */
static nq_status prune(nq_run *run, nq_solver *solver, void *inspector) {
    bound *self = inspector;
    int64_t least = 0;
    NQ_TRY(find_bound(run, solver, self, ROUNDS_PER_NODE, &least));
    if (!rules_out(self, least) && self->assignment.columns.count > 1) {
        NQ_TRY(reassign(run, solver, self));
        NQ_TRY(find_bound(run, solver, self, 1, &least));
    }
    if (rules_out(self, least)) {
        return NQ_NONE;
    }
    for (int32_t variable = 0; variable < solver->network.model.variables; variable++) {
        if (nq_is_possible(solver, variable) && rules_out(self, least + self->prices[variable])) {
            nq_solver_rule_out(solver, variable);
            NQ_TRY(nq_tick(run, (uint64_t)solver->network.memberships[variable].exact_count));
        }
    }
    return NQ_OK;
}

/* Runs once, when the choices forced from the start have been made. */
static nq_status find_floor(nq_run *run, nq_solver *solver, void *inspector) {
    bound *self = inspector;
    solver->inspect = NULL; /* there is nothing to beat yet */
    NQ_TRY(nq_assignment_start(run, solver, &self->assignment));
    solver->favorites = self->assignment.is_picked;
    NQ_TRY(reassign(run, solver, self));
    return find_bound(run, solver, self, ROUNDS_AT_START, &self->floor);
}

/* The best fees add up costs along a path, and cutting them short spoils the bound. So they may be
 * as large as leaves no sum to overflow, which in the largest model is four times the largest cost.
 */
static int64_t largest_fee(const nq_model *model) {
    int64_t share = (INT64_C(1) << 60) / (model->starts[model->groups] + 1);
    return clamp(share, INT64_C(1) << 38, INT64_MAX);
}

static nq_status start_bound(nq_solver *solver, const nq_model *model, nq_goal goal, bound *self) {
    const nq_model *rewritten = &solver->network.model;
    *self = (bound){.costs = NQ_NEW(solver->arena, int64_t, (size_t)rewritten->variables),
                    .prices = NQ_NEW(solver->arena, int64_t, (size_t)rewritten->variables),
                    .fees = NQ_NEW(solver->arena, int64_t, (size_t)rewritten->groups),
                    .largest_fee = largest_fee(rewritten),
                    .best = INT64_MAX};
    if (!self->costs || !self->prices || !self->fees) {
        return NQ_NO_MEMORY;
    }
    for (int32_t variable = 0; model->costs && variable < rewritten->variables; variable++) {
        int32_t origin = solver->network.origins[variable];
        self->costs[variable] = origin < 0 ? 0 : (int64_t)model->costs[origin] * goal * SCALE;
        self->prices[variable] = self->costs[variable];
    }
    solver->prices = self->prices;
    solver->inspect = find_floor;
    solver->inspector = self;
    return NQ_OK;
}

/* Leaves the best solution in `best`, whose `at` stays NULL if there is none. */
static nq_status improve(nq_run *run, nq_solver *solver, bound *self, nq_numbers *best) {
    while (!best->at || !rules_out(self, self->floor)) {
        NQ_TRY(nq_solver_next(run, solver));
        int64_t cost = cost_so_far(solver, self);
        if (cost < self->best) {
            self->best = cost;
            nq_release(&run->arena, best->at);
            NQ_TRY(nq_solver_solution(run, solver, best));
        }
        solver->inspect = prune;
    }
    return NQ_OK;
}

static nq_status search(nq_run *run, nq_arena *arena, const nq_model *piece, nq_goal goal,
                        bound *self, nq_numbers *best) {
    nq_model model;
    NQ_TRY(nq_model_add_slack(run, arena, piece, &model));
    nq_solver solver;
    NQ_TRY(nq_solver_start(run, arena, &model, &solver));
    NQ_TRY(start_bound(&solver, &model, goal, self));
    return improve(run, &solver, self, best);
}

static nq_status optimize_piece(nq_run *run, const nq_model *piece, const int32_t *variables,
                                void *context) {
    optimum *whole = context;
    nq_arena arena = {0};
    bound self = {0};
    nq_numbers best = {0};
    nq_status status = search(run, &arena, piece, whole->goal, &self, &best);
    nq_arena_free(&arena);
    if (!best.at || (status != NQ_OK && status != NQ_NONE)) {
        return status;
    }
    for (int32_t i = 0; i < best.count && best.at[i] < piece->variables; i++) {
        whole->solution.at[whole->solution.count++] = variables[best.at[i]];
    }
    whole->cost += self.best / SCALE * whole->goal;
    nq_release(&run->arena, best.at);
    return NQ_OK;
}

nq_status nq_model_optimize(nq_run *run, const nq_model *model, nq_goal goal, nq_numbers *solution,
                            int64_t *cost) {
    optimum whole = {goal, {NQ_NEW(&run->arena, int32_t, (size_t)model->variables), 0}, 0};
    NQ_TRY(whole.solution.at ? nq_model_visit_pieces(run, model, optimize_piece, &whole)
                             : NQ_NO_MEMORY);
    *solution = whole.solution;
    *cost = whole.cost;
    return nq_sort(run, solution->at, (size_t)solution->count, sizeof(int32_t), nq_compare_int32);
}
