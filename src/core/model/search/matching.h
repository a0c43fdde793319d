/* Finds violations of Hall's condition, such as twelve people who share eleven roles, or twelve
 * regions within eleven rows. A search alone takes exponential time to refute such a pigeonhole.
 *
 * Groups are sorted into layers. No two groups of a layer have a variable in common: the rows of a
 * board are one layer, and its columns another. The unfilled exactly-one groups of one layer must
 * each get a different group of any other layer, and a maximum bipartite matching tells whether
 * they can. */
#pragma once

#include "core/model/search/trail.h"

#pragma GCC visibility push(hidden)

typedef struct nq_matcher nq_matcher;

nq_status nq_matcher_start(nq_run *run, nq_trail *trail, nq_matcher **started);

/* Whether there are three layers of exactly-one groups. With two, matching finds all that scaling
 * could, and pruning costs more time than it saves. */
bool nq_has_third_layer(const nq_matcher *self);

/* Sets `crowded` to a group that cannot be matched, if it finds one. With three exact layers of up
 * to 64 groups, it also rules out variables that are in no maximum matching. It backs off while it
 * does neither, and so takes little time where it is of no use. */
nq_status nq_find_crowded_group(nq_run *run, nq_matcher *self, nq_trail *trail, int32_t *crowded);

/* A group's possible variable in the latest matching, or -1. Only a model of two layers has one,
 * as there the matching is a solution, which a search might take very long to stumble on. */
int32_t nq_matched_member(const nq_matcher *self, nq_trail *trail, int32_t group);

#pragma GCC visibility pop
