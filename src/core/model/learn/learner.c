#include "core/model/learn/learner.h"

#include "core/run/invariant.h"

enum { FIRST_BUMP = 1 << 16, BUMP_GROWTH = 20, RESCALING = 40, TIGHTNESS_WEIGHT = 500 };
enum { RESTART_UNIT = 200, REDUCTION_INTERVAL = 1000, MINIMIZING_DEPTH = 2 };

/* What is known of a variable's literal while a clause is made. */
enum { UNSEEN, IMPLIED_BY_CLAUSE, NOT_IMPLIED };

static void enqueue(nq_learner *self, int32_t variable) {
    nq_heap_push(&self->order, variable, -self->activities[variable]);
}

static void set_mark(nq_learner *self, int32_t variable, uint8_t mark) {
    self->marks[variable] = mark;
    self->analyzed.at[self->analyzed.count++] = variable;
}

/* Each conflict counts for a little more than the last, so older ones fade. */
static void decay_activities(nq_learner *self) {
    self->bump += self->bump / BUMP_GROWTH;
    if (self->bump >> RESCALING > FIRST_BUMP) {
        self->bump >>= RESCALING;
        nq_heap_clear(&self->order);
        for (int32_t variable = 0; variable < self->variables; variable++) {
            self->activities[variable] >>= RESCALING;
            enqueue(self, variable);
        }
    }
}

static void backjump(nq_learner *self, int32_t level) {
    nq_implications *graph = &self->graph;
    while (graph->level > level && graph->trail.count > graph->level_starts[level]) {
        int32_t literal = nq_unassign(graph);
        if (!self->order.places[literal / 2]) {
            enqueue(self, literal / 2);
        }
    }
    graph->level = level;
}

/* Whether the clause's other literals imply a true one. */
static bool is_redundant(nq_learner *self, int32_t literal, int32_t *stack, int depth) {
    nq_implications *graph = &self->graph;
    nq_antecedent reason = graph->causes[literal / 2].reason;
    if (reason.kind == NQ_NO_REASON || depth == MINIMIZING_DEPTH) {
        return false;
    }
    int32_t count = nq_explain_reason(graph, reason, literal, stack);
    for (int32_t i = 0; i < count; i++) {
        int32_t variable = stack[i] / 2, level = graph->causes[variable].level;
        if (level > 0 && self->marks[variable] == UNSEEN) {
            bool is_implied = self->level_stamps[level] == self->conflicts &&
                              is_redundant(self, stack[i], stack + count, depth + 1);
            set_mark(self, variable, is_implied ? IMPLIED_BY_CLAUSE : NOT_IMPLIED);
        }
        if (self->marks[variable] == NOT_IMPLIED) {
            return false;
        }
    }
    return true;
}

/* Adds antecedents to the clause, and returns how many are of the current level instead. */
static int32_t resolve(nq_learner *self, nq_antecedent reason, int32_t count) {
    const nq_implications *graph = &self->graph;
    int32_t pending = 0;
    if (reason.kind == NQ_BY_CLAUSE) {
        nq_clause_at(&graph->clauses, reason.which)->is_used = true;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t variable = self->antecedents[i] / 2, level = graph->causes[variable].level;
        if (level > 0 && self->marks[variable] == UNSEEN) {
            set_mark(self, variable, IMPLIED_BY_CLAUSE);
            self->activities[variable] += self->bump;
            if (self->order.places[variable]) {
                enqueue(self, variable);
            }
            pending += level == graph->level;
            self->learned.at[self->learned.count] = self->antecedents[i] ^ 1;
            self->learned.count += level < graph->level;
        }
    }
    return pending;
}

/* Resolves the conflict back to its first unique implication point. */
static void analyze(nq_learner *self) {
    nq_implications *graph = &self->graph;
    int32_t count = nq_explain_reason(graph, graph->conflict, -1, self->antecedents);
    if (graph->conflict_literal >= 0) {
        self->antecedents[count++] = graph->conflict_literal ^ 1;
    }
    self->learned.count = 1;
    int32_t pending = resolve(self, graph->conflict, count);
    NQ_ASSERT(pending > 0);
    for (int32_t place = graph->trail.count - 1;; place--) {
        int32_t literal = graph->trail.at[place];
        if (self->marks[literal / 2] == UNSEEN) {
            continue;
        }
        if (--pending == 0) {
            self->learned.at[0] = literal ^ 1;
            return;
        }
        nq_antecedent reason = graph->causes[literal / 2].reason;
        pending +=
            resolve(self, reason, nq_explain_reason(graph, reason, literal, self->antecedents));
    }
}

/* Drops the literals that the others imply, and returns the clause's glue. */
static int32_t minimize(nq_learner *self) {
    nq_numbers *clause = &self->learned;
    int32_t glue = 1, kept = 1;
    for (int32_t i = 1; i < clause->count; i++) {
        uint64_t *stamp = &self->level_stamps[self->graph.causes[clause->at[i] / 2].level];
        glue += *stamp != self->conflicts;
        *stamp = self->conflicts;
    }
    for (int32_t i = 1; i < clause->count; i++) {
        clause->at[kept] = clause->at[i];
        kept += !is_redundant(self, clause->at[i] ^ 1, self->antecedents, 0);
    }
    clause->count = kept;
    while (self->analyzed.count > 0) {
        self->marks[self->analyzed.at[--self->analyzed.count]] = UNSEEN;
    }
    return glue;
}

/* Keeps the clause, and jumps back to the level at which it implies its first literal. */
static nq_status assert_clause(nq_learner *self, int32_t glue) {
    nq_implications *graph = &self->graph;
    int32_t *literals = self->learned.at, level = 0;
    for (int32_t i = 1; i < self->learned.count; i++) {
        int32_t literal = literals[i];
        if (graph->causes[literal / 2].level > level) {
            level = graph->causes[literal / 2].level;
            literals[i] = literals[1];
            literals[1] = literal;
        }
    }
    NQ_ASSERT(level < graph->level);
    backjump(self, level);
    nq_antecedent reason = {self->learned.count > 1 ? NQ_BY_CLAUSE : NQ_NO_REASON, 0};
    if (self->learned.count > 1) {
        NQ_TRY(nq_clauses_add(&graph->clauses, literals, self->learned.count, glue, &reason.which));
    }
    nq_assign(graph, literals[0], reason);
    return NQ_OK;
}

/* The decisions imply the rest of a solution, so any other differs in one of them. */
static nq_status block_solution(nq_learner *self) {
    const nq_implications *graph = &self->graph;
    self->has_solution = false;
    self->learned.count = graph->level;
    for (int32_t i = 0; i < graph->level; i++) {
        self->learned.at[i] = graph->trail.at[graph->level_starts[graph->level - 1 - i]] ^ 1;
    }
    return graph->level > 0 ? assert_clause(self, 0) : NQ_NONE;
}

/* Term k of 1, 1, 2, 1, 1, 2, 4, and so on, counted from 1. */
static uint64_t luby(uint64_t k) {
    uint64_t half = UINT64_C(1) << (63 - __builtin_clzll(k));
    return k == 2 * half - 1 ? half : luby(k - half + 1);
}

static nq_status restart(nq_learner *self) {
    backjump(self, 0);
    self->next_restart = self->conflicts + RESTART_UNIT * luby(++self->restarts);
    if (self->conflicts < self->next_reduction) {
        return NQ_OK;
    }
    self->next_reduction = self->conflicts + REDUCTION_INTERVAL + self->conflicts / 100;
    return nq_clauses_reduce(&self->graph.clauses);
}

/* Chooses the most active open variable, as that implies more than to leave it out. False if there
 * is none. */
static bool decide(nq_learner *self) {
    NQ_ASSERT(self->graph.propagated == self->graph.trail.count);
    nq_implications *graph = &self->graph;
    while (self->order.count > 0) {
        int32_t variable = nq_heap_pop(&self->order);
        if (nq_is_unassigned(graph, 2 * variable)) {
            graph->level_starts[graph->level++] = graph->trail.count;
            nq_assign(graph, 2 * variable + 1, (nq_antecedent){0});
            self->nodes++;
            return true;
        }
    }
    NQ_ASSERT(graph->trail.count == self->variables);
    return false;
}

nq_status nq_learner_next(nq_run *run, nq_learner *self) {
    nq_implications *graph = &self->graph;
    NQ_TRY(self->has_solution ? block_solution(self) : NQ_OK);
    while (!self->has_solution) {
        uint64_t work = graph->work;
        graph->work = 0;
        NQ_TRY(nq_tick(run, work + 1));
        nq_status status = nq_propagate(graph);
        if (status == NQ_NONE && graph->level > 0) {
            self->conflicts++;
            analyze(self);
            NQ_TRY(assert_clause(self, minimize(self)));
            decay_activities(self);
            continue;
        }
        NQ_TRY(status);
        NQ_TRY(self->conflicts >= self->next_restart ? restart(self) : NQ_OK);
        self->has_solution = !decide(self);
    }
    return NQ_OK;
}

/* At first, the variables of the shortest knapsacks are the most active. */
static void seed_activities(nq_learner *self) {
    const nq_formula *formula = &self->graph.formula;
    for (int32_t number = 0; number < formula->knapsack_count; number++) {
        const nq_knapsack *knapsack = &formula->knapsacks[number];
        int64_t size = knapsack->end - knapsack->first;
        for (int32_t i = knapsack->first; i < knapsack->end; i++) {
            self->activities[formula->terms[i].item / 2] +=
                TIGHTNESS_WEIGHT * FIRST_BUMP / (size * size);
        }
    }
}

nq_status nq_learner_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_learner *self) {
    size_t variables = (size_t)model->variables;
    bool has_room = true;
    *self = (nq_learner){.variables = model->variables, .bump = FIRST_BUMP};
    NQ_TRY(nq_implications_start(run, arena, model, &self->graph));
    NQ_TRY(nq_heap_start(arena, model->variables, model->variables, &self->order));
    self->activities = NQ_TAKE(arena, int64_t, variables, &has_room);
    self->learned.at = NQ_TAKE(arena, int32_t, variables + 1, &has_room);
    self->marks = NQ_TAKE(arena, uint8_t, variables, &has_room);
    self->analyzed.at = NQ_TAKE(arena, int32_t, variables, &has_room);
    self->antecedents = NQ_TAKE(arena, int32_t, MINIMIZING_DEPTH * (variables + 1), &has_room);
    self->level_stamps = NQ_TAKE(arena, uint64_t, variables + 1, &has_room);
    NQ_TRY(has_room ? NQ_OK : NQ_NO_MEMORY);
    seed_activities(self);
    for (int32_t variable = 0; variable < model->variables; variable++) {
        enqueue(self, variable);
        NQ_TRY(nq_tick(run, 8));
    }
    return NQ_OK;
}

nq_status nq_learner_solution(nq_run *run, const nq_learner *self, nq_numbers *solution) {
    *solution = (nq_numbers){NQ_NEW(&run->arena, int32_t, (size_t)self->variables), 0};
    if (!solution->at) {
        return NQ_NO_MEMORY;
    }
    for (int32_t variable = 0; variable < self->variables; variable++) {
        if (self->graph.is_true[2 * variable + 1]) {
            solution->at[solution->count++] = variable;
        }
    }
    return NQ_OK;
}
