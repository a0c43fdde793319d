#include "core/cover/seating.h"

#include <string.h>

typedef struct {
    nq_run *run;
    nq_finds *finds;
    const nq_cover_question *question;
    unsigned repeating_reflections;
    nq_square queens[NQ_COVER_MAX_SIZE];
} seating;

static bool are_guarded(const seating *self) {
    int32_t count = self->question->pieces;
    for (int32_t i = 0; i < count; i++) {
        int32_t guard = 0;
        while (guard < count && !nq_attacks(NQ_QUEEN, self->queens[i], self->queens[guard])) {
            guard++;
        }
        if (guard == count) {
            return false;
        }
    }
    return true;
}

/* Transposing comes first in a view, so after it a mirror acts on what were the rows. */
static bool repeats_lines(nq_view view, unsigned repeating) {
    unsigned swapped = (repeating & NQ_TRANSPOSE) | (repeating & NQ_MIRROR ? NQ_FLIP : 0) |
                       (repeating & NQ_FLIP ? NQ_MIRROR : 0);
    return view & (view & NQ_TRANSPOSE ? swapped : repeating);
}

static nq_status add_views(seating *self) {
    const nq_cover_question *question = self->question;
    if (question->kind == NQ_GUARDED && !are_guarded(self)) {
        return NQ_OK;
    }
    nq_pattern pattern = {0};
    for (int32_t i = 0; i < question->pieces; i++) {
        pattern.rows[self->queens[i].row] |= UINT32_C(1) << self->queens[i].column;
    }
    if (self->repeating_reflections == 0 && question->goal == NQ_COUNT_ALL) {
        nq_finds_offer(self->finds, &pattern);
        self->finds->distinct++;
        return nq_add(&self->finds->total, NQ_VIEWS);
    }
    for (nq_view view = NQ_SAME; view < NQ_VIEWS; view++) {
        if (!repeats_lines(view, self->repeating_reflections)) {
            nq_pattern turned = nq_pattern_turn(view, question->n, &pattern);
            NQ_TRY(nq_finds_add(self->run, self->finds, &turned));
        }
    }
    return NQ_OK;
}

typedef struct {
    nq_family of[NQ_DIRECTIONS];
    int32_t extra_lines, seated;
} progress;

static uint64_t open_lines(const progress *so_far, int direction) {
    const nq_family *family = &so_far->of[direction];
    uint64_t beyond_needed = so_far->extra_lines > 0 ? UINT64_MAX : family->used;
    return family->needed | (family->spare > 0 ? family->allowed & beyond_needed : 0);
}

/* The open squares of `row`. None if it or a later row has none, or a needed line has none left. */
static uint64_t open_squares(const progress *so_far, int32_t n, int32_t row) {
    uint64_t columns = open_lines(so_far, NQ_COLUMNS);
    uint64_t falling = open_lines(so_far, NQ_FALLING);
    uint64_t rising = open_lines(so_far, NQ_RISING);
    uint64_t columns_missed = so_far->of[NQ_COLUMNS].needed;
    uint64_t falling_missed = so_far->of[NQ_FALLING].needed;
    uint64_t rising_missed = so_far->of[NQ_RISING].needed;
    bool has_full_row = false;
    for (uint64_t rows = so_far->of[NQ_ROWS].needed | UINT64_C(1) << row; rows; rows &= rows - 1) {
        int32_t later = __builtin_ctzll(rows);
        uint64_t open = columns & falling >> (n - 1 - later) & rising >> later;
        has_full_row |= open == 0;
        columns_missed &= ~open;
        falling_missed &= ~(open << (n - 1 - later));
        rising_missed &= ~(open << later);
    }
    bool is_stuck = has_full_row || (columns_missed | falling_missed | rising_missed) != 0;
    return is_stuck ? 0 : columns & falling >> (n - 1 - row) & rising >> row;
}

static void take_line(progress *next, int direction, int32_t line, bool is_peaceful) {
    nq_family *family = &next->of[direction];
    uint64_t bit = UINT64_C(1) << line;
    next->extra_lines -= !((family->needed | family->used) & bit);
    family->spare -= !(family->needed & bit);
    family->needed &= ~bit;
    family->used |= bit;
    family->allowed &= is_peaceful ? ~bit : UINT64_MAX;
}

/* Seats the next queen in `row`, on one of `columns`. */
static nq_status seat_in_row(seating *self, const progress *so_far, int32_t row, uint64_t columns) {
    const nq_cover_question *question = self->question;
    bool is_peaceful = question->kind == NQ_PEACEFUL;
    for (columns &= open_squares(so_far, question->n, row); columns; columns &= columns - 1) {
        int32_t column = __builtin_ctzll(columns);
        progress next = *so_far;
        take_line(&next, NQ_ROWS, row, is_peaceful);
        take_line(&next, NQ_COLUMNS, column, is_peaceful);
        take_line(&next, NQ_FALLING, column + question->n - 1 - row, is_peaceful);
        take_line(&next, NQ_RISING, column + row, is_peaceful);
        self->queens[next.seated++] = (nq_square){row, column};
        if (next.seated == question->pieces) {
            NQ_TRY(add_views(self));
            continue;
        }
        if (next.of[NQ_ROWS].spare > 0) {
            NQ_TRY(seat_in_row(self, &next, row, UINT64_MAX << (column + 1)));
        }
        if (next.of[NQ_ROWS].needed) {
            NQ_TRY(seat_in_row(self, &next, __builtin_ctzll(next.of[NQ_ROWS].needed), UINT64_MAX));
        }
    }
    return nq_finds_tick(self->run, self->finds, 8);
}

static int32_t sum_lines(uint64_t lines) {
    int32_t sum = 0;
    for (; lines; lines &= lines - 1) {
        sum += __builtin_ctzll(lines);
    }
    return sum;
}

/* A family's lines must add up to `sum`. If one queen's line is still free, that settles it. */
static bool meet_sum(nq_family *family, int32_t sum) {
    int32_t missing = sum - sum_lines(family->needed);
    if (family->spare == 1) {
        uint64_t line = missing >= 0 && missing < 64 ? UINT64_C(1) << missing : 0;
        family->allowed &= line;
        return family->allowed != 0;
    }
    return family->spare == 0 ? missing == 0 : missing >= 0;
}

/* A queen's diagonals follow from her row and column, and so do their sums over all queens. */
static bool meet_sums(const nq_cover_question *question, nq_family *of) {
    if (of[NQ_ROWS].spare > 0 || of[NQ_COLUMNS].spare > 0) {
        return true;
    }
    int32_t rows = sum_lines(of[NQ_ROWS].needed);
    int32_t columns = sum_lines(of[NQ_COLUMNS].needed);
    return meet_sum(&of[NQ_RISING], columns + rows) &&
           meet_sum(&of[NQ_FALLING], columns + question->pieces * (question->n - 1) - rows);
}

nq_status nq_seat_queens(nq_run *run, nq_finds *finds, const nq_lines *lines) {
    const nq_cover_question *question = finds->hunt->question;
    progress start = {.extra_lines = lines->extra_lines};
    memcpy(start.of, lines->of, sizeof start.of);
    if (!meet_sums(question, start.of)) {
        return NQ_OK;
    }
    seating self = {run, finds, question, lines->repeating_reflections, {{0}}};
    return seat_in_row(&self, &start, __builtin_ctzll(start.of[NQ_ROWS].needed), UINT64_MAX);
}
