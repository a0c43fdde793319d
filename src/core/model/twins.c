/* Finds twins by partition refinement: each group splits every class of variables in two. */
#include "core/model/twins.h"

#include "core/run/invariant.h"

/* The variables that the groups so far do not tell apart. Class 0 is of those in no group. */
typedef struct {
    int32_t size;
    int32_t in_group; /* how many are in the group at hand */
    int32_t split_to; /* the class that those move to, or 0 before the first has */
} twin_class;

typedef struct {
    int32_t *class_of;
    twin_class *classes; /* only class 0 can be empty, so one for each variable is enough */
    int32_t count;
} partition;

/* Splits each class into those in the group and the rest. */
static nq_status split(nq_run *run, partition *self, nq_numbers members) {
    for (int32_t i = 0; i < members.count; i++) {
        self->classes[self->class_of[members.at[i]]].in_group++;
        NQ_TRY(nq_tick(run, 4));
    }
    for (int32_t i = 0; i < members.count; i++) {
        int32_t *number = &self->class_of[members.at[i]];
        twin_class *old = &self->classes[*number];
        NQ_ASSERT(old->in_group > 0 && (*number == 0 || old->in_group <= old->size));
        if (old->split_to == 0) {
            old->split_to = *number > 0 && old->in_group == old->size ? *number : ++self->count;
        }
        *number = old->split_to;
        self->classes[*number].size++;
        old->size--;
        old->split_to = --old->in_group > 0 ? old->split_to : 0;
        NQ_TRY(nq_tick(run, 4));
    }
    return nq_tick(run, 1);
}

nq_status nq_model_merge_twins(nq_run *run, nq_arena *arena, const nq_model *model,
                               nq_model *merged, int32_t **weights) {
    size_t variables = (size_t)model->variables;
    partition self = {NQ_NEW(arena, int32_t, variables), NQ_NEW(arena, twin_class, variables + 1),
                      0};
    int32_t *first_of = NQ_NEW(arena, int32_t, variables + 1); /* by class, counted from 1 */
    int32_t *counts = NQ_NEW(arena, int32_t, variables);
    *weights = NULL;
    if (!self.class_of || !self.classes || !first_of || !counts) {
        return NQ_NO_MEMORY;
    }
    NQ_TRY(nq_model_copy_marks(arena, model, merged));
    for (int32_t group = 0; group < model->constraints; group++) {
        nq_numbers members = nq_members(model, group);
        bool always_holds = model->kinds[group] == NQ_AT_MOST_ONE && members.count == 1;
        if (model->kinds[group] == NQ_SUM) {
            for (int32_t i = 0; i < members.count; i++) {
                NQ_TRY(split(run, &self, (nq_numbers){members.at + i, 1}));
            }
        } else {
            NQ_TRY(always_holds ? nq_tick(run, 1) : split(run, &self, members));
        }
    }
    for (int32_t variable = 0; variable < model->variables; variable++) {
        int32_t number = model->marks[variable] ? 0 : self.class_of[variable];
        bool is_first = number == 0 || first_of[number] == 0;
        first_of[number] = is_first ? variable + 1 : first_of[number];
        counts[first_of[number] - 1]++;
        merged->marks[variable] = is_first ? model->marks[variable] : NQ_EXCLUDED;
        *weights = is_first ? *weights : counts;
        NQ_TRY(nq_tick(run, 4));
    }
    return NQ_OK;
}
