#include "core/model/search/trail.h"

#include <string.h>

#include "core/run/invariant.h"

enum { CHUNKS_PER_STEP = 1024 };

/* Tells the agenda that a variable's groups have changed size. */
static inline void report_change(nq_agenda *agenda, nq_memberships of) {
    for (int32_t k = 0; k < of.exact_count; k++) {
        nq_agenda_touch(agenda, of.groups[k]);
    }
}

/* Shrinks the groups of the latest removals, and notes those left with one variable or none.
 * Nothing here or in remove_chunks branches on the outcome, which could not be predicted. */
void nq_trail_shrink_groups(nq_trail *trail) {
    int32_t since = trail->shrunk_count;
    int32_t end = trail->removed_count - since > CHUNKS_PER_STEP ? since + CHUNKS_PER_STEP
                                                                 : trail->removed_count;
    int32_t *sizes = trail->agenda.sizes;
    int32_t *units = trail->units;
    int32_t units_end = trail->units_end;
    int32_t emptied = trail->emptied;
    bool has_blocks = trail->agenda.blocks > 1;
    for (int32_t i = since; i < end; i++) {
        for (nq_chunk chunk = trail->removed[i]; chunk.bits; chunk.bits &= chunk.bits - 1) {
            nq_memberships of = trail->network.memberships[nq_lowest_variable(chunk)];
            for (int32_t k = 0; k < of.exact_count; k++) {
                int32_t group = of.groups[k];
                int32_t size = --sizes[group];
                NQ_ASSERT(size >= 0);
                units[units_end] = group;
                units_end += size == 1;
                emptied = size == 0 ? group : emptied;
            }
            trail->work += (uint64_t)of.exact_count;
            if (has_blocks) {
                report_change(&trail->agenda, of);
            }
        }
    }
    trail->units_end = units_end;
    trail->emptied = emptied;
    trail->shrunk_count = end;
}

static void remove_chunks(nq_trail *trail, const nq_chunk *chunks, int32_t count) {
    uint64_t *possible = trail->possible;
    nq_chunk *next = trail->removed + trail->removed_count;
    for (int32_t i = 0; i < count; i++) {
        nq_chunk lost = {chunks[i].bits & possible[chunks[i].word], chunks[i].word};
        possible[lost.word] ^= lost.bits;
        *next = lost;
        next += lost.bits != 0;
    }
    trail->removed_count = (int32_t)(next - trail->removed);
    trail->work += (uint64_t)count + 1;
}

void nq_trail_rule_out(nq_trail *trail, int32_t variable) {
    NQ_ASSERT(nq_is_possible(trail, variable));
    remove_chunks(trail, &(nq_chunk){UINT64_C(1) << variable % 64, variable / 64}, 1);
    nq_trail_shrink_groups(trail);
}

void nq_trail_choose(nq_trail *trail, int32_t variable) {
    const nq_network *network = &trail->network;
    nq_memberships of = network->memberships[variable];
    NQ_ASSERT(nq_is_possible(trail, variable) && of.exact_count > 0);
    trail->chosen.at[trail->chosen.count++] = variable;
    for (int32_t k = 0; k < of.exact_count; k++) {
        NQ_ASSERT(nq_is_unfilled(trail, of.groups[k]));
        trail->agenda.sizes[of.groups[k]] += NQ_FILLED;
    }
    for (int32_t k = 0; k < of.count; k++) {
        const int32_t *start = &network->chunk_starts[of.groups[k]];
        remove_chunks(trail, network->chunks + start[0], start[1] - start[0]);
    }
    nq_trail_shrink_groups(trail);
}

static int32_t *sizes_saved_at(const nq_trail *trail, int32_t depth) {
    return trail->saved_sizes + (size_t)depth * (size_t)trail->agenda.groups;
}

static void copy_sizes(const nq_trail *trail, int32_t *to, const int32_t *from) {
    memcpy(to, from, (size_t)trail->agenda.groups * sizeof *to);
}

static void regrow_groups(nq_trail *trail, nq_level level) {
    int32_t *sizes = trail->agenda.sizes;
    for (int32_t i = level.removed_count, end = trail->removed_count; i < end; i++) {
        for (nq_chunk chunk = trail->removed[i]; chunk.bits; chunk.bits &= chunk.bits - 1) {
            nq_memberships of = trail->network.memberships[nq_lowest_variable(chunk)];
            for (int32_t k = 0; k < of.exact_count; k++) {
                sizes[of.groups[k]]++;
            }
            report_change(&trail->agenda, of);
        }
    }
    for (int32_t i = level.chosen_count; i < trail->chosen.count; i++) {
        nq_memberships of = trail->network.memberships[trail->chosen.at[i]];
        for (int32_t k = 0; k < of.exact_count; k++) {
            sizes[of.groups[k]] -= NQ_FILLED;
        }
    }
}

bool nq_trail_undo_to(nq_trail *trail, int32_t depth) {
    NQ_ASSERT(depth >= 0 && depth < trail->depth);
    NQ_ASSERT(trail->shrunk_count == trail->removed_count);
    nq_level level = trail->levels[depth];
    bool is_whole =
        trail->saved_sizes || trail->removed_count - level.removed_count <= CHUNKS_PER_STEP;
    if (!is_whole) {
        level = (nq_level){trail->removed_count - CHUNKS_PER_STEP, trail->chosen.count};
    }
    if (trail->saved_sizes) {
        copy_sizes(trail, trail->agenda.sizes, sizes_saved_at(trail, depth));
    } else {
        regrow_groups(trail, level);
    }
    for (int32_t i = level.removed_count, end = trail->removed_count; i < end; i++) {
        trail->possible[trail->removed[i].word] |= trail->removed[i].bits;
    }
    trail->removed_count = trail->shrunk_count = level.removed_count;
    if (!is_whole) {
        return false;
    }
    trail->chosen.count = level.chosen_count;
    if (trail->chosen_seen > level.chosen_count) {
        trail->chosen_seen = level.chosen_count;
    }
    trail->depth = depth;
    trail->units_first = trail->units_end = 0;
    trail->emptied = -1;
    return true;
}

int32_t nq_possible_member(nq_trail *trail, int32_t group, int32_t skip) {
    const nq_network *network = &trail->network;
    for (const nq_chunk *next = network->chunks + network->chunk_starts[group];; next++) {
        NQ_ASSERT(next < network->chunks + network->chunk_starts[group + 1]);
        nq_chunk chunk = {next->bits & trail->possible[next->word], next->word};
        for (trail->work++; chunk.bits; chunk.bits &= chunk.bits - 1) {
            if (skip-- == 0) {
                return nq_lowest_variable(chunk);
            }
        }
    }
}

void nq_trail_decide(nq_trail *trail, int32_t variable) {
    NQ_ASSERT(trail->depth < trail->network.choices && trail->emptied < 0);
    NQ_ASSERT(trail->shrunk_count == trail->removed_count);
    if (trail->saved_sizes) {
        copy_sizes(trail, sizes_saved_at(trail, trail->depth), trail->agenda.sizes);
    }
    trail->levels[trail->depth++] = (nq_level){trail->removed_count, trail->chosen.count};
    trail->units_first = trail->units_end = 0;
    nq_trail_choose(trail, variable);
}

nq_status nq_trail_start(nq_run *run, nq_arena *arena, const nq_model *model, nq_trail *trail) {
    *trail = (nq_trail){.arena = arena, .emptied = -1};
    NQ_TRY(nq_network_build(run, arena, model, &trail->network));
    const nq_model *rewritten = &trail->network.model;
    size_t variables = (size_t)rewritten->variables;
    size_t groups = (size_t)trail->network.choices;
    NQ_TRY(nq_agenda_start(arena, trail->network.choices, &trail->agenda));
    /* `removed` and `units` are written one place past their last item. */
    trail->possible = NQ_NEW(arena, uint64_t, variables / 64 + 1);
    trail->removed = NQ_NEW(arena, nq_chunk, variables + 1);
    trail->units = NQ_NEW(arena, int32_t, groups + 1);
    trail->chosen.at = NQ_NEW(arena, int32_t, groups);
    trail->levels = NQ_NEW(arena, nq_level, groups);
    if (!trail->possible || !trail->removed || !trail->units || !trail->chosen.at ||
        !trail->levels) {
        return NQ_NO_MEMORY;
    }
    if (trail->agenda.blocks == 1) {
        trail->saved_sizes = NQ_NEW(arena, int32_t, groups * groups);
        NQ_TRY(trail->saved_sizes ? NQ_OK : NQ_NO_MEMORY);
    }
    for (size_t word = 0; word <= variables / 64; word++) {
        trail->possible[word] = UINT64_MAX; /* bits past the last variable are in no group */
    }
    for (int32_t group = 0; group < trail->network.choices; group++) {
        int32_t size = trail->agenda.sizes[group] = nq_members(rewritten, group).count;
        if (size == 1) {
            trail->units[trail->units_end++] = group;
        } else if (size == 0 && trail->emptied < 0) {
            trail->emptied = group;
        }
    }
    return NQ_OK;
}
