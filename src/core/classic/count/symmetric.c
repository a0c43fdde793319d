/* Backtracking from the middle outwards, placing each queen together with its opposite. */
#include "core/classic/count/symmetric.h"

#include "core/classic/count/frame.h"
#include "core/run/invariant.h"

typedef struct {
    nq_run *run;
    int32_t n;
    uint32_t open[NQ_COUNT_MAX_SIZE / 2];
    int32_t columns[NQ_COUNT_MAX_SIZE];
    nq_tally *tally;
} symmetric_search;

/* The lines in use. Each mask, shifted for a row, gives that row's attacked squares. */
typedef struct {
    uint64_t columns, falling, rising;
} lines;

static lines add_queen(lines used, int32_t n, nq_square queen) {
    return (lines){used.columns | UINT64_C(1) << queen.column,
                   used.falling | UINT64_C(1) << nq_line_through(NQ_FALLING_DIAGONAL, n, queen),
                   used.rising | UINT64_C(1) << nq_line_through(NQ_RISING_DIAGONAL, n, queen)};
}

static nq_status fill_upwards(symmetric_search *search, int32_t row, lines used) {
    int32_t n = search->n;
    if (row < 0) {
        /* The search keeps to one of each mirrored pair. Only the board of size 1 has no twin. */
        uint64_t weight = n > 1 ? 2 : 1;
        search->tally->half_turn += weight;
        if (nq_compare_view(NQ_QUARTER_TURN, (nq_board){n, search->columns}) == 0) {
            search->tally->quarter_turn += weight;
        }
        return NQ_OK;
    }
    uint64_t attacked = used.columns | used.falling >> (n - 1 - row) | used.rising >> row;
    for (uint64_t left = search->open[row] & ~attacked; left; left &= left - 1) {
        nq_square queen = {row, __builtin_ctzll(left)};
        nq_square opposite = nq_turn(NQ_HALF_TURN, n, queen);
        search->columns[row] = queen.column;
        search->columns[opposite.row] = opposite.column;
        NQ_TRY(fill_upwards(search, row - 1, add_queen(add_queen(used, n, queen), n, opposite)));
    }
    return nq_tick(search->run, 2);
}

nq_status nq_count_symmetric(nq_run *run, int32_t n, int32_t rows, uint64_t number,
                             nq_tally *tally) {
    symmetric_search search = {.run = run, .n = n, .tally = tally};
    lines used = {0};
    if (n % 2 == 1) {
        search.columns[n / 2] = n / 2;
        used = add_queen(used, n, (nq_square){n / 2, n / 2});
    }
    int32_t first_row = n / 2 - 1;
    for (int32_t row = first_row; row >= 0; row--) {
        /* On a long diagonal, a queen would attack its opposite. */
        search.open[row] = nq_whole_row(row == first_row ? n / 2 : n) &
                           ~(UINT32_C(1) << row | UINT32_C(1) << (n - 1 - row));
        if (first_row - row < rows) {
            search.open[row] &= UINT32_C(1) << number % (uint64_t)n;
            number /= (uint64_t)n;
        }
    }
    NQ_ASSERT(number == 0);
    return fill_upwards(&search, first_row, used);
}
