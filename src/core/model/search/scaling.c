#include "core/model/search/scaling.h"

enum { SCALINGS_PER_TEST = 16 };
static const double UNIT_WEIGHT = 1 << 28;

/* A fraction that had sunk lower would take too many rounds to come back. */
static const double LEAST_FRACTION = 1e-9;

/* Accurate near 1, where it matters, and always between -4 and 4. */
static double logarithm(double x) {
    double z = (x - 1) / (x + 1);
    return 2 * z * (1 + z * z * (1.0 / 3 + z * z / 5));
}

static void scale_group(const nq_trail *trail, nq_scaling *scaling, int32_t group) {
    nq_numbers members = nq_members(&trail->network.model, group);
    double sum = LEAST_FRACTION;
    for (int32_t i = 0; i < members.count; i++) {
        sum += scaling->fractions[members.at[i]];
    }
    double factor = 1 / sum;
    for (int32_t i = 0; i < members.count; i++) {
        scaling->fractions[members.at[i]] *= factor;
    }
    scaling->weights[group] += (int64_t)(UNIT_WEIGHT * logarithm(factor));
}

static nq_status guess_weights(nq_run *run, const nq_trail *trail, nq_scaling *scaling) {
    const nq_model *model = &trail->network.model;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        double *fraction = &scaling->fractions[variable];
        *fraction = nq_is_possible(trail, variable) ? *fraction + LEAST_FRACTION : 0;
    }
    for (int32_t group = 0; group < trail->network.choices; group++) {
        scaling->weights[group] = 0;
    }
    for (int round = 0; round < SCALINGS_PER_TEST; round++) {
        for (int32_t group = 0; group < trail->network.choices; group++) {
            if (nq_is_unfilled(trail, group)) {
                scale_group(trail, scaling, group);
                NQ_TRY(nq_tick(run, (uint64_t)nq_members(model, group).count));
            }
        }
    }
    return NQ_OK;
}

/* Each variable is counted under its first group, which gives a solution at most one of them. */
static int64_t heaviest_choice(const nq_trail *trail, const nq_scaling *scaling, int32_t group) {
    nq_numbers members = nq_members(&trail->network.model, group);
    int64_t heaviest = INT64_MIN;
    for (int32_t i = 0; i < members.count; i++) {
        if (nq_is_possible(trail, members.at[i])) {
            nq_memberships of = trail->network.memberships[members.at[i]];
            int64_t weight = 0;
            for (int32_t k = 0; of.groups[0] == group && k < of.exact_count; k++) {
                weight += scaling->weights[of.groups[k]];
            }
            heaviest = weight > heaviest ? weight : heaviest;
        }
    }
    return heaviest;
}

/* Sets `crowded` to the heaviest group if the weights are a proof, or else to -1. */
static nq_status test_weights(nq_run *run, const nq_trail *trail, const nq_scaling *scaling,
                              int32_t *crowded) {
    const nq_model *model = &trail->network.model;
    int64_t shortfall = 0;
    int32_t heaviest = 0;
    for (int32_t group = 0; group < trail->network.choices; group++) {
        if (nq_is_unfilled(trail, group)) {
            shortfall += scaling->weights[group] - heaviest_choice(trail, scaling, group);
            heaviest = scaling->weights[group] > scaling->weights[heaviest] ? group : heaviest;
            NQ_TRY(nq_tick(run, (uint64_t)nq_members(model, group).count));
        }
    }
    *crowded = shortfall > 0 ? heaviest : -1;
    return NQ_OK;
}

nq_status nq_scale_groups(nq_run *run, nq_trail *trail, nq_scaling *scaling, int32_t *crowded) {
    const nq_model *model = &trail->network.model;
    uint64_t work = SCALINGS_PER_TEST * ((uint64_t)model->starts[trail->network.choices] + 1) / 4;
    uint64_t tests_in_budget = (trail->work - scaling->work) / work;
    uint64_t tests =
        trail->depth == 0 ? tests_in_budget / 4 : scaling->guide && tests_in_budget > 0;
    scaling->guide = NULL;
    if (tests == 0) {
        return NQ_OK;
    }
    if (!scaling->fractions || !scaling->weights) {
        scaling->fractions = NQ_NEW(trail->arena, double, (size_t)model->variables);
        scaling->weights = NQ_NEW(trail->arena, int64_t, (size_t)trail->network.choices);
    }
    if (!scaling->fractions || !scaling->weights) {
        return NQ_NO_MEMORY;
    }
    for (; tests > 0 && *crowded < 0; tests--) {
        NQ_TRY(guess_weights(run, trail, scaling));
        NQ_TRY(test_weights(run, trail, scaling, crowded));
        scaling->work += work;
    }
    scaling->guide = scaling->fractions;
    return NQ_OK;
}
