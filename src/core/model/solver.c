#include "core/model/solver.h"

#include <string.h>

#include "core/model/matching.h"
#include "core/run/sort.h"

enum { DEAD_ENDS_BEFORE_RESTART = 200, DEAD_ENDS_BEFORE_MATCHING = 32 };

/* One choice may remove a million variables. Their groups are resized over several steps. */
enum { CHUNKS_PER_STEP = 1024 };

/* What a look at the agenda costs. */
enum { AGENDA_WORK = NQ_AGENDA_BLOCK / 4 };

/* `variable` is -1 for none. `is_left_out` records the opposite of choosing it. */
static void record_as(const nq_solver *solver, nq_action action, int32_t group, int32_t variable,
                      bool is_left_out) {
    nq_trace *trace = solver->trace;
    if (trace && trace->count < trace->room) {
        int32_t origin = variable < 0 ? 0 : solver->network.origins[variable];
        trace->events[trace->count++] =
            (nq_event){action, solver->depth, group < solver->network.own_exact_groups ? group : -1,
                       is_left_out ? ~origin : origin};
    }
}

static void record(const nq_solver *solver, nq_action action, int32_t group, int32_t variable) {
    record_as(solver, action, group, variable, false);
}

static int32_t lowest_variable(nq_chunk chunk) {
    return 64 * chunk.word + __builtin_ctzll(chunk.bits);
}

/* Tells the agenda that a variable's groups have changed size. */
static inline void report_change(nq_agenda *agenda, nq_memberships of) {
    for (int32_t k = 0; k < of.exact_count; k++) {
        nq_agenda_touch(agenda, of.groups[k]);
    }
}

/* Shrinks the groups of the latest removals, and notes those left with one variable or none.
 * Nothing here or in remove_chunks branches on the outcome, which could not be predicted. */
static void shrink_groups(nq_solver *solver) {
    int32_t since = solver->shrunk_count;
    int32_t end = solver->removed_count - since > CHUNKS_PER_STEP ? since + CHUNKS_PER_STEP
                                                                  : solver->removed_count;
    int32_t *sizes = solver->agenda.sizes;
    int32_t *forcing = solver->forcing;
    int32_t forcing_end = solver->forcing_end;
    int32_t emptied = solver->emptied;
    bool has_blocks = solver->agenda.blocks > 1;
    for (int32_t i = since; i < end; i++) {
        for (nq_chunk chunk = solver->removed[i]; chunk.bits; chunk.bits &= chunk.bits - 1) {
            nq_memberships of = solver->network.memberships[lowest_variable(chunk)];
            for (int32_t k = 0; k < of.exact_count; k++) {
                int32_t group = of.groups[k];
                int32_t size = --sizes[group];
                forcing[forcing_end] = group;
                forcing_end += size == 1;
                emptied = size == 0 ? group : emptied;
            }
            solver->work += (uint64_t)of.exact_count;
            if (has_blocks) {
                report_change(&solver->agenda, of);
            }
        }
    }
    solver->forcing_end = forcing_end;
    solver->emptied = emptied;
    solver->shrunk_count = end;
}

static void remove_chunks(nq_solver *solver, const nq_chunk *chunks, int32_t count) {
    uint64_t *possible = solver->possible;
    nq_chunk *next = solver->removed + solver->removed_count;
    for (int32_t i = 0; i < count; i++) {
        nq_chunk lost = {chunks[i].bits & possible[chunks[i].word], chunks[i].word};
        possible[lost.word] ^= lost.bits;
        *next = lost;
        next += lost.bits != 0;
    }
    solver->removed_count = (int32_t)(next - solver->removed);
    solver->work += (uint64_t)count + 1;
}

void nq_solver_rule_out(nq_solver *solver, int32_t variable) {
    remove_chunks(solver, &(nq_chunk){UINT64_C(1) << variable % 64, variable / 64}, 1);
    shrink_groups(solver);
}

static void choose(nq_solver *solver, int32_t variable) {
    const nq_network *network = &solver->network;
    nq_memberships of = network->memberships[variable];
    solver->chosen.at[solver->chosen.count++] = variable;
    solver->nodes++;
    for (int32_t k = 0; k < of.exact_count; k++) {
        solver->agenda.sizes[of.groups[k]] += NQ_FILLED;
    }
    for (int32_t k = 0; k < of.count; k++) {
        const int32_t *start = &network->chunk_starts[of.groups[k]];
        remove_chunks(solver, network->chunks + start[0], start[1] - start[0]);
    }
    shrink_groups(solver);
}

static int32_t *sizes_saved_at(const nq_solver *solver, int32_t depth) {
    return solver->saved_sizes + (size_t)depth * (size_t)solver->agenda.groups;
}

static void copy_sizes(const nq_solver *solver, int32_t *to, const int32_t *from) {
    memcpy(to, from, (size_t)solver->agenda.groups * sizeof *to);
}

static void regrow_groups(nq_solver *solver, nq_level level) {
    int32_t *sizes = solver->agenda.sizes;
    for (int32_t i = level.removed_count, end = solver->removed_count; i < end; i++) {
        for (nq_chunk chunk = solver->removed[i]; chunk.bits; chunk.bits &= chunk.bits - 1) {
            nq_memberships of = solver->network.memberships[lowest_variable(chunk)];
            for (int32_t k = 0; k < of.exact_count; k++) {
                sizes[of.groups[k]]++;
            }
            report_change(&solver->agenda, of);
        }
    }
    for (int32_t i = level.chosen_count; i < solver->chosen.count; i++) {
        nq_memberships of = solver->network.memberships[solver->chosen.at[i]];
        for (int32_t k = 0; k < of.exact_count; k++) {
            sizes[of.groups[k]] -= NQ_FILLED;
        }
    }
}

/* Takes back the try made at a depth, and all that came after; or, if that is too much for one
 * step, only the latest removals, and returns false. */
static bool undo_to(nq_solver *solver, int32_t depth) {
    nq_level level = solver->levels[depth];
    bool is_whole =
        solver->saved_sizes || solver->removed_count - level.removed_count <= CHUNKS_PER_STEP;
    if (!is_whole) {
        level = (nq_level){solver->removed_count - CHUNKS_PER_STEP, solver->chosen.count};
    }
    if (solver->saved_sizes) {
        copy_sizes(solver, solver->agenda.sizes, sizes_saved_at(solver, depth));
    } else {
        regrow_groups(solver, level);
    }
    for (int32_t i = level.removed_count, end = solver->removed_count; i < end; i++) {
        solver->possible[solver->removed[i].word] |= solver->removed[i].bits;
    }
    solver->removed_count = solver->shrunk_count = level.removed_count;
    if (!is_whole) {
        return false;
    }
    solver->chosen.count = level.chosen_count;
    if (solver->chosen_seen > level.chosen_count) {
        solver->chosen_seen = level.chosen_count;
    }
    solver->depth = depth;
    solver->forcing_first = solver->forcing_end = 0;
    solver->must_backtrack = solver->is_inspected = false;
    solver->emptied = -1;
    return true;
}

/* An early wrong try can hide behind a huge subtree with no solution. Starting again, with what
 * the failures have taught, gets out of it; ever longer runs keep the search complete.
 * Returns false if it needs another step. */
static bool backtrack(nq_solver *solver) {
    bool may_restart = solver->solutions == 0 || solver->restarts_after_solutions;
    bool restarts = may_restart && solver->dead_ends >= solver->next_restart && solver->depth > 1;
    int32_t tried = solver->chosen.at[solver->levels[solver->depth - 1].chosen_count];
    if (!undo_to(solver, restarts ? 0 : solver->depth - 1)) {
        return false;
    }
    if (restarts) {
        solver->next_restart = 2 * solver->dead_ends;
    } else {
        nq_solver_rule_out(solver, tried);
    }
    return true;
}

/* The trace names only a group that is empty: a crowded one is no more at fault than its rivals. */
static void fail(nq_solver *solver, int32_t group) {
    record(solver, NQ_DEAD_END, group == solver->emptied ? group : -1, -1);
    if (group >= 0) {
        nq_agenda_blame(&solver->agenda, group);
    }
    solver->dead_ends++;
    solver->must_backtrack = true;
}

/* A group's possible variable that has `skip` others before it. */
static int32_t possible_member(nq_solver *solver, int32_t group, int32_t skip) {
    const nq_network *network = &solver->network;
    for (const nq_chunk *next = network->chunks + network->chunk_starts[group];; next++) {
        nq_chunk chunk = {next->bits & solver->possible[next->word], next->word};
        for (solver->work++; chunk.bits; chunk.bits &= chunk.bits - 1) {
            if (skip-- == 0) {
                return lowest_variable(chunk);
            }
        }
    }
}

static int32_t cheapest_member(nq_solver *solver, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    int32_t cheapest = -1;
    for (int32_t i = 0; i < members.count; i++) {
        int32_t variable = members.at[i];
        if (!nq_is_possible(solver, variable)) {
            continue;
        }
        if (solver->favorites && solver->favorites[variable]) {
            return variable;
        }
        if (cheapest < 0 || solver->prices[variable] < solver->prices[cheapest]) {
            cheapest = variable;
        }
    }
    solver->work += (uint64_t)members.count;
    return cheapest;
}

static int32_t advised_member(nq_solver *solver, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    int32_t best = possible_member(solver, group, 0);
    for (int32_t i = 0; i < members.count; i++) {
        int32_t variable = members.at[i];
        if (nq_is_possible(solver, variable) && solver->advice[variable] > solver->advice[best]) {
            best = variable;
        }
    }
    return best;
}

/* By price, advice or matching, if there is one. Otherwise in the order given, until a restart
 * shows that to be a bad one. */
static int32_t variable_to_try(nq_solver *solver, int32_t group) {
    bool has_restarted = solver->next_restart > DEAD_ENDS_BEFORE_RESTART;
    if (solver->prices && (solver->solutions > 0 || !has_restarted)) {
        return cheapest_member(solver, group);
    }
    if (solver->advice) {
        return advised_member(solver, group);
    }
    int32_t matched = nq_matched_member(solver, group);
    if (matched >= 0) {
        return matched;
    }
    int32_t size = solver->agenda.sizes[group];
    return possible_member(solver, group,
                           has_restarted ? nq_random_below(&solver->random, size) : 0);
}

static void branch(nq_solver *solver, int32_t group) {
    int32_t variable = variable_to_try(solver, group);
    record(solver, NQ_BRANCH, group, -1);
    if (solver->saved_sizes) {
        copy_sizes(solver, sizes_saved_at(solver, solver->depth), solver->agenda.sizes);
    }
    solver->levels[solver->depth++] = (nq_level){solver->removed_count, solver->chosen.count};
    solver->forcing_first = solver->forcing_end = 0;
    solver->is_inspected = false;
    solver->work += AGENDA_WORK;
    record(solver, NQ_TRY_VARIABLE, group, variable);
    choose(solver, variable);
}

static void force(nq_solver *solver, int32_t group) {
    if (solver->agenda.sizes[group] == 1) {
        int32_t variable = possible_member(solver, group, 0);
        record(solver, NQ_FORCED, group, variable);
        choose(solver, variable);
    }
}

/* No choice in the trace accounts for what matching rules out. */
static void record_removals(const nq_solver *solver, int32_t since) {
    for (int32_t i = since; solver->trace && i < solver->removed_count; i++) {
        record_as(solver, NQ_FORCED, -1, lowest_variable(solver->removed[i]), true);
    }
}

/* The costlier ways to see that there is no point in going on. */
static nq_status look_ahead(nq_run *run, nq_solver *solver) {
    int32_t crowded = -1;
    if (solver->dead_ends >= DEAD_ENDS_BEFORE_MATCHING) {
        int32_t removed_before = solver->removed_count;
        NQ_TRY(nq_find_crowded_group(run, solver, &crowded));
        if (crowded < 0 && solver->removed_count > removed_before) {
            record_removals(solver, removed_before);
            return NQ_OK; /* follow the removals up, and look again */
        }
    }
    nq_status status = crowded >= 0      ? NQ_NONE
                       : solver->inspect ? solver->inspect(run, solver, solver->inspector)
                                         : NQ_OK;
    if (status == NQ_NONE) {
        fail(solver, crowded);
        return NQ_OK;
    }
    solver->is_inspected = true;
    return status;
}

nq_status nq_solver_next(nq_run *run, nq_solver *solver) {
    for (uint64_t reported = solver->work;;) {
        NQ_TRY(nq_tick(run, solver->work - reported + 1));
        reported = solver->work;
        if ((solver->must_backtrack && solver->depth == 0) ||
            (solver->trace && solver->trace->count == solver->trace->room)) {
            return NQ_NONE;
        }
        if (solver->shrunk_count < solver->removed_count) {
            shrink_groups(solver);
        } else if (solver->must_backtrack) {
            NQ_TRY(backtrack(solver) ? NQ_OK : nq_tick(run, NQ_WORK_PER_POLL));
        } else if (solver->emptied >= 0) {
            fail(solver, solver->emptied);
        } else if (solver->forcing_first < solver->forcing_end) {
            force(solver, solver->forcing[solver->forcing_first++]);
        } else if (!solver->is_inspected) {
            NQ_TRY(look_ahead(run, solver));
        } else {
            int32_t group = nq_agenda_next(&solver->agenda);
            if (group < 0) {
                break;
            }
            branch(solver, group);
        }
    }
    record(solver, NQ_SOLUTION, -1, -1);
    solver->solutions++;
    solver->must_backtrack = true;
    run->work_since_poll += AGENDA_WORK; /* a poll here could lose the solution */
    return NQ_OK;
}

nq_status nq_solver_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_solver *solver) {
    *solver = (nq_solver){.arena = arena, .emptied = -1, .next_restart = DEAD_ENDS_BEFORE_RESTART};
    NQ_TRY(nq_network_build(run, arena, model, &solver->network));
    const nq_model *rewritten = &solver->network.model;
    size_t variables = (size_t)rewritten->variables;
    size_t groups = (size_t)rewritten->exact_groups;
    NQ_TRY(nq_agenda_start(arena, rewritten->exact_groups, &solver->agenda));
    /* `removed` and `forcing` are written one place past their last item. */
    solver->possible = NQ_NEW(arena, uint64_t, variables / 64 + 1);
    solver->removed = NQ_NEW(arena, nq_chunk, variables + 1);
    solver->forcing = NQ_NEW(arena, int32_t, groups + 1);
    solver->chosen.at = NQ_NEW(arena, int32_t, groups);
    solver->levels = NQ_NEW(arena, nq_level, groups);
    if (!solver->possible || !solver->removed || !solver->forcing || !solver->chosen.at ||
        !solver->levels) {
        return NQ_NO_MEMORY;
    }
    if (solver->agenda.blocks == 1) {
        solver->saved_sizes = NQ_NEW(arena, int32_t, groups * groups);
        NQ_TRY(solver->saved_sizes ? NQ_OK : NQ_NO_MEMORY);
    }
    for (size_t word = 0; word <= variables / 64; word++) {
        solver->possible[word] = UINT64_MAX; /* bits past the last variable are in no group */
    }
    for (int32_t group = 0; group < rewritten->exact_groups; group++) {
        int32_t size = solver->agenda.sizes[group] = nq_model_group(rewritten, group).count;
        if (size == 1) {
            solver->forcing[solver->forcing_end++] = group;
        } else if (size == 0 && solver->emptied < 0) {
            solver->emptied = group;
        }
    }
    return NQ_OK;
}

nq_status nq_solver_solution(nq_run *run, const nq_solver *solver, nq_numbers *solution) {
    *solution = (nq_numbers){NQ_NEW(&run->arena, int32_t, (size_t)solver->chosen.count), 0};
    if (!solution->at) {
        return NQ_NO_MEMORY;
    }
    for (int32_t i = 0; i < solver->chosen.count; i++) {
        int32_t origin = solver->network.origins[solver->chosen.at[i]];
        if (origin >= 0) {
            solution->at[solution->count++] = origin;
        }
    }
    return nq_sort(run, solution->at, (size_t)solution->count, sizeof(int32_t), nq_compare_int32);
}
