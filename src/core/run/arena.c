#include "core/run/arena.h"

#include <stdint.h>
#include <stdlib.h>

#include "core/run/invariant.h"

typedef struct nq_block {
    _Alignas(max_align_t) struct nq_block *newer;
    struct nq_block *older;
} nq_block;

/* No object may be larger, and doubling a size below this cannot wrap. */
static size_t most_items(size_t item_size) {
    NQ_ASSERT(item_size > 0);
    return (PTRDIFF_MAX / 2 - sizeof(nq_block)) / item_size;
}

static void *attach(nq_arena *arena, nq_block *block) {
    *block = (nq_block){.older = arena->newest};
    if (block->older) {
        block->older->newer = block;
    }
    arena->newest = block;
    return block + 1;
}

static nq_block *detach(nq_arena *arena, void *items) {
    nq_block *block = (nq_block *)items - 1;
    NQ_ASSERT((block->newer ? block->newer->older : arena->newest) == block);
    *(block->newer ? &block->newer->older : &arena->newest) = block->older;
    if (block->older) {
        block->older->newer = block->newer;
    }
    return block;
}

void *nq_allocate(nq_arena *arena, size_t count, size_t item_size) {
    nq_block *block =
        count <= most_items(item_size) ? calloc(1, sizeof(nq_block) + count * item_size) : NULL;
    return block ? attach(arena, block) : NULL;
}

void *nq_reserve(nq_arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t room = needed + needed / 2;
    nq_block *old = items ? detach(arena, items) : NULL;
    nq_block *grown =
        needed <= most_items(item_size) ? realloc(old, sizeof(nq_block) + room * item_size) : NULL;
    if (!grown) {
        if (old) {
            attach(arena, old);
        }
        return NULL;
    }
    *capacity = room;
    return attach(arena, grown);
}

void nq_release(nq_arena *arena, void *items) {
    if (items) {
        free(detach(arena, items));
    }
}

void nq_arena_adopt(nq_arena *arena, nq_arena *from) {
    NQ_ASSERT(arena != from);
    while (from->newest) {
        attach(arena, detach(from, from->newest + 1));
    }
}

void nq_arena_free(nq_arena *arena) {
    while (arena->newest) {
        nq_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
