#include "core/model/search/sums.h"

#include "core/model/presolve.h"
#include "core/run/invariant.h"
#include "core/run/sort.h"

typedef struct nq_sum_term {
    int64_t weight;
    int32_t item; /* a literal, or a knapsack */
} term;

typedef struct nq_sum_knapsack {
    int64_t slack, heaviest;
    int32_t first, end; /* of its terms */
    int32_t next;       /* while it is pending, the first term that has not been looked at */
    int32_t sum;
    int32_t last_used_by;
    bool is_pending;
} knapsack;

static void wake(nq_sums *sums, int32_t number) {
    knapsack *self = &sums->knapsacks[number];
    if (self->slack < self->heaviest && !self->is_pending) {
        self->is_pending = true;
        self->next = self->first;
        sums->pending.at[sums->pending.count++] = number;
    }
}

static void assign(nq_sums *sums, nq_trail *trail, int32_t variable, bool value) {
    int32_t literal = 2 * variable + value;
    if (sums->is_assigned[variable]) {
        return;
    }
    sums->is_assigned[variable] = true;
    sums->assigned.at[sums->assigned.count++] = literal;
    for (int32_t i = sums->use_starts[literal]; i < sums->use_starts[literal + 1]; i++) {
        knapsack *used = &sums->knapsacks[sums->uses[i].item];
        used->slack -= sums->uses[i].weight;
        used->last_used_by = variable;
        wake(sums, sums->uses[i].item);
    }
    trail->work += (uint64_t)(sums->use_starts[literal + 1] - sums->use_starts[literal]) + 1;
}

/* A chosen variable is among the removed ones too, so those come second. */
static void catch_up(nq_sums *sums, nq_trail *trail) {
    for (; sums->seen.chosen_count < trail->chosen.count; sums->seen.chosen_count++) {
        assign(sums, trail, trail->chosen.at[sums->seen.chosen_count], true);
    }
    for (; sums->seen.removed_count < trail->removed_count; sums->seen.removed_count++) {
        nq_chunk chunk = trail->removed[sums->seen.removed_count];
        for (; chunk.bits; chunk.bits &= chunk.bits - 1) {
            assign(sums, trail, nq_lowest_variable(chunk), false);
        }
    }
}

static void drop_pending(nq_sums *sums) {
    sums->knapsacks[sums->pending.at[--sums->pending.count]].is_pending = false;
}

nq_implication nq_sums_propagate(nq_sums *sums, nq_trail *trail) {
    catch_up(sums, trail);
    for (; sums->pending.count > 0; drop_pending(sums)) {
        knapsack *self = &sums->knapsacks[sums->pending.at[sums->pending.count - 1]];
        if (self->slack < 0) {
            return (nq_implication){NQ_VIOLATED, self->sum, self->last_used_by};
        }
        for (; self->next < self->end && sums->terms[self->next].weight > self->slack;
             self->next++) {
            int32_t literal = sums->terms[self->next].item;
            trail->work++;
            if (nq_is_possible(trail, literal / 2)) {
                return (nq_implication){literal % 2 ? NQ_MUST_RULE_OUT : NQ_MUST_CHOOSE, self->sum,
                                        literal / 2};
            }
        }
    }
    return (nq_implication){NQ_NO_IMPLICATION, -1, -1};
}

void nq_sums_undo(nq_sums *sums, const nq_trail *trail) {
    for (; sums->assigned.count > 0; sums->assigned.count--) {
        int32_t literal = sums->assigned.at[sums->assigned.count - 1];
        if (!nq_is_possible(trail, literal / 2)) {
            break;
        }
        sums->is_assigned[literal / 2] = false;
        for (int32_t i = sums->use_starts[literal]; i < sums->use_starts[literal + 1]; i++) {
            sums->knapsacks[sums->uses[i].item].slack += sums->uses[i].weight;
        }
    }
    /* The search decides only after the sums have propagated all of the trail. */
    NQ_ASSERT(sums->seen.chosen_count >= trail->chosen.count);
    NQ_ASSERT(sums->seen.removed_count >= trail->removed_count);
    sums->seen = (nq_level){trail->removed_count, trail->chosen.count};
    while (sums->pending.count > 0) {
        drop_pending(sums);
    }
}

static int heavier_first(const void *first, const void *second) {
    return nq_order(((const term *)second)->weight, ((const term *)first)->weight);
}

/* Adds the knapsack for the upper or lower end of a sum, unless that end cuts nothing off. */
static nq_status add_knapsack(nq_run *run, const nq_model *model, int32_t sum, bool is_upper,
                              nq_sums *sums, int32_t *count) {
    nq_range range = model->ranges[sum], activity = nq_activity(model, sum);
    int64_t slack = is_upper ? range.most - activity.least : activity.most - range.least;
    if (slack >= activity.most - activity.least) {
        return NQ_OK;
    }
    nq_numbers members = nq_members(model, sum);
    int32_t first = *count > 0 ? sums->knapsacks[*count - 1].end : 0;
    term *terms = sums->terms + first;
    for (int32_t i = 0; i < members.count; i++) {
        int64_t weight = nq_weights(model, sum)[i];
        int32_t literal = 2 * members.at[i] + ((weight > 0) == is_upper);
        terms[i] = (term){weight > 0 ? weight : -weight, literal};
        sums->use_starts[literal + 2]++;
    }
    NQ_TRY(nq_sort(run, terms, (size_t)members.count, sizeof *terms, heavier_first));
    sums->knapsacks[*count] = (knapsack){.slack = range.least > range.most ? -1 : slack,
                                         .heaviest = members.count > 0 ? terms[0].weight : 0,
                                         .first = first,
                                         .end = first + members.count,
                                         .sum = sum,
                                         .last_used_by = -1};
    wake(sums, (*count)++);
    return nq_tick(run, 4 * (uint64_t)members.count + 1);
}

nq_status nq_sums_start(nq_run *run, nq_trail *trail, nq_sums *sums) {
    const nq_model *model = &trail->network.model;
    int32_t first = trail->network.groups, count = 0;
    size_t knapsacks = 2 * (size_t)(model->constraints - first);
    size_t terms = 2 * (size_t)(model->starts[model->constraints] - model->starts[first]);
    size_t variables = (size_t)model->variables;
    bool has_room = true;
    *sums = (nq_sums){0};
    sums->knapsacks = NQ_TAKE(trail->arena, knapsack, knapsacks, &has_room);
    sums->terms = NQ_TAKE(trail->arena, term, terms, &has_room);
    sums->uses = NQ_TAKE(trail->arena, term, terms, &has_room);
    sums->use_starts = NQ_TAKE(trail->arena, int32_t, 2 * variables + 2, &has_room);
    sums->assigned.at = NQ_TAKE(trail->arena, int32_t, variables, &has_room);
    sums->is_assigned = NQ_TAKE(trail->arena, bool, variables, &has_room);
    sums->pending.at = NQ_TAKE(trail->arena, int32_t, knapsacks, &has_room);
    if (!has_room) {
        return NQ_NO_MEMORY;
    }
    for (int32_t sum = first; sum < model->constraints; sum++) {
        NQ_TRY(add_knapsack(run, model, sum, true, sums, &count));
        NQ_TRY(add_knapsack(run, model, sum, false, sums, &count));
    }
    int32_t *ends = sums->use_starts + 1; /* while they fill, each literal's next free place */
    for (size_t literal = 1; literal < 2 * variables; literal++) {
        ends[literal] += ends[literal - 1];
    }
    for (int32_t number = 0; number < count; number++) {
        for (int32_t i = sums->knapsacks[number].first; i < sums->knapsacks[number].end; i++) {
            sums->uses[ends[sums->terms[i].item]++] = (term){sums->terms[i].weight, number};
            NQ_TRY(nq_tick(run, 2));
        }
    }
    return NQ_OK;
}
