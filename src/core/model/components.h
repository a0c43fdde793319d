/* Splits a model into its connected components, which share no constraint. Their counts multiply
 * and their best costs add, which a search of the whole would find out only by trying every
 * combination. */
#pragma once

#include "core/model/model.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int32_t count;
    const nq_model *model;
    struct nq_component_entry *entries; /* by variable */
    int32_t *next_constraint;
    int32_t *numbers;   /* by variable: its number within its component, or -1 if it is excluded */
    int32_t *variables; /* of the current component */
    nq_model component; /* with room for any of them */
} nq_components;

/* `variables` gives the whole model's number for each of the component's. */
typedef nq_status (*nq_component_visitor)(nq_run *run, const nq_model *component,
                                          const int32_t *variables, void *context);

nq_status nq_find_components(nq_run *run, nq_arena *arena, const nq_model *model,
                             nq_components *components);

/* Visits each, until one gives a status other than NQ_OK. If there are several, the caller must
 * know that the whole has a solution: a constraint with no variable left is in none of them. */
nq_status nq_visit_components(nq_run *run, nq_components *components, nq_component_visitor visit,
                              void *context);

#pragma GCC visibility pop
