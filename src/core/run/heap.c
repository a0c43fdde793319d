#include "core/run/heap.h"

#include "core/run/invariant.h"

nq_status nq_heap_start(nq_arena *arena, int32_t items, int32_t room, nq_heap *heap) {
    *heap = (nq_heap){.entries = NQ_NEW(arena, nq_heap_entry, (size_t)room + 1),
                      .places = NQ_NEW(arena, int32_t, (size_t)items)};
    return heap->entries && heap->places ? NQ_OK : NQ_NO_MEMORY;
}

static void put(nq_heap *heap, int32_t place, nq_heap_entry entry) {
    heap->entries[place] = entry;
    heap->places[entry.item] = place;
}

/* Puts an entry into a free place, or as far above it as it belongs. */
static void sift_up(nq_heap *heap, int32_t place, nq_heap_entry entry) {
    for (; place > 1 && entry.key < heap->entries[place / 2].key; place /= 2) {
        put(heap, place, heap->entries[place / 2]);
    }
    put(heap, place, entry);
}

void nq_heap_push(nq_heap *heap, int32_t item, int64_t key) {
    NQ_ASSERT(!heap->places[item] || key <= heap->entries[heap->places[item]].key);
    sift_up(heap, heap->places[item] ? heap->places[item] : ++heap->count,
            (nq_heap_entry){key, item});
}

/* Floyd's bottom-up deletion: the hole sinks to a leaf with no branch on a key, and the last entry
 * sifts up from there. */
int32_t nq_heap_pop(nq_heap *heap) {
    NQ_ASSERT(heap->count > 0);
    int32_t item = heap->entries[1].item;
    NQ_ASSERT(heap->places[item] == 1);
    int32_t last = heap->count--;
    int32_t hole = 1;
    for (int32_t child = 2; child < last; child *= 2) {
        child += child + 1 < last && heap->entries[child + 1].key < heap->entries[child].key;
        put(heap, hole, heap->entries[child]);
        hole = child;
    }
    sift_up(heap, hole, heap->entries[last]);
    heap->places[item] = 0;
    return item;
}

void nq_heap_clear(nq_heap *heap) {
    for (; heap->count > 0; heap->count--) {
        heap->places[heap->entries[heap->count].item] = 0;
    }
}
