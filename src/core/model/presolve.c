#include "core/model/presolve.h"

#include "core/run/arithmetic.h"
#include "core/run/invariant.h"

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t divide_down(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

nq_kind nq_recognize_group(const nq_model *model, int32_t sum) {
    int32_t count = nq_members(model, sum).count;
    const int64_t *weights = nq_weights(model, sum);
    nq_range range = model->ranges[sum];
    int64_t sign = count > 0 && weights[0] < 0 ? -1 : 1;
    range = sign < 0 ? (nq_range){-range.most, -range.least} : range;
    int64_t lightest = 2 * NQ_UNBOUNDED;
    int64_t second = 2 * NQ_UNBOUNDED;
    for (int32_t i = 0; i < count; i++) {
        int64_t weight = sign * weights[i];
        if (weight < 0 || weight < range.least || weight > range.most) {
            return NQ_SUM;
        }
        second = smaller(second, larger(lightest, weight));
        lightest = smaller(lightest, weight);
    }
    if (lightest + second <= range.most || range.most < 0) {
        return NQ_SUM;
    }
    return range.least > 0 ? NQ_EXACTLY_ONE : NQ_AT_MOST_ONE;
}

nq_range nq_activity(const nq_model *model, int32_t constraint) {
    int32_t count = nq_members(model, constraint).count;
    if (model->kinds[constraint] != NQ_SUM) {
        return (nq_range){0, count};
    }
    const int64_t *weights = nq_weights(model, constraint);
    nq_range activity = {0, 0};
    for (int32_t i = 0; i < count; i++) {
        *(weights[i] < 0 ? &activity.least : &activity.most) += weights[i];
    }
    return activity;
}

static void divide_by_gcd(nq_model *model, int32_t sum) {
    int32_t count = nq_members(model, sum).count;
    int64_t *weights = nq_weights(model, sum);
    int64_t divisor = 0;
    for (int32_t i = 0; i < count && divisor != 1; i++) {
        divisor = nq_gcd(divisor, weights[i]);
    }
    if (divisor > 1) {
        for (int32_t i = 0; i < count; i++) {
            weights[i] /= divisor;
        }
        nq_range *range = &model->ranges[sum];
        *range =
            (nq_range){-divide_down(-range->least, divisor), divide_down(range->most, divisor)};
    }
}

void nq_tighten_sum(nq_model *model, int32_t sum) {
    NQ_ASSERT(model->kinds[sum] == NQ_SUM);
    nq_range *range = &model->ranges[sum];
    nq_range activity = nq_activity(model, sum);
    int64_t below = larger(range->least - activity.least, 0); /* how much each end cuts off */
    int64_t above = larger(activity.most - range->most, 0);
    if ((below == 0) != (above == 0)) {
        int64_t *weights = nq_weights(model, sum);
        for (int32_t i = 0; i < nq_members(model, sum).count; i++) {
            weights[i] = larger(smaller(weights[i], below + above), -(below + above));
        }
        activity = nq_activity(model, sum);
    }
    *range = (nq_range){activity.least + below, activity.most - above};
    divide_by_gcd(model, sum);
}

nq_status nq_exclude_dominated(nq_run *run, nq_model *model, int32_t group) {
    NQ_ASSERT(nq_is_exact(model, group));
    bool *is_left = NQ_NEW(&run->arena, bool, (size_t)model->variables);
    if (!is_left) {
        return NQ_NO_MEMORY;
    }
    nq_numbers members = nq_members(model, group);
    int32_t left = 0;
    for (int32_t i = 0; i < members.count; i++) {
        is_left[members.at[i]] = !(model->marks[members.at[i]] & NQ_EXCLUDED);
        left += is_left[members.at[i]];
    }
    for (int32_t other = 0; other < model->constraints; other++) {
        members = nq_members(model, other);
        int32_t shared = 0;
        for (int32_t i = 0; i < members.count; i++) {
            shared += is_left[members.at[i]];
        }
        bool holds_all = shared == left && model->kinds[other] != NQ_SUM;
        for (int32_t i = 0; holds_all && i < members.count; i++) {
            model->marks[members.at[i]] |= is_left[members.at[i]] ? 0 : NQ_EXCLUDED;
        }
        NQ_TRY(nq_tick(run, (uint64_t)members.count + 1));
    }
    nq_release(&run->arena, is_left);
    return NQ_OK;
}
