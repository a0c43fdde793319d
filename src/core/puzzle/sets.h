/* Finds k units whose open cells lie within k units of another kind, or within fewer. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_units inner, outer; /* every open cell of the inner units is in an outer one */
} nq_set;

/* These go by the latest survey, in which every unit without a queen must have an open cell. They
 * find only a set that rules a cell out, or that is impossible. */

/* A set of one. */
bool nq_find_confined(const nq_reasoner *reasoner, nq_set *set);

/* An impossible set if there is any, and else the smallest. */
bool nq_find_set(const nq_reasoner *reasoner, nq_set *set);

static inline bool nq_is_impossible(nq_set set) {
    return __builtin_popcountll(set.outer.bits) < __builtin_popcountll(set.inner.bits);
}

#pragma GCC visibility pop
