/* Sees pigeonholes, which a search alone takes exponential time to refute: twelve people who
 * share eleven roles, or twelve regions within eleven rows.
 *
 * Groups are sorted into layers that have no variable in common, such as the rows and the columns
 * of a board. The unfilled exactly-one groups of one layer must each get a group of any other layer
 * to themselves, and a bipartite matching tells whether they can. */
#pragma once

#include "core/model/search/trail.h"

#pragma GCC visibility push(hidden)

typedef struct nq_matcher nq_matcher;

nq_status nq_matcher_start(nq_run *run, nq_trail *trail, nq_matcher **started);

/* With only two exact layers, matching them says all that scaling could, and pruning does not repay
 * its time. */
bool nq_has_third_layer(const nq_matcher *self);

/* Sets `crowded` to a group that is left without one, if it finds any. With three exact layers of
 * up to 64 groups, it also rules out variables that fit no matching. The less often it does either,
 * the less often it looks, so it takes a small share of the time where it is of no use. */
nq_status nq_find_crowded_group(nq_run *run, nq_matcher *self, nq_trail *trail, int32_t *crowded);

/* A group's possible variable in the latest matching, or -1. Only a model of two layers has one,
 * as there the matching is a solution, which a search might take very long to stumble on. */
int32_t nq_matched_member(const nq_matcher *self, nq_trail *trail, int32_t group);

#pragma GCC visibility pop
