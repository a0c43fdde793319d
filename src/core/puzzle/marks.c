#include "core/puzzle/marks.h"

#include "core/run/invariant.h"

static uint64_t whole_row(int32_t n) {
    return UINT64_MAX >> (64 - n);
}

static uint64_t *rows_of_region(const nq_reasoner *reasoner, int32_t region) {
    return reasoner->region_rows + region * reasoner->puzzle->n;
}

/* Every unit has one, even if its rule is off, which keeps branches out of a survey. */
static size_t outlook_count(const nq_puzzle *puzzle) {
    return 2 * (size_t)puzzle->n + (size_t)puzzle->regions + 1;
}

nq_status nq_reasoner_start(nq_run *run, const nq_puzzle *puzzle, nq_reasoner *reasoner) {
    int32_t n = puzzle->n;
    uint64_t *region_rows =
        NQ_NEW(&run->arena, uint64_t, ((size_t)puzzle->regions + 1) * (size_t)n);
    nq_outlook *outlooks = NQ_NEW(&run->arena, nq_outlook, outlook_count(puzzle));
    if (!region_rows || !outlooks) {
        return NQ_NO_MEMORY;
    }
    *reasoner = (nq_reasoner){
        .run = run,
        .puzzle = puzzle,
        .region_rows = region_rows,
        .outlooks = {outlooks, outlooks + n, outlooks + 2 * n},
    };
    for (int32_t row = 0; row < n; row++) {
        for (int32_t column = 0; column < n; column++) {
            rows_of_region(reasoner, puzzle->region_of[row * n + column])[row] |= nq_bit(column);
        }
    }
    return NQ_OK;
}

void nq_reasoner_end(nq_reasoner *reasoner) {
    nq_release(&reasoner->run->arena, reasoner->region_rows);
    nq_release(&reasoner->run->arena, reasoner->outlooks[NQ_ROWS]);
}

static int32_t queens_in(const nq_reasoner *reasoner, const nq_marks *marks, nq_rule rule,
                         int32_t index) {
    int32_t count = 0, end = rule == NQ_ROWS ? index + 1 : reasoner->puzzle->n;
    for (int32_t row = rule == NQ_ROWS ? index : 0; row < end; row++) {
        uint64_t left = marks->queens.rows[row];
        left &= rule == NQ_ROWS      ? left
                : rule == NQ_COLUMNS ? nq_bit(index)
                                     : rows_of_region(reasoner, index)[row];
        for (; left; left &= left - 1) {
            count++;
        }
    }
    return count;
}

int32_t nq_needs(const nq_reasoner *reasoner, const nq_marks *marks, nq_units units) {
    int32_t needs = 0;
    for (uint64_t left = units.bits; left; left &= left - 1) {
        needs += reasoner->puzzle->stars -
                 queens_in(reasoner, marks, units.rule, units.first + __builtin_ctzll(left));
    }
    return needs;
}

nq_rules nq_filled_by(const nq_reasoner *reasoner, const nq_marks *marks, nq_square square) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    int32_t others = puzzle->stars - !nq_has_square(&marks->queens, square);
    nq_rules filled = 0;
    for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
        bool is_full = puzzle->stars == 1 ||
                       queens_in(reasoner, marks, rule, nq_unit_of(puzzle, rule, square)) >= others;
        filled |= (nq_rules)(puzzle->obeys[rule] && is_full) << rule;
    }
    return filled;
}

bool nq_first_marks(const nq_reasoner *reasoner, nq_marks *marks) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    int32_t n = puzzle->n;
    *marks = (nq_marks){.queens = puzzle->queens, .fresh = puzzle->queens};
    nq_square_set closed = puzzle->blocked;
    for (int32_t row = 0; row < n; row++) {
        closed.rows[row] |=
            puzzle->obeys[NQ_REGIONS] ? rows_of_region(reasoner, puzzle->regions)[row] : 0;
        marks->open.rows[row] = whole_row(n) & ~puzzle->queens.rows[row] & ~closed.rows[row];
    }
    NQ_EACH_SQUARE(queen, &puzzle->queens, n) {
        nq_square_set others = puzzle->queens;
        bool clashes =
            nq_has_square(&closed, queen) || nq_keep_attacked(reasoner, &others, queen, 0);
        for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
            clashes |=
                puzzle->obeys[rule] &&
                queens_in(reasoner, marks, rule, nq_unit_of(puzzle, rule, queen)) > puzzle->stars;
        }
        if (clashes) {
            return false;
        }
    }
    return !nq_has_wrong_region_count(puzzle);
}

nq_square_set nq_cells_in(const nq_reasoner *reasoner, nq_units units) {
    int32_t n = reasoner->puzzle->n;
    nq_square_set cells = {0};
    for (uint64_t left = units.bits; left; left &= left - 1) {
        int32_t index = units.first + __builtin_ctzll(left);
        if (units.rule == NQ_ROWS) {
            cells.rows[index] = whole_row(n);
            continue;
        }
        for (int32_t row = 0; row < n; row++) {
            cells.rows[row] |=
                units.rule == NQ_COLUMNS ? nq_bit(index) : rows_of_region(reasoner, index)[row];
        }
    }
    return cells;
}

bool nq_keep_attacked(const nq_reasoner *reasoner, nq_square_set *cells, nq_square square,
                      nq_rules filled) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    const uint64_t *region = rows_of_region(reasoner, nq_unit_of(puzzle, NQ_REGIONS, square));
    uint64_t own = nq_bit(square.column);
    uint64_t in_region = filled >> NQ_REGIONS & 1 ? UINT64_MAX : 0;
    uint64_t anywhere = filled >> NQ_COLUMNS & 1 ? own : 0;
    uint64_t nearby = puzzle->obeys[NQ_TOUCHING] ? own << 1 | own | own >> 1 : 0;
    uint64_t left = 0;
    for (int32_t row = 0, n = puzzle->n; row < n; row++) {
        uint64_t attacked = anywhere | (region[row] & in_region);
        if (row == square.row) {
            attacked = (filled >> NQ_ROWS & 1 ? UINT64_MAX : attacked | nearby) & ~own;
        } else if (row == square.row - 1 || row == square.row + 1) {
            attacked |= nearby;
        }
        left |= cells->rows[row] &= attacked;
    }
    return left != 0;
}

nq_status nq_survey(nq_reasoner *reasoner, const nq_marks *marks) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    int32_t n = puzzle->n;
    nq_outlook *rows = reasoner->outlooks[NQ_ROWS];
    nq_outlook *columns = reasoner->outlooks[NQ_COLUMNS];
    nq_outlook *regions = reasoner->outlooks[NQ_REGIONS];
    for (size_t unit = 0; unit < outlook_count(puzzle); unit++) {
        rows[unit] = (nq_outlook){.needs = puzzle->stars};
    }
    uint64_t work = outlook_count(puzzle) - 1;
    for (int32_t row = 0; row < n; row++) {
        const int16_t *region_of = puzzle->region_of + row * n;
        nq_outlook outlook = {.meets[NQ_COLUMNS] = marks->open.rows[row], .needs = puzzle->stars};
        for (uint64_t left = marks->open.rows[row]; left; left &= left - 1) {
            int32_t column = __builtin_ctzll(left), region = region_of[column];
            /* Regions are paired with lines only when there are n of them. */
            uint64_t region_bit = nq_bit(region % NQ_MAX_PUZZLE);
            outlook.meets[NQ_REGIONS] |= region_bit;
            outlook.open++;
            columns[column].meets[NQ_ROWS] |= nq_bit(row);
            columns[column].meets[NQ_REGIONS] |= region_bit;
            columns[column].open++;
            regions[region].meets[NQ_ROWS] |= nq_bit(row);
            regions[region].meets[NQ_COLUMNS] |= nq_bit(column);
            regions[region].open++;
        }
        for (uint64_t left = marks->queens.rows[row]; left; left &= left - 1) {
            int32_t column = __builtin_ctzll(left);
            outlook.needs--;
            columns[column].needs--;
            regions[region_of[column]].needs--;
        }
        rows[row] = outlook;
        work += (uint64_t)outlook.open;
    }
    return nq_spend(reasoner, work);
}

bool nq_tightest_unit(const nq_reasoner *reasoner, nq_unit *tightest) {
    int32_t fewest = INT32_MAX;
    /* Among equals a player sees a region first. */
    for (int rule = NQ_REGIONS; rule >= NQ_ROWS; rule--) {
        int32_t count = nq_unit_count(reasoner->puzzle, (nq_rule)rule);
        for (int32_t index = 0; index < count; index++) {
            const nq_outlook *outlook = &reasoner->outlooks[rule][index];
            NQ_ASSERT(outlook->needs >= 0);
            if (outlook->needs > 0 && outlook->open - outlook->needs < fewest) {
                fewest = outlook->open - outlook->needs;
                *tightest = (nq_unit){(nq_rule)rule, index};
            }
        }
    }
    return fewest != INT32_MAX;
}

void nq_apply_step(const nq_reasoner *reasoner, nq_marks *marks, const nq_step *step) {
    NQ_ASSERT(!step->places || nq_count_squares(&step->settled) == 1);
    int32_t n = reasoner->puzzle->n;
    nq_drop_squares(&marks->open, &step->settled, n);
    if (step->places) {
        nq_add_squares(&marks->queens, &step->settled, n);
        nq_add_squares(&marks->fresh, &step->settled, n);
    }
}
