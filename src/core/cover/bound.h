/* Tells whether a part-covered board can still be finished, and which square to try next. */
#pragma once

#include "core/cover/graph.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_vertex_set uncovered;
    nq_vertex_set open; /* where a piece may still go */
    int32_t pieces_left;
} nq_cover_node;

enum { NQ_INFEASIBLE = -1, NQ_COVERED = -2 };

/* Working memory for one thread. */
typedef struct nq_bounder nq_bounder;

size_t nq_bounder_size(const nq_graph *graph);

/* The open square to branch on; or NQ_INFEASIBLE; or NQ_COVERED if every square is covered. It may
 * close squares that cannot be part of a covering. Adds to `work`, in nq_tick's units. */
int32_t nq_next_square(const nq_graph *graph, nq_bounder *self, nq_cover_node *node,
                       uint64_t *work);

#pragma GCC visibility pop
