/* The eight views of a board: four turns, each with its mirror image. */
#pragma once

#include "core/board/board.h"
#include "core/run/invariant.h"
#include "core/run/run.h"

#pragma GCC visibility push(hidden)

/* A view is any combination of three reflections, applied in this order. */
typedef enum {
    NQ_SAME = 0,
    NQ_TRANSPOSE = 1, /* rows become columns */
    NQ_MIRROR = 2,    /* left becomes right */
    NQ_FLIP = 4,      /* top becomes bottom */
    NQ_QUARTER_TURN = NQ_TRANSPOSE | NQ_MIRROR,
    NQ_HALF_TURN = NQ_MIRROR | NQ_FLIP,
    NQ_VIEWS = 8,
} nq_view;

static inline nq_square nq_turn(nq_view view, int32_t n, nq_square square) {
    NQ_ASSERT(nq_is_on_board(n, square));
    nq_square turned = view & NQ_TRANSPOSE ? (nq_square){square.column, square.row} : square;
    return (nq_square){view & NQ_FLIP ? n - 1 - turned.row : turned.row,
                       view & NQ_MIRROR ? n - 1 - turned.column : turned.column};
}

/* Reading order, for nq_sort. */
int nq_compare_squares(const void *first, const void *second);

/* By size, and then in lexicographic order. */
nq_status nq_sort_placements(nq_run *run, nq_placement *placements, size_t count);

/* Replaces a placement with its smallest view. */
nq_status nq_make_canonical(nq_run *run, nq_placement *placement);

/* The different views of a placement, sorted. */
nq_status nq_list_views(nq_run *run, nq_placement placement, nq_placement views[NQ_VIEWS],
                        size_t *count);

/* How many placements are left when views count as one. It makes them canonical and sorts them. */
nq_status nq_count_distinct(nq_run *run, nq_placement *placements, size_t count, size_t *distinct);

/* Compares a view of a board with the board itself. No column may repeat, and n is at most 32. */
int nq_compare_view(nq_view view, nq_board board);

#pragma GCC visibility pop
