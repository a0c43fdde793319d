/* What all the layouts of a count have in common: the board's open squares, its symmetries, and
 * which of its rows make the halves and the band. */
#pragma once

#include "core/board/square_set.h"
#include "core/classic/search.h"

#pragma GCC visibility push(hidden)

enum {
    NQ_COUNT_MAX_SIZE = 28,
    NQ_MAX_HALF = 11, /* taller halves would not fit a key, or the cache */
    NQ_MAX_BAND = 8,
};

typedef struct {
    int32_t n;
    nq_square_set open; /* the squares that may hold a queen */
    /* The rows and columns that lack a queen, `size` of each. The rows are in order. */
    int32_t size, rows[NQ_COUNT_MAX_SIZE];
    uint32_t columns;
    unsigned views;     /* bit v: view v leaves the open squares as they are */
    int32_t half, band; /* `rows` has the top half, the band and the bottom half */
    int32_t cross;      /* the middle rows that are compared with the middle columns, or 0 */
    bool compares_arms; /* with no band there is no cross, and arms.h halves the work instead */
} nq_frame;

/* Closes every square that the queen attacks. False if her own is closed. */
bool nq_place_queen(nq_square_set *open, int32_t n, nq_square queen);

bool nq_is_wholly_open(const nq_square_set *open, int32_t n);

/* Finds the rows to fill and the symmetries. nq_frame_divide does the rest. */
nq_frame nq_frame_of(const nq_square_set *open, int32_t n);

/* The freedom that a scheme leaves to nq_frame_divide. */
typedef struct {
    int32_t tallest_half, widest_cross;
    bool may_compare_arms;
} nq_shape;

/* Makes the halves as tall as they may be. A cross or arms need a symmetry that transposes, and
 * the middle of the rows to fill must be the middle of the board. */
void nq_frame_divide(nq_frame *frame, nq_shape shape);

#pragma GCC visibility pop
