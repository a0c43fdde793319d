/* Plain backtracking, square by square. The search over bit masks leaps from one queen to the
 * next; this follows it, and tells of the squares in between. */
#pragma once

#include "core/classic/search.h"

#pragma GCC visibility push(hidden)

typedef enum {
    NQ_STEPPER_PLACE,
    NQ_STEPPER_REJECT,
    NQ_STEPPER_REMOVE,
    NQ_STEPPER_SOLUTION
} nq_stepper_action;

typedef struct {
    nq_stepper_action action;
    nq_square square;   /* not for a solution */
    nq_square attacker; /* the topmost, for a rejected square */
} nq_stepper_event;

/* Owns no memory, so it can be copied or dropped at any point. */
typedef struct {
    nq_search search;                    /* one queen ahead */
    nq_square next_queen;                /* in row -1 if there is none */
    nq_square at;                        /* the square to try next */
    int32_t columns[NQ_SEARCH_MAX_SIZE]; /* the queens above it */
    uint64_t tried;
} nq_stepper;

void nq_stepper_start(nq_stepper *steps, int32_t n);

/* False at the end. */
bool nq_stepper_next(nq_stepper *steps, nq_stepper_event *event);

#pragma GCC visibility pop
