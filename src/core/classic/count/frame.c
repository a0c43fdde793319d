/* This file is part of the stored schemes: see plan.h. */
#include "core/classic/count/frame.h"

#include <string.h>

#include "core/run/invariant.h"

/* The views with NQ_TRANSPOSE in them, which are the odd ones. */
enum { TRANSPOSING_VIEWS = 0xaa };

bool nq_place_queen(nq_square_set *open, int32_t n, nq_square queen) {
    if (!nq_has_square(open, queen)) {
        return false;
    }
    for (int32_t row = 0; row < n; row++) {
        uint64_t attacked = nq_attacked_in_row(queen, row);
        open->rows[row] &= row == queen.row ? attacked : ~attacked;
    }
    return true;
}

bool nq_is_wholly_open(const nq_square_set *open, int32_t n) {
    uint64_t everywhere = nq_whole_row(n);
    for (int32_t row = 0; row < n; row++) {
        everywhere &= open->rows[row];
    }
    return everywhere == nq_whole_row(n);
}

/* A row has its queen if just one square is open, and that one attacks no open square. */
static bool has_queen(const nq_square_set *open, int32_t n, int32_t row) {
    uint64_t squares = open->rows[row];
    if (squares == 0 || (squares & (squares - 1)) != 0) {
        return false;
    }
    nq_square_set placed = *open;
    nq_place_queen(&placed, n, (nq_square){row, __builtin_ctzll(squares)});
    return memcmp(placed.rows, open->rows, (size_t)n * sizeof *placed.rows) == 0;
}

static bool is_symmetric(const nq_square_set *open, int32_t n, nq_view view) {
    for (int32_t row = 0; row < n; row++) {
        for (uint64_t closed = nq_whole_row(n) & ~open->rows[row]; closed; closed &= closed - 1) {
            if (nq_has_square(open, nq_turn(view, n, (nq_square){row, __builtin_ctzll(closed)}))) {
                return false;
            }
        }
    }
    return true;
}

nq_frame nq_frame_of(const nq_square_set *open, int32_t n) {
    NQ_ASSERT(n >= 1 && n <= NQ_COUNT_MAX_SIZE);
    nq_frame frame = {.n = n, .open = *open, .columns = nq_whole_row(n), .views = 1 << NQ_SAME};
    for (int32_t row = 0; row < n; row++) {
        if (has_queen(open, n, row)) {
            frame.columns ^= (uint32_t)open->rows[row];
        } else {
            frame.rows[frame.size++] = row;
        }
    }
    for (nq_view view = NQ_SAME + 1; view < NQ_VIEWS; view++) {
        frame.views |= (unsigned)is_symmetric(open, n, view) << view;
    }
    NQ_ASSERT(__builtin_popcount(frame.columns) == frame.size);
    NQ_ASSERT(NQ_VIEWS % __builtin_popcount(frame.views) == 0);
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
    bool has_central_band = band > 0 && 2 * frame->rows[half] == frame->n - band &&
                            frame->rows[half + band - 1] == frame->rows[half] + band - 1;
    frame->cross = transposes && has_central_band ? smaller(band, shape.widest_cross) : 0;
    frame->compares_arms = transposes && shape.may_compare_arms && 2 * half == frame->n;
}
