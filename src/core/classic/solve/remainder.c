#include "core/classic/solve/remainder.h"

static nq_status start_diagonals(nq_run *run, int32_t n, nq_diagonals *lines) {
    *lines = (nq_diagonals){n, NQ_NEW(&run->arena, uint64_t, nq_words_for(2 * n)),
                            NQ_NEW(&run->arena, uint64_t, nq_words_for(2 * n))};
    return lines->falling && lines->rising ? NQ_OK : NQ_NO_MEMORY;
}

nq_status nq_diagonals_copy(nq_run *run, const nq_diagonals *lines, nq_diagonals *copy) {
    NQ_TRY(start_diagonals(run, lines->n, copy));
    for (size_t word = 0; word < nq_words_for(2 * lines->n); word++) {
        copy->falling[word] = lines->falling[word];
        copy->rising[word] = lines->rising[word];
        NQ_TRY(nq_tick(run, 2));
    }
    return NQ_OK;
}

bool nq_placement_has(const nq_placement *placement, nq_square square) {
    size_t low = 0;
    size_t high = placement->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        nq_square here = placement->squares[middle];
        if (here.row == square.row && here.column == square.column) {
            return true;
        }
        if (here.row < square.row || (here.row == square.row && here.column < square.column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return false;
}

/* Names the first of `queens` that attacks `victim`, a later one of them. */
static nq_status name_clash(nq_run *run, const nq_square *queens, nq_square victim,
                            nq_clash *clash) {
    while (queens->row != victim.row && queens->column != victim.column &&
           !nq_share_diagonal(*queens, victim)) {
        queens++;
        NQ_TRY(nq_tick(run, 1));
    }
    *clash = (nq_clash){true, {*queens, victim}};
    return NQ_NONE;
}

static nq_status list_free(nq_run *run, int32_t n, const uint64_t *used, int32_t *lines) {
    for (int32_t line = 0; line < n; line++) {
        if (!nq_has_bit(used, line)) {
            *lines++ = line;
        }
        NQ_TRY(nq_tick(run, 1));
    }
    return NQ_OK;
}

static nq_status place_given(nq_run *run, nq_placement queens, nq_remainder *rest,
                             nq_clash *clash) {
    uint64_t *used_rows = NQ_NEW(&run->arena, uint64_t, nq_words_for(queens.n));
    uint64_t *used_columns = NQ_NEW(&run->arena, uint64_t, nq_words_for(queens.n));
    if (!used_rows || !used_columns) {
        return NQ_NO_MEMORY;
    }
    for (size_t i = 0; i < queens.count; i++) {
        nq_square queen = queens.squares[i];
        if (nq_has_bit(used_rows, queen.row) || nq_has_bit(used_columns, queen.column) ||
            nq_diagonals_attack(&rest->given, queen)) {
            return name_clash(run, queens.squares, queen, clash);
        }
        nq_flip_bit(used_rows, queen.row);
        nq_flip_bit(used_columns, queen.column);
        nq_diagonals_flip(&rest->given, queen);
        NQ_TRY(nq_tick(run, 16));
    }
    rest->size = queens.n - (int32_t)queens.count;
    rest->rows = NQ_NEW(&run->arena, int32_t, (size_t)rest->size);
    rest->columns = NQ_NEW(&run->arena, int32_t, (size_t)rest->size);
    if (!rest->rows || !rest->columns) {
        return NQ_NO_MEMORY;
    }
    NQ_TRY(list_free(run, queens.n, used_rows, rest->rows));
    return list_free(run, queens.n, used_columns, rest->columns);
}

nq_status nq_remainder_find(nq_run *run, const nq_position *position, nq_remainder *rest,
                            nq_clash *clash) {
    int32_t n = position->queens.n;
    *rest = (nq_remainder){.blocked = position->blocked,
                           .rows_with_blocks = NQ_NEW(&run->arena, uint64_t, nq_words_for(n))};
    if (!rest->rows_with_blocks) {
        return NQ_NO_MEMORY;
    }
    NQ_TRY(start_diagonals(run, n, &rest->given));
    NQ_TRY(place_given(run, position->queens, rest, clash));
    for (size_t i = 0; i < rest->blocked.count; i++) {
        int32_t row = rest->blocked.squares[i].row;
        if (!nq_has_bit(rest->rows_with_blocks, row)) {
            nq_flip_bit(rest->rows_with_blocks, row);
        }
        NQ_TRY(nq_tick(run, 1));
    }
    for (size_t i = 0; i < position->queens.count; i++) {
        if (nq_remainder_is_blocked(rest, position->queens.squares[i])) {
            return NQ_NONE;
        }
        NQ_TRY(nq_tick(run, 16));
    }
    return NQ_OK;
}
