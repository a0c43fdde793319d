#include "core/classic/count/halves.h"

#include "core/board/conflicts.h"

enum { DIAGONALS = 2 * (2 * NQ_COUNT_MAX_SIZE - 1) };

/* Of a half's 2(n + h - 1) diagonals, two have a single square and each of the band's n - 2h
 * queens closes at least one. The rest need a bit each. */
_Static_assert(NQ_COUNT_MAX_SIZE + 4 * NQ_MAX_HALF - 4 <= 64, "a half's diagonals fit a key");
_Static_assert(2 * (2 * NQ_MAX_HALF - 1) <= NQ_MATCH_MOST_BITS, "shared diagonals can be matched");

nq_status nq_key_buffer_reset(nq_run *run, nq_key_buffer *buffer, size_t most) {
    nq_key *keys = nq_reserve(&run->arena, buffer->keys, &buffer->capacity, most + NQ_SIFT_SLACK,
                              sizeof *keys);
    if (!keys) {
        return NQ_NO_MEMORY;
    }
    buffer->keys = keys;
    buffer->count = 0;
    return NQ_OK;
}

static nq_square square_of(const nq_layout *layout, nq_side side, int32_t row, int32_t column) {
    return (nq_square){side == NQ_TOP ? row : layout->half + layout->band + row, column};
}

/* Falling and rising diagonals take turns in one numbering. */
static int falling(int32_t n, nq_square square) {
    return 2 * nq_line_through(NQ_FALLING_DIAGONAL, n, square);
}

static int rising(int32_t n, nq_square square) {
    return 2 * nq_line_through(NQ_RISING_DIAGONAL, n, square) + 1;
}

/* Finds a half's open squares, and counts them along each diagonal. */
static void survey(const nq_layout *layout, nq_side side, nq_half *half, uint8_t *open_squares) {
    for (int32_t column = 0; column < layout->n; column++) {
        half->open_rows[column] = 0;
        for (int32_t row = 0; row < layout->half; row++) {
            nq_square square = square_of(layout, side, row, column);
            if (layout->open[square.row] >> column & 1) {
                half->open_rows[column] |= UINT32_C(1) << row;
                open_squares[falling(layout->n, square)]++;
                open_squares[rising(layout->n, square)]++;
            }
        }
    }
}

/* Starts with the one way to place no queens. */
static nq_status start_lists(nq_run *run, nq_half *half, int32_t height) {
    half->height = height;
    if (!half->by_rows) {
        half->by_rows = NQ_NEW(&run->arena, nq_keys, (size_t)1 << height);
    }
    NQ_TRY(half->by_rows ? nq_key_buffer_reset(run, &half->levels[0], 1) : NQ_NO_MEMORY);
    half->levels[0].keys[0] = 0;
    half->levels[0].count = 1;
    half->by_rows[0] = (nq_keys){half->levels[0].keys, 1};
    return NQ_OK;
}

nq_status nq_halves_start(nq_run *run, const nq_layout *layout, nq_half halves[2],
                          int *shared_bits) {
    uint8_t open_squares[2][DIAGONALS] = {0};
    survey(layout, NQ_TOP, &halves[NQ_TOP], open_squares[NQ_TOP]);
    survey(layout, NQ_BOTTOM, &halves[NQ_BOTTOM], open_squares[NQ_BOTTOM]);
    nq_key shared[DIAGONALS] = {0};
    *shared_bits = 0;
    for (int i = 0; i < DIAGONALS; i++) {
        if (open_squares[NQ_TOP][i] > 0 && open_squares[NQ_BOTTOM][i] > 0) {
            shared[i] = (nq_key)1 << (*shared_bits)++;
        }
    }
    for (nq_side side = NQ_TOP; side <= NQ_BOTTOM; side++) {
        nq_key bits[DIAGONALS];
        int used = *shared_bits;
        for (int i = 0; i < DIAGONALS; i++) {
            bits[i] = !shared[i] && open_squares[side][i] > 1 ? (nq_key)1 << used++ : shared[i];
        }
        for (int32_t column = 0; column < layout->n; column++) {
            for (int32_t row = 0; row < layout->half; row++) {
                nq_square square = square_of(layout, side, row, column);
                halves[side].diagonals[column][row] =
                    bits[falling(layout->n, square)] | bits[rising(layout->n, square)];
            }
        }
        NQ_TRY(start_lists(run, &halves[side], layout->half));
    }
    return NQ_OK;
}

/* The next larger number with as many bits set. */
static uint32_t next_set(uint32_t set) {
    uint32_t carried = set + (set & -set);
    return carried | (set ^ carried) >> (__builtin_ctz(set) + 2);
}

nq_status nq_half_add_column(nq_run *run, const nq_kernel *kernel, nq_half *half, int32_t level,
                             int32_t column) {
    nq_key_buffer *next = &half->levels[level + 1];
    size_t tests = half->levels[level].count * (size_t)(half->height - level);
    NQ_TRY(nq_key_buffer_reset(run, next, tests));
    nq_key *out = next->keys;
    for (uint32_t rows = nq_whole_row(level + 1); rows >> half->height == 0;
         rows = next_set(rows)) {
        const nq_key *first = out;
        for (uint32_t left = rows & half->open_rows[column]; left; left &= left - 1) {
            nq_key queen = half->diagonals[column][__builtin_ctz(left)];
            out += kernel->sift(half->by_rows[rows ^ (left & -left)], queen, 0, queen, out);
        }
        half->by_rows[rows] = (nq_keys){first, (size_t)(out - first)};
    }
    next->count = (size_t)(out - next->keys);
    return nq_tick(run, tests / 4);
}
