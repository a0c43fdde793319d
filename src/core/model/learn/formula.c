#include "core/model/learn/formula.h"

#include "core/model/presolve.h"

enum { LARGEST_PAIRWISE = 5 };

static bool is_pairwise(const nq_model *model, int32_t constraint) {
    return model->kinds[constraint] != NQ_SUM &&
           nq_members(model, constraint).count <= LARGEST_PAIRWISE;
}

/* The prefix sums of a counting sort. Item k's count is in starts[k + 2], and its next free place
 * is then starts[k + 1]. Once all are filled, it has the places from starts[k] to starts[k + 1]. */
static void add_up(int32_t *starts, int32_t items) {
    for (int32_t item = 2; item <= items + 1; item++) {
        starts[item] += starts[item - 1];
    }
}

static void add_knapsack(const nq_model *model, int32_t constraint, bool is_upper, int64_t capacity,
                         nq_formula *formula) {
    nq_numbers members = nq_members(model, constraint);
    nq_knapsack *added = &formula->knapsacks[formula->knapsack_count++];
    int32_t first = formula->knapsack_count > 1 ? added[-1].end : 0;
    *added = (nq_knapsack){capacity, 0, first, first + members.count, false};
    for (int32_t i = 0; i < members.count; i++) {
        int64_t weight = model->kinds[constraint] == NQ_SUM ? nq_weights(model, constraint)[i] : 1;
        nq_term term = {weight > 0 ? weight : -weight,
                        2 * members.at[i] + ((weight > 0) == is_upper)};
        formula->terms[first + i] = term;
        formula->use_starts[term.item + 2]++;
        added->heaviest = term.weight > added->heaviest ? term.weight : added->heaviest;
    }
}

static void add_constraint(const nq_model *model, int32_t constraint, nq_formula *formula) {
    nq_numbers members = nq_members(model, constraint);
    nq_range range = nq_range_of(model, constraint), activity = nq_activity(model, constraint);
    if (is_pairwise(model, constraint)) {
        for (int32_t i = 0; i < members.count; i++) {
            formula->implied_starts[2 * members.at[i] + 3] += members.count - 1;
        }
    } else if (range.most < activity.most) {
        add_knapsack(model, constraint, true, range.most - activity.least, formula);
    }
    if (range.least > activity.least) {
        add_knapsack(model, constraint, false, activity.most - range.least, formula);
    }
}

static void list_implications(nq_numbers members, nq_formula *formula) {
    for (int32_t i = 0; i < members.count; i++) {
        int32_t *next = &formula->implied_starts[2 * members.at[i] + 2];
        for (int32_t other = 0; other < members.count; other++) {
            if (other != i) {
                formula->implied[(*next)++] = 2 * members.at[other];
            }
        }
    }
}

/* Groups overlap, as the tiles of a board do. `last_seen` has a zero for each literal. */
static void drop_repeats(nq_formula *formula, int32_t literals, int32_t *last_seen) {
    int32_t kept = 0, next = 0;
    for (int32_t literal = 0; literal < literals; literal++) {
        for (; next < formula->implied_starts[literal + 1]; next++) {
            int32_t implied = formula->implied[kept] = formula->implied[next];
            kept += last_seen[implied] != literal + 1;
            last_seen[implied] = literal + 1;
        }
        formula->implied_starts[literal + 1] = kept;
    }
}

nq_status nq_formula_build(nq_run *run, nq_arena *arena, const nq_model *model,
                           nq_formula *formula) {
    int32_t literals = 2 * model->variables;
    nq_model_room room = nq_room_of(model);
    bool has_room = true;
    *formula = (nq_formula){0};
    formula->implied_starts = NQ_TAKE(arena, int32_t, (size_t)literals + 2, &has_room);
    formula->use_starts = NQ_TAKE(arena, int32_t, (size_t)literals + 2, &has_room);
    formula->terms = NQ_TAKE(arena, nq_term, 2 * room.members, &has_room);
    formula->knapsacks = NQ_TAKE(arena, nq_knapsack, 2 * room.constraints, &has_room);
    NQ_TRY(has_room ? NQ_OK : NQ_NO_MEMORY);
    for (int32_t constraint = 0; constraint < model->constraints; constraint++) {
        add_constraint(model, constraint, formula);
        NQ_TRY(nq_tick(run, 4 * (uint64_t)nq_members(model, constraint).count + 1));
    }
    add_up(formula->implied_starts, literals);
    add_up(formula->use_starts, literals);
    int32_t *last_seen = NQ_TAKE(arena, int32_t, (size_t)literals, &has_room);
    formula->implied =
        NQ_TAKE(arena, int32_t, (size_t)formula->implied_starts[literals + 1], &has_room);
    formula->uses = NQ_TAKE(arena, nq_term, (size_t)formula->use_starts[literals + 1], &has_room);
    NQ_TRY(has_room ? NQ_OK : NQ_NO_MEMORY);
    for (int32_t constraint = 0; constraint < model->constraints; constraint++) {
        if (is_pairwise(model, constraint)) {
            list_implications(nq_members(model, constraint), formula);
        }
        NQ_TRY(nq_tick(run, 16));
    }
    drop_repeats(formula, literals, last_seen);
    for (int32_t number = 0; number < formula->knapsack_count; number++) {
        const nq_knapsack *knapsack = &formula->knapsacks[number];
        for (int32_t i = knapsack->first; i < knapsack->end; i++) {
            nq_term term = formula->terms[i];
            formula->uses[formula->use_starts[term.item + 1]++] = (nq_term){term.weight, number};
        }
        NQ_TRY(nq_tick(run, 2 * (uint64_t)(knapsack->end - knapsack->first) + 1));
    }
    return NQ_OK;
}
