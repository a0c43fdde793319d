/* Finds the board: the largest lattice of like patches, side by side. */
#pragma once

#include "core/scan/image.h"

#pragma GCC visibility push(hidden)

enum { NQ_MIN_SCANNED = 4, NQ_MAX_SCANNED = 40 };

typedef struct {
    int32_t columns, rows;
    int32_t cells;                                 /* that were seen as patches */
    double xs[NQ_MAX_SCANNED], ys[NQ_MAX_SCANNED]; /* of the cells' centers */
    double pitch;                                  /* from one center to the next */
    bool has_rival;                                /* there is another, about as large */
} nq_lattice;

/* NQ_NONE if there is none with NQ_MIN_SCANNED cells each way. */
nq_status nq_find_lattice(nq_run *run, const nq_image *image, nq_lattice *lattice);

#pragma GCC visibility pop
