/* A solution pairs the units of one kind with those of another. So take any such matching, and let
 * each inner unit lead to the partners of the outer units that it meets. All that a unit leads to
 * is the smallest set that holds it. If there is no matching, the failed search is the proof. */
#include "core/puzzle/sets.h"

typedef struct {
    nq_rule inner, outer;
} pairing;

/* Each is followed by its reverse. */
static const pairing PAIRINGS[] = {
    {NQ_REGIONS, NQ_ROWS},    {NQ_ROWS, NQ_REGIONS}, {NQ_REGIONS, NQ_COLUMNS},
    {NQ_COLUMNS, NQ_REGIONS}, {NQ_ROWS, NQ_COLUMNS}, {NQ_COLUMNS, NQ_ROWS},
};

enum { PAIRING_COUNT = sizeof PAIRINGS / sizeof *PAIRINGS };

typedef struct {
    uint64_t waiting;                /* the inner units without a queen */
    uint64_t meets[NQ_MAX_PUZZLE];   /* by inner unit */
    uint64_t taken;                  /* the outer units that have a partner */
    int32_t outer_of[NQ_MAX_PUZZLE]; /* partners */
    int32_t inner_of[NQ_MAX_PUZZLE];
} matching;

static bool is_active(const nq_reasoner *reasoner, pairing pair) {
    return reasoner->puzzle->obeys[pair.inner] && reasoner->puzzle->obeys[pair.outer];
}

static nq_set empty_set(pairing pair) {
    return (nq_set){{.rule = pair.inner}, {.rule = pair.outer}};
}

bool nq_find_confined(const nq_reasoner *reasoner, nq_set *set) {
    for (const pairing *pair = PAIRINGS; pair < PAIRINGS + PAIRING_COUNT; pair++) {
        for (int32_t unit = 0; is_active(reasoner, *pair) && unit < reasoner->puzzle->n; unit++) {
            const nq_outlook *inner = &reasoner->outlooks[pair->inner][unit];
            uint64_t meets = inner->meets[pair->outer];
            if (meets && !(meets & (meets - 1)) &&
                reasoner->outlooks[pair->outer][__builtin_ctzll(meets)].open > inner->open) {
                *set = (nq_set){{pair->inner, 0, nq_bit(unit)}, {pair->outer, 0, meets}};
                return true;
            }
        }
    }
    return false;
}

/* Finds `start` a partner, breadth first. If it fails, `seen` is an impossible set. */
static bool augment(matching *match, int32_t start, nq_set *seen) {
    int32_t reached_from[NQ_MAX_PUZZLE];
    seen->inner.bits = nq_bit(start);
    seen->outer.bits = 0;
    for (uint64_t queue = nq_bit(start); queue;) {
        int32_t inner = __builtin_ctzll(queue);
        queue &= queue - 1;
        uint64_t free = match->meets[inner] & ~match->taken;
        if (free) {
            int32_t outer = __builtin_ctzll(free);
            match->taken |= nq_bit(outer);
            while (inner != start) {
                int32_t former = match->outer_of[inner];
                match->outer_of[inner] = outer;
                match->inner_of[outer] = inner;
                outer = former;
                inner = reached_from[former];
            }
            match->outer_of[start] = outer;
            match->inner_of[outer] = start;
            return true;
        }
        for (uint64_t left = match->meets[inner] & ~seen->outer.bits; left; left &= left - 1) {
            int32_t outer = __builtin_ctzll(left);
            reached_from[outer] = inner;
            queue |= nq_bit(match->inner_of[outer]);
        }
        seen->inner.bits |= queue;
        seen->outer.bits |= match->meets[inner];
    }
    return false;
}

static bool match_all(const nq_reasoner *reasoner, pairing pair, matching *match, nq_set *seen) {
    match->waiting = match->taken = 0;
    for (int32_t unit = 0; unit < reasoner->puzzle->n; unit++) {
        match->meets[unit] = reasoner->outlooks[pair.inner][unit].meets[pair.outer];
        if (match->meets[unit]) {
            match->waiting |= nq_bit(unit);
            if (!augment(match, unit, seen)) {
                return false;
            }
        }
    }
    return true;
}

/* The smallest set that holds a unit. */
static void close_over(const matching *match, int32_t unit, nq_set *set) {
    uint64_t outer = match->meets[unit], inner = 0, visited = 0;
    while (outer != visited && outer != match->taken) {
        int32_t next = __builtin_ctzll(outer & ~visited);
        visited |= nq_bit(next);
        inner |= nq_bit(match->inner_of[next]);
        outer |= match->meets[match->inner_of[next]];
    }
    set->inner.bits = outer == match->taken ? match->waiting : inner;
    set->outer.bits = outer;
}

static bool rules_out_a_cell(const matching *match, nq_set set) {
    for (uint64_t left = match->waiting & ~set.inner.bits; left; left &= left - 1) {
        if (match->meets[__builtin_ctzll(left)] & set.outer.bits) {
            return true;
        }
    }
    return false;
}

static void keep_better(nq_set *best, nq_set set) {
    bool is_smaller = __builtin_popcountll(set.inner.bits) < __builtin_popcountll(best->inner.bits);
    bool is_alike = nq_is_impossible(set) == nq_is_impossible(*best);
    if (!best->inner.bits || (is_alike ? is_smaller : nq_is_impossible(set))) {
        *best = set;
    }
}

/* True if the pairing has any set, whether or not it is better than `best`. */
static bool search_pairing(const nq_reasoner *reasoner, pairing pair, nq_set *best) {
    matching match;
    nq_set set = empty_set(pair);
    if (!match_all(reasoner, pair, &match, &set)) {
        keep_better(best, set);
        return true;
    }
    bool has_any = false;
    for (uint64_t left = match.waiting; left; left &= left - 1) {
        close_over(&match, __builtin_ctzll(left), &set);
        if (rules_out_a_cell(&match, set)) {
            keep_better(best, set);
            has_any = true;
        }
    }
    return has_any;
}

bool nq_find_set(const nq_reasoner *reasoner, nq_set *set) {
    *set = empty_set(PAIRINGS[0]);
    for (const pairing *pair = PAIRINGS; pair < PAIRINGS + PAIRING_COUNT; pair += 2) {
        /* The units outside a set are a set the other way round, which may be smaller. */
        if (is_active(reasoner, pair[0]) && search_pairing(reasoner, pair[0], set)) {
            search_pairing(reasoner, pair[1], set);
        }
    }
    return set->inner.bits != 0;
}
