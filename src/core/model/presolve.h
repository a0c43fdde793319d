/* Rewrites that keep a model's solutions, and make them easier to find. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* The kind of group that a sum amounts to, or else NQ_SUM. */
nq_kind nq_recognize_group(const nq_model *model, int32_t sum);

/* The least and the most that a constraint's members can come to. */
nq_range nq_activity(const nq_model *model, int32_t constraint);

/* Makes a sum's linear relaxation as tight as it can be made on its own: the range lies within the
 * activity, the weights have no common factor, and none is larger than it takes to meet the range.
 * A sum that cannot hold may be left with an empty range. */
void nq_tighten_sum(nq_model *model, int32_t sum);

/* Excludes the other members of each group that holds all that is left of an exactly-one group. */
nq_status nq_exclude_dominated(nq_run *run, nq_model *model, int32_t group);

#pragma GCC visibility pop
