/* A solution is a flow that sends each unit's queens to the units of another kind. Given any such
 * flow, the smallest Hall set that holds a unit is all that the unit reaches in the residual graph.
 * If there is no such flow, the failed search for an augmenting path gives an impossible set. */
#include "core/puzzle/sets.h"

#include "core/puzzle/flow.h"

typedef struct {
    nq_rule inner, outer;
} pairing;

/* Each is followed by its reverse. */
static const pairing PAIRINGS[] = {
    {NQ_REGIONS, NQ_ROWS},    {NQ_ROWS, NQ_REGIONS}, {NQ_REGIONS, NQ_COLUMNS},
    {NQ_COLUMNS, NQ_REGIONS}, {NQ_ROWS, NQ_COLUMNS}, {NQ_COLUMNS, NQ_ROWS},
};

enum { PAIRING_COUNT = sizeof PAIRINGS / sizeof *PAIRINGS };

static bool is_active(const nq_reasoner *reasoner, pairing pair) {
    return reasoner->puzzle->obeys[pair.inner] && reasoner->puzzle->obeys[pair.outer];
}

static nq_hall_set set_of(pairing pair, nq_flow_cut cut, bool is_impossible) {
    return (nq_hall_set){{pair.inner, 0, cut.inner}, {pair.outer, 0, cut.outer}, is_impossible};
}

bool nq_find_confined(const nq_reasoner *reasoner, nq_hall_set *set) {
    for (const pairing *pair = PAIRINGS; pair < PAIRINGS + PAIRING_COUNT; pair++) {
        for (int32_t unit = 0; is_active(reasoner, *pair) && unit < reasoner->puzzle->n; unit++) {
            const nq_outlook *inner = &reasoner->outlooks[pair->inner][unit];
            uint64_t meets = inner->meets[pair->outer];
            if (!meets || meets & (meets - 1)) {
                continue;
            }
            const nq_outlook *outer = &reasoner->outlooks[pair->outer][__builtin_ctzll(meets)];
            if (inner->needs > outer->needs ||
                (inner->needs == outer->needs && outer->open > inner->open)) {
                *set =
                    set_of(*pair, (nq_flow_cut){nq_bit(unit), meets}, inner->needs > outer->needs);
                return true;
            }
        }
    }
    return false;
}

/* Returns an inner unit whose queens cannot all be sent, or -1. */
static int32_t send_all(const nq_reasoner *reasoner, pairing pair, nq_flow *flow) {
    flow->unsaturated = 0;
    for (int32_t unit = 0; unit < reasoner->puzzle->n; unit++) {
        nq_flow_open(flow, unit, reasoner->outlooks[pair.outer][unit].needs);
    }
    for (int32_t unit = 0; unit < reasoner->puzzle->n; unit++) {
        const nq_outlook *outlook = &reasoner->outlooks[pair.inner][unit];
        flow->meets[unit] = outlook->meets[pair.outer];
        for (int32_t sent = 0; sent < outlook->needs; sent++) {
            if (!nq_flow_push(flow, unit)) {
                return unit;
            }
        }
    }
    return -1;
}

static bool rules_out_a_cell(const nq_flow *flow, int32_t n, nq_flow_cut cut) {
    for (int32_t unit = 0; unit < n; unit++) {
        if (!(cut.inner >> unit & 1) && flow->meets[unit] & cut.outer) {
            return true;
        }
    }
    return false;
}

static void keep_better(nq_hall_set *best, nq_hall_set set) {
    bool is_smaller = __builtin_popcountll(set.inner.bits) < __builtin_popcountll(best->inner.bits);
    bool is_alike = set.is_impossible == best->is_impossible;
    if (!best->inner.bits || (is_alike ? is_smaller : set.is_impossible)) {
        *best = set;
    }
}

/* True if the pairing has any set, whether or not it is better than `best`. */
static bool search_pairing(const nq_reasoner *reasoner, pairing pair, nq_hall_set *best) {
    int32_t n = reasoner->puzzle->n;
    nq_flow flow;
    int32_t crowded = send_all(reasoner, pair, &flow);
    if (crowded >= 0) {
        nq_flow_cut cut = nq_flow_closure(&flow, flow.meets[crowded]);
        cut.inner |= nq_bit(crowded);
        keep_better(best, set_of(pair, cut, true));
        return true;
    }
    bool has_any = false;
    for (int32_t unit = 0; unit < n; unit++) {
        nq_flow_cut cut = nq_flow_closure(&flow, flow.meets[unit]);
        if (rules_out_a_cell(&flow, n, cut)) {
            keep_better(best, set_of(pair, cut, false));
            has_any = true;
        }
    }
    return has_any;
}

bool nq_find_set(const nq_reasoner *reasoner, nq_hall_set *set) {
    *set = (nq_hall_set){0};
    for (const pairing *pair = PAIRINGS; pair < PAIRINGS + PAIRING_COUNT; pair += 2) {
        /* The units outside a set are a set the other way round, which may be smaller. */
        if (is_active(reasoner, pair[0]) && search_pairing(reasoner, pair[0], set)) {
            search_pairing(reasoner, pair[1], set);
        }
    }
    return set->inner.bits != 0;
}
