/* Propagates sums by their slack.
 *
 * Each end of a sum's range is a knapsack: a variable uses up its weight by taking one of its two
 * values. A variable that weighs more than the slack left must take the other. */
#pragma once

#include "core/model/search/trail.h"

#pragma GCC visibility push(hidden)

typedef struct {
    struct nq_sum_knapsack *knapsacks;
    struct nq_sum_term *terms; /* of each knapsack in turn, heaviest first */
    struct nq_sum_term *uses;  /* of each literal in turn, with a knapsack as the item */
    int32_t *use_starts;       /* by literal: 2 * variable + value */
    nq_numbers assigned;       /* the literals that the slacks reflect, in order */
    bool *is_assigned;         /* by variable */
    nq_level seen;             /* how much of the trail that is */
    nq_numbers pending;        /* the knapsacks whose slack may force something */
} nq_sums;

typedef struct {
    enum { NQ_NO_IMPLICATION, NQ_MUST_CHOOSE, NQ_MUST_RULE_OUT, NQ_VIOLATED } kind;
    int32_t sum;      /* the reason */
    int32_t variable; /* for a violated sum, the last one that used it up, or -1 */
} nq_implication;

nq_status nq_sums_start(nq_run *run, nq_trail *trail, nq_sums *sums);

/* The next thing that follows from the trail. The caller acts on it before it asks again. */
nq_implication nq_sums_propagate(nq_sums *sums, nq_trail *trail);

/* Call it whenever a decision has been undone. */
void nq_sums_undo(nq_sums *sums, const nq_trail *trail);

#pragma GCC visibility pop
