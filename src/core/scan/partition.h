/* The two kinds of evidence for a board's regions, each as a partition of its cells. */
#pragma once

#include "core/scan/cells.h"

#pragma GCC visibility push(hidden)

enum { NQ_MAX_SCANNED_CELLS = NQ_MAX_SCANNED * NQ_MAX_SCANNED };

typedef struct {
    int32_t count;
    int32_t part_of[NQ_MAX_SCANNED_CELLS]; /* numbered in order of first appearance */
} nq_partition;

/* Numbers the parts afresh, and counts them. The old numbers must be below the number of cells. */
void nq_renumber(nq_partition *partition, int32_t cells);

typedef struct {
    nq_partition parts;
    int noise;   /* the widest step in color that was taken for none */
    int nearest; /* the narrowest that was taken for one */
    int32_t nearest_cell;
} nq_palette;

/* Single-linkage clustering, cut at the first clear gap above the noise. */
nq_status nq_cluster_colors(nq_run *run, const nq_cell_view *cells, int32_t n, nq_palette *palette);

/* The pieces that thick lines close off. NQ_NONE unless the lines fall into thin and thick in just
 * one way that leaves no wall with a loose end. `doubted` is then a cell beside such a wall, or -1.
 */
nq_status nq_follow_walls(nq_run *run, const nq_cell_view *cells, int32_t n, nq_partition *pieces,
                          int32_t *doubted);

#pragma GCC visibility pop
