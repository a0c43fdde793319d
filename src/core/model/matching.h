/* Sees pigeonholes, which a search alone takes exponential time to refute: twelve people who
 * share eleven roles, or twelve regions within eleven rows.
 *
 * Groups are sorted into layers that have no variable in common, such as the rows and the columns
 * of a board. The unfilled exactly-one groups of one layer must each get a group of any other layer
 * to themselves, and a bipartite matching tells whether they can. */
#pragma once

#include "core/model/solver.h"

#pragma GCC visibility push(hidden)

/* Sets `crowded` to a group that is left without one, if it finds any. With three exact layers of
 * up to 64 groups, it also rules out variables that fit no matching. The less often it does either,
 * the less often it looks, so it takes a small share of the time where it is of no use. */
nq_status nq_find_crowded_group(nq_run *run, nq_solver *solver, int32_t *crowded);

/* A group's possible variable in the latest matching, or -1. Only a model of two layers has one,
 * as there the matching is a solution, which a search might take very long to stumble on. */
int32_t nq_matched_member(nq_solver *solver, int32_t group);

#pragma GCC visibility pop
