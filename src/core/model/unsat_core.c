#include "core/model/unsat_core.h"

#include <string.h>

#include "core/model/decide.h"
#include "core/run/invariant.h"
#include "core/run/work_limit.h"

/* Dropping demands can make an easy proof very hard, so a try may be given up. */
enum { POLLS_FOR_A_QUICK_TRY = 23 };

nq_status nq_core_start(nq_run *run, const nq_model *model, int32_t droppable, nq_core *core) {
    NQ_ASSERT(droppable <= model->constraints);
    *core = (nq_core){.whole = model,
                      .droppable = droppable,
                      .demands = (size_t)droppable + 2 * (size_t)model->variables};
    core->is_kept = NQ_NEW(&run->arena, bool, core->demands);
    if (!core->is_kept) {
        return NQ_NO_MEMORY;
    }
    core->is_chosen = core->is_kept + droppable;
    core->is_excluded = core->is_chosen + model->variables;
    memset(core->is_kept, true, (size_t)droppable);
    for (int32_t variable = 0; variable < model->variables; variable++) {
        core->is_chosen[variable] = model->marks[variable] & NQ_CHOSEN;
        core->is_excluded[variable] = model->marks[variable] & NQ_EXCLUDED;
    }
    return nq_model_start(&run->arena, model->variables, nq_room_of(model), &core->part);
}

/* A variable that only at-most-one groups have may as well be left out. */
static nq_status build_part(nq_run *run, nq_core *core) {
    const nq_model *whole = core->whole;
    nq_model *part = &core->part;
    part->constraints = 0;
    memset(part->marks, NQ_EXCLUDED, (size_t)whole->variables);
    for (int32_t constraint = 0; constraint < whole->constraints; constraint++) {
        nq_numbers members = nq_members(whole, constraint);
        if (constraint >= core->droppable || core->is_kept[constraint]) {
            nq_model_copy_constraint(part, whole, constraint, NULL);
            for (int32_t i = 0; whole->kinds[constraint] != NQ_AT_MOST_ONE && i < members.count;
                 i++) {
                part->marks[members.at[i]] = 0;
            }
        }
        NQ_TRY(nq_tick(run, (uint64_t)members.count + 1));
    }
    for (int32_t variable = 0; variable < whole->variables; variable++) {
        uint8_t *mark = &part->marks[variable];
        *mark = (uint8_t)((core->is_chosen[variable] ? NQ_CHOSEN : *mark) |
                          (core->is_excluded[variable] ? NQ_EXCLUDED : 0));
    }
    return NQ_OK;
}

/* NQ_OK if the kept demands are proved impossible, and NQ_NONE if they are not. */
static nq_status refute(nq_run *run, nq_core *core, bool is_quick) {
    nq_status status = core->shortcut ? core->shortcut(run, core->owner) : NQ_NONE;
    if (status != NQ_NONE) {
        return status;
    }
    NQ_TRY(build_part(run, core));
    uint64_t polls = POLLS_FOR_A_QUICK_TRY + nq_polls_to_read(&core->part);
    nq_work_limit inner;
    nq_work_limit_start(&inner, run, is_quick ? polls : NQ_NO_WORK_LIMIT);
    nq_verdict verdict;
    status = nq_model_decide(&inner.run, &core->part, 1, &verdict);
    nq_arena_free(&inner.run.arena);
    NQ_TRY(nq_poll(run));
    return status == NQ_STOPPED || verdict.found > 0 ? NQ_NONE : status;
}

static void keep(nq_core *core, const int32_t *demands, int32_t count, bool is_kept) {
    for (int32_t i = 0; i < count; i++) {
        core->is_kept[demands[i]] = is_kept;
    }
}

static void list_kept(const nq_core *core, nq_numbers *list) {
    list->count = 0;
    for (size_t demand = 0; demand < core->demands; demand++) {
        if (core->is_kept[demand]) {
            list->at[list->count++] = (int32_t)demand;
        }
    }
}

static nq_status drop_batches(nq_run *run, nq_core *core, nq_numbers *list, int32_t batch,
                              bool is_quick) {
    list_kept(core, list);
    for (int32_t end = list->count; end > 0; end -= batch) {
        int32_t count = end < batch ? end : batch;
        keep(core, list->at + end - count, count, false);
        nq_status status = refute(run, core, is_quick);
        if (status == NQ_NONE) {
            keep(core, list->at + end - count, count, true);
        } else {
            NQ_TRY(status);
        }
    }
    return NQ_OK;
}

nq_status nq_core_shrink(nq_run *run, nq_core *core) {
    nq_numbers list = {NQ_NEW(&run->arena, int32_t, core->demands), 0};
    NQ_TRY(list.at ? refute(run, core, false) : NQ_NO_MEMORY);
    list_kept(core, &list);
    for (int32_t batch = list.count / 2; batch > 0; batch /= 4) {
        NQ_TRY(drop_batches(run, core, &list, batch, true));
    }
    return drop_batches(run, core, &list, 1, false);
}
