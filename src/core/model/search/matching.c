#include "core/model/search/matching.h"

#include "core/run/invariant.h"

enum { MOST_LAYERS = 6, LONGEST_BACKOFF = 128, MOST_PRUNED = 64, NONE = -1 };

typedef struct {
    bool is_exact;
    nq_numbers groups;   /* listed only for an exact layer */
    int32_t *group_of;   /* for each variable: 1 + its group in this layer, or 0 */
    int32_t *matched_by; /* for each exact group: 1 + the variable that matches it to this layer */
} layer;

/* A group's part in one matching. The fields are stale unless their number is the current one. */
typedef struct {
    uint64_t taken_in, reached_in;
    int32_t owner;                     /* the group matched to this one */
    int32_t place;                     /* of an exact group, in its layer's list */
    int32_t reached_from, reached_via; /* the group that wants this one, and by which variable */
} vertex;

typedef struct nq_matcher {
    layer layers[MOST_LAYERS];
    int layer_count;
    vertex *vertices;
    int32_t *queue;
    uint64_t matching, path; /* the current numbers */
    uint64_t work;
    uint64_t backoff, next_look; /* it looks again after `backoff` times a look's work */
} matcher;

static bool fits(const layer *into, nq_numbers members, bool is_exact) {
    bool is_apart = into->is_exact == is_exact;
    for (int32_t i = 0; is_apart && i < members.count; i++) {
        is_apart = into->group_of[members.at[i]] == 0;
    }
    return is_apart;
}

static nq_status add_layer(nq_trail *trail, matcher *self, bool is_exact) {
    const nq_model *model = &trail->network.model;
    size_t exact_groups = (size_t)trail->network.choices;
    layer added = {is_exact,
                   {NQ_NEW(trail->arena, int32_t, is_exact ? exact_groups : 0), 0},
                   NQ_NEW(trail->arena, int32_t, (size_t)model->variables),
                   NQ_NEW(trail->arena, int32_t, exact_groups)};
    self->layers[self->layer_count++] = added;
    return added.groups.at && added.group_of && added.matched_by ? NQ_OK : NQ_NO_MEMORY;
}

/* Puts a group into the first layer where it fits, if any. */
static nq_status place_group(nq_trail *trail, matcher *self, int32_t group) {
    nq_numbers members = nq_members(&trail->network.model, group);
    bool is_exact = nq_is_exact(&trail->network.model, group);
    if (members.count < 2 || trail->network.sources[group] == NONE) {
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
        NQ_TRY(add_layer(trail, self, is_exact));
    }
    layer *home = &self->layers[index];
    for (int32_t i = 0; i < members.count; i++) {
        home->group_of[members.at[i]] = group + 1;
    }
    if (is_exact) {
        self->vertices[group].place = home->groups.count;
        home->groups.at[home->groups.count++] = group;
    }
    return NQ_OK;
}

nq_status nq_matcher_start(nq_run *run, nq_trail *trail, nq_matcher **started) {
    const nq_model *model = &trail->network.model;
    matcher *self = NQ_NEW(trail->arena, matcher, 1);
    vertex *vertices = NQ_NEW(trail->arena, vertex, (size_t)trail->network.groups);
    int32_t *queue = NQ_NEW(trail->arena, int32_t, (size_t)trail->network.choices);
    if (!self || !vertices || !queue) {
        return NQ_NO_MEMORY;
    }
    *self = (matcher){.vertices = vertices, .queue = queue};
    for (int32_t group = 0; group < trail->network.groups; group++) {
        NQ_TRY(place_group(trail, self, group));
        NQ_TRY(nq_tick(run, 4 * (uint64_t)nq_members(model, group).count + 1));
    }
    *started = self;
    return NQ_OK;
}

/* A variable outside the layer takes up no vertex. */
static bool is_free(const matcher *self, const layer *to, int32_t variable) {
    int32_t target = to->group_of[variable] - 1;
    return target == NONE || self->vertices[target].taken_in != self->matching;
}

static void match(matcher *self, const layer *to, int32_t group, int32_t variable) {
    int32_t target = to->group_of[variable] - 1;
    to->matched_by[group] = variable + 1;
    if (target != NONE) {
        self->vertices[target].taken_in = self->matching;
        self->vertices[target].owner = group;
    }
}

/* Flips the augmenting path that ends with `variable`, back to its unmatched root. */
static void flip_path(matcher *self, const layer *to, int32_t group, int32_t variable) {
    while (to->matched_by[group] != 0) {
        const vertex *old = &self->vertices[to->group_of[to->matched_by[group] - 1] - 1];
        NQ_ASSERT(old->reached_in == self->path && old->owner == group);
        match(self, to, group, variable);
        group = old->reached_from;
        variable = old->reached_via;
    }
    match(self, to, group, variable);
}

/* A breadth-first search for an augmenting path, which matches one more group. */
static bool augment(matcher *self, nq_trail *trail, const layer *to, int32_t root) {
    NQ_ASSERT(to->matched_by[root] == 0);
    int32_t queued = 0;
    self->path++;
    self->queue[queued++] = root;
    for (int32_t next = 0; next < queued; next++) {
        int32_t group = self->queue[next];
        nq_numbers members = nq_members(&trail->network.model, group);
        self->work += (uint64_t)members.count;
        for (int32_t i = 0; i < members.count; i++) {
            int32_t variable = members.at[i];
            if (!nq_is_possible(trail, variable)) {
                continue;
            }
            if (is_free(self, to, variable)) {
                flip_path(self, to, group, variable);
                return true;
            }
            vertex *wanted = &self->vertices[to->group_of[variable] - 1];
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
static nq_status match_layers(nq_run *run, matcher *self, nq_trail *trail, const layer *from,
                              const layer *to, int32_t *crowded) {
    self->matching++;
    self->work += (uint64_t)from->groups.count;
    for (int32_t i = 0; i < from->groups.count; i++) {
        int32_t group = from->groups.at[i];
        int32_t previous = to->matched_by[group] - 1;
        to->matched_by[group] = 0;
        if (previous != NONE && nq_is_possible(trail, previous) && is_free(self, to, previous)) {
            match(self, to, group, previous);
        }
    }
    for (int32_t i = 0; i < from->groups.count && *crowded == NONE; i++) {
        int32_t group = from->groups.at[i];
        uint64_t work_before = self->work;
        if (nq_is_unfilled(trail, group) && to->matched_by[group] == 0 &&
            !augment(self, trail, to, group)) {
            *crowded = group;
        }
        NQ_TRY(nq_tick(run, self->work - work_before + 1));
    }
    return NQ_OK;
}

/* The group that a variable would displace, as a bit; all of them if its vertex is free. */
static uint64_t displaced_by(const matcher *self, const layer *to, int32_t variable) {
    if (is_free(self, to, variable)) {
        return UINT64_MAX;
    }
    return UINT64_C(1) << self->vertices[self->vertices[to->group_of[variable] - 1].owner].place;
}

/* Regin's filtering for all-different. An edge is in some maximum matching only if the group that
 * it displaces has an alternating path to a free vertex, or to the vertex that is given up.
 * Warshall's algorithm finds those paths. */
static nq_status prune(nq_run *run, matcher *self, nq_trail *trail, const layer *from,
                       const layer *to) {
    int32_t count = from->groups.count;
    if (count == 0 || count > MOST_PRUNED) {
        return NQ_OK;
    }
    uint64_t work_before = self->work;
    uint64_t reaches[MOST_PRUNED] = {0};
    for (int32_t i = 0; i < count; i++) {
        nq_numbers members = nq_members(&trail->network.model, from->groups.at[i]);
        for (int32_t k = 0; k < members.count; k++) {
            if (nq_is_possible(trail, members.at[k])) {
                reaches[i] |= displaced_by(self, to, members.at[k]);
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
        nq_numbers members = nq_members(&trail->network.model, from->groups.at[i]);
        for (int32_t k = 0; k < members.count; k++) {
            int32_t variable = members.at[k];
            if (nq_is_possible(trail, variable) && !is_free(self, to, variable) &&
                !(reaches[__builtin_ctzll(displaced_by(self, to, variable))] >> i & 1)) {
                nq_trail_rule_out(trail, variable);
            }
        }
    }
    return nq_tick(run, self->work - work_before);
}

bool nq_has_third_layer(const nq_matcher *self) {
    return self->layer_count > 2 && self->layers[2].is_exact;
}

nq_status nq_find_crowded_group(nq_run *run, nq_matcher *self, nq_trail *trail, int32_t *crowded) {
    bool has_third_layer = nq_has_third_layer(self);
    if (trail->work < self->next_look) {
        return NQ_OK;
    }
    self->work = 0;
    int32_t removed_before = trail->removed_count;
    const layer *end = self->layers + self->layer_count;
    for (const layer *from = self->layers; from < end; from++) {
        for (const layer *to = self->layers; to < end && *crowded == NONE; to++) {
            if (from != to) {
                NQ_TRY(match_layers(run, self, trail, from, to, crowded));
                NQ_TRY(has_third_layer && *crowded == NONE ? prune(run, self, trail, from, to)
                                                           : NQ_OK);
            }
        }
    }
    bool was_of_use = *crowded != NONE || trail->removed_count > removed_before;
    self->backoff = was_of_use ? 0 : self->backoff + (self->backoff < LONGEST_BACKOFF);
    self->next_look = trail->work + self->backoff * self->work;
    return NQ_OK;
}

int32_t nq_matched_member(const nq_matcher *self, nq_trail *trail, int32_t group) {
    if (self->layer_count != 2) {
        return NONE;
    }
    nq_numbers members = nq_members(&trail->network.model, group);
    trail->work += (uint64_t)members.count;
    for (int32_t i = 0; self->layers[0].is_exact && i < members.count; i++) {
        int32_t variable = members.at[i];
        int32_t owner = self->layers[0].group_of[variable] - 1;
        if (owner != NONE && self->layers[1].matched_by[owner] == variable + 1 &&
            nq_is_possible(trail, variable)) {
            return variable;
        }
    }
    return NONE;
}
