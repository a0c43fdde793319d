/* Twins are unmarked variables that are in just the same groups, of which there is at least one,
 * and in no sum. A solution holds at most one of a set of twins, and any would do. So a count needs
 * to try only the first, where a search of them all would rule out their groups again for each. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* `merged` shares the model's groups, but excludes every twin after the first. `weights` tells, for
 * each variable left, how many it stands for; it is NULL if there are no twins. */
nq_status nq_model_merge_twins(nq_run *run, nq_arena *arena, const nq_model *model,
                               nq_model *merged, int32_t **weights);

#pragma GCC visibility pop
