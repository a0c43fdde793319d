#include "core/board/symmetry.h"

#include <string.h>

#include "core/run/invariant.h"
#include "core/run/sort.h"

int nq_compare_squares(const void *first, const void *second) {
    const nq_square *a = first;
    const nq_square *b = second;
    return a->row != b->row ? nq_order(a->row, b->row) : nq_order(a->column, b->column);
}

static int compare_placements(const void *first, const void *second) {
    const nq_placement *a = first;
    const nq_placement *b = second;
    int order =
        a->n != b->n ? nq_order(a->n, b->n) : nq_order((int64_t)a->count, (int64_t)b->count);
    for (size_t i = 0; order == 0 && i < a->count; i++) {
        order = nq_compare_squares(&a->squares[i], &b->squares[i]);
    }
    return order;
}

/* With a piece in every row, each has its place in reading order, and turning takes linear time.
 * NQ_NONE if the view has no such shape. `out` starts zeroed. */
static nq_status turn_by_rows(nq_run *run, nq_view view, nq_placement from, nq_square *out) {
    if (from.count != (size_t)from.n) {
        return NQ_NONE;
    }
    out[0].row = -1;
    for (size_t i = 0; i < from.count; i++) {
        nq_square turned = nq_turn(view, from.n, from.squares[i]);
        if (out[turned.row].row == turned.row) {
            return NQ_NONE;
        }
        out[turned.row] = turned;
        NQ_TRY(nq_tick(run, 8));
    }
    return NQ_OK;
}

static nq_status turn_placement(nq_run *run, nq_view view, nq_placement from, nq_placement *out) {
    *out = (nq_placement){from.n, from.count, NQ_NEW(&run->arena, nq_square, from.count)};
    if (!out->squares) {
        return NQ_NO_MEMORY;
    }
    nq_status status = turn_by_rows(run, view, from, out->squares);
    if (status != NQ_NONE) {
        return status;
    }
    for (size_t i = 0; i < from.count; i++) {
        out->squares[i] = nq_turn(view, from.n, from.squares[i]);
        NQ_TRY(nq_tick(run, 2));
    }
    return nq_sort(run, out->squares, out->count, sizeof(nq_square), nq_compare_squares);
}

nq_status nq_make_canonical(nq_run *run, nq_placement *placement) {
    nq_placement smallest;
    NQ_TRY(turn_placement(run, NQ_SAME, *placement, &smallest));
    for (nq_view view = NQ_SAME + 1; view < NQ_VIEWS; view++) {
        nq_placement turned;
        NQ_TRY(turn_placement(run, view, *placement, &turned));
        bool is_smaller = compare_placements(&turned, &smallest) < 0;
        nq_release(&run->arena, is_smaller ? smallest.squares : turned.squares);
        smallest = is_smaller ? turned : smallest;
    }
    *placement = smallest;
    return NQ_OK;
}

static uint64_t count_squares(const void *placement) {
    return ((const nq_placement *)placement)->count;
}

nq_status nq_sort_placements(nq_run *run, nq_placement *placements, size_t count) {
    return nq_sort_large(run, placements, count, sizeof *placements, compare_placements,
                         count_squares);
}

/* Sorts, and moves the different placements to the front. */
static nq_status drop_repeats(nq_run *run, nq_placement *placements, size_t count, size_t *kept) {
    NQ_TRY(nq_sort_placements(run, placements, count));
    *kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_placements(&placements[*kept - 1], &placements[i]) != 0) {
            placements[(*kept)++] = placements[i];
        }
        NQ_TRY(nq_tick(run, placements[i].count));
    }
    return NQ_OK;
}

nq_status nq_list_views(nq_run *run, nq_placement placement, nq_placement views[NQ_VIEWS],
                        size_t *count) {
    for (nq_view view = NQ_SAME; view < NQ_VIEWS; view++) {
        NQ_TRY(turn_placement(run, view, placement, &views[view]));
    }
    NQ_TRY(drop_repeats(run, views, NQ_VIEWS, count));
    NQ_ASSERT(NQ_VIEWS % *count == 0); /* the size of an orbit divides that of its group */
    return NQ_OK;
}

nq_status nq_count_distinct(nq_run *run, nq_placement *placements, size_t count, size_t *distinct) {
    for (size_t i = 0; i < count; i++) {
        /* Kept where it was, as millions of blocks would be slow to free. */
        nq_placement smallest = placements[i];
        NQ_TRY(nq_make_canonical(run, &smallest));
        memcpy(placements[i].squares, smallest.squares, smallest.count * sizeof(nq_square));
        nq_release(&run->arena, smallest.squares);
    }
    return drop_repeats(run, placements, count, distinct);
}

int nq_compare_view(nq_view view, nq_board board) {
    NQ_ASSERT(board.n <= 32);
    int32_t columns[32] = {0};
    for (int32_t row = 0; row < board.n; row++) {
        nq_square turned = nq_turn(view, board.n, (nq_square){row, board.columns[row]});
        columns[turned.row] = turned.column;
    }
    int order = 0;
    for (int32_t row = 0; order == 0 && row < board.n; row++) {
        order = nq_order(columns[row], board.columns[row]);
    }
    return order;
}
