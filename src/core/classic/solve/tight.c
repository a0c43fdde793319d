#include "core/classic/solve/tight.h"

typedef struct {
    const nq_remainder *rest;
    int32_t few;
    uint64_t *tight_rows, *tight_columns;
    nq_placement squares;
    size_t capacity;
} collector;

/* Adds the open squares of a free row or column, if it is tight. Rows must come first. */
static nq_status collect_line(nq_run *run, collector *found, bool is_row, int32_t line) {
    const nq_remainder *rest = found->rest;
    size_t count = found->squares.count;
    nq_square *squares = nq_reserve(&run->arena, found->squares.squares, &found->capacity,
                                    count + (size_t)found->few, sizeof *squares);
    if (!squares) {
        return NQ_NO_MEMORY;
    }
    found->squares.squares = squares;
    int32_t open = 0;
    for (int32_t i = 0; i < rest->size; i++) {
        NQ_TRY(nq_tick(run, 4));
        nq_square square = {is_row ? line : rest->rows[i], is_row ? rest->columns[i] : line};
        if (!nq_remainder_is_open(rest, square)) {
            continue;
        }
        if (++open > found->few) {
            return NQ_OK;
        }
        if (is_row || !nq_has_bit(found->tight_rows, square.row)) {
            squares[count++] = square;
        }
    }
    nq_flip_bit(is_row ? found->tight_rows : found->tight_columns, line);
    found->squares.count = count;
    return open == 0 ? NQ_NONE : count > NQ_MAX_VARIABLES ? NQ_OVERFLOW : NQ_OK;
}

static nq_status shuffle(nq_run *run, nq_placement placement, nq_random *random) {
    for (int32_t i = 1; i < (int32_t)placement.count; i++) {
        int32_t other = nq_random_below(random, i + 1);
        nq_square square = placement.squares[i];
        placement.squares[i] = placement.squares[other];
        placement.squares[other] = square;
        NQ_TRY(nq_tick(run, 4));
    }
    return NQ_OK;
}

/* Allows the loose rows and columns of the squares' model to stay empty. */
static nq_status relax(nq_run *run, const collector *found, nq_model *model) {
    for (int32_t group = 0; group < model->constraints && nq_is_exact(model, group); group++) {
        /* The groups of rows come first, and between them hold each variable once. */
        nq_square square = found->squares.squares[nq_members(model, group).at[0]];
        bool is_tight = model->starts[group] < model->variables
                            ? nq_has_bit(found->tight_rows, square.row)
                            : nq_has_bit(found->tight_columns, square.column);
        model->kinds[group] = is_tight ? NQ_EXACTLY_ONE : NQ_AT_MOST_ONE;
        NQ_TRY(nq_tick(run, 4));
    }
    return NQ_OK;
}

nq_status nq_tight_find(nq_run *run, const nq_remainder *rest, int32_t few, nq_random *random,
                        nq_tight *tight) {
    size_t words = nq_words_for(rest->given.n);
    collector found = {.rest = rest,
                       .few = few,
                       .tight_rows = NQ_NEW(&run->arena, uint64_t, words),
                       .tight_columns = NQ_NEW(&run->arena, uint64_t, words),
                       .squares = {.n = rest->given.n}};
    if (!found.tight_rows || !found.tight_columns) {
        return NQ_NO_MEMORY;
    }
    for (int32_t i = 0; i < rest->size; i++) {
        NQ_TRY(collect_line(run, &found, true, rest->rows[i]));
    }
    for (int32_t i = 0; i < rest->size; i++) {
        NQ_TRY(collect_line(run, &found, false, rest->columns[i]));
    }
    NQ_TRY(shuffle(run, found.squares, random));
    tight->squares = found.squares;
    NQ_TRY(nq_model_of_squares(run, &run->arena, found.squares, &tight->model));
    return relax(run, &found, &tight->model);
}
