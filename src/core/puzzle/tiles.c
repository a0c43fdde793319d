#include "core/puzzle/tiles.h"

/* A work limit. A player would not see a tiling that takes longer than this to find. */
enum { MOST_TRIES = 2000 };

typedef struct {
    const uint64_t *rows;
    int32_t end;  /* of the rows that have cells */
    int32_t side; /* of a tile */
    int32_t tries;
    nq_square_set *corners;
} tiling;

/* The first cell left must be in the top row of its tile, at the left or at the right. The second
 * is of use only if there is a cell below and to the left. */
static bool cover(tiling *self, int32_t row, uint64_t upper, uint64_t lower, int32_t count) {
    for (; upper == 0; row++) {
        if (row + 1 >= self->end) {
            return true;
        }
        upper = lower;
        lower = row + 2 < self->end ? self->rows[row + 2] : 0;
    }
    if (count == 0 || self->tries++ > MOST_TRIES) {
        return false;
    }
    uint64_t first = upper & -upper;
    for (uint64_t left = first;; left = first >> 1) {
        uint64_t columns = self->side == 2 ? left | left << 1 : 0;
        if (cover(self, row, upper & ~columns & ~first, lower & ~columns, count - 1)) {
            if (self->corners) {
                self->corners->rows[row] |= left;
            }
            return true;
        }
        if (left != first || self->side == 1 || !(lower & first >> 1)) {
            return false;
        }
    }
}

bool nq_fits_tiles(nq_reasoner *reasoner, const nq_square_set *cells, int32_t count,
                   nq_square_set *corners) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    tiling self = {cells->rows, puzzle->n, puzzle->obeys[NQ_TOUCHING] ? 2 : 1, 0, corners};
    bool fits =
        count >= 0 && cover(&self, 0, cells->rows[0], puzzle->n > 1 ? cells->rows[1] : 0, count);
    reasoner->work += (uint64_t)self.tries;
    return fits;
}

bool nq_spread_queens(const nq_reasoner *reasoner, const nq_square_set *cells, int32_t count,
                      bool is_backward, nq_square *picked) {
    int32_t n = reasoner->puzzle->n;
    bool may_touch = !reasoner->puzzle->obeys[NQ_TOUCHING];
    uint64_t touched = 0;
    for (int32_t i = 0; i < n && count > 0; i++) {
        int32_t row = is_backward ? n - 1 - i : i;
        uint64_t left = cells->rows[row] & ~touched;
        for (touched = 0; left && count > 0; count--) {
            int32_t column = is_backward ? 63 - __builtin_clzll(left) : __builtin_ctzll(left);
            uint64_t own = nq_bit(column);
            touched |= may_touch ? 0 : own << 1 | own | own >> 1;
            left &= ~touched & ~own;
            *picked++ = (nq_square){row, column};
        }
    }
    return count == 0;
}
