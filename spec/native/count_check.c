/* Checks counting without Lua, so that it also runs cross-compiled. Sizes too large to count whole
 * are checked a layout at a time, against a simple solver, and the paths that only they take are
 * forced on small boards. The argument `quick` suits emulators. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/classic/count/count.h"
#include "core/run/random.h"

enum { LARGEST_PUBLISHED = 16 };

/* OEIS A000170, A002562, A032522 and A033148, from n = 1. */
static const uint64_t PUBLISHED[][LARGEST_PUBLISHED] = {
    {1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512},
    {1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955},
    {1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000},
    {1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64},
};

typedef struct {
    const nq_kernel *kernels[NQ_MOST_KERNELS];
    size_t kernel_count;
    int passed, failed;
} checks;

static void report(checks *all, bool passed, const char *what, const nq_kernel *kernel, int n) {
    printf("%s: %s, n = %d, %s\n", passed ? "ok" : "FAILED", what, n, kernel->name);
    *(passed ? &all->passed : &all->failed) += 1;
}

static nq_tally count(const nq_plan *plan, const nq_kernel *kernel) {
    nq_run run = {0};
    nq_tally tally;
    if (nq_count(&run, plan, kernel, 2, &tally) != NQ_OK) {
        abort();
    }
    nq_arena_free(&run.arena);
    return tally;
}

static nq_frame empty_frame(nq_scheme scheme, int n) {
    nq_partial board;
    nq_partial_start(&(nq_position){.queens.n = n}, &board);
    return nq_scheme_frame(scheme, &board);
}

static nq_plan whole_plan(const nq_frame *frame) {
    return nq_plan_joins(NQ_HALVES_2, frame, (nq_share){0, 1});
}

static bool gives_published_counts(const nq_kernel *kernel, int largest) {
    for (int n = 1; n <= largest; n++) {
        nq_frame frame = empty_frame(NQ_HALVES_2, n);
        nq_plan plan = whole_plan(&frame);
        nq_tally tally = count(&plan, kernel);
        if (tally.total != PUBLISHED[0][n - 1] || nq_tally_distinct(tally) != PUBLISHED[1][n - 1] ||
            tally.half_turn != PUBLISHED[2][n - 1] || tally.quarter_turn != PUBLISHED[3][n - 1]) {
            return false;
        }
    }
    return true;
}

/* Plain backtracking over 64-bit masks, always in the row with the fewest squares left. */
static uint64_t simple_count(int n, const uint64_t *open, uint64_t rows_left) {
    if (rows_left == 0) {
        return 1;
    }
    int row = __builtin_ctzll(rows_left);
    for (uint64_t rows = rows_left; rows; rows &= rows - 1) {
        int other = __builtin_ctzll(rows);
        row = __builtin_popcountll(open[other]) < __builtin_popcountll(open[row]) ? other : row;
    }
    rows_left ^= UINT64_C(1) << row;
    uint64_t total = 0;
    for (uint64_t left = open[row]; left; left &= left - 1) {
        uint64_t queen = left & -left;
        uint64_t below[NQ_COUNT_MAX_SIZE];
        for (uint64_t rows = rows_left; rows; rows &= rows - 1) {
            int other = __builtin_ctzll(rows);
            below[other] =
                open[other] & ~(queen | queen << abs(other - row) | queen >> abs(other - row));
        }
        total += simple_count(n, below, rows_left);
    }
    return total;
}

/* What a task that fixes every side must add up to. */
static uint64_t expected_total(const nq_layout *layout, nq_sides sides) {
    nq_square_set open = layout->open;
    for (int i = 0; i < sides.count; i++) {
        bool is_bottom = sides.bits >> (sides.count - 1 - i) & 1;
        for (int row = 0; row < layout->frame->half; row++) {
            int other_half = is_bottom ? row : layout->frame->n - 1 - row;
            nq_drop_square(&open, (nq_square){other_half, layout->free_columns[i]});
        }
    }
    return nq_layout_weight(layout, sides) *
           simple_count(layout->frame->n, open.rows, nq_whole_row(layout->frame->n));
}

/* Makes a plan whose only task is one layout, with no share of the symmetric solutions. */
static nq_plan single_layout(const nq_frame *frame, uint64_t band, nq_sides sides) {
    uint64_t number = band << sides.count | sides.bits;
    return (nq_plan){.frame = *frame,
                     .key_size = {NQ_KEY_BITS, NQ_MATCH_MOST_BITS},
                     .fixed_sides = sides.count,
                     .all_tasks = number + 1,
                     .stride = 1,
                     .first_task = number,
                     .tasks = 1};
}

static void check_layouts(checks *all, nq_scheme scheme, int n) {
    nq_random random = {(uint64_t)n};
    nq_frame frame = empty_frame(scheme, n);
    frame.compares_arms = false; /* the simple solver knows nothing of them, or of ties */
    nq_layout layout;
    nq_sides sides = {0, 2 * frame.half};
    uint64_t band = 0;
    uint64_t expected = 0;
    while (expected == 0) {
        band = nq_random_bits(&random) >> 24;
        sides.bits = (uint32_t)nq_random_bits(&random) & nq_whole_row(sides.count);
        if (__builtin_popcount(sides.bits) == frame.half &&
            nq_layout_start(&layout, &frame, band) && !layout.cross.may_tie &&
            nq_layout_weight(&layout, sides) > 0) {
            expected = expected_total(&layout, sides);
        }
    }
    nq_plan plan = single_layout(&frame, band, sides);
    for (size_t k = 0; k < all->kernel_count; k++) {
        const nq_kernel *kernel = all->kernels[k];
        report(all, count(&plan, kernel).total == expected, "one layout", kernel, n);
    }
}

/* Changes some squares at random, together with their images under the powers of two views. */
static nq_square_set random_position(nq_random *random, int n) {
    nq_square_set open = empty_frame(NQ_HALVES_2, n).open;
    nq_view views[2];
    for (int i = 0; i < 2; i++) {
        views[i] = (nq_view)nq_random_below(random, NQ_VIEWS);
    }
    for (int changes = nq_random_below(random, 4); changes > 0; changes--) {
        nq_square square = nq_square_at(n, nq_random_below(random, n * n));
        bool is_queen = nq_random_below(random, 3) == 0;
        for (int image = 1; image <= 16; image++) {
            if (is_queen) {
                nq_place_queen(&open, n, square);
            } else {
                nq_drop_square(&open, square);
            }
            square = nq_turn(views[image % 4 == 0], n, square);
        }
    }
    return open;
}

/* Gives small boards wide bands and crosses, arms, and keys with too few bits. */
static bool counts_in_every_shape(const nq_kernel *kernel, int n, int positions) {
    nq_random random = {(uint64_t)n};
    for (int i = 0; i < positions; i++) {
        nq_square_set open =
            i == 0 ? empty_frame(NQ_HALVES_2, n).open : random_position(&random, n);
        uint64_t expected = simple_count(n, open.rows, nq_whole_row(n));
        nq_frame frame = nq_frame_of(&open, n);
        int widest_band = i == 0 ? 6 : 4;
        for (int half = frame.size / 2; half >= 0 && frame.size - 2 * half <= widest_band; half--) {
            nq_frame_divide(&frame, (nq_shape){half, NQ_MAX_BAND, true});
            nq_plan plan = whole_plan(&frame);
            if (i % 2 == 1) {
                plan.key_size = (nq_key_size){n + 4 * half - 7, 4 * half - 4};
            }
            if ((i % 2 == 0 || half >= 2) && count(&plan, kernel).total != expected) {
                return false;
            }
        }
    }
    return true;
}

int main(int argc, char **argv) {
    bool is_quick = argc > 1 && strcmp(argv[1], "quick") == 0;
    checks all = {0};
    all.kernel_count = nq_list_kernels(all.kernels);
    printf("kernels:");
    for (size_t k = 0; k < all.kernel_count; k++) {
        printf(" %s", all.kernels[k]->name);
    }
    printf("\n");

    int largest = is_quick ? 14 : LARGEST_PUBLISHED;
    for (size_t k = 0; k < all.kernel_count; k++) {
        report(&all, gives_published_counts(all.kernels[k], largest), "published counts",
               all.kernels[k], largest);
    }
    for (int n = LARGEST_PUBLISHED + 1; n <= NQ_COUNT_MAX_SIZE; n++) {
        check_layouts(&all, NQ_HALVES_1, n);
        if (!is_quick || n == NQ_COUNT_MAX_SIZE) {
            check_layouts(&all, NQ_HALVES_2, n);
        }
    }
    for (int n = 1; n <= (is_quick ? 8 : 12); n++) {
        const nq_kernel *kernel = all.kernels[(size_t)n % all.kernel_count];
        report(&all, counts_in_every_shape(kernel, n, n < 10 ? 100 : 10), "every shape", kernel, n);
    }
    printf("%d passed, %d failed\n", all.passed, all.failed);
    return all.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
