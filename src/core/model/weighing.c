#include "core/model/weighing.h"

enum { SCALINGS_PER_TEST = 16, UNIT_WEIGHT = 1 << 28 };

/* A share that had sunk lower would take too long to come back. */
static const double LEAST_SHARE = 1e-9;

/* Accurate near 1, where it matters, and always between -4 and 4. */
static double logarithm(double x) {
    double z = (x - 1) / (x + 1);
    return 2 * z * (1 + z * z * (1.0 / 3 + z * z / 5));
}

static void scale_group(const nq_solver *solver, nq_scales *scales, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    double sum = LEAST_SHARE;
    for (int32_t i = 0; i < members.count; i++) {
        sum += scales->shares[members.at[i]];
    }
    double factor = 1 / sum;
    for (int32_t i = 0; i < members.count; i++) {
        scales->shares[members.at[i]] *= factor;
    }
    scales->weights[group] += (int64_t)(UNIT_WEIGHT * logarithm(factor));
}

static nq_status guess_weights(nq_run *run, const nq_solver *solver, nq_scales *scales) {
    const nq_model *model = &solver->network.model;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        double *share = &scales->shares[variable];
        *share = nq_is_possible(solver, variable) ? *share + LEAST_SHARE : 0;
    }
    for (int32_t group = 0; group < model->exact_groups; group++) {
        scales->weights[group] = 0;
    }
    for (int round = 0; round < SCALINGS_PER_TEST; round++) {
        for (int32_t group = 0; group < model->exact_groups; group++) {
            if (nq_is_unfilled(solver, group)) {
                scale_group(solver, scales, group);
                NQ_TRY(nq_tick(run, (uint64_t)nq_model_group(model, group).count));
            }
        }
    }
    return NQ_OK;
}

/* Each variable is counted under its first group, which gives a solution at most one of them. */
static int64_t heaviest_choice(const nq_solver *solver, const nq_scales *scales, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    int64_t heaviest = INT64_MIN;
    for (int32_t i = 0; i < members.count; i++) {
        if (nq_is_possible(solver, members.at[i])) {
            nq_memberships of = solver->network.memberships[members.at[i]];
            int64_t weight = 0;
            for (int32_t k = 0; of.groups[0] == group && k < of.exact_count; k++) {
                weight += scales->weights[of.groups[k]];
            }
            heaviest = weight > heaviest ? weight : heaviest;
        }
    }
    return heaviest;
}

/* Sets `crowded` to the heaviest group if the weights are a proof, or else to -1. */
static nq_status test_weights(nq_run *run, const nq_solver *solver, const nq_scales *scales,
                              int32_t *crowded) {
    const nq_model *model = &solver->network.model;
    int64_t shortfall = 0;
    int32_t heaviest = 0;
    for (int32_t group = 0; group < model->exact_groups; group++) {
        if (nq_is_unfilled(solver, group)) {
            shortfall += scales->weights[group] - heaviest_choice(solver, scales, group);
            heaviest = scales->weights[group] > scales->weights[heaviest] ? group : heaviest;
            NQ_TRY(nq_tick(run, (uint64_t)nq_model_group(model, group).count));
        }
    }
    *crowded = shortfall > 0 ? heaviest : -1;
    return NQ_OK;
}

nq_status nq_weigh_groups(nq_run *run, nq_solver *solver, nq_scales *scales, int32_t *crowded) {
    const nq_model *model = &solver->network.model;
    uint64_t work = SCALINGS_PER_TEST * ((uint64_t)model->starts[model->exact_groups] + 1) / 4;
    uint64_t affordable = (solver->work - scales->work) / work;
    uint64_t tests = solver->depth == 0 ? affordable / 4 : solver->advice && affordable > 0;
    solver->advice = NULL;
    if (tests == 0 || solver->solutions > 0) {
        return NQ_OK;
    }
    if (!scales->shares || !scales->weights) {
        scales->shares = NQ_NEW(solver->arena, double, (size_t)model->variables);
        scales->weights = NQ_NEW(solver->arena, int64_t, (size_t)model->exact_groups);
    }
    if (!scales->shares || !scales->weights) {
        return NQ_NO_MEMORY;
    }
    for (; tests > 0 && *crowded < 0; tests--) {
        NQ_TRY(guess_weights(run, solver, scales));
        NQ_TRY(test_weights(run, solver, scales, crowded));
        scales->work += work;
    }
    solver->advice = scales->shares;
    return NQ_OK;
}
