/* A model rewritten for searching.
 *
 * Excluded variables are gone. A chosen one gets an exactly-one group to itself. One that is in no
 * exactly-one group gets a partner that stands for "no", and a group of the two. So a solution is
 * reached just when every exactly-one group is filled. The model's own exactly-one groups keep
 * their numbers; the added ones follow, and then the at-most-one groups. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* One word of a sparse bit set: variables 64 * word onwards. */
typedef struct {
    uint64_t bits;
    int32_t word;
} nq_chunk;

typedef struct {
    int32_t *groups; /* in rising order, so the exactly-one groups come first */
    int32_t exact_count, count;
} nq_memberships;

typedef struct {
    nq_model model; /* groups over the new variables, with no marks or costs */
    int32_t own_exact_groups;
    int32_t *origins; /* for each variable: the model's number v, or ~v for the partner of v */
    nq_memberships *memberships;
    int32_t *chunk_starts; /* each group's members again, as a sparse bit set */
    nq_chunk *chunks;
} nq_network;

nq_status nq_network_build(nq_run *run, nq_arena *arena, const nq_model *model,
                           nq_network *network);

#pragma GCC visibility pop
