/* Picks the exactly-one group to branch on by dom/wdeg: the one with the lowest ratio of variables
 * left to weight. A group's weight is 1 plus the number of times that it has failed. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

enum {
    NQ_FILLED = 1 << 30,   /* added to the size of a group while one of its variables is chosen */
    NQ_AGENDA_BLOCK = 128, /* groups that are scanned together */
};

typedef struct {
    int32_t groups;
    int32_t *sizes;         /* variables still possible in each group */
    float *inverse_weights; /* 1 / (1 + its failures) */
    uint32_t *failures;
    /* With many groups, a scan of all for each choice would be quadratic. So a tournament tree
     * holds the best group of each block, and only the blocks that changed are scanned again. */
    int32_t blocks;
    uint64_t *winners; /* a heap-ordered tree, with the blocks as leaves */
    bool *is_stale;
    int32_t *stale;
    int32_t stale_count;
} nq_agenda;

nq_status nq_agenda_start(nq_arena *arena, int32_t groups, nq_agenda *agenda);

/* Needed whenever a group's size changes, if there are several blocks. */
static inline void nq_agenda_touch(nq_agenda *agenda, int32_t group) {
    int32_t block = group / NQ_AGENDA_BLOCK;
    if (!agenda->is_stale[block]) {
        agenda->is_stale[block] = true;
        agenda->stale[agenda->stale_count++] = block;
    }
}

void nq_agenda_bump(nq_agenda *agenda, int32_t group);

/* The tightest group, or -1 if all are filled. */
int32_t nq_agenda_next(nq_agenda *agenda);

#pragma GCC visibility pop
