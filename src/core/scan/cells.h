/* Measures a board's cells and the lines between them. */
#pragma once

#include "core/scan/lattice.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_NO_MARK, NQ_QUEEN_MARK, NQ_CROSS_MARK, NQ_UNCLEAR_MARK } nq_cell_mark;

enum { NQ_RIGHT, NQ_BELOW };

typedef struct {
    nq_color color;
    bool is_plain; /* most of it, around any mark, has that color */
    nq_cell_mark mark;
    double lines[2]; /* to its right and below: a line's thickness in pixels, times its darkness */
} nq_cell_view;

/* Fills in a view for each cell of a square lattice. */
nq_status nq_view_cells(nq_run *run, const nq_image *image, const nq_lattice *lattice,
                        nq_cell_view *views);

/* Whether the grid lines go on past a side, as they do if a crop has cut cells off. */
bool nq_is_cut_off(const nq_image *image, const nq_lattice *lattice);

#pragma GCC visibility pop
