/* One list is cut into blocks, and the other supplies the queries. If all the keys of a block use
 * some diagonal, no query that uses it need be tried. So the list is split on one busy diagonal
 * after another, and the queries are thinned out along the way. */
#include "core/classic/count/join.h"

#include <string.h>

#include "core/run/invariant.h"

enum {
    SAMPLES = 32,
    FEWEST_QUERIES_TO_THIN = 256, /* with fewer, splitting costs more than it saves */
};

typedef struct {
    nq_run *run;
    nq_joiner *joiner;
    uint64_t pairs;
} join;

/* How many of some evenly spaced keys have each bit. Byte j of word i counts bit 8j + i. */
typedef struct {
    uint64_t words[8];
} histogram;

static histogram sample_bits(nq_keys list) {
    NQ_ASSERT(list.count >= SAMPLES);
    histogram counts = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        nq_key key = list.keys[i * (list.count / SAMPLES)];
#pragma GCC unroll 8
        for (int word = 0; word < 8; word++) {
            counts.words[word] += key >> word & 0x0101010101010101;
        }
    }
    return counts;
}

static uint64_t users_of(const histogram *counts, int bit) {
    return counts->words[bit % 8] >> (bit - bit % 8) & 0xff;
}

/* The diagonal that seems to rule out the most pairs, or 0 if none does. */
static nq_key busiest_diagonal(nq_keys keys, nq_keys queries, nq_key live) {
    histogram of_keys = sample_bits(keys);
    histogram of_queries = sample_bits(queries);
    uint64_t most = 0;
    nq_key busiest = 0;
    for (; live; live &= live - 1) {
        int bit = __builtin_ctzll(live);
        uint64_t pairs = users_of(&of_keys, bit) * users_of(&of_queries, bit);
        if (pairs > most) {
            most = pairs;
            busiest = (nq_key)1 << bit;
        }
    }
    return busiest;
}

static nq_status match_blocks(join *state, nq_keys keys, nq_keys queries, nq_key live) {
    const nq_joiner *joiner = state->joiner;
    for (size_t first = 0; queries.count > 0 && first < keys.count; first += NQ_BLOCK_KEYS) {
        size_t left = keys.count - first;
        nq_keys block = {keys.keys + first, left < NQ_BLOCK_KEYS ? left : NQ_BLOCK_KEYS};
        state->pairs += joiner->kernel->match(block, queries, live, joiner->scratch);
        NQ_TRY(nq_tick(state->run, queries.count + NQ_BLOCK_KEYS));
    }
    return NQ_OK;
}

static nq_status sift(join *state, nq_keys from, nq_key diagonal, nq_key wanted,
                      nq_key_buffer *to) {
    NQ_TRY(nq_key_buffer_reset(state->run, to, from.count));
    to->count = state->joiner->kernel->sift(from, diagonal, wanted, 0, to->keys);
    return NQ_OK;
}

static nq_status split_and_match(join *state, nq_keys keys, nq_keys queries, nq_key live,
                                 int depth) {
    bool may_split = keys.count > NQ_BLOCK_KEYS && queries.count >= FEWEST_QUERIES_TO_THIN &&
                     depth < NQ_MATCH_MOST_BITS;
    nq_key diagonal = may_split ? busiest_diagonal(keys, queries, live) : 0;
    if (!diagonal) {
        return match_blocks(state, keys, queries, live);
    }
    nq_split *split = &state->joiner->depths[depth];
    NQ_TRY(sift(state, keys, diagonal, diagonal, &split->with));
    if (split->with.count < NQ_BLOCK_KEYS) {
        return match_blocks(state, keys, queries, live);
    }
    NQ_TRY(sift(state, keys, diagonal, 0, &split->without));
    NQ_TRY(sift(state, queries, diagonal, 0, &split->queries));

    NQ_ASSERT(split->with.count + split->without.count == keys.count);
    /* Keys that would leave a block part empty move to the other list, which is matched against
     * every query. */
    size_t spare = split->with.count % NQ_BLOCK_KEYS;
    split->with.count -= spare;
    memcpy(split->without.keys + split->without.count, split->with.keys + split->with.count,
           spare * sizeof(nq_key));
    split->without.count += spare;

    NQ_TRY(split_and_match(state, nq_keys_in(&split->with), nq_keys_in(&split->queries),
                           live ^ diagonal, depth + 1));
    return split_and_match(state, nq_keys_in(&split->without), queries, live, depth + 1);
}

nq_status nq_join(nq_run *run, nq_joiner *joiner, nq_keys first, nq_keys second, nq_key live,
                  uint64_t *pairs) {
    NQ_ASSERT(live >> NQ_MATCH_MOST_BITS == 0);
    if (!joiner->scratch) {
        joiner->scratch = NQ_NEW(&run->arena, char, NQ_MATCH_SCRATCH);
    }
    if (!joiner->scratch) {
        return NQ_NO_MEMORY;
    }
    join state = {run, joiner, 0};
    nq_status status = first.count > second.count ? split_and_match(&state, first, second, live, 0)
                                                  : split_and_match(&state, second, first, live, 0);
    *pairs = state.pairs;
    return status;
}
