/* Counts only one of a solution and its transpose, and counts it twice.
 *
 * The cross is the middle rows and as many middle columns. Its squares fall into orbits: the sets
 * that the eight views make of one square. Half of an orbit is horizontal, which is to say nearer
 * to the middle row than to the middle column, and transposing swaps that half with the vertical
 * one. The band settles every horizontal square. Take the orbits from the center outwards: the
 * solution is counted if the first that holds a queen has a horizontal one.
 *
 *       . . . . . . . .
 *       . . . . x . . .     Q is the innermost horizontal queen of a band of two rows, and x
 *       . . . x x . . .     marks the vertical squares that are closed, so that none comes
 *       . . . . . . . .     before her. A quarter turn takes her to two vertical squares of
 *       . . . . . . Q .     her own orbit that she does not attack. Transposing moves a queen
 *       . . . x x . . .     there from Q's half of the board to the other half, so one of
 *       . . . . . . . .     those is closed too.
 *       . . . . . . . .
 */
#pragma once

#include "core/classic/count/frame.h"

#pragma GCC visibility push(hidden)

typedef struct {
    bool doubles; /* whether each solution stands for its transpose too */
    /* Queens on `tie` and opposite it would fill an orbit of the cross. Such a solution is counted
     * and so is its transpose, so it has half the weight. */
    bool may_tie;
    nq_square tie;
} nq_cross;

/* Closes the vertical squares that the band's queens rule out. */
nq_cross nq_halve_by_transposing(const nq_frame *frame, const nq_square *band, nq_square_set *open);

#pragma GCC visibility pop
