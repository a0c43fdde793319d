/* The implication graph: the literals that are true, in order, each with its level and reason. */
#pragma once

#include "core/model/learn/clauses.h"
#include "core/model/learn/formula.h"

#pragma GCC visibility push(hidden)

typedef struct {
    enum { NQ_NO_REASON, NQ_BY_LITERAL, NQ_BY_KNAPSACK, NQ_BY_CLAUSE } kind;
    int32_t which;
} nq_antecedent;

typedef struct {
    nq_antecedent reason;
    int32_t level, place; /* in the trail */
} nq_cause;

typedef struct {
    nq_formula formula;
    nq_clauses clauses;
    bool *is_true;    /* by literal */
    nq_cause *causes; /* by variable, while it has a value */
    nq_numbers trail;
    int32_t propagated;    /* how much of the trail */
    int32_t *level_starts; /* in the trail */
    int32_t level;
    /* After a conflict: a reason for a literal that is false; or with -1, one that cannot hold. */
    nq_antecedent conflict;
    int32_t conflict_literal;
    uint64_t work; /* as for nq_tick */
} nq_implications;

nq_status nq_implications_start(nq_run *run, nq_arena *arena, const nq_model *model,
                                nq_implications *graph);

static inline bool nq_is_unassigned(const nq_implications *graph, int32_t literal) {
    return !graph->is_true[literal] && !graph->is_true[literal ^ 1];
}

/* Makes an open literal true, at the current level. */
void nq_assign(nq_implications *graph, int32_t literal, nq_antecedent reason);

/* Takes back the latest literal, and returns it. */
int32_t nq_unassign(nq_implications *graph);

/* Assigns all that follows. NQ_NONE on a conflict. */
nq_status nq_propagate(nq_implications *graph);

/* Lists the true literals by which a reason implied a literal, or with -1, by which it failed. */
int32_t nq_explain_reason(nq_implications *graph, nq_antecedent reason, int32_t literal,
                          int32_t *list);

#pragma GCC visibility pop
