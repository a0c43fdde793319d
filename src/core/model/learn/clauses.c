#include "core/model/learn/clauses.h"

#include <string.h>

#include "core/run/invariant.h"

/* Clauses of little glue are kept for good, and those of more for as long as they are used. */
enum { HEADER = sizeof(nq_clause) / sizeof(int32_t), LASTING_GLUE = 2, USEFUL_GLUE = 8 };

nq_status nq_clauses_start(nq_arena *arena, int32_t literals, nq_clauses *clauses) {
    *clauses = (nq_clauses){.arena = arena,
                            .literals = literals,
                            .watches = NQ_NEW(arena, nq_watches, (size_t)literals)};
    return clauses->watches ? NQ_OK : NQ_NO_MEMORY;
}

nq_status nq_clauses_watch(nq_clauses *clauses, int32_t literal, nq_watch watch) {
    nq_watches *list = &clauses->watches[literal];
    if (list->count == list->capacity) {
        nq_watch *at =
            nq_reserve(clauses->arena, list->at, &list->capacity, list->count + 8, sizeof *at);
        if (!at) {
            return NQ_NO_MEMORY;
        }
        list->at = at;
    }
    list->at[list->count++] = watch;
    return NQ_OK;
}

static nq_status watch_both(nq_clauses *clauses, int32_t place) {
    const int32_t *literals = nq_clause_at(clauses, place)->literals;
    NQ_TRY(nq_clauses_watch(clauses, literals[0], (nq_watch){place, literals[1]}));
    return nq_clauses_watch(clauses, literals[1], (nq_watch){place, literals[0]});
}

nq_status nq_clauses_add(nq_clauses *clauses, const int32_t *literals, int32_t size, int32_t glue,
                         int32_t *place) {
    NQ_ASSERT(size >= 2);
    size_t needed = clauses->used + HEADER + (size_t)size;
    int32_t *pool = needed > INT32_MAX ? NULL
                                       : nq_reserve(clauses->arena, clauses->pool,
                                                    &clauses->capacity, needed, sizeof *pool);
    if (!pool) {
        return NQ_NO_MEMORY;
    }
    *place = (int32_t)clauses->used;
    clauses->pool = pool;
    clauses->used = needed;
    clauses->count++;
    nq_clause *clause = nq_clause_at(clauses, *place);
    clause->size = size;
    clause->glue = glue;
    clause->is_used = true;
    memcpy(clause->literals, literals, (size_t)size * sizeof *literals);
    return watch_both(clauses, *place);
}

nq_status nq_clauses_reduce(nq_clauses *clauses) {
    for (int32_t literal = 0; literal < clauses->literals; literal++) {
        clauses->watches[literal].count = 0;
    }
    int32_t end = (int32_t)clauses->used, kept = 0;
    clauses->count = 0;
    for (int32_t place = 0, length = 0; place < end; place += length) {
        nq_clause *clause = nq_clause_at(clauses, place);
        length = HEADER + clause->size;
        if (clause->glue <= LASTING_GLUE || (clause->is_used && clause->glue <= USEFUL_GLUE)) {
            clause->is_used = false;
            memmove(clauses->pool + kept, clause, (size_t)length * sizeof *clauses->pool);
            NQ_TRY(watch_both(clauses, kept));
            kept += length;
            clauses->count++;
        }
    }
    clauses->used = (size_t)kept;
    return NQ_OK;
}
