/* The dual simplex method for a linear program whose variables all have both bounds.
 *
 * Each row's activity is a variable too, numbered after the columns. Most rows of a model are
 * slack, so only the kernel of the basis is kept: the basic columns, and as many tight rows. Its
 * inverse is a dense matrix. Any basis is dual feasible once each nonbasic variable stands at the
 * bound that its reduced cost asks for, so bounds may change freely between two solves.
 *
 * Nothing here is exact. The multipliers are a guess, which the caller checks. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

/* Line k, a row or a column, has the entries from starts[k] to starts[k + 1]. */
typedef struct {
    int32_t *starts, *indices;
    double *values;
} nq_sparse_matrix;

typedef enum {
    NQ_LP_OPTIMAL,
    NQ_LP_INFEASIBLE, /* the multipliers are a Farkas ray */
    NQ_LP_CUT_OFF,    /* the objective passed the limit */
    NQ_LP_UNFINISHED, /* out of pivots, or of room for the kernel */
} nq_lp_outcome;

typedef struct {
    /* The problem, which the caller fills in. Only the columns' bounds may change later. */
    int32_t columns, rows;
    nq_sparse_matrix by_row;
    double *costs;         /* by column */
    double *lower, *upper; /* by variable */

    /* The result of the latest solve. */
    nq_lp_outcome outcome;
    double objective;
    double *values;      /* by variable */
    double *multipliers; /* by row */
    uint64_t work;       /* of all solves, as for nq_tick */

    nq_sparse_matrix by_column;
    int32_t *basis;  /* the basic variables, one for each row */
    int32_t *places; /* by variable: where a basic column or tight row is in the kernel, or -1 */
    int32_t *kernel_columns, *kernel_rows;
    int32_t size, capacity; /* of the kernel */
    double *inverse;        /* for each tight row, how the basic columns move with its activity */
    double *reduced_costs;  /* by variable, of the movable ones */
    double *edge_weights;   /* by basic variable, for steepest-edge pricing */
    int32_t *movable;       /* the columns that are not fixed */
    int32_t movable_count, movable_entries;

    double *pivot_row, *pivot_column, *response; /* by variable */
    double *kernel_row, *kernel_column;          /* by place */
    struct nq_breakpoint *breakpoints;
} nq_simplex;

/* Makes room for a problem, with everything 0. */
nq_status nq_simplex_start(nq_arena *arena, int32_t columns, int32_t rows, int32_t entries,
                           nq_simplex *lp);

/* Call it once, when the problem has been filled in. */
nq_status nq_simplex_prepare(nq_run *run, nq_simplex *lp);

/* Goes on from the last basis, for at most so many pivots, or until the objective passes `limit`.
 */
nq_status nq_simplex_solve(nq_run *run, nq_simplex *lp, double limit, int32_t pivots);

/* The product of a column with a vector that has a number for each row. */
static inline double nq_column_product(const nq_simplex *lp, int32_t column, const double *vector) {
    const nq_sparse_matrix *matrix = &lp->by_column;
    double product = 0;
    for (int32_t i = matrix->starts[column]; i < matrix->starts[column + 1]; i++) {
        product += matrix->values[i] * vector[matrix->indices[i]];
    }
    return product;
}

#pragma GCC visibility pop
