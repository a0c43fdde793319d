/* The `match` step, for vectors of any width. A kernel defines NQ_TARGET (its function
 * attributes) and NQ_VECTOR_BYTES, and then includes this file.
 *
 * A block's keys are turned sideways into a plane for each diagonal: the set of keys that use it.
 * The keys that clash with a query are then the union of its diagonals' planes. Unions for a
 * chunk of diagonals at a time are tabled, so a query costs one look-up a chunk. */
#pragma once

#include <string.h>

#include "core/classic/kernels/kernel.h"

#define NQ_INLINE static inline __attribute__((always_inline)) NQ_TARGET
#define NQ_UNROLL _Pragma("GCC unroll 16")

typedef uint64_t vector __attribute__((vector_size(NQ_VECTOR_BYTES)));

enum {
    KEY_BITS = 64,
    LANES = NQ_VECTOR_BYTES / 8,
    SET_VECTORS = NQ_BLOCK_KEYS / KEY_BITS / LANES,
    TALLY_VECTORS = 16,
    TALLY_QUERIES = TALLY_VECTORS / SET_VECTORS,
};

/* A bit for each key of a block. */
typedef struct {
    vector part[SET_VECTORS];
} key_set;

/* Transposes 64 by 64 bit matrices, one to a lane, by swapping ever smaller off-diagonal tiles.
 * Only the first `bits` planes come out right. */
NQ_INLINE void turn_sideways(key_set planes[KEY_BITS], int bits) {
    uint64_t low_tiles = UINT32_MAX;
    NQ_UNROLL
    for (int tile = KEY_BITS / 2; tile > 0; tile /= 2) {
        int needed = (bits + tile - 1) & -tile;
        for (int plane = 0; plane < needed; plane = (plane + tile + 1) & ~tile) {
            NQ_UNROLL
            for (int i = 0; i < SET_VECTORS; i++) {
                vector *upper = &planes[plane].part[i];
                vector *lower = &planes[plane + tile].part[i];
                vector moved = ((*upper >> tile) ^ *lower) & low_tiles;
                *upper ^= moved << tile;
                *lower ^= moved;
            }
        }
        low_tiles ^= low_tiles << (tile / 2);
    }
}

/* Entry x becomes the union of entry 0 and the planes that the bits of x choose. */
NQ_INLINE void tabulate(key_set *table, const key_set *planes, int bits) {
    for (int bit = 0; bit < bits; bit++) {
        key_set plane = planes[bit];
        for (int entry = 0; entry < 1 << bit; entry++) {
            NQ_UNROLL
            for (int i = 0; i < SET_VECTORS; i++) {
                table[(1 << bit) + entry].part[i] = table[entry].part[i] | plane.part[i];
            }
        }
    }
}

NQ_INLINE void find_clashes(const key_set *tables, int chunks, int chunk_bits, nq_key query,
                            vector clashes[SET_VECTORS]) {
    /* Byte offsets rather than indices save a shift a look-up. */
    const size_t table_bytes = sizeof(key_set) << chunk_bits;
    const nq_key offsets = query * sizeof(key_set);
    NQ_UNROLL
    for (int chunk = 0; chunk < chunks; chunk++) {
        size_t offset = (offsets >> (chunk * chunk_bits)) & (table_bytes - sizeof(key_set));
        const key_set *entry =
            (const void *)((const char *)tables + (size_t)chunk * table_bytes + offset);
        NQ_UNROLL
        for (int i = 0; i < SET_VECTORS; i++) {
            clashes[i] = chunk == 0 ? entry->part[i] : clashes[i] | entry->part[i];
        }
    }
}

/* The number of set bits in each lane. */
NQ_INLINE vector count_bits(vector x) {
    x -= (x >> 1) & 0x5555555555555555;
    x = (x & 0x3333333333333333) + ((x >> 2) & 0x3333333333333333);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    x += x >> 8;
    x += x >> 16;
    return (x + (x >> 32)) & 0x7f;
}

/* Counts set bits as a circuit of adders would, so that only every 16th vector needs count_bits. */
typedef struct {
    vector digits[4]; /* of weight 1, 2, 4 and 8 */
    vector sixteens;  /* a sum in each lane */
} tally;

NQ_INLINE vector add_with_carry(vector *digit, vector first, vector second) {
    vector differ = first ^ second;
    vector carry = (first & second) | (differ & *digit);
    *digit ^= differ;
    return carry;
}

NQ_INLINE void tally_clashes(tally *sum, const key_set *tables, int chunks, int chunk_bits,
                             const nq_key queries[TALLY_QUERIES], nq_key compared) {
    vector waiting[5] = {0}; /* for each weight, a vector that waits for a partner */
    vector clashes[SET_VECTORS];
    NQ_UNROLL
    for (int i = 0; i < TALLY_VECTORS; i++) {
        if (i % SET_VECTORS == 0) {
            find_clashes(tables, chunks, chunk_bits, queries[i / SET_VECTORS] & compared, clashes);
        }
        vector carry = clashes[i % SET_VECTORS];
        int carries = __builtin_ctz((unsigned)i + 1);
        NQ_UNROLL
        for (int digit = 0; digit < carries; digit++) {
            carry = add_with_carry(&sum->digits[digit], waiting[digit], carry);
        }
        waiting[carries] = carry;
    }
    sum->sixteens += count_bits(waiting[4]);
}

NQ_INLINE uint64_t count_clashes(const key_set *tables, int chunks, int chunk_bits, nq_keys queries,
                                 nq_key compared) {
    tally sum = {0};
    size_t next = 0;
    for (; next + TALLY_QUERIES <= queries.count; next += TALLY_QUERIES) {
        tally_clashes(&sum, tables, chunks, chunk_bits, queries.keys + next, compared);
    }
    vector lanes = sum.sixteens << 4;
    NQ_UNROLL
    for (int digit = 0; digit < 4; digit++) {
        lanes += count_bits(sum.digits[digit]) << digit;
    }
    for (; next < queries.count; next++) {
        vector clashes[SET_VECTORS];
        find_clashes(tables, chunks, chunk_bits, queries.keys[next] & compared, clashes);
        NQ_UNROLL
        for (int i = 0; i < SET_VECTORS; i++) {
            lanes += count_bits(clashes[i]);
        }
    }
    uint64_t total = 0;
    for (int lane = 0; lane < LANES; lane++) {
        total += lanes[lane];
    }
    return total;
}

NQ_INLINE uint64_t match_in_chunks(nq_keys block, nq_keys queries, int bits, key_set *scratch,
                                   int chunks, int chunk_bits) {
    const nq_key compared = ((nq_key)1 << bits) - 1;
    /* Spare places in the block hold empty keys, which clash with nothing. */
    nq_key *keys = (nq_key *)scratch;
    memcpy(keys, block.keys, block.count * sizeof *keys);
    memset(keys + block.count, 0, (NQ_BLOCK_KEYS - block.count) * sizeof *keys);
    key_set *planes = scratch;
    turn_sideways(planes, bits);

    key_set *tables = scratch + KEY_BITS;
    for (int chunk = 0; chunk < chunks; chunk++) {
        int first = chunk * chunk_bits;
        key_set *table = tables + (chunk << chunk_bits);
        table[0] = (key_set){0};
        tabulate(table, planes + first, bits - first < chunk_bits ? bits - first : chunk_bits);
    }
    return block.count * queries.count -
           count_clashes(tables, chunks, chunk_bits, queries, compared);
}

_Static_assert((KEY_BITS + 1 + (6 << 7)) * sizeof(key_set) <= NQ_MATCH_SCRATCH, "the tables fit");

/* Fewer chunks mean fewer look-ups, but larger tables to build and to keep in the cache. */
static NQ_TARGET uint64_t match(nq_keys block, nq_keys queries, int bits, void *scratch) {
    key_set *aligned = (void *)((char *)scratch + (-(uintptr_t)scratch & (sizeof(key_set) - 1)));
    return bits <= 30   ? match_in_chunks(block, queries, bits, aligned, 5, 6)
           : bits <= 35 ? match_in_chunks(block, queries, bits, aligned, 5, 7)
                        : match_in_chunks(block, queries, bits, aligned, 6, 7);
}
