#include "core/model/matching.h"

#include "core/model/weighing.h"

enum { MOST_LAYERS = 6, MOST_PATIENCE = 128, MOST_PRUNED = 64, NONE = -1 };

typedef struct {
    bool is_exact;
    nq_numbers groups;  /* listed only for an exact layer */
    int32_t *group_of;  /* for each variable: 1 + its group in this layer, or 0 */
    int32_t *witnesses; /* for each exact group: 1 + the variable that matches it to this layer */
} layer;

/* A group's part in one matching. The fields are stale unless their number is the current one. */
typedef struct {
    uint64_t taken_in, reached_in;
    int32_t owner;                     /* the group matched to this one */
    int32_t place;                     /* of an exact group, in its layer's list */
    int32_t reached_from, reached_via; /* the group that wants this one, and by which variable */
} seat;

typedef struct nq_matcher {
    layer layers[MOST_LAYERS];
    int layer_count;
    seat *seats;
    int32_t *queue;
    uint64_t matching, path; /* the current numbers */
    uint64_t work;
    uint64_t patience, next_look; /* it looks again after `patience` times a look's work */
    nq_scales scales;
} matcher;

static bool fits(const layer *into, nq_numbers members, bool is_exact) {
    bool is_apart = into->is_exact == is_exact;
    for (int32_t i = 0; is_apart && i < members.count; i++) {
        is_apart = into->group_of[members.at[i]] == 0;
    }
    return is_apart;
}

static nq_status add_layer(nq_solver *solver, matcher *self, bool is_exact) {
    const nq_model *model = &solver->network.model;
    size_t exact_groups = (size_t)solver->network.own_exact_groups;
    layer added = {is_exact,
                   {NQ_NEW(solver->arena, int32_t, is_exact ? exact_groups : 0), 0},
                   NQ_NEW(solver->arena, int32_t, (size_t)model->variables),
                   NQ_NEW(solver->arena, int32_t, exact_groups)};
    self->layers[self->layer_count++] = added;
    return added.groups.at && added.group_of && added.witnesses ? NQ_OK : NQ_NO_MEMORY;
}

/* Puts a group into the first layer where it fits, if any. */
static nq_status place_group(nq_solver *solver, matcher *self, int32_t group) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    bool is_exact = group < solver->network.own_exact_groups;
    if (members.count < 2 || (!is_exact && group < solver->network.model.exact_groups)) {
        return NQ_OK;
    }
    int index = 0;
    while (index < self->layer_count && !fits(&self->layers[index], members, is_exact)) {
        index++;
    }
    if (index == MOST_LAYERS) {
        return NQ_OK;
    }
    if (index == self->layer_count) {
        NQ_TRY(add_layer(solver, self, is_exact));
    }
    layer *home = &self->layers[index];
    for (int32_t i = 0; i < members.count; i++) {
        home->group_of[members.at[i]] = group + 1;
    }
    if (is_exact) {
        self->seats[group].place = home->groups.count;
        home->groups.at[home->groups.count++] = group;
    }
    return NQ_OK;
}

static nq_status start_matcher(nq_run *run, nq_solver *solver) {
    const nq_model *model = &solver->network.model;
    matcher *self = NQ_NEW(solver->arena, matcher, 1);
    seat *seats = NQ_NEW(solver->arena, seat, (size_t)model->groups);
    int32_t *queue = NQ_NEW(solver->arena, int32_t, (size_t)model->exact_groups);
    if (!self || !seats || !queue) {
        return NQ_NO_MEMORY;
    }
    *self = (matcher){.seats = seats, .queue = queue};
    for (int32_t group = 0; group < model->groups; group++) {
        NQ_TRY(place_group(solver, self, group));
        NQ_TRY(nq_tick(run, 4 * (uint64_t)nq_model_group(model, group).count + 1));
    }
    solver->matcher = self;
    return NQ_OK;
}

/* A variable outside the layer needs no seat. */
static bool is_vacant(const matcher *self, const layer *to, int32_t variable) {
    int32_t target = to->group_of[variable] - 1;
    return target == NONE || self->seats[target].taken_in != self->matching;
}

static void take_seat(matcher *self, const layer *to, int32_t group, int32_t variable) {
    int32_t target = to->group_of[variable] - 1;
    to->witnesses[group] = variable + 1;
    if (target != NONE) {
        self->seats[target].taken_in = self->matching;
        self->seats[target].owner = group;
    }
}

/* Moves a group to a vacant seat, the group that wanted its old seat into that, and so on. */
static void shift_seats(matcher *self, const layer *to, int32_t group, int32_t variable) {
    while (to->witnesses[group] != 0) {
        const seat *old = &self->seats[to->group_of[to->witnesses[group] - 1] - 1];
        take_seat(self, to, group, variable);
        group = old->reached_from;
        variable = old->reached_via;
    }
    take_seat(self, to, group, variable);
}

/* A breadth-first search for a chain of moves that seats one more group. */
static bool seat_group(nq_solver *solver, const layer *to, int32_t newcomer) {
    matcher *self = solver->matcher;
    int32_t queued = 0;
    self->path++;
    self->queue[queued++] = newcomer;
    for (int32_t next = 0; next < queued; next++) {
        int32_t group = self->queue[next];
        nq_numbers members = nq_model_group(&solver->network.model, group);
        self->work += (uint64_t)members.count;
        for (int32_t i = 0; i < members.count; i++) {
            int32_t variable = members.at[i];
            if (!nq_is_possible(solver, variable)) {
                continue;
            }
            if (is_vacant(self, to, variable)) {
                shift_seats(self, to, group, variable);
                return true;
            }
            seat *wanted = &self->seats[to->group_of[variable] - 1];
            if (wanted->reached_in != self->path) {
                wanted->reached_in = self->path;
                wanted->reached_from = group;
                wanted->reached_via = variable;
                self->queue[queued++] = wanted->owner;
            }
        }
    }
    return false;
}

/* Starts from the last matching, as most of it usually still holds. */
static nq_status match_layers(nq_run *run, nq_solver *solver, const layer *from, const layer *to,
                              int32_t *crowded) {
    matcher *self = solver->matcher;
    self->matching++;
    self->work += (uint64_t)from->groups.count;
    for (int32_t i = 0; i < from->groups.count; i++) {
        int32_t group = from->groups.at[i];
        int32_t witness = to->witnesses[group] - 1;
        to->witnesses[group] = 0;
        if (witness != NONE && nq_is_possible(solver, witness) && is_vacant(self, to, witness)) {
            take_seat(self, to, group, witness);
        }
    }
    for (int32_t i = 0; i < from->groups.count && *crowded == NONE; i++) {
        int32_t group = from->groups.at[i];
        uint64_t work_before = self->work;
        if (nq_is_unfilled(solver, group) && to->witnesses[group] == 0 &&
            !seat_group(solver, to, group)) {
            *crowded = group;
        }
        NQ_TRY(nq_tick(run, self->work - work_before + 1));
    }
    return NQ_OK;
}

/* The group that a variable would unseat, as a bit; all of them if its seat is vacant. */
static uint64_t unseated_by(const matcher *self, const layer *to, int32_t variable) {
    if (is_vacant(self, to, variable)) {
        return UINT64_MAX;
    }
    return UINT64_C(1) << self->seats[self->seats[to->group_of[variable] - 1].owner].place;
}

/* k groups within k seats leave those to nobody else. So after a full matching, a variable can go
 * unless the group it unseats has a chain of moves to a vacant seat, or to the one given up. */
static nq_status prune(nq_run *run, nq_solver *solver, const layer *from, const layer *to) {
    matcher *self = solver->matcher;
    int32_t count = from->groups.count;
    if (count == 0 || count > MOST_PRUNED) {
        return NQ_OK;
    }
    uint64_t work_before = self->work;
    uint64_t reaches[MOST_PRUNED] = {0};
    for (int32_t i = 0; i < count; i++) {
        nq_numbers members = nq_model_group(&solver->network.model, from->groups.at[i]);
        for (int32_t k = 0; k < members.count; k++) {
            if (nq_is_possible(solver, members.at[k])) {
                reaches[i] |= unseated_by(self, to, members.at[k]);
            }
        }
        self->work += 2 * (uint64_t)members.count + (uint64_t)count;
    }
    for (int32_t via = 0; via < count; via++) {
        for (int32_t i = 0; i < count; i++) {
            reaches[i] |= reaches[via] & -(reaches[i] >> via & 1);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        nq_numbers members = nq_model_group(&solver->network.model, from->groups.at[i]);
        for (int32_t k = 0; k < members.count; k++) {
            int32_t variable = members.at[k];
            if (nq_is_possible(solver, variable) && !is_vacant(self, to, variable) &&
                !(reaches[__builtin_ctzll(unseated_by(self, to, variable))] >> i & 1)) {
                nq_solver_rule_out(solver, variable);
            }
        }
    }
    return nq_tick(run, self->work - work_before);
}

nq_status nq_find_crowded_group(nq_run *run, nq_solver *solver, int32_t *crowded) {
    if (!solver->matcher) {
        NQ_TRY(start_matcher(run, solver));
    }
    matcher *self = solver->matcher;
    /* With only two exact layers, matching them says all that weighing could, and pruning does not
     * repay its time. */
    bool has_third_layer = self->layer_count > 2 && self->layers[2].is_exact;
    if (has_third_layer) {
        NQ_TRY(nq_weigh_groups(run, solver, &self->scales, crowded));
    }
    if (solver->work < self->next_look) {
        return NQ_OK;
    }
    self->work = 0;
    int32_t removed_before = solver->removed_count;
    const layer *end = self->layers + self->layer_count;
    for (const layer *from = self->layers; from < end; from++) {
        for (const layer *to = self->layers; to < end && *crowded == NONE; to++) {
            if (from != to) {
                NQ_TRY(match_layers(run, solver, from, to, crowded));
                NQ_TRY(has_third_layer && *crowded == NONE ? prune(run, solver, from, to) : NQ_OK);
            }
        }
    }
    bool was_of_use = *crowded != NONE || solver->removed_count > removed_before;
    self->patience = was_of_use ? 0 : self->patience + (self->patience < MOST_PATIENCE);
    self->next_look = solver->work + self->patience * self->work;
    return NQ_OK;
}

int32_t nq_matched_member(nq_solver *solver, int32_t group) {
    const matcher *self = solver->matcher;
    if (!self || self->layer_count != 2) {
        return NONE;
    }
    nq_numbers members = nq_model_group(&solver->network.model, group);
    solver->work += (uint64_t)members.count;
    for (int32_t i = 0; self->layers[0].is_exact && i < members.count; i++) {
        int32_t variable = members.at[i];
        int32_t owner = self->layers[0].group_of[variable] - 1;
        if (owner != NONE && self->layers[1].witnesses[owner] == variable + 1 &&
            nq_is_possible(solver, variable)) {
            return variable;
        }
    }
    return NONE;
}
