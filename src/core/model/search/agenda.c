#include "core/model/search/agenda.h"

#include <string.h>

static const uint64_t NO_GROUP = UINT64_MAX;

nq_status nq_agenda_start(nq_arena *arena, int32_t groups, nq_agenda *agenda) {
    int32_t blocks = groups / NQ_AGENDA_BLOCK + 1;
    *agenda = (nq_agenda){.groups = groups,
                          .sizes = NQ_NEW(arena, int32_t, (size_t)groups),
                          .inverse_weights = NQ_NEW(arena, float, (size_t)groups),
                          .failures = NQ_NEW(arena, uint32_t, (size_t)groups),
                          .blocks = blocks,
                          .winners = NQ_NEW(arena, uint64_t, 2 * (size_t)blocks),
                          .is_stale = NQ_NEW(arena, bool, (size_t)blocks),
                          .stale = NQ_NEW(arena, int32_t, (size_t)blocks)};
    if (!agenda->sizes || !agenda->inverse_weights || !agenda->failures || !agenda->winners ||
        !agenda->is_stale || !agenda->stale) {
        return NQ_NO_MEMORY;
    }
    for (int32_t group = 0; group < groups; group++) {
        agenda->inverse_weights[group] = 1;
    }
    for (int32_t block = 0; block < blocks; block++) {
        nq_agenda_touch(agenda, block * NQ_AGENDA_BLOCK);
    }
    return NQ_OK;
}

void nq_agenda_bump(nq_agenda *agenda, int32_t group) {
    agenda->failures[group] += agenda->failures[group] < UINT32_MAX;
    agenda->inverse_weights[group] = 1 / (1 + (float)agenda->failures[group]);
    nq_agenda_touch(agenda, group);
}

/* A rank has the bits of a score in its upper half, and a group's number in its lower. Positive
 * floats order as their bits do, so the least rank can be found without branching. */
static uint64_t best_rank_in(const nq_agenda *agenda, int32_t block) {
    int32_t first = block * NQ_AGENDA_BLOCK;
    int32_t end =
        agenda->groups - first < NQ_AGENDA_BLOCK ? agenda->groups : first + NQ_AGENDA_BLOCK;
    uint64_t best = NO_GROUP;
    for (int32_t group = first; group < end; group++) {
        float score = (float)agenda->sizes[group] * agenda->inverse_weights[group];
        uint32_t bits = 0;
        memcpy(&bits, &score, sizeof bits);
        uint64_t rank = (uint64_t)bits << 32 | (uint32_t)group;
        rank |= -(uint64_t)(agenda->sizes[group] >= NQ_FILLED);
        best = rank < best ? rank : best;
    }
    return best;
}

int32_t nq_agenda_next(nq_agenda *agenda) {
    uint64_t *winners = agenda->winners;
    nq_agenda_touch(agenda, 0); /* the only block of a small model, whose changes go unreported */
    while (agenda->stale_count > 0) {
        int32_t block = agenda->stale[--agenda->stale_count];
        agenda->is_stale[block] = false;
        size_t match = (size_t)agenda->blocks + (size_t)block;
        winners[match] = best_rank_in(agenda, block);
        for (; match > 1; match /= 2) {
            uint64_t rival = winners[match ^ 1];
            winners[match / 2] = rival < winners[match] ? rival : winners[match];
        }
    }
    return winners[1] == NO_GROUP ? -1 : (int32_t)(winners[1] & UINT32_MAX);
}
