/* A binary min-heap of numbered items, with decrease-key. */
#pragma once

#include "core/run/run.h"

#pragma GCC visibility push(hidden)

typedef struct {
    int64_t key;
    int32_t item;
} nq_heap_entry;

typedef struct {
    nq_heap_entry *entries; /* from 1; none has a lower key than the one at half its place */
    int32_t *places;        /* by item: where it is in `entries`, or 0 */
    int32_t count;
} nq_heap;

/* An empty heap, for up to `room` at a time of the numbers below `items`. */
nq_status nq_heap_start(nq_arena *arena, int32_t items, int32_t room, nq_heap *heap);

/* Adds an item, or lowers its key if it is there. */
void nq_heap_push(nq_heap *heap, int32_t item, int64_t key);

static inline bool nq_heap_has_below(const nq_heap *heap, int64_t key) {
    return heap->count > 0 && heap->entries[1].key < key;
}

/* Removes an item with the lowest key. There must be one. */
int32_t nq_heap_pop(nq_heap *heap);

void nq_heap_clear(nq_heap *heap);

#pragma GCC visibility pop
