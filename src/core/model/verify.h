/* Checks a solution against a model's definition, sharing no code with the searches. Only
 * assertions use it. */
#pragma once

#include <stdlib.h>

#include "core/model/model.h"
#include "core/run/sort.h"

static inline bool nq_is_chosen_in(nq_numbers solution, int32_t variable) {
    return bsearch(&variable, solution.at, (size_t)solution.count, sizeof variable,
                   nq_compare_int32) != NULL;
}

/* The solution is its chosen variables, in rising order. */
static inline bool nq_is_solution(const nq_model *model, nq_numbers solution) {
    bool holds = true;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        uint8_t marks = model->marks[variable];
        holds &= !marks || marks == (nq_is_chosen_in(solution, variable) ? NQ_CHOSEN : NQ_EXCLUDED);
    }
    for (int32_t constraint = 0; constraint < model->constraints; constraint++) {
        int64_t total = 0;
        for (int32_t i = model->starts[constraint]; i < model->starts[constraint + 1]; i++) {
            int64_t weight = model->kinds[constraint] == NQ_SUM ? model->weights[i] : 1;
            total += nq_is_chosen_in(solution, model->members[i]) ? weight : 0;
        }
        nq_range range = nq_range_of(model, constraint);
        holds &= total >= range.least && total <= range.most;
    }
    return holds;
}
