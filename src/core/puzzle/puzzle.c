#include "core/puzzle/puzzle.h"

#include "core/run/invariant.h"

nq_unit nq_unit_of_group(const nq_puzzle *puzzle, int32_t group) {
    NQ_ASSERT(group >= 0 && group < nq_count_units(puzzle));
    nq_rule rule = NQ_ROWS;
    for (; group >= nq_unit_count(puzzle, rule); rule++) {
        group -= nq_unit_count(puzzle, rule);
    }
    return (nq_unit){rule, group};
}

/* A counting sort of the cells by unit. While it runs, a group's end marks its next free place. */
static void add_units(const nq_puzzle *puzzle, nq_rule rule, nq_model *model) {
    int32_t n = puzzle->n, count = nq_unit_count(puzzle, rule);
    int32_t *ends = model->starts + model->constraints + 1;
    for (int32_t cell = 0; cell < n * n; cell++) {
        int32_t unit = nq_unit_of(puzzle, rule, nq_square_at(n, cell));
        ends[unit] += unit < count;
    }
    int32_t start = model->starts[model->constraints];
    for (int32_t unit = 0; unit < count; unit++) {
        int32_t size = ends[unit];
        ends[unit] = start;
        start += size;
    }
    for (int32_t cell = 0; cell < n * n; cell++) {
        int32_t unit = nq_unit_of(puzzle, rule, nq_square_at(n, cell));
        if (unit < count) {
            model->members[ends[unit]++] = cell;
        }
    }
    for (int32_t unit = 0; unit < count; unit++) {
        model->kinds[model->constraints++] = NQ_EXACTLY_ONE;
        if (puzzle->stars > 1) {
            nq_model_require(model, puzzle->stars);
        }
    }
}

static void add_pair(nq_model *model, bool is_wanted, int32_t first, int32_t second) {
    if (is_wanted) {
        nq_model_open(model, NQ_AT_MOST_ONE);
        nq_model_add_member(model, first);
        nq_model_add_member(model, second);
    }
}

static void add_touching_pairs(const nq_puzzle *puzzle, bool is_lean, nq_model *model) {
    int32_t n = puzzle->n;
    bool along_rows = !is_lean || !puzzle->obeys[NQ_ROWS];
    bool along_columns = !is_lean || !puzzle->obeys[NQ_COLUMNS];
    for (int32_t row = 0, cell = 0; row < n; row++) {
        bool has_below = row < n - 1;
        for (int32_t column = 0; column < n; column++, cell++) {
            add_pair(model, along_rows && column < n - 1, cell, cell + 1);
            add_pair(model, has_below && column > 0, cell, cell + n - 1);
            add_pair(model, has_below && along_columns, cell, cell + n);
            add_pair(model, has_below && column < n - 1, cell, cell + n + 1);
        }
    }
}

/* With several queens in a line, no line covers its pairs, and a tile of 2 by 2 says more. */
static void add_tiles(int32_t n, nq_model *model) {
    for (int32_t cell = 0; cell < n * n - n; cell++) {
        if (cell % n < n - 1) {
            add_pair(model, true, cell, cell + 1);
            nq_model_add_member(model, cell + n);
            nq_model_add_member(model, cell + n + 1);
        }
    }
}

static bool has_holes(const nq_puzzle *puzzle) {
    bool has_any = false;
    for (int32_t cell = 0; puzzle->obeys[NQ_REGIONS] && cell < puzzle->n * puzzle->n; cell++) {
        has_any |= puzzle->region_of[cell] == puzzle->regions;
    }
    return has_any;
}

static void add_holes(const nq_puzzle *puzzle, nq_model *model) {
    nq_model_open(model, NQ_SUM);
    for (int32_t cell = 0; cell < puzzle->n * puzzle->n; cell++) {
        if (puzzle->region_of[cell] == puzzle->regions) {
            nq_model_add_member(model, cell);
        }
    }
    nq_model_require(model, 0);
}

nq_status nq_puzzle_model(nq_arena *arena, const nq_puzzle *puzzle, bool is_lean, nq_model *model) {
    NQ_ASSERT(puzzle->n >= 1 && puzzle->n <= NQ_MAX_PUZZLE);
    NQ_ASSERT(puzzle->stars >= 1 && puzzle->stars <= NQ_MAX_STARS);
    int32_t n = puzzle->n;
    size_t cells = (size_t)n * (size_t)n;
    size_t pairs = 4 * cells;
    bool is_holed = has_holes(puzzle);
    nq_model_room room = {2 * (size_t)n + cells + pairs + 1, 3 * cells + 2 * pairs,
                          is_holed || puzzle->stars > 1};
    NQ_TRY(nq_model_start(arena, n * n, room, model));
    for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
        if (puzzle->obeys[rule]) {
            add_units(puzzle, rule, model);
        }
    }
    if (puzzle->obeys[NQ_TOUCHING] && is_lean && puzzle->stars > 1) {
        add_tiles(n, model);
    } else if (puzzle->obeys[NQ_TOUCHING]) {
        add_touching_pairs(puzzle, is_lean, model);
    }
    if (is_holed) {
        add_holes(puzzle, model);
    }
    for (int32_t cell = 0; cell < n * n; cell++) {
        nq_square square = nq_square_at(n, cell);
        model->marks[cell] = (uint8_t)((nq_has_square(&puzzle->queens, square) ? NQ_CHOSEN : 0) |
                                       (nq_has_square(&puzzle->blocked, square) ? NQ_EXCLUDED : 0));
    }
    return NQ_OK;
}
