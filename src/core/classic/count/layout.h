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

#include "core/classic/count/cross.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_TOP, NQ_BOTTOM } nq_side;

typedef struct {
    const nq_frame *frame;
    nq_square band[NQ_MAX_BAND];
    int32_t free_columns[2 * NQ_MAX_HALF]; /* the others, from the center outwards */
    nq_square_set open;
    unsigned band_views; /* bit v: view v leaves the frame and the band as they are */
    unsigned weight;     /* the views that one solution stands for, if they all differ */
    nq_cross cross;
} nq_layout;

/* The sides of the first `count` free columns, the first in the highest bit. */
typedef struct {
    uint32_t bits;
    int32_t count;
} nq_sides;

/* Places the band's queens, whose columns are the digits of `number` in base n. False if they
 * attack each other, or if another view of them is the one counted. */
bool nq_layout_start(nq_layout *layout, const nq_frame *frame, uint64_t number);

/* 0 if no layout that begins with these sides is counted. Once every column has its side: how
 * many solutions each solution of the layout stands for. */
unsigned nq_layout_weight(const nq_layout *layout, nq_sides sides);

#pragma GCC visibility pop
