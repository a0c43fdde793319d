/* A model rewritten for clause learning. Literal 2v + 1 says that variable v is chosen, and 2v that
 * it is not. A small group becomes implications, and any other constraint one or two knapsacks. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int64_t weight;
    int32_t item; /* in a knapsack, a literal; among a literal's uses, a knapsack */
} nq_term;

/* The weights of the true literals may not pass the capacity. */
typedef struct {
    int64_t slack; /* the capacity, less those weights */
    int64_t heaviest;
    int32_t first, end; /* of its terms */
    bool is_scanned;    /* since its slack last fell */
} nq_knapsack;

typedef struct {
    int32_t *implied_starts, *implied; /* by literal: the literals that it makes true */
    int32_t *use_starts;               /* by literal */
    nq_term *uses, *terms;
    nq_knapsack *knapsacks;
    int32_t knapsack_count;
} nq_formula;

nq_status nq_formula_build(nq_run *run, nq_arena *arena, const nq_model *model,
                           nq_formula *formula);

#pragma GCC visibility pop
