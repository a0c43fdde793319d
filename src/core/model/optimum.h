/* The outcome of an optimization, finished or not. */
#pragma once

#include "core/model/model.h"

typedef struct {
    nq_numbers solution; /* the best so far; `at` is NULL if there is none */
    int64_t cost;
    int64_t bound; /* no solution is better than this */
} nq_optimum;
