/* How much room some cells have. Queens do not touch, so a tile of 2 by 2 cells holds at most one.
 * With that rule off, a tile is one cell. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

/* Whether at most `count` tiles cover the cells. If so, and `corners` is not NULL, it gets the top
 * left cell of each. */
bool nq_fits_tiles(nq_reasoner *reasoner, const nq_square_set *cells, int32_t count,
                   nq_square_set *corners);

/* Picks up to `count` cells that do not touch, greedily from the first row or the last. Returns
 * whether there were so many, which shows that they need as many tiles. */
bool nq_spread_queens(const nq_reasoner *reasoner, const nq_square_set *cells, int32_t count,
                      bool is_backward, nq_square *picked);

#pragma GCC visibility pop
