/* This file is part of the stored schemes: see plan.h. */
#include "core/classic/count/frame.h"

#include <string.h>

#include "core/run/invariant.h"

/* The views with NQ_TRANSPOSE in them, which are the odd ones. */
enum { TRANSPOSING_VIEWS = 0xaa };

bool nq_place_queen(nq_open_squares *open, nq_square queen) {
    if (!nq_is_open(open, queen)) {
        return false;
    }
    for (int32_t row = 0; row < open->n; row++) {
        uint32_t attacked = nq_attacked_in_row(queen, row);
        open->rows[row] &= row == queen.row ? attacked : ~attacked;
    }
    return true;
}

bool nq_is_wholly_open(const nq_open_squares *open) {
    uint32_t everywhere = nq_whole_row(open->n);
    for (int32_t row = 0; row < open->n; row++) {
        everywhere &= open->rows[row];
    }
    return everywhere == nq_whole_row(open->n);
}

/* A row has its queen if just one square is open, and that one attacks no open square. */
static bool has_queen(const nq_open_squares *open, int32_t row) {
    uint32_t squares = open->rows[row];
    if (squares == 0 || (squares & (squares - 1)) != 0) {
        return false;
    }
    nq_open_squares placed = *open;
    nq_place_queen(&placed, (nq_square){row, __builtin_ctz(squares)});
    return memcmp(placed.rows, open->rows, sizeof placed.rows) == 0;
}

static bool is_symmetric(const nq_open_squares *open, nq_view view) {
    for (int32_t row = 0; row < open->n; row++) {
        for (uint32_t closed = nq_whole_row(open->n) & ~open->rows[row]; closed;
             closed &= closed - 1) {
            if (nq_is_open(open, nq_turn(view, open->n, (nq_square){row, __builtin_ctz(closed)}))) {
                return false;
            }
        }
    }
    return true;
}

nq_frame nq_frame_of(const nq_open_squares *open) {
    nq_frame frame = {.open = *open, .columns = nq_whole_row(open->n), .views = 1 << NQ_SAME};
    for (int32_t row = 0; row < open->n; row++) {
        if (has_queen(open, row)) {
            frame.columns ^= open->rows[row];
        } else {
            frame.rows[frame.size++] = row;
        }
    }
    for (nq_view view = NQ_SAME + 1; view < NQ_VIEWS; view++) {
        frame.views |= (unsigned)is_symmetric(open, view) << view;
    }
    return frame;
}

static int32_t smaller(int32_t first, int32_t second) {
    return first < second ? first : second;
}

void nq_frame_divide(nq_frame *frame, nq_shape shape) {
    int32_t half = frame->half = smaller(frame->size / 2, shape.tallest_half);
    int32_t band = frame->band = frame->size - 2 * half;
    NQ_ASSERT(half <= NQ_MAX_HALF && band <= NQ_MAX_BAND);
    bool transposes = frame->views & TRANSPOSING_VIEWS;
    bool has_central_band = band > 0 && 2 * frame->rows[half] == frame->open.n - band &&
                            frame->rows[half + band - 1] == frame->rows[half] + band - 1;
    frame->cross = transposes && has_central_band ? smaller(band, shape.widest_cross) : 0;
    frame->compares_arms = transposes && shape.may_compare_arms && 2 * half == frame->open.n;
}
