/* Counts a model's solutions. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

/* Counts up to `limit`. With UINT64_MAX, a count past INT64_MAX is NQ_OVERFLOW. */
nq_status nq_model_count(nq_run *run, const nq_model *model, uint64_t limit, uint64_t *total);

#pragma GCC visibility pop
