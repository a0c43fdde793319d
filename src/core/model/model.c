#include "core/model/model.h"

#include <string.h>

nq_status nq_model_start(nq_arena *arena, int32_t variables, nq_model_room room, nq_model *model) {
    *model = (nq_model){.variables = variables,
                        .kinds = NQ_NEW(arena, uint8_t, room.constraints),
                        .starts = NQ_NEW(arena, int32_t, room.constraints + 1),
                        .members = NQ_NEW(arena, int32_t, room.members),
                        .marks = NQ_NEW(arena, uint8_t, (size_t)variables)};
    if (room.has_sums) {
        model->weights = NQ_NEW(arena, int64_t, room.members);
        model->ranges = NQ_NEW(arena, nq_range, room.constraints);
        NQ_TRY(model->weights && model->ranges ? NQ_OK : NQ_NO_MEMORY);
    }
    return model->kinds && model->starts && model->members && model->marks ? NQ_OK : NQ_NO_MEMORY;
}

nq_model_room nq_room_of(const nq_model *model) {
    size_t constraints = (size_t)model->constraints;
    return (nq_model_room){constraints, (size_t)model->starts[constraints],
                           memchr(model->kinds, NQ_SUM, constraints) != NULL};
}

void nq_model_require(nq_model *model, int32_t count) {
    int32_t sum = model->constraints - 1;
    model->kinds[sum] = NQ_SUM;
    model->ranges[sum] = (nq_range){count, count};
    for (int32_t i = 0; i < nq_members(model, sum).count; i++) {
        nq_weights(model, sum)[i] = 1;
    }
}

void nq_model_copy_constraint(nq_model *model, const nq_model *from, int32_t constraint,
                              const int32_t *numbers) {
    nq_kind kind = from->kinds[constraint];
    if (kind == NQ_SUM) {
        model->ranges[model->constraints] = from->ranges[constraint];
    }
    nq_model_open(model, kind);
    int32_t next = model->starts[model->constraints];
    for (int32_t i = from->starts[constraint], end = from->starts[constraint + 1]; i < end; i++) {
        int32_t variable = numbers ? numbers[from->members[i]] : from->members[i];
        if (variable >= 0) {
            if (kind == NQ_SUM) {
                model->weights[next] = from->weights[i];
            }
            model->members[next++] = variable;
        }
    }
    model->starts[model->constraints] = next;
}

nq_status nq_model_copy_marks(nq_arena *arena, const nq_model *model, nq_model *copy) {
    uint8_t *marks = NQ_NEW(arena, uint8_t, (size_t)model->variables);
    if (!marks) {
        return NQ_NO_MEMORY;
    }
    memcpy(marks, model->marks, (size_t)model->variables);
    *copy = *model;
    copy->marks = marks;
    return NQ_OK;
}

int32_t nq_count_kind(const nq_model *model, nq_kind kind) {
    int32_t count = 0;
    for (int32_t constraint = 0; constraint < model->constraints; constraint++) {
        count += model->kinds[constraint] == kind;
    }
    return count;
}

void nq_flag_required(const nq_model *model, bool *is_required) {
    for (int32_t constraint = 0; constraint < model->constraints; constraint++) {
        nq_numbers members = nq_members(model, constraint);
        for (int32_t i = 0; nq_is_exact(model, constraint) && i < members.count; i++) {
            is_required[members.at[i]] = true;
        }
    }
}
