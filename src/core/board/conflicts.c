#include "core/board/conflicts.h"

typedef struct {
    int32_t queens, top_row;
} line_so_far;

/* Works upwards, chaining each queen to the one below it on the same line. */
static nq_status chain_rows(nq_run *run, nq_board board, nq_line_kind kind, nq_conflicts *out) {
    line_so_far *lines = NQ_NEW(&run->arena, line_so_far, 2 * (size_t)board.n);
    int32_t *next = NQ_NEW(&run->arena, int32_t, (size_t)board.n);
    if (!lines || !next) {
        return NQ_NO_MEMORY;
    }
    for (int32_t row = board.n - 1; row >= 0; row--) {
        nq_square queen = {row, board.columns[row]};
        line_so_far *line = &lines[nq_line_through(kind, board.n, queen)];
        next[row] = line->queens > 0 ? line->top_row : board.n;
        out->count += (uint64_t)line->queens;
        *line = (line_so_far){line->queens + 1, row};
        NQ_TRY(nq_tick(run, 8));
    }
    nq_release(&run->arena, lines);
    out->next_on_line[kind] = next;
    out->attacker[kind] = next[0];
    return NQ_OK;
}

nq_status nq_conflicts_find(nq_run *run, nq_board board, nq_conflicts *conflicts) {
    *conflicts = (nq_conflicts){.n = board.n};
    for (nq_line_kind kind = 0; kind < NQ_LINE_KINDS; kind++) {
        NQ_TRY(chain_rows(run, board, kind, conflicts));
    }
    return NQ_OK;
}

/* Two queens share at most one line, so merging a row's three chains gives its pairs in order. */
nq_conflict nq_conflicts_next(nq_conflicts *conflicts) {
    int32_t *attacker = conflicts->attacker;
    for (;;) {
        nq_line_kind nearest = 0;
        for (nq_line_kind kind = 1; kind < NQ_LINE_KINDS; kind++) {
            nearest = attacker[kind] < attacker[nearest] ? kind : nearest;
        }
        nq_conflict pair = {conflicts->row, attacker[nearest], nearest};
        if (pair.lower_row < conflicts->n) {
            attacker[nearest] = conflicts->next_on_line[nearest][pair.lower_row];
            return pair;
        }
        conflicts->row++;
        for (nq_line_kind kind = 0; kind < NQ_LINE_KINDS; kind++) {
            attacker[kind] = conflicts->next_on_line[kind][conflicts->row];
        }
    }
}
