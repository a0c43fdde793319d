#include "core/puzzle/flow.h"

#include "core/run/invariant.h"

static void send(nq_flow *flow, int32_t inner, int32_t outer, int change) {
    uint64_t own = UINT64_C(1) << inner;
    NQ_ASSERT(change > 0 ? flow->meets[inner] >> outer & 1 : flow->senders[outer] & own);
    uint8_t *sent = &flow->sent[inner][outer];
    *sent = (uint8_t)((flow->senders[outer] & own ? *sent : 0) + change);
    flow->senders[outer] = *sent > 0 ? flow->senders[outer] | own : flow->senders[outer] & ~own;
}

bool nq_flow_push(nq_flow *flow, int32_t inner) {
    /* For each inner unit reached: the outer one that it would leave, and the inner one before
     * it. */
    uint8_t leaves[NQ_MAX_PUZZLE], parent[NQ_MAX_PUZZLE];
    nq_flow_cut seen = {UINT64_C(1) << inner, 0};
    for (uint64_t queue = seen.inner; queue;) {
        int32_t unit = __builtin_ctzll(queue);
        queue &= queue - 1;
        if (flow->meets[unit] & flow->unsaturated) {
            int32_t outer = __builtin_ctzll(flow->meets[unit] & flow->unsaturated);
            NQ_ASSERT(flow->residual[outer] > 0);
            flow->unsaturated ^= (uint64_t)(--flow->residual[outer] == 0) << outer;
            for (; unit != inner; outer = leaves[unit], unit = parent[unit]) {
                send(flow, unit, outer, 1);
                send(flow, unit, leaves[unit], -1);
            }
            send(flow, inner, outer, 1);
            return true;
        }
        for (uint64_t left = flow->meets[unit] & ~seen.outer; left; left &= left - 1) {
            int32_t outer = __builtin_ctzll(left);
            for (uint64_t fresh = flow->senders[outer] & ~seen.inner; fresh; fresh &= fresh - 1) {
                leaves[__builtin_ctzll(fresh)] = (uint8_t)outer;
                parent[__builtin_ctzll(fresh)] = (uint8_t)unit;
            }
            queue |= flow->senders[outer] & ~seen.inner;
            seen.inner |= flow->senders[outer];
        }
        seen.outer |= flow->meets[unit];
    }
    return false;
}

nq_flow_cut nq_flow_closure(const nq_flow *flow, uint64_t outer) {
    nq_flow_cut cut = {0, outer};
    for (uint64_t visited = 0; visited != cut.outer;) {
        int32_t next = __builtin_ctzll(cut.outer & ~visited);
        visited |= UINT64_C(1) << next;
        for (uint64_t fresh = flow->senders[next] & ~cut.inner; fresh; fresh &= fresh - 1) {
            cut.outer |= flow->meets[__builtin_ctzll(fresh)];
        }
        cut.inner |= flow->senders[next];
    }
    return cut;
}
