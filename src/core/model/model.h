/* A model: yes/no variables, counted from 0, and groups over them. It is plain data. */
#pragma once

#include "core/board/board.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

enum {
    NQ_MAX_VARIABLES = 1000000,
    NQ_MAX_MEMBERS = 10000000, /* in all groups together, and also the most groups */
    NQ_MAX_COST = 1000000000,  /* in size, of one variable */
};

typedef enum { NQ_CHOSEN = 1, NQ_EXCLUDED = 2 } nq_mark;

typedef struct {
    int32_t *at;
    int32_t count;
} nq_numbers;

typedef struct {
    int32_t variables;
    int32_t groups;
    int32_t exact_groups; /* the first so many are exactly-one, and the rest at-most-one */
    int32_t *starts;      /* of each group in `members`, and then the end of the last */
    int32_t *members;     /* none twice in a group */
    uint8_t *marks;       /* for each variable, its nq_mark bits */
    int32_t *costs;       /* for each variable; NULL means all 0 */
} nq_model;

/* A model with no groups yet, and room for so many groups and members. */
nq_status nq_model_start(nq_arena *arena, int32_t variables, size_t groups, size_t members,
                         nq_model *model);

/* Opens a new, empty group. All the exactly-one groups come first. */
static inline void nq_model_add_group(nq_model *model, bool is_exact) {
    model->starts[model->groups + 1] = model->starts[model->groups];
    model->groups++;
    model->exact_groups += is_exact;
}

/* Adds to the latest group. */
static inline void nq_model_add_member(nq_model *model, int32_t variable) {
    model->members[model->starts[model->groups]++] = variable;
}

static inline nq_numbers nq_model_group(const nq_model *model, int32_t group) {
    int32_t start = model->starts[group];
    return (nq_numbers){model->members + start, model->starts[group + 1] - start};
}

/* N-queens on some squares, whose places in the list are the variables: exactly one in each row
 * and then each column that has any, and at most one on each diagonal. */
nq_status nq_model_of_squares(nq_run *run, nq_arena *arena, nq_placement squares, nq_model *model);

/* The same for a whole board, in the run's arena. Square {r, c} is variable r * n + c. */
nq_status nq_model_of_board(nq_run *run, int32_t n, nq_model *model);

/* Marks a position's squares in a model whose variables are numbered that way. */
void nq_model_assume(nq_model *model, nq_position position);

#pragma GCC visibility pop
