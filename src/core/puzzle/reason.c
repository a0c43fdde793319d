/* Starts with every demand, or just a pigeonhole's, and drops all that the rest can do without. */
#include "core/puzzle/reason.h"

#include <string.h>

#include "core/model/answers.h"
#include "core/run/allowance.h"

/* Dropping demands can make an easy proof very hard, so a try may be given up. */
enum { POLLS_FOR_A_QUICK_TRY = 23 };

/* A demand is a unit, an assumed queen or a blocked cell. They are numbered in that order. */
typedef struct {
    const nq_puzzle *puzzle;
    nq_model whole;
    nq_model relaxed; /* with room for the whole */
    size_t demands;
    bool *is_kept;
    bool *is_queen, *is_blocked; /* by cell; parts of is_kept */
    nq_numbers list;             /* of the demands kept when a pass began */
} core;

static void relax(core *self) {
    const nq_model *whole = &self->whole;
    self->relaxed.groups = self->relaxed.exact_groups = 0;
    for (int32_t group = 0; group < whole->groups; group++) {
        if (group >= whole->exact_groups || self->is_kept[group]) {
            nq_numbers members = nq_model_group(whole, group);
            nq_model_add_group(&self->relaxed, group < whole->exact_groups);
            for (int32_t i = 0; i < members.count; i++) {
                nq_model_add_member(&self->relaxed, members.at[i]);
            }
        }
    }
    /* A cell that no kept unit needs may as well stay empty. */
    memset(self->relaxed.marks, NQ_EXCLUDED, (size_t)whole->variables);
    for (int32_t i = 0; i < self->relaxed.starts[self->relaxed.exact_groups]; i++) {
        self->relaxed.marks[self->relaxed.members[i]] = 0;
    }
    for (int32_t cell = 0; cell < whole->variables; cell++) {
        uint8_t *mark = &self->relaxed.marks[cell];
        *mark = (uint8_t)((self->is_queen[cell] ? NQ_CHOSEN : *mark) |
                          (self->is_blocked[cell] ? NQ_EXCLUDED : 0));
    }
}

static nq_status find_pigeonhole(nq_run *run, const core *self, nq_pigeonhole *found) {
    return nq_find_pigeonhole(run, self->puzzle, &self->whole, self->is_kept, self->is_blocked,
                              found);
}

/* NQ_OK if the kept demands are proved impossible, and NQ_NONE if they are not. */
static nq_status refute(nq_run *run, core *self, bool is_quick) {
    nq_pigeonhole pigeonhole;
    nq_status status = find_pigeonhole(run, self, &pigeonhole);
    if (status != NQ_NONE) {
        return status;
    }
    relax(self);
    nq_allowance inner;
    nq_allowance_start(&inner, run, is_quick ? POLLS_FOR_A_QUICK_TRY : NQ_ENDLESS);
    nq_verdict verdict;
    status = nq_model_decide(&inner.run, &self->relaxed, 1, &verdict);
    nq_arena_free(&inner.run.arena);
    NQ_TRY(nq_poll(run));
    return status == NQ_STOPPED || verdict.found > 0 ? NQ_NONE : status;
}

static void keep(core *self, const int32_t *demands, int32_t count, bool is_kept) {
    for (int32_t i = 0; i < count; i++) {
        self->is_kept[demands[i]] = is_kept;
    }
}

static void list_kept(core *self) {
    self->list.count = 0;
    for (size_t demand = 0; demand < self->demands; demand++) {
        if (self->is_kept[demand]) {
            self->list.at[self->list.count++] = (int32_t)demand;
        }
    }
}

/* Tries to drop the demands, `batch` at a time. It starts from the last, so that regions go before
 * lines: a few regions with all the lines are far easier to settle than the reverse. */
static nq_status drop_batches(nq_run *run, core *self, int32_t batch, bool is_quick) {
    list_kept(self);
    for (int32_t end = self->list.count; end > 0; end -= batch) {
        int32_t count = end < batch ? end : batch;
        int32_t first = end - count;
        keep(self, self->list.at + first, count, false);
        nq_status status = refute(run, self, is_quick);
        if (status == NQ_NONE) {
            keep(self, self->list.at + first, count, true);
        } else {
            NQ_TRY(status);
        }
    }
    return NQ_OK;
}

static nq_status shrink(nq_run *run, core *self) {
    nq_pigeonhole pigeonhole;
    nq_status status = find_pigeonhole(run, self, &pigeonhole);
    if (status == NQ_OK) {
        memset(self->is_kept, 0, (size_t)(self->is_blocked - self->is_kept));
        keep(self, pigeonhole.crowded, pigeonhole.size + 1, true);
        keep(self, pigeonhole.within, pigeonhole.size, true);
    } else {
        NQ_TRY(status == NQ_NONE ? refute(run, self, false) : status);
    }
    list_kept(self);
    for (int32_t batch = self->list.count / 2; batch > 0; batch /= 4) {
        NQ_TRY(drop_batches(run, self, batch, true));
    }
    return drop_batches(run, self, 1, false);
}

nq_status nq_puzzle_why_none(nq_run *run, const nq_puzzle *puzzle, nq_reason *reason) {
    core self = {.puzzle = puzzle};
    const nq_model *whole = &self.whole;
    NQ_TRY(nq_puzzle_model(&run->arena, puzzle, false, &self.whole));
    NQ_TRY(nq_model_start(&run->arena, whole->variables, (size_t)whole->groups,
                          (size_t)whole->starts[whole->groups], &self.relaxed));
    self.demands = (size_t)whole->exact_groups + 2 * (size_t)whole->variables;
    self.is_kept = NQ_NEW(&run->arena, bool, self.demands);
    self.list.at = NQ_NEW(&run->arena, int32_t, self.demands);
    if (!self.is_kept || !self.list.at) {
        return NQ_NO_MEMORY;
    }
    self.is_queen = self.is_kept + whole->exact_groups;
    self.is_blocked = self.is_queen + whole->variables;
    memset(self.is_kept, true, (size_t)whole->exact_groups);
    for (int32_t cell = 0; cell < whole->variables; cell++) {
        self.is_queen[cell] = whole->marks[cell] & NQ_CHOSEN;
        self.is_blocked[cell] = whole->marks[cell] & NQ_EXCLUDED;
    }
    NQ_TRY(shrink(run, &self));

    list_kept(&self);
    *reason = (nq_reason){.groups = {self.list.at, 0}};
    while (reason->groups.count < self.list.count &&
           self.list.at[reason->groups.count] < whole->exact_groups) {
        reason->groups.count++;
    }
    for (int32_t cell = 0; cell < whole->variables; cell++) {
        reason->queens.rows[cell / puzzle->n] |= (uint64_t)self.is_queen[cell] << cell % puzzle->n;
        reason->blocked.rows[cell / puzzle->n] |= (uint64_t)self.is_blocked[cell]
                                                  << cell % puzzle->n;
    }
    nq_status status = find_pigeonhole(run, &self, &reason->pigeonhole);
    reason->is_pigeonhole = status == NQ_OK;
    return status == NQ_NONE ? NQ_OK : status;
}
