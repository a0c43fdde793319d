/* Matches the queens of some units, the inner ones, to the outer units that they meet. Each outer
 * unit takes only so many. It is a maximum flow, found by shortest augmenting paths. */
#pragma once

#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

/* Units are numbered below 64, and sets of them are bits. */
typedef struct {
    uint64_t meets[NQ_MAX_PUZZLE];   /* by inner unit; the caller sets it before a push */
    uint64_t senders[NQ_MAX_PUZZLE]; /* by outer unit: the inner ones matched to it */
    uint64_t unsaturated;            /* the outer units that can take more */
    uint8_t residual[NQ_MAX_PUZZLE]; /* how many more */
    uint8_t sent[NQ_MAX_PUZZLE]
                [NQ_MAX_PUZZLE]; /* by inner and outer unit, where that is a sender */
} nq_flow;

typedef struct {
    uint64_t inner, outer;
} nq_flow_cut;

/* Adds an outer unit. `unsaturated` must be cleared before the first. */
static inline void nq_flow_open(nq_flow *flow, int32_t outer, int32_t capacity) {
    flow->senders[outer] = 0;
    flow->residual[outer] = (uint8_t)capacity;
    flow->unsaturated |= (uint64_t)(capacity > 0) << outer;
}

/* Matches one more queen of an inner unit, along an augmenting path. If there is none, the closure
 * of what the unit meets violates Hall's condition. */
bool nq_flow_push(nq_flow *flow, int32_t inner);

/* All that some outer units reach in the residual graph: the inner units matched to them, the outer
 * units that those meet, and so on. */
nq_flow_cut nq_flow_closure(const nq_flow *flow, uint64_t outer);

#pragma GCC visibility pop
