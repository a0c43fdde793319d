#include "core/puzzle/check.h"

static nq_status add_fault(nq_run *run, nq_faults *faults, const nq_fault *fault) {
    nq_fault *at =
        nq_reserve(&run->arena, faults->at, &faults->capacity, faults->count + 1, sizeof *at);
    if (!at) {
        return NQ_NO_MEMORY;
    }
    faults->at = at;
    at[faults->count++] = *fault;
    return NQ_OK;
}

static nq_status check_unit(nq_run *run, const nq_puzzle *puzzle, nq_unit unit, nq_numbers cells,
                            const nq_square_set *queens, nq_faults *faults) {
    nq_fault fault = {.rule = (int)unit.rule, .unit = unit.index};
    for (int32_t i = 0; i < cells.count; i++) {
        nq_square square = nq_square_at(puzzle->n, cells.at[i]);
        if (nq_has_square(queens, square)) {
            nq_add_square(&fault.cells, square);
        }
    }
    int32_t count = (int32_t)nq_count_squares(&fault.cells);
    fault.is_clash = count > puzzle->stars;
    return count == puzzle->stars ? NQ_OK : add_fault(run, faults, &fault);
}

/* Moves from `queens` to `cluster` all that a chain of touching queens joins to it. */
static void grow_cluster(int32_t n, nq_square_set *queens, nq_square_set *cluster) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int32_t row = 0; row < n; row++) {
            uint64_t near = cluster->rows[row] | (row > 0 ? cluster->rows[row - 1] : 0) |
                            (row < n - 1 ? cluster->rows[row + 1] : 0);
            uint64_t joining = queens->rows[row] & (near | near << 1 | near >> 1);
            queens->rows[row] ^= joining;
            cluster->rows[row] |= joining;
            has_grown = has_grown || joining != 0;
        }
    }
}

static nq_status check_touching(nq_run *run, int32_t n, nq_square_set queens, nq_faults *faults) {
    for (int32_t row = 0; row < n; row++) {
        while (queens.rows[row] != 0) {
            nq_fault fault = {.rule = NQ_TOUCHING, .is_clash = true};
            fault.cells.rows[row] = queens.rows[row] & -queens.rows[row];
            grow_cluster(n, &queens, &fault.cells);
            if (nq_count_squares(&fault.cells) > 1) {
                NQ_TRY(add_fault(run, faults, &fault));
            }
        }
    }
    return NQ_OK;
}

nq_status nq_puzzle_check(nq_run *run, const nq_puzzle *puzzle, const nq_model *model,
                          const nq_square_set *queens, nq_faults *faults) {
    *faults = (nq_faults){0};
    for (int32_t group = 0; group < nq_count_units(puzzle); group++) {
        NQ_TRY(check_unit(run, puzzle, nq_unit_of_group(puzzle, group), nq_members(model, group),
                          queens, faults));
    }
    nq_fault in_holes = {.rule = NQ_REGIONS, .is_clash = true, .unit = -1};
    for (int32_t cell = 0; cell < puzzle->n * puzzle->n; cell++) {
        nq_square square = nq_square_at(puzzle->n, cell);
        if (nq_has_square(queens, square) && nq_is_hole(puzzle, square)) {
            nq_add_square(&in_holes.cells, square);
        }
    }
    if (nq_count_squares(&in_holes.cells) > 0) {
        NQ_TRY(add_fault(run, faults, &in_holes));
    }
    if (puzzle->obeys[NQ_TOUCHING]) {
        NQ_TRY(check_touching(run, puzzle->n, *queens, faults));
    }
    nq_fault on_blocked = {.rule = NQ_ASSUMPTIONS, .is_clash = true};
    nq_fault not_placed = {.rule = NQ_ASSUMPTIONS};
    for (int32_t row = 0; row < puzzle->n; row++) {
        on_blocked.cells.rows[row] = queens->rows[row] & puzzle->blocked.rows[row];
        not_placed.cells.rows[row] = puzzle->queens.rows[row] & ~queens->rows[row];
    }
    if (nq_count_squares(&on_blocked.cells) > 0) {
        NQ_TRY(add_fault(run, faults, &on_blocked));
    }
    return nq_count_squares(&not_placed.cells) > 0 ? add_fault(run, faults, &not_placed) : NQ_OK;
}
