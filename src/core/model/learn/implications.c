#include "core/model/learn/implications.h"

#include "core/run/invariant.h"

static inline void assign(nq_implications *graph, int32_t literal, nq_antecedent reason) {
    const nq_formula *formula = &graph->formula;
    NQ_ASSERT(nq_is_unassigned(graph, literal));
    graph->is_true[literal] = true;
    graph->causes[literal / 2] = (nq_cause){reason, graph->level, graph->trail.count};
    graph->trail.at[graph->trail.count++] = literal;
    for (int32_t i = formula->use_starts[literal]; i < formula->use_starts[literal + 1]; i++) {
        nq_knapsack *knapsack = &formula->knapsacks[formula->uses[i].item];
        knapsack->slack -= formula->uses[i].weight;
        knapsack->is_scanned = false;
    }
}

void nq_assign(nq_implications *graph, int32_t literal, nq_antecedent reason) {
    assign(graph, literal, reason);
}

int32_t nq_unassign(nq_implications *graph) {
    const nq_formula *formula = &graph->formula;
    int32_t literal = graph->trail.at[--graph->trail.count];
    graph->is_true[literal] = false;
    graph->propagated = graph->trail.count;
    for (int32_t i = formula->use_starts[literal]; i < formula->use_starts[literal + 1]; i++) {
        formula->knapsacks[formula->uses[i].item].slack += formula->uses[i].weight;
    }
    return literal;
}

static nq_status fail(nq_implications *graph, nq_antecedent reason, int32_t literal) {
    graph->conflict = reason;
    graph->conflict_literal = literal;
    return NQ_NONE;
}

static inline nq_status propagate_knapsack(nq_implications *graph, int32_t number) {
    nq_knapsack *knapsack = &graph->formula.knapsacks[number];
    nq_antecedent reason = {NQ_BY_KNAPSACK, number};
    if (knapsack->slack >= knapsack->heaviest || knapsack->is_scanned) {
        return NQ_OK;
    }
    if (knapsack->slack < 0) {
        return fail(graph, reason, -1);
    }
    knapsack->is_scanned = true;
    for (int32_t i = knapsack->first; i < knapsack->end; i++) {
        nq_term term = graph->formula.terms[i];
        if (nq_is_unassigned(graph, term.item) && term.weight > knapsack->slack) {
            assign(graph, term.item ^ 1, reason);
        }
    }
    graph->work += (uint64_t)(knapsack->end - knapsack->first);
    return NQ_OK;
}

/* Visits the clauses that watch a literal which has turned false. */
static nq_status propagate_clauses(nq_implications *graph, int32_t falsified) {
    nq_watches *list = &graph->clauses.watches[falsified];
    const bool *is_true = graph->is_true;
    nq_status status = NQ_OK;
    size_t kept = 0;
    graph->work += list->count;
    for (size_t next = 0, end = list->count; next < end; next++) {
        nq_watch watch = list->at[kept++] = list->at[next];
        if (is_true[watch.blocker] || status != NQ_OK) {
            continue;
        }
        nq_clause *clause = nq_clause_at(&graph->clauses, watch.clause);
        int32_t *literals = clause->literals, other = literals[0] ^ literals[1] ^ falsified, i = 2;
        NQ_ASSERT(literals[0] == falsified || literals[1] == falsified);
        watch.blocker = list->at[kept - 1].blocker = other;
        if (is_true[other]) {
            continue;
        }
        while (i < clause->size && is_true[literals[i] ^ 1]) {
            i++;
        }
        if (i < clause->size) {
            literals[0] = other;
            literals[1] = literals[i];
            literals[i] = falsified;
            status = nq_clauses_watch(&graph->clauses, literals[1], watch);
            kept--;
        } else if (is_true[other ^ 1]) {
            status = fail(graph, (nq_antecedent){NQ_BY_CLAUSE, watch.clause}, -1);
        } else {
            assign(graph, other, (nq_antecedent){NQ_BY_CLAUSE, watch.clause});
        }
    }
    list->count = kept;
    return status;
}

nq_status nq_propagate(nq_implications *graph) {
    const nq_formula *formula = &graph->formula;
    while (graph->propagated < graph->trail.count) {
        int32_t literal = graph->trail.at[graph->propagated++];
        nq_antecedent reason = {NQ_BY_LITERAL, literal};
        for (int32_t i = formula->implied_starts[literal]; i < formula->implied_starts[literal + 1];
             i++) {
            int32_t implied = formula->implied[i];
            if (graph->is_true[implied ^ 1]) {
                return fail(graph, reason, implied);
            }
            if (!graph->is_true[implied]) {
                assign(graph, implied, reason);
            }
        }
        for (int32_t i = formula->use_starts[literal]; i < formula->use_starts[literal + 1]; i++) {
            NQ_TRY(propagate_knapsack(graph, formula->uses[i].item));
        }
        NQ_TRY(propagate_clauses(graph, literal ^ 1));
        graph->work +=
            8 + (uint64_t)(formula->use_starts[literal + 1] - formula->use_starts[literal]);
    }
    return NQ_OK;
}

int32_t nq_explain_reason(nq_implications *graph, nq_antecedent reason, int32_t literal,
                          int32_t *list) {
    int32_t count = 0;
    if (reason.kind == NQ_BY_LITERAL) {
        list[count++] = reason.which;
    } else if (reason.kind == NQ_BY_CLAUSE) {
        const nq_clause *clause = nq_clause_at(&graph->clauses, reason.which);
        for (int32_t i = 0; i < clause->size; i++) {
            list[count] = clause->literals[i] ^ 1;
            count += clause->literals[i] != literal;
        }
    } else {
        const nq_knapsack *knapsack = &graph->formula.knapsacks[reason.which];
        int32_t before = literal < 0 ? INT32_MAX : graph->causes[literal / 2].place;
        for (int32_t i = knapsack->first; i < knapsack->end; i++) {
            int32_t term = list[count] = graph->formula.terms[i].item;
            count += graph->is_true[term] & (graph->causes[term / 2].place < before);
        }
        graph->work += (uint64_t)(knapsack->end - knapsack->first) / 2;
    }
    graph->work += (uint64_t)count;
    return count;
}

nq_status nq_implications_start(nq_run *run, nq_arena *arena, const nq_model *model,
                                nq_implications *graph) {
    size_t variables = (size_t)model->variables;
    bool has_room = true;
    *graph = (nq_implications){0};
    NQ_TRY(nq_formula_build(run, arena, model, &graph->formula));
    NQ_TRY(nq_clauses_start(arena, 2 * model->variables, &graph->clauses));
    graph->is_true = NQ_TAKE(arena, bool, 2 * variables, &has_room);
    graph->causes = NQ_TAKE(arena, nq_cause, variables, &has_room);
    graph->trail.at = NQ_TAKE(arena, int32_t, variables, &has_room);
    graph->level_starts = NQ_TAKE(arena, int32_t, variables + 1, &has_room);
    NQ_TRY(has_room ? NQ_OK : NQ_NO_MEMORY);
    for (int32_t variable = 0; variable < model->variables; variable++) {
        NQ_TRY(model->marks[variable] == (NQ_CHOSEN | NQ_EXCLUDED) ? NQ_NONE : NQ_OK);
        if (model->marks[variable]) {
            assign(graph, 2 * variable + (model->marks[variable] == NQ_CHOSEN), (nq_antecedent){0});
        }
    }
    for (int32_t number = 0; number < graph->formula.knapsack_count; number++) {
        NQ_TRY(propagate_knapsack(graph, number));
    }
    return NQ_OK;
}
