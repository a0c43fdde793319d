#include "core/model/twins.h"

/* The variables that the groups so far do not tell apart. Family 0 is of those in no group. */
typedef struct {
    int32_t size;
    int32_t in_group; /* how many are in the group at hand */
    int32_t heir;     /* the family that those move to, or 0 before the first has */
} family;

typedef struct {
    int32_t *family_of;
    family *families; /* none but the first is ever empty, so there is one at most for a variable */
    int32_t count;
} kinship;

/* Splits each family into those in the group and the rest. */
static nq_status split(nq_run *run, kinship *self, nq_numbers members) {
    for (int32_t i = 0; i < members.count; i++) {
        self->families[self->family_of[members.at[i]]].in_group++;
        NQ_TRY(nq_tick(run, 4));
    }
    for (int32_t i = 0; i < members.count; i++) {
        int32_t *number = &self->family_of[members.at[i]];
        family *old = &self->families[*number];
        if (old->heir == 0) {
            old->heir = *number > 0 && old->in_group == old->size ? *number : ++self->count;
        }
        *number = old->heir;
        self->families[*number].size++;
        old->size--;
        old->heir = --old->in_group > 0 ? old->heir : 0;
        NQ_TRY(nq_tick(run, 4));
    }
    return nq_tick(run, 1);
}

nq_status nq_model_merge_twins(nq_run *run, nq_arena *arena, const nq_model *model,
                               nq_model *merged, int32_t **weights) {
    size_t variables = (size_t)model->variables;
    kinship self = {NQ_NEW(arena, int32_t, variables), NQ_NEW(arena, family, variables + 1), 0};
    int32_t *first_of = NQ_NEW(arena, int32_t, variables + 1); /* by family, counted from 1 */
    int32_t *counts = NQ_NEW(arena, int32_t, variables);
    *weights = NULL;
    if (!self.family_of || !self.families || !first_of || !counts) {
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
        int32_t number = model->marks[variable] ? 0 : self.family_of[variable];
        bool is_first = number == 0 || first_of[number] == 0;
        first_of[number] = is_first ? variable + 1 : first_of[number];
        counts[first_of[number] - 1]++;
        merged->marks[variable] = is_first ? model->marks[variable] : NQ_EXCLUDED;
        *weights = is_first ? *weights : counts;
        NQ_TRY(nq_tick(run, 4));
    }
    return NQ_OK;
}
