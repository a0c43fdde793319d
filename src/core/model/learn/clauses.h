/* The learned clauses, each watched by its first two literals. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int32_t size;
    int32_t glue;    /* how many decision levels it spanned; 0 for one that must be kept */
    int32_t is_used; /* in an analysis, since the last reduction */
    int32_t literals[];
} nq_clause;

typedef struct {
    int32_t clause;
    int32_t blocker; /* while this literal is true, the clause need not be looked at */
} nq_watch;

typedef struct {
    nq_watch *at;
    size_t count, capacity;
} nq_watches;

/* A clause is named by its place in the pool. */
typedef struct {
    nq_arena *arena;
    int32_t *pool;
    size_t used, capacity;
    int32_t count, literals;
    nq_watches *watches; /* by literal: the clauses to look at when it turns false */
} nq_clauses;

static inline nq_clause *nq_clause_at(const nq_clauses *clauses, int32_t place) {
    return (nq_clause *)(clauses->pool + place);
}

nq_status nq_clauses_start(nq_arena *arena, int32_t literals, nq_clauses *clauses);

/* Adds a clause of two literals or more. */
nq_status nq_clauses_add(nq_clauses *clauses, const int32_t *literals, int32_t size, int32_t glue,
                         int32_t *place);

nq_status nq_clauses_watch(nq_clauses *clauses, int32_t literal, nq_watch watch);

/* Drops the clauses that have been of least use. The rest move, so none may be a reason. */
nq_status nq_clauses_reduce(nq_clauses *clauses);

#pragma GCC visibility pop
