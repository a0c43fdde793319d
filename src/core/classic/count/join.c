/* One list is cut into blocks, and the other supplies the queries. If all the keys of a block use
 * some diagonal, no query that uses it need be tried. So the list is split on one busy diagonal
 * after another, and the queries are thinned out along the way. */
#include "core/classic/count/join.h"

#include <string.h>

#ifndef SAMPLES
#define SAMPLES 32
#endif
#ifndef SPLIT
#define SPLIT 2
#endif
#ifndef FEW
#define FEW 256
#endif

typedef struct {
    nq_run *run;
    nq_joiner *joiner;
    int bits;
    uint64_t pairs;
} join;

/* For each bit, how many of some evenly spaced keys have it: byte j of word i is for bit 8j + i. */
static void sample_bits(nq_keys list, uint64_t counts[8]) {
    size_t stride = list.count / SAMPLES;
    uint64_t sums[8] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        nq_key key = list.keys[i * stride];
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++) {
            sums[bit] += key >> bit & 0x0101010101010101;
        }
    }
    memcpy(counts, sums, sizeof sums);
}

/* The diagonal that seems to rule out the most pairs, or 0 if none does. */
static nq_key busiest_diagonal(nq_keys keys, nq_keys queries, int bits) {
    uint64_t in_keys[8];
    uint64_t in_queries[8];
    sample_bits(keys, in_keys);
    sample_bits(queries, in_queries);
    uint64_t most = 0;
    nq_key busiest = 0;
    for (int bit = 0; bit < bits; bit++) {
        uint64_t pairs =
            (in_keys[bit % 8] >> (bit & ~7) & 0xff) * (in_queries[bit % 8] >> (bit & ~7) & 0xff);
        busiest = pairs > most ? (nq_key)1 << bit : busiest;
        most = pairs > most ? pairs : most;
    }
    return busiest;
}

static nq_status match_blocks(join *state, nq_keys keys, nq_keys queries) {
    for (size_t first = 0; first < keys.count; first += NQ_BLOCK_KEYS) {
        size_t left = keys.count - first;
        nq_keys block = {keys.keys + first, left < NQ_BLOCK_KEYS ? left : NQ_BLOCK_KEYS};
        state->pairs +=
            state->joiner->kernel->match(block, queries, state->bits, state->joiner->scratch);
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

static nq_status split(join *state, nq_keys keys, nq_keys queries, int depth) {
    bool is_worthwhile =
        keys.count > SPLIT * NQ_BLOCK_KEYS && queries.count > FEW && depth < NQ_MATCH_MOST_BITS;
    nq_key diagonal = is_worthwhile ? busiest_diagonal(keys, queries, state->bits) : 0;
    if (!diagonal) {
        return match_blocks(state, keys, queries);
    }
    nq_key_buffer *with = &state->joiner->depths[depth].with;
    nq_key_buffer *without = &state->joiner->depths[depth].without;
    nq_key_buffer *thinned = &state->joiner->depths[depth].queries;
    NQ_TRY(sift(state, keys, diagonal, diagonal, with));
    if (with->count < NQ_BLOCK_KEYS)
        return match_blocks(state, keys, queries);
    NQ_TRY(sift(state, keys, diagonal, 0, without));
    NQ_TRY(sift(state, queries, diagonal, 0, thinned));
    /* Keys that would leave a block part empty can go with the others, who meet every query. */
    size_t spare = with->count % NQ_BLOCK_KEYS;
    with->count -= spare;
    memcpy(without->keys + without->count, with->keys + with->count, spare * sizeof(nq_key));
    without->count += spare;
    NQ_TRY(split(state, (nq_keys){with->keys, with->count},
                 (nq_keys){thinned->keys, thinned->count}, depth + 1));
    return split(state, (nq_keys){without->keys, without->count}, queries, depth + 1);
}

nq_status nq_join(nq_run *run, nq_joiner *joiner, nq_keys first, nq_keys second, int bits,
                  uint64_t *pairs) {
    if (!joiner->scratch) {
        size_t capacity = 0;
        joiner->scratch = nq_reserve(&run->arena, NULL, &capacity, NQ_MATCH_SCRATCH, 1);
    }
    if (!joiner->scratch) {
        return NQ_NO_MEMORY;
    }
    join state = {run, joiner, bits, 0};
#ifdef SMALLKEYS
    bool first_is_longer = first.count < second.count;
#else
    bool first_is_longer = first.count > second.count;
#endif
#ifndef NOJOIN
    NQ_TRY(split(&state, first_is_longer ? first : second, first_is_longer ? second : first, 0));
#endif
    *pairs = state.pairs;
    return NQ_OK;
}
