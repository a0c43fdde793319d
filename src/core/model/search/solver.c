#include "core/model/search/solver.h"

#include "core/run/invariant.h"
#include "core/run/sort.h"

enum { DEAD_ENDS_BEFORE_RESTART = 200, DEAD_ENDS_BEFORE_MATCHING = 32, NONE = -1 };
enum { DEAD_ENDS_BEFORE_RELAXING = 500 };

/* What a look at the agenda costs, and the first turn of a search that has the relaxation. */
enum { AGENDA_WORK = NQ_AGENDA_BLOCK / 4, FIRST_TURN = 50000 };

enum { LONG_DIVE = 20000000, SHALLOW_DIVE = 20 }; /* in work, and in decisions */

/* `is_left_out` records the opposite of choosing the variable. */
static void record_as(const nq_solver *solver, nq_action action, int32_t constraint,
                      int32_t variable, bool is_left_out) {
    nq_trace *trace = solver->trace;
    if (trace && trace->count < trace->room) {
        const nq_network *network = &solver->trail.network;
        int32_t origin = variable == NONE ? 0 : network->origins[variable];
        trace->events[trace->count++] = (nq_event){
            action, solver->trail.depth, constraint == NONE ? NONE : network->sources[constraint],
            is_left_out ? ~origin : origin};
    }
}

static void record(const nq_solver *solver, nq_action action, int32_t constraint,
                   int32_t variable) {
    record_as(solver, action, constraint, variable, false);
}

static bool has_sums(const nq_solver *solver) {
    return solver->sums.knapsacks != NULL;
}

static bool is_minimizing(const nq_solver *solver) {
    return solver->bounds != NULL;
}

static uint64_t total_work(const nq_solver *solver) {
    return solver->trail.work + (solver->relaxation ? solver->relaxation->lp.work : 0);
}

/* An early wrong decision can lead into a huge subtree with no solution. A restart leaves it, and
 * keeps the groups' weights. The runs grow ever longer, so the search stays complete. */
static bool is_restart_due(const nq_solver *solver) {
    bool has_solution = solver->solutions > 0 || solver->cutoff < NQ_NO_CUTOFF;
    bool may_restart = !has_solution || solver->restarts_after_solutions;
    bool is_due = solver->may_relax ? total_work(solver) >= solver->turn_end
                                    : solver->dead_ends >= solver->next_restart;
    return may_restart && is_due && solver->trail.depth > 1;
}

/* The relaxation prunes far more than propagation, and takes far longer over a node. Until there is
 * an incumbent, neither is always the better, so they take turns of equal work. */
static void start_turn(nq_solver *solver) {
    uint64_t work = total_work(solver);
    solver->is_relaxing = !solver->is_relaxing || solver->cutoff < NQ_NO_CUTOFF;
    solver->turn_length *= solver->is_relaxing ? 2 : 1;
    solver->turn_length = solver->turn_length < work / 4 ? work / 4 : solver->turn_length;
    solver->turn_end = work + solver->turn_length;
    if (solver->relaxation && solver->is_relaxing && !is_minimizing(solver)) {
        nq_relaxation_perturb(solver->relaxation, &solver->trail, &solver->random);
    }
}

/* Returns false if it needs another step. */
static bool backtrack(nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    bool restarts = is_restart_due(solver);
    int32_t tried = trail->chosen.at[trail->levels[trail->depth - 1].chosen_count];
    if (!nq_trail_undo_to(trail, restarts ? 0 : trail->depth - 1)) {
        return false;
    }
    if (has_sums(solver)) {
        nq_sums_undo(&solver->sums, trail);
    }
    solver->must_backtrack = solver->has_looked_ahead = false;
    if (solver->may_relax) {
        solver->guide = NULL;
        solver->dive_start = total_work(solver);
        solver->is_relaxing |=
            solver->cutoff < NQ_NO_CUTOFF || solver->dead_ends > solver->relax_again_at;
    }
    if (!restarts) {
        nq_trail_rule_out(trail, tried);
        return true;
    }
    solver->has_restarted = true;
    solver->next_restart = 2 * solver->dead_ends;
    if (solver->may_relax) {
        start_turn(solver);
    }
    return true;
}

/* `culprit` is the group to prefer from now on, and `reason` the constraint that cannot hold. */
static void fail(nq_solver *solver, int32_t culprit, int32_t reason) {
    record(solver, NQ_DEAD_END, reason, NONE);
    if (culprit != NONE) {
        nq_agenda_bump(&solver->trail.agenda, culprit);
    }
    solver->dead_ends++;
    solver->must_backtrack = true;
}

static void force(nq_solver *solver, int32_t reason, int32_t variable) {
    record(solver, NQ_FORCED, reason, variable);
    solver->nodes++;
    nq_trail_choose(&solver->trail, variable);
}

/* Acts on one thing that the sums imply, and says whether there was one. */
static bool propagate_sums(nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    nq_implication next = nq_sums_propagate(&solver->sums, trail);
    if (next.kind == NQ_VIOLATED) {
        bool is_named = next.variable != NONE;
        fail(solver, is_named ? trail->network.memberships[next.variable].groups[0] : NONE,
             next.sum);
    } else if (next.kind == NQ_MUST_CHOOSE) {
        force(solver, next.sum, next.variable);
    } else if (next.kind == NQ_MUST_RULE_OUT) {
        int32_t complement = nq_complement(&trail->network, next.variable);
        if (complement != NONE) {
            force(solver, next.sum, complement);
        } else {
            record_as(solver, NQ_FORCED, next.sum, next.variable, true);
            nq_trail_rule_out(trail, next.variable);
        }
    }
    return next.kind != NQ_NO_IMPLICATION;
}

/* Matching and scaling. The crowded group is just one of a set that is at fault together, so the
 * trace does not name it. */
static nq_status look_for_pigeonholes(nq_run *run, nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    int32_t crowded = NONE, removed_before = trail->removed_count;
    if (!solver->matcher) {
        NQ_TRY(nq_matcher_start(run, trail, &solver->matcher));
    }
    if (nq_has_third_layer(solver->matcher) && solver->solutions == 0) {
        NQ_TRY(nq_scale_groups(run, trail, &solver->scaling, &crowded));
    }
    solver->guide = solver->solutions == 0 ? solver->scaling.guide : NULL;
    NQ_TRY(nq_find_crowded_group(run, solver->matcher, trail, &crowded));
    if (crowded != NONE) {
        fail(solver, crowded, crowded == trail->emptied ? crowded : NONE);
        return NQ_OK;
    }
    for (int32_t i = removed_before; solver->trace && i < trail->removed_count; i++) {
        record_as(solver, NQ_FORCED, NONE, nq_lowest_variable(trail->removed[i]), true);
    }
    return NQ_OK;
}

static nq_status bound_by_lagrangian(nq_run *run, nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    int64_t *bound = &solver->bounds[trail->depth];
    if (!solver->lagrangian) {
        nq_lagrangian *started = NQ_NEW(trail->arena, nq_lagrangian, 1);
        NQ_TRY(started ? nq_lagrangian_start(run, trail, started, bound) : NQ_NO_MEMORY);
        solver->lagrangian = started;
    }
    return solver->cutoff == NQ_NO_CUTOFF
               ? NQ_OK
               : nq_lagrangian_prune(run, solver->lagrangian, trail, solver->cutoff, bound);
}

static nq_status bound_by_relaxation(nq_run *run, nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    if (!solver->relaxation) {
        nq_relaxation *started = NQ_NEW(trail->arena, nq_relaxation, 1);
        NQ_TRY(started ? nq_relaxation_start(run, trail, &solver->random, started) : NQ_NO_MEMORY);
        NQ_TRY(nq_branching_start(trail, &solver->branching));
        solver->relaxation = started;
    }
    int64_t unused = 0;
    nq_status status =
        nq_relaxation_prune(run, solver->relaxation, trail, solver->cutoff,
                            is_minimizing(solver) ? &solver->bounds[trail->depth] : &unused);
    nq_branching_learn(&solver->branching, solver->relaxation, trail);
    return status;
}

/* The costlier tests that a node has no solution, or none that is cheaper. Once the relaxation has
 * no fractional variable, the search dives by its values without solving it again. */
static nq_status look_ahead(nq_run *run, nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    int32_t removed_before = trail->removed_count;
    nq_status status = NQ_OK;
    if (is_minimizing(solver) && solver->bounds[trail->depth] >= solver->cutoff) {
        status = NQ_NONE;
    } else if (solver->is_relaxing) {
        status = solver->guide ? NQ_OK : bound_by_relaxation(run, solver);
    } else {
        if (solver->dead_ends >= DEAD_ENDS_BEFORE_MATCHING) {
            NQ_TRY(look_for_pigeonholes(run, solver));
        }
        if (solver->must_backtrack || trail->removed_count > removed_before) {
            return NQ_OK; /* follow the removals up, and look again */
        }
        bool is_bounded = is_minimizing(solver) && !solver->may_relax;
        status = is_bounded ? bound_by_lagrangian(run, solver) : NQ_OK;
    }
    if (status == NQ_NONE) {
        fail(solver, NONE, NONE);
        return NQ_OK;
    }
    solver->has_looked_ahead = status == NQ_OK;
    return status;
}

static int32_t guided_member(nq_solver *solver, int32_t group) {
    nq_numbers members = nq_members(&solver->trail.network.model, group);
    int32_t best = nq_possible_member(&solver->trail, group, 0);
    for (int32_t i = 0; i < members.count; i++) {
        int32_t variable = members.at[i];
        if (nq_is_possible(&solver->trail, variable) &&
            solver->guide[variable] > solver->guide[best]) {
            best = variable;
        }
    }
    return best;
}

/* By cost, guide or matching, if there is one. Otherwise in the order given, and at random after a
 * restart. */
static int32_t member_to_try(nq_solver *solver, int32_t group) {
    nq_trail *trail = &solver->trail;
    if (solver->lagrangian && (solver->solutions > 0 || !solver->has_restarted)) {
        return nq_cheapest_member(solver->lagrangian, trail, group);
    }
    if (solver->guide) {
        return guided_member(solver, group);
    }
    int32_t matched = solver->matcher ? nq_matched_member(solver->matcher, trail, group) : NONE;
    if (matched != NONE) {
        return matched;
    }
    int32_t size = trail->agenda.sizes[group];
    return nq_possible_member(trail, group,
                              solver->has_restarted ? nq_random_below(&solver->random, size) : 0);
}

/* To solve the relaxation at each step down to a first solution can take quadratic time. */
static bool is_dive_too_long(const nq_solver *solver) {
    return is_minimizing(solver) && solver->cutoff == NQ_NO_CUTOFF &&
           solver->trail.depth > SHALLOW_DIVE &&
           total_work(solver) - solver->dive_start > LONG_DIVE;
}

/* Tries the relaxation's variable, or else one of the tightest group. */
static nq_status branch(nq_run *run, nq_solver *solver, int32_t group) {
    nq_trail *trail = &solver->trail;
    int32_t variable = NONE;
    NQ_ASSERT(nq_is_unfilled(trail, group) && trail->agenda.sizes[group] > 1);
    if (solver->is_relaxing && !solver->guide) {
        NQ_TRY(nq_branching_pick(run, &solver->branching, solver->relaxation, trail, solver->cutoff,
                                 &variable));
        solver->guide =
            variable == NONE || is_dive_too_long(solver) ? solver->branching.values : NULL;
    }
    if (variable == NONE) {
        variable = member_to_try(solver, group);
    } else {
        group = trail->network.memberships[variable].groups[0];
    }
    record(solver, NQ_BRANCH, group, NONE);
    if (is_minimizing(solver)) {
        solver->bounds[trail->depth + 1] = solver->bounds[trail->depth];
    }
    solver->has_looked_ahead = false;
    solver->nodes++;
    trail->work += AGENDA_WORK;
    nq_trail_decide(trail, variable);
    record(solver, NQ_TRY_VARIABLE, group, variable);
    return NQ_OK;
}

/* Every group is filled. When minimizing, that is a solution only if it is cheaper. */
static bool accept_solution(nq_solver *solver) {
    const nq_trail *trail = &solver->trail;
    solver->must_backtrack = true;
    if (is_minimizing(solver)) {
        int64_t cost = nq_trail_cost(trail);
        if (cost >= solver->cutoff) {
            return false;
        }
        NQ_ASSERT(cost >= solver->bounds[trail->depth]);
        solver->cutoff = cost;
    } else if (!solver->restarts_after_solutions) {
        solver->is_relaxing = false; /* it is of no use where solutions are close together */
        solver->relax_again_at = solver->dead_ends + DEAD_ENDS_BEFORE_RELAXING;
    }
    record(solver, NQ_SOLUTION, NONE, NONE);
    solver->solutions++;
    return true;
}

static bool is_finished(const nq_solver *solver) {
    return (solver->must_backtrack && solver->trail.depth == 0) ||
           (is_minimizing(solver) && solver->bounds[0] >= solver->cutoff) ||
           (solver->trace && solver->trace->count == solver->trace->room);
}

nq_status nq_solver_next(nq_run *run, nq_solver *solver) {
    nq_trail *trail = &solver->trail;
    for (uint64_t reported = trail->work;;) {
        NQ_TRY(nq_tick(run, trail->work - reported + 1));
        reported = trail->work;
        if (is_finished(solver)) {
            return NQ_NONE;
        }
        if (trail->shrunk_count < trail->removed_count) {
            nq_trail_shrink_groups(trail);
        } else if (solver->must_backtrack) {
            NQ_TRY(backtrack(solver) ? NQ_OK : nq_tick(run, NQ_WORK_PER_POLL));
        } else if (trail->emptied != NONE) {
            fail(solver, trail->emptied, trail->emptied);
        } else if (trail->units_first < trail->units_end) {
            int32_t group = trail->units[trail->units_first++];
            if (trail->agenda.sizes[group] == 1) {
                force(solver, group, nq_possible_member(trail, group, 0));
            }
        } else if (has_sums(solver) && propagate_sums(solver)) {
            continue;
        } else if (!solver->has_looked_ahead) {
            NQ_TRY(look_ahead(run, solver));
        } else {
            int32_t group = nq_agenda_next(&trail->agenda);
            if (group != NONE) {
                NQ_TRY(branch(run, solver, group));
            } else if (accept_solution(solver)) {
                run->work_since_poll += AGENDA_WORK; /* a poll here could lose the solution */
                return NQ_OK;
            }
        }
    }
}

nq_status nq_solver_start(nq_run *run, nq_arena *arena, const nq_model *model,
                          nq_solver_options options, nq_solver *solver) {
    *solver = (nq_solver){.may_relax = options.may_relax,
                          .random = {options.seed},
                          .cutoff = NQ_NO_CUTOFF,
                          .next_restart = DEAD_ENDS_BEFORE_RESTART,
                          .relax_again_at = UINT64_MAX,
                          .turn_length = FIRST_TURN,
                          .turn_end = FIRST_TURN};
    nq_trail *trail = &solver->trail;
    nq_model searched = *model;
    searched.costs = options.minimizes ? model->costs : NULL;
    NQ_TRY(nq_trail_start(run, arena, &searched, trail));
    if (trail->network.groups < trail->network.model.constraints) {
        NQ_TRY(nq_sums_start(run, trail, &solver->sums));
        solver->may_relax = true;
    }
    if (options.minimizes) {
        NQ_ASSERT(model->costs);
        solver->bounds = NQ_NEW(arena, int64_t, (size_t)trail->network.choices + 1);
        NQ_TRY(solver->bounds ? NQ_OK : NQ_NO_MEMORY);
        solver->bounds[0] = -NQ_NO_CUTOFF;
        solver->is_relaxing = solver->may_relax;
        solver->restarts_after_solutions = solver->may_relax;
    }
    return NQ_OK;
}

nq_status nq_solver_solution(nq_run *run, const nq_solver *solver, nq_numbers *solution) {
    const nq_trail *trail = &solver->trail;
    *solution = (nq_numbers){NQ_NEW(&run->arena, int32_t, (size_t)trail->chosen.count), 0};
    if (!solution->at) {
        return NQ_NO_MEMORY;
    }
    for (int32_t i = 0; i < trail->chosen.count; i++) {
        int32_t origin = trail->network.origins[trail->chosen.at[i]];
        if (origin >= 0) {
            solution->at[solution->count++] = origin;
        }
    }
    return nq_sort(run, solution->at, (size_t)solution->count, sizeof(int32_t), nq_compare_int32);
}
