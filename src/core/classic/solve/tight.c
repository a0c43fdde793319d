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
        if (!nq_is_open(rest, square)) {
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

/* Copies the model of the squares, with its loose rows and columns allowed to stay empty. */
static nq_status relax(nq_run *run, const collector *found, const nq_model *strict,
                       nq_model *relaxed) {
    NQ_TRY(nq_model_start(&run->arena, strict->variables, (size_t)strict->groups,
                          (size_t)strict->starts[strict->groups], relaxed));
    for (int pass = 0; pass < 2; pass++) {
        bool wants_exact = pass == 0;
        for (int32_t group = 0; group < strict->groups; group++) {
            nq_numbers members = nq_model_group(strict, group);
            NQ_TRY(nq_tick(run, 4 + (uint64_t)members.count));
            bool is_exact = group < strict->exact_groups;
            if (is_exact) {
                /* The groups of rows come first, and between them hold each variable once. */
                nq_square square = found->squares.squares[members.at[0]];
                is_exact = strict->starts[group] < strict->variables
                               ? nq_has_bit(found->tight_rows, square.row)
                               : nq_has_bit(found->tight_columns, square.column);
            }
            if (is_exact == wants_exact) {
                nq_model_add_group(relaxed, is_exact);
                for (int32_t i = 0; i < members.count; i++) {
                    nq_model_add_member(relaxed, members.at[i]);
                }
            }
        }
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
    nq_model strict;
    NQ_TRY(nq_model_of_squares(run, &run->arena, found.squares, &strict));
    return relax(run, &found, &strict, &tight->model);
}
