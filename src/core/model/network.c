#include "core/model/network.h"

/* Gives each variable of the model its new number, or -1. A partner comes just before. */
static nq_status renumber(nq_run *run, const nq_model *model, nq_network *network,
                          int32_t *numbers) {
    int32_t *is_required = numbers; /* each is read just before it is overwritten */
    for (int32_t i = 0; i < model->starts[model->exact_groups]; i++) {
        is_required[model->members[i]] = true;
    }
    int32_t count = 0;
    for (int32_t variable = 0; variable < model->variables; variable++) {
        if (model->marks[variable] & NQ_EXCLUDED) {
            numbers[variable] = -1;
            continue;
        }
        if (!is_required[variable] && !model->marks[variable]) {
            network->origins[count++] = ~variable;
        }
        numbers[variable] = count;
        network->origins[count++] = variable;
    }
    network->model.variables = count;
    return nq_tick(run, (uint64_t)model->starts[model->exact_groups] + (uint64_t)model->variables);
}

static nq_status copy_groups(nq_run *run, const nq_model *from, bool exact, const int32_t *numbers,
                             nq_model *to) {
    int32_t end = exact ? from->exact_groups : from->groups;
    for (int32_t group = exact ? 0 : from->exact_groups; group < end; group++) {
        nq_numbers members = nq_model_group(from, group);
        nq_model_add_group(to, exact);
        for (int32_t i = 0; i < members.count; i++) {
            if (numbers[members.at[i]] >= 0) {
                nq_model_add_member(to, numbers[members.at[i]]);
            }
        }
        NQ_TRY(nq_tick(run, (uint64_t)members.count + 1));
    }
    return NQ_OK;
}

static void add_own_groups(const nq_model *model, const int32_t *numbers, nq_network *network) {
    for (int32_t variable = 0; variable < model->variables; variable++) {
        int32_t number = numbers[variable];
        bool has_partner = number > 0 && network->origins[number - 1] == ~variable;
        if (has_partner || model->marks[variable] & NQ_CHOSEN) {
            nq_model_add_group(&network->model, true);
            for (int32_t member = number - has_partner; member >= 0 && member <= number; member++) {
                nq_model_add_member(&network->model, member);
            }
        }
    }
}

static nq_status list_memberships(nq_run *run, nq_arena *arena, nq_network *network) {
    const nq_model *model = &network->model;
    int32_t *groups = NQ_NEW(arena, int32_t, (size_t)model->starts[model->groups]);
    network->memberships = NQ_NEW(arena, nq_memberships, (size_t)model->variables);
    if (!groups || !network->memberships) {
        return NQ_NO_MEMORY;
    }
    for (int32_t i = 0; i < model->starts[model->groups]; i++) {
        network->memberships[model->members[i]].count++;
        NQ_TRY(nq_tick(run, 2));
    }
    for (int32_t variable = 0; variable < model->variables; variable++) {
        int32_t count = network->memberships[variable].count;
        network->memberships[variable] = (nq_memberships){.groups = groups};
        groups += count;
    }
    for (int32_t group = 0; group < model->groups; group++) {
        nq_numbers members = nq_model_group(model, group);
        for (int32_t i = 0; i < members.count; i++) {
            nq_memberships *of = &network->memberships[members.at[i]];
            of->groups[of->count++] = group;
            of->exact_count += group < model->exact_groups;
        }
        NQ_TRY(nq_tick(run, 4 * (uint64_t)members.count + 1));
    }
    return NQ_OK;
}

static nq_status pack_chunks(nq_run *run, nq_arena *arena, nq_network *network) {
    const nq_model *model = &network->model;
    network->chunk_starts = NQ_NEW(arena, int32_t, (size_t)model->groups + 1);
    network->chunks = NQ_NEW(arena, nq_chunk, (size_t)model->starts[model->groups]);
    if (!network->chunk_starts || !network->chunks) {
        return NQ_NO_MEMORY;
    }
    int32_t count = 0;
    for (int32_t group = 0; group < model->groups; group++) {
        nq_numbers members = nq_model_group(model, group);
        for (int32_t i = 0; i < members.count; i++) {
            int32_t word = members.at[i] / 64;
            count += i == 0 || network->chunks[count - 1].word != word;
            network->chunks[count - 1].word = word;
            network->chunks[count - 1].bits |= UINT64_C(1) << members.at[i] % 64;
        }
        network->chunk_starts[group + 1] = count;
        NQ_TRY(nq_tick(run, 2 * (uint64_t)members.count + 1));
    }
    return NQ_OK;
}

nq_status nq_network_build(nq_run *run, nq_arena *arena, const nq_model *model,
                           nq_network *network) {
    size_t variables = (size_t)model->variables;
    *network = (nq_network){.own_exact_groups = model->exact_groups,
                            .origins = NQ_NEW(arena, int32_t, 2 * variables)};
    nq_model *rewritten = &network->model;
    int32_t *numbers = NQ_NEW(arena, int32_t, variables);
    if (!network->origins || !numbers) {
        return NQ_NO_MEMORY;
    }
    NQ_TRY(nq_model_start(arena, 0, (size_t)model->groups + variables,
                          (size_t)model->starts[model->groups] + 2 * variables, rewritten));
    NQ_TRY(renumber(run, model, network, numbers));
    NQ_TRY(copy_groups(run, model, true, numbers, rewritten));
    add_own_groups(model, numbers, network);
    NQ_TRY(copy_groups(run, model, false, numbers, rewritten));
    nq_release(arena, numbers);
    NQ_TRY(list_memberships(run, arena, network));
    return pack_chunks(run, arena, network);
}
