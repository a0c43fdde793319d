/* Finds Hall sets: units of one kind whose open cells lie within some units of another kind, and
 * that need as many queens as those do, or more. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_units inner, outer; /* every open cell of the inner units is in an outer one */
    bool is_impossible;    /* the inner units need more */
} nq_hall_set;

/* These go by the latest survey, in which every unit that needs a queen must have an open cell, and
 * no other may. They find only a set that rules a cell out, or that is impossible. */

/* One unit within another. */
bool nq_find_confined(const nq_reasoner *reasoner, nq_hall_set *set);

/* An impossible set if there is any, and else the smallest. */
bool nq_find_set(const nq_reasoner *reasoner, nq_hall_set *set);

#pragma GCC visibility pop
