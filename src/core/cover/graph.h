/* A board as a graph: which squares a piece on each square covers. Squares are numbered in reading
 * order. For NQ_GUARDED a piece does not cover its own square, so another one has to. */
#pragma once

#include "core/cover/question.h"

#pragma GCC visibility push(hidden)

typedef struct {
    uint64_t words[NQ_COVER_MAX_SQUARES / 64];
} nq_square_set;

typedef struct {
    int32_t n, squares, words;
    nq_square_set all;
    nq_square_set *covers; /* by square: what it covers, which is also what covers it */
    /* For NQ_PEACEFUL, the board is divided into cliques, each with room for one piece. */
    int32_t cliques;
    int16_t clique_of[NQ_COVER_MAX_SQUARES];
} nq_graph;

nq_status nq_graph_build(nq_run *run, const nq_cover_question *question, nq_graph **graph);

static inline nq_square nq_graph_square(const nq_graph *graph, int32_t square) {
    return nq_square_at(graph->n, square);
}

static inline bool nq_set_has(const nq_square_set *set, int32_t square) {
    return set->words[square / 64] >> square % 64 & 1;
}

static inline void nq_set_add(nq_square_set *set, int32_t square) {
    set->words[square / 64] |= UINT64_C(1) << square % 64;
}

static inline void nq_set_remove(nq_square_set *set, int32_t square) {
    set->words[square / 64] &= ~(UINT64_C(1) << square % 64);
}

static inline void nq_set_subtract(const nq_graph *graph, nq_square_set *set,
                                   const nq_square_set *other) {
    for (int32_t word = 0; word < graph->words; word++) {
        set->words[word] &= ~other->words[word];
    }
}

/* Lists the squares that are in both sets, in order, and returns how many there are. */
static inline int32_t nq_set_list_common(const nq_graph *graph, const nq_square_set *first,
                                         const nq_square_set *second, int16_t *list) {
    int32_t count = 0;
    for (int32_t word = 0; word < graph->words; word++) {
        for (uint64_t bits = first->words[word] & second->words[word]; bits; bits &= bits - 1) {
            list[count++] = (int16_t)(64 * word + __builtin_ctzll(bits));
        }
    }
    return count;
}

static inline int32_t nq_set_list(const nq_graph *graph, const nq_square_set *set, int16_t *list) {
    return nq_set_list_common(graph, set, set, list);
}

#pragma GCC visibility pop
