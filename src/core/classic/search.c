#include "core/classic/search.h"

#include "core/board/symmetry.h"
#include "core/run/invariant.h"

void nq_search_start(nq_search *search, int32_t n) {
    NQ_ASSERT(n >= 1 && n <= NQ_SEARCH_MAX_SIZE);
    *search = (nq_search){.n = n, .rows_entered = 1};
    search->rows[0].untried = nq_whole_row(n);
}

/* Searches until it finds a solution, ends, or has entered `most_rows` rows. */
static bool advance(nq_search *search, uint64_t most_rows) {
    NQ_ASSERT(search->row >= 0 && search->row < search->n);
    int32_t row = search->row;
    nq_search_row here = search->rows[row];
    uint32_t whole_row = nq_whole_row(search->n);
    uint64_t entered = 0;
    bool found = false;
    while (!found && entered < most_rows) {
        if (here.untried == 0) {
            if (--row < 0) {
                break;
            }
            here = search->rows[row];
            continue;
        }
        uint32_t queen = here.untried & -here.untried;
        here.untried ^= queen;
        NQ_ASSERT(!(queen & (here.columns | here.falling | here.rising)));
        search->columns[row] = __builtin_ctz(queen);
        found = row == search->n - 1;
        if (!found) {
            nq_search_row below = {.columns = here.columns | queen,
                                   .falling = (here.falling | queen) << 1,
                                   .rising = (here.rising | queen) >> 1};
            below.untried = whole_row & ~(below.columns | below.falling | below.rising);
            entered++;
            if (below.untried != 0) {
                search->rows[row++] = here;
                here = below;
            }
        }
    }
    if (row >= 0) {
        search->rows[row] = here;
    }
    search->row = row;
    search->rows_entered += entered;
    return found;
}

nq_status nq_search_next(nq_run *run, nq_search *search) {
    for (;;) {
        /* Polling comes first, so that a stop never swallows a solution. */
        NQ_TRY(nq_tick(run, 1));
        if (search->row < 0) {
            return NQ_NONE;
        }
        uint64_t entered_before = search->rows_entered;
        bool found = advance(search, NQ_WORK_PER_POLL);
        run->work_since_poll += search->rows_entered - entered_before;
        if (found) {
            return NQ_OK;
        }
    }
}

nq_status nq_search_next_canonical(nq_run *run, nq_search *search) {
    /* A board that starts right of the middle is larger than its mirror image. */
    search->rows[0].untried &= nq_whole_row((search->n + 1) / 2);
    nq_board board = {search->n, search->columns};
    for (;;) {
        NQ_TRY(nq_search_next(run, search));
        nq_view view = NQ_SAME + 1;
        while (view < NQ_VIEWS && nq_compare_view(view, board) >= 0) {
            view++;
        }
        if (view == NQ_VIEWS) {
            return NQ_OK;
        }
    }
}

nq_square nq_search_place(nq_search *search) {
    int32_t row = search->row;
    while (row >= 0 && search->rows[row].untried == 0) {
        row--;
    }
    advance(search, 1);
    return (nq_square){row, row < 0 ? 0 : search->columns[row]};
}

/* Plain backtracking looks at all n squares of every row it enters, except for those to the
 * right of the queens that are still standing. */
uint64_t nq_search_tried(const nq_search *search) {
    uint64_t tried = search->rows_entered * (uint64_t)search->n;
    for (int32_t row = 0; row <= search->row; row++) {
        tried -= (uint64_t)(search->n - 1 - search->columns[row]);
    }
    return tried;
}
