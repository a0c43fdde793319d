/* The state of a search: which variables are chosen, which are still possible, and the order in
 * which that came about, so that it can be undone. Choosing a variable rules out the rest of its
 * groups at once, and queues the exactly-one groups that are left with one variable. */
#pragma once

#include "core/model/search/agenda.h"
#include "core/model/search/network.h"

#pragma GCC visibility push(hidden)

/* What a decision must be undone to. */
typedef struct {
    int32_t removed_count, chosen_count;
} nq_level;

typedef struct {
    nq_arena *arena; /* holds this and every stage of the search */
    nq_network network;
    nq_agenda agenda;
    uint64_t *possible; /* a bit set of the variables neither chosen nor ruled out */
    nq_chunk *removed;  /* from `possible`, in order */
    int32_t removed_count;
    int32_t shrunk_count; /* the removals that the agenda's sizes reflect */
    nq_numbers chosen;    /* in order */
    int32_t chosen_seen;  /* a caller may raise this; undoing lowers it to the choices that stand */
    nq_level *levels;
    int32_t *saved_sizes; /* the agenda's at each level, if it has one block; or NULL */
    int32_t depth;        /* decisions that stand */
    int32_t *units;       /* a queue of groups that have dropped to one variable */
    int32_t units_first, units_end;
    int32_t emptied; /* a group with no variable left, or -1 */
    uint64_t work;   /* as for nq_tick; it also sets what the costlier stages may spend */
} nq_trail;

/* All its memory is in `arena`, which must stay where it is. The model is not kept. */
nq_status nq_trail_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_trail *trail);

/* Opens a level, and chooses a variable as its decision. */
void nq_trail_decide(nq_trail *trail, int32_t variable);

/* These hold until the latest decision is undone. */
void nq_trail_choose(nq_trail *trail, int32_t variable);
void nq_trail_rule_out(nq_trail *trail, int32_t variable);

/* One choice may remove a million variables, so their groups are resized over several steps. Call
 * this until `shrunk_count` reaches `removed_count`. */
void nq_trail_shrink_groups(nq_trail *trail);

/* Takes back the decision made at a depth, and all that came after; or, if that is too much for one
 * step, only the latest removals, and returns false. */
bool nq_trail_undo_to(nq_trail *trail, int32_t depth);

/* A group's possible variable that has `skip` others before it. */
int32_t nq_possible_member(nq_trail *trail, int32_t group, int32_t skip);

static inline bool nq_is_possible(const nq_trail *trail, int32_t variable) {
    return trail->possible[variable / 64] >> variable % 64 & 1;
}

/* Of an exactly-one group: whether it still needs a variable. */
static inline bool nq_is_unfilled(const nq_trail *trail, int32_t group) {
    return trail->agenda.sizes[group] < NQ_FILLED;
}

/* The cost of the chosen variables, in a model with costs. */
static inline int64_t nq_trail_cost(const nq_trail *trail) {
    int64_t cost = 0;
    for (int32_t i = 0; i < trail->chosen.count; i++) {
        cost += trail->network.model.costs[trail->chosen.at[i]];
    }
    return cost;
}

static inline int32_t nq_lowest_variable(nq_chunk chunk) {
    return 64 * chunk.word + __builtin_ctzll(chunk.bits);
}

#pragma GCC visibility pop
