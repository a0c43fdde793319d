#include "core/model/board.h"

/* A counting sort of the squares by line. `places` has a zero for each line. */
static nq_status add_lines(nq_run *run, nq_model *model, nq_placement squares, nq_line_kind kind,
                           int32_t *places) {
    bool is_exact = kind == NQ_ROW || kind == NQ_COLUMN;
    for (size_t i = 0; i < squares.count; i++) {
        places[nq_line_through(kind, squares.n, squares.squares[i])]++;
        NQ_TRY(nq_tick(run, 2));
    }
    for (int32_t line = 0; line < 2 * squares.n; line++) {
        int32_t length = places[line];
        if (length > (is_exact ? 0 : 1)) {
            nq_model_open(model, is_exact ? NQ_EXACTLY_ONE : NQ_AT_MOST_ONE);
            places[line] = model->starts[model->constraints];
            model->starts[model->constraints] += length;
        } else if (length > 0) {
            places[line] = -1;
        }
        NQ_TRY(nq_tick(run, 1));
    }
    for (size_t i = 0; i < squares.count; i++) {
        int32_t *place = &places[nq_line_through(kind, squares.n, squares.squares[i])];
        if (*place >= 0) {
            model->members[(*place)++] = (int32_t)i;
        }
        NQ_TRY(nq_tick(run, 2));
    }
    return NQ_OK;
}

nq_status nq_model_of_squares(nq_run *run, nq_arena *arena, nq_placement squares, nq_model *model) {
    size_t lines = 2 * (size_t)squares.n;
    size_t groups = 3 * (lines < squares.count ? lines : squares.count);
    NQ_TRY(nq_model_start(arena, (int32_t)squares.count,
                          (nq_model_room){groups, 4 * squares.count, false}, model));
    for (nq_line_kind kind = NQ_ROW; kind < NQ_LINE_KINDS; kind++) {
        int32_t *places = NQ_NEW(&run->arena, int32_t, lines);
        NQ_TRY(places ? add_lines(run, model, squares, kind, places) : NQ_NO_MEMORY);
        nq_release(&run->arena, places);
    }
    return NQ_OK;
}

nq_status nq_model_of_board(nq_run *run, int32_t n, nq_model *model) {
    size_t count = (size_t)n * (size_t)n;
    nq_placement all = {n, count, NQ_NEW(&run->arena, nq_square, count)};
    if (!all.squares) {
        return NQ_NO_MEMORY;
    }
    for (int32_t i = 0; i < n * n; i++) {
        all.squares[i] = nq_square_at(n, i);
    }
    return nq_model_of_squares(run, &run->arena, all, model);
}

static void mark_squares(nq_model *model, nq_placement squares, nq_mark mark) {
    for (size_t i = 0; i < squares.count; i++) {
        model->marks[squares.squares[i].row * squares.n + squares.squares[i].column] |=
            (uint8_t)mark;
    }
}

void nq_model_assume(nq_model *model, nq_position position) {
    mark_squares(model, position.queens, NQ_CHOSEN);
    mark_squares(model, position.blocked, NQ_EXCLUDED);
}
