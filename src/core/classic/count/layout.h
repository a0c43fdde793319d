/* A layout settles enough about a solution that its two halves can be built apart and joined:
 *
 *       . . . . . . .     the top half: `half` rows
 *       . . . . . . .
 *       . Q . . . . .     the band: the middle rows, with their queens placed
 *       . . . . . . .
 *       . . . . . . .     the bottom half: `half` rows
 *       T   B T B ...     and for every other column, the half that holds its queen
 *
 * Of the layouts that are views of each other only one is counted, with a weight. */
#pragma once

#include "core/board/symmetry.h"
#include "core/classic/search.h"

#pragma GCC visibility push(hidden)

enum {
    NQ_COUNT_MAX_SIZE = 28,
    /* Taller halves would not fit a key, or the cache. Beyond this the band grows instead. */
    NQ_MAX_HALF = 10,
    NQ_MAX_BAND = NQ_COUNT_MAX_SIZE - 2 * NQ_MAX_HALF,
};

typedef enum { NQ_TOP, NQ_BOTTOM } nq_side;

typedef struct {
    int32_t n, half, band;
    int32_t band_columns[NQ_MAX_BAND];
    int32_t free_columns[2 * NQ_MAX_HALF]; /* the others, from the center outwards */
    uint32_t open[NQ_COUNT_MAX_SIZE];      /* the squares of each row that may hold a queen */
    unsigned band_views;                   /* bit v: view v leaves the band as it is */
    unsigned weight;                       /* from transposing: 1 or 2 */
} nq_layout;

/* The sides of the first `count` free columns, the first in the highest bit. */
typedef struct {
    uint32_t bits;
    int32_t count;
} nq_sides;

static inline int32_t nq_half_height(int32_t n) {
    return n / 2 < NQ_MAX_HALF ? n / 2 : NQ_MAX_HALF;
}

/* Places the band's queens, whose columns are the digits of `number` in base n. False if they
 * attack each other, or if another view of them is the one counted. */
bool nq_layout_start(nq_layout *layout, int32_t n, uint64_t number);

/* 0 if no layout that begins with these sides is counted. Once every column has its side: how
 * many solutions each solution of the layout stands for. */
unsigned nq_layout_weight(const nq_layout *layout, nq_sides sides);

#pragma GCC visibility pop
