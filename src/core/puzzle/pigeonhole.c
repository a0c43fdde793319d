#include "core/puzzle/pigeonhole.h"

#include "core/puzzle/flow.h"
#include "core/run/invariant.h"

typedef struct {
    const nq_puzzle *puzzle;
    const nq_model *model;
    const bool *is_in_force, *is_blocked;
    nq_flow flow;
    /* The groups behind the flow's units, in the order that they were met. */
    int32_t inner[NQ_MAX_PUZZLE], outer[NQ_MAX_PUZZLE];
    int32_t inner_count, outer_count;
} matching;

static int32_t first_group(const nq_puzzle *puzzle, nq_rule rule) {
    int32_t group = 0;
    for (nq_rule earlier = NQ_ROWS; earlier < rule; earlier++) {
        group += nq_unit_count(puzzle, earlier);
    }
    return group;
}

/* The first 64 units of a rule that are in force become the flow's outer units. */
static void open_outer(matching *self, nq_rule rule) {
    int32_t first = first_group(self->puzzle, rule),
            end = first + nq_unit_count(self->puzzle, rule);
    self->flow.unsaturated = 0;
    self->inner_count = self->outer_count = 0;
    for (int32_t group = first; group < end && self->outer_count < NQ_MAX_PUZZLE; group++) {
        if (self->is_in_force[group]) {
            nq_flow_open(&self->flow, self->outer_count, 1);
            self->outer[self->outer_count++] = group;
        }
    }
}

/* False if the group has a cell in none of the outer units, and so can never be crowded out. */
static bool find_meets(const matching *self, int32_t group, nq_rule rule, uint64_t *meets) {
    const nq_puzzle *puzzle = self->puzzle;
    nq_numbers cells = nq_members(self->model, group);
    for (int32_t i = 0; i < cells.count; i++) {
        nq_square square = nq_square_at(puzzle->n, cells.at[i]);
        if (self->is_blocked[cells.at[i]] || nq_is_hole(puzzle, square)) {
            continue;
        }
        int32_t target = first_group(puzzle, rule) + nq_unit_of(puzzle, rule, square), place = 0;
        while (place < self->outer_count && self->outer[place] != target) {
            place++;
        }
        if (place == self->outer_count) {
            return false;
        }
        *meets |= UINT64_C(1) << place;
    }
    return true;
}

static int32_t list_groups(const int32_t *groups, uint64_t places, int32_t *list) {
    int32_t count = 0;
    for (; places; places &= places - 1) {
        list[count++] = groups[__builtin_ctzll(places)];
    }
    return count;
}

/* Every unit needs the same number of queens, so it is enough to match one for each. Once 64 inner
 * units are matched, every outer one is full. */
static bool match_group(matching *self, int32_t group, uint64_t meets) {
    if (self->inner_count == NQ_MAX_PUZZLE) {
        return false;
    }
    self->inner[self->inner_count] = group;
    self->flow.meets[self->inner_count] = meets;
    return nq_flow_push(&self->flow, self->inner_count++);
}

static nq_status match_rules(nq_run *run, matching *self, nq_rule from, nq_rule to,
                             nq_pigeonhole *found) {
    int32_t first = first_group(self->puzzle, from);
    open_outer(self, to);
    for (int32_t group = first; group < first + nq_unit_count(self->puzzle, from); group++) {
        uint64_t meets = 0;
        if (self->is_in_force[group] && find_meets(self, group, to, &meets) &&
            !match_group(self, group, meets)) {
            nq_flow_cut cut = nq_flow_closure(&self->flow, meets);
            int32_t others = list_groups(self->inner, cut.inner, found->crowded);
            found->size = list_groups(self->outer, cut.outer, found->within);
            NQ_ASSERT(others == found->size);
            found->crowded[others] = group;
            return NQ_OK;
        }
        NQ_TRY(nq_tick(run, 16 * (uint64_t)nq_members(self->model, group).count));
    }
    return NQ_NONE;
}

nq_status nq_find_pigeonhole(nq_run *run, const nq_puzzle *puzzle, const nq_model *model,
                             const bool *is_in_force, const bool *is_blocked,
                             nq_pigeonhole *found) {
    /* Regions within lines come first, as that is how players see it. */
    static const nq_rule PAIRS[][2] = {{NQ_REGIONS, NQ_ROWS}, {NQ_REGIONS, NQ_COLUMNS},
                                       {NQ_ROWS, NQ_REGIONS}, {NQ_COLUMNS, NQ_REGIONS},
                                       {NQ_ROWS, NQ_COLUMNS}, {NQ_COLUMNS, NQ_ROWS}};
    matching self = {
        .puzzle = puzzle, .model = model, .is_in_force = is_in_force, .is_blocked = is_blocked};
    nq_status status = NQ_NONE;
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS && status == NQ_NONE; i++) {
        nq_rule from = PAIRS[i][0], to = PAIRS[i][1];
        status = puzzle->obeys[to] ? match_rules(run, &self, from, to, found) : NQ_NONE;
    }
    return status;
}
