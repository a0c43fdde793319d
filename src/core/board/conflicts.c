#include "core/board/conflicts.h"

#include "core/run/invariant.h"

/* The row after `row` on its line of this kind, or n. */
static int32_t next_row(const nq_conflicts *conflicts, nq_line_kind kind, int32_t row) {
    int32_t next = conflicts->next_on_line[kind][row];
    return next > 0 ? next : conflicts->n;
}

/* Works upwards, chaining each queen to the one below it on the same line. Only attacks write to
 * the lists by row, so a large solution leaves their pages unused, and quick to free. */
static nq_status chain_rows(nq_run *run, nq_board board, nq_line_kind kind, nq_conflicts *out) {
    int32_t *top_rows = NQ_NEW(&run->arena, int32_t, 2 * (size_t)board.n); /* by line, or 0 */
    int32_t *queens_below = NQ_NEW(&run->arena, int32_t, (size_t)board.n);
    int32_t *next = NQ_NEW(&run->arena, int32_t, (size_t)board.n);
    if (!top_rows || !queens_below || !next) {
        return NQ_NO_MEMORY;
    }
    for (int32_t row = board.n - 1; row >= 0; row--) {
        nq_square queen = {row, board.columns[row]};
        int32_t *top_row = &top_rows[nq_line_through(kind, board.n, queen)];
        if (*top_row > 0) {
            next[row] = *top_row;
            queens_below[row] = queens_below[*top_row] + 1;
            out->count += (uint64_t)queens_below[row];
        }
        *top_row = row;
        NQ_TRY(nq_tick(run, 8));
    }
    nq_release(&run->arena, top_rows);
    nq_release(&run->arena, queens_below);
    out->next_on_line[kind] = next;
    out->attacker[kind] = next_row(out, kind, 0);
    return NQ_OK;
}

nq_status nq_conflicts_find(nq_run *run, nq_board board, nq_conflicts *conflicts) {
    *conflicts = (nq_conflicts){.n = board.n};
    for (nq_line_kind kind = NQ_COLUMN; kind < NQ_LINE_KINDS; kind++) {
        NQ_TRY(chain_rows(run, board, kind, conflicts));
    }
    return NQ_OK;
}

/* Two queens share at most one line, so merging a row's three chains gives its pairs in order. */
nq_status nq_conflicts_next(nq_run *run, nq_conflicts *conflicts, nq_conflict *pair) {
    int32_t *attacker = conflicts->attacker;
    for (;;) {
        nq_line_kind nearest = NQ_COLUMN;
        for (nq_line_kind kind = NQ_COLUMN + 1; kind < NQ_LINE_KINDS; kind++) {
            nearest = attacker[kind] < attacker[nearest] ? kind : nearest;
        }
        *pair = (nq_conflict){conflicts->row, attacker[nearest], nearest};
        if (pair->lower_row < conflicts->n) {
            attacker[nearest] = next_row(conflicts, nearest, pair->lower_row);
            return NQ_OK;
        }
        NQ_TRY(nq_tick(run, 2));
        conflicts->row++;
        NQ_ASSERT(conflicts->row < conflicts->n);
        for (nq_line_kind kind = NQ_COLUMN; kind < NQ_LINE_KINDS; kind++) {
            attacker[kind] = next_row(conflicts, kind, conflicts->row);
        }
    }
}
