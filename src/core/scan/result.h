/* What a scan has read from an image, or why it could not. */
#pragma once

#include "core/scan/cells.h"

enum { NQ_MAX_SCANNED_REGIONS = 52 };

typedef enum {
    NQ_NO_DOUBT,
    NQ_NO_BOARD,
    NQ_SEVERAL_BOARDS,
    NQ_NOT_SQUARE,
    NQ_CUT_OFF,
    NQ_NO_REGIONS,
    NQ_COVERED_CELL, /* these three name a cell */
    NQ_UNCLEAR_COLOR,
    NQ_UNCLEAR_WALL,
} nq_doubt;

typedef struct {
    nq_doubt doubt;
    int32_t doubted_cell;
    nq_lattice lattice;
    nq_cell_view *cells; /* in the run's arena, as is the next */
    int32_t *region_of;  /* by cell, numbered in order of first appearance */
    int32_t shaded_cell; /* one that was taken to be darkened by the pointer, or -1 */
} nq_scan;
