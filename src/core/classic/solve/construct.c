#include "core/classic/solve/construct.h"

#include "core/run/invariant.h"

/* Two staircases of knight's moves: columns 1, 3, 5... and then 0, 2, 4... They share diagonals
 * only when n % 6 is 2 or 3, which moving a few queens to the end of their staircase mends. */
static int32_t staircase_column(int32_t n, int32_t row) {
    int32_t upper = n / 2;
    int32_t lower = n - upper;
    if (row < upper) {
        return 2 * (n % 6 == 3 ? (row + 1) % upper : row) + 1;
    }
    int32_t step = row - upper;
    if (n % 6 == 3) {
        return 2 * ((step + 2) % lower);
    }
    if (n % 6 == 2) { /* 2, 0, 6, 8, 10... 4 */
        return step < 2 ? 2 - 2 * step : step == lower - 1 ? 4 : 2 * step + 2;
    }
    return 2 * step;
}

nq_status nq_construct(nq_run *run, int32_t n, nq_board *board) {
    if (n == 2 || n == 3) {
        return NQ_NONE;
    }
    *board = (nq_board){n, NQ_NEW(&run->arena, int32_t, (size_t)n)};
    if (!board->columns) {
        return NQ_NO_MEMORY;
    }
    for (int32_t row = 0; row < n; row++) {
        board->columns[row] = staircase_column(n, row);
        NQ_TRY(nq_tick(run, 1));
    }
    return NQ_OK;
}

nq_status nq_construction_fits(nq_run *run, const nq_position *position, bool *fits) {
    NQ_ASSERT(position->queens.n >= 4);
    int32_t n = position->queens.n;
    *fits = true;
    for (size_t i = 0; *fits && i < position->queens.count; i++) {
        nq_square queen = position->queens.squares[i];
        *fits = staircase_column(n, queen.row) == queen.column;
        NQ_TRY(nq_tick(run, 1));
    }
    for (size_t i = 0; *fits && i < position->blocked.count; i++) {
        nq_square square = position->blocked.squares[i];
        *fits = staircase_column(n, square.row) != square.column;
        NQ_TRY(nq_tick(run, 1));
    }
    return NQ_OK;
}
