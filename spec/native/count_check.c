/* Checks counting without Lua, so that it also runs cross-compiled. Sizes too large to count whole
 * are checked a layout at a time, against a simple solver. The argument `quick` suits emulators. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/classic/count/count.h"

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

static bool gives_published_counts(const nq_kernel *kernel, int largest) {
    for (int n = 1; n <= largest; n++) {
        nq_plan plan = nq_plan_part(n, 0, 1);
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

/* What a task that fixes every side must add up to, from the band and the sides alone. */
static uint64_t expected_total(const nq_layout *layout, nq_sides sides) {
    int n = layout->n;
    uint64_t open[NQ_COUNT_MAX_SIZE] = {0};
    for (int i = 0; i < layout->band; i++) {
        open[layout->half + i] = UINT64_C(1) << layout->band_columns[i];
    }
    for (int i = 0; i < sides.count; i++) {
        bool is_bottom = sides.bits >> (sides.count - 1 - i) & 1;
        for (int row = 0; row < layout->half; row++) {
            open[is_bottom ? n - 1 - row : row] |= UINT64_C(1) << layout->free_columns[i];
        }
    }
    int distance = n % 2 == 1 ? abs(layout->band_columns[layout->band / 2] - n / 2) : 0;
    for (int row = n / 2 - distance; distance > 0 && row <= n / 2 + distance; row++) {
        open[row] &= ~(UINT64_C(1) << n / 2);
    }
    return nq_layout_weight(layout, sides) * simple_count(n, open, (UINT64_C(1) << n) - 1);
}

/* Makes a plan whose only task is one layout, with no share of the symmetric solutions. */
static nq_plan single_layout(int n, uint64_t band, nq_sides sides) {
    uint64_t number = band << sides.count | sides.bits;
    return (nq_plan){.n = n,
                     .fixed_sides = sides.count,
                     .all_tasks = number + 1,
                     .stride = 1,
                     .first_task = number,
                     .tasks = 1};
}

static void check_layouts(checks *all, int n, int wanted) {
    uint64_t random = (uint64_t)n;
    for (int found = 0; found < wanted;) {
        random = random * 6364136223846793005 + 1442695040888963407;
        nq_layout layout;
        uint64_t band = random >> 24;
        int32_t half = nq_half_height(n);
        nq_sides sides = {(uint32_t)(random >> 43) & nq_whole_row(2 * half), 2 * half};
        if (__builtin_popcount(sides.bits) != half || !nq_layout_start(&layout, n, band)) {
            continue;
        }
        uint64_t expected =
            nq_layout_weight(&layout, sides) > 0 ? expected_total(&layout, sides) : 0;
        if (expected > 0) {
            found++;
            nq_plan plan = single_layout(n, band, sides);
            for (size_t k = 0; k < all->kernel_count; k++) {
                const nq_kernel *kernel = all->kernels[k];
                report(all, count(&plan, kernel).total == expected, "one layout", kernel, n);
            }
        }
    }
}

static bool band_is_peaceful(int n, int rows, uint64_t number) {
    uint64_t open[NQ_COUNT_MAX_SIZE] = {0};
    for (int row = 0; row < rows; row++, number /= (uint64_t)n) {
        open[row] = UINT64_C(1) << number % (uint64_t)n;
    }
    return simple_count(n, open, (UINT64_C(1) << rows) - 1) == 1;
}

/* check_layouts trusts the weights, and no size counted whole has a band of several rows. So this
 * checks that the layouts counted stand for all there are, as far as the first few sides. */
static bool weights_cover_every_layout(int n) {
    enum { SIDES = 6 };
    int rows = n - 2 * nq_half_height(n);
    uint64_t bands = 1;
    for (int row = 0; row < rows; row++) {
        bands *= (uint64_t)n;
    }
    uint64_t layouts = 0;
    uint64_t weights = 0;
    for (uint64_t band = 0; band < bands; band++) {
        layouts += (uint64_t)band_is_peaceful(n, rows, band) << SIDES;
        nq_layout layout;
        bool is_counted = nq_layout_start(&layout, n, band);
        for (uint32_t bits = 0; is_counted && bits < 1 << SIDES; bits++) {
            weights += nq_layout_weight(&layout, (nq_sides){bits, SIDES});
        }
    }
    return weights == layouts;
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
        check_layouts(&all, n, is_quick ? 1 : 2);
    }
    for (int n = 20; n <= 24; n += 2) { /* on odd sizes, transposing has a weight too */
        report(&all, weights_cover_every_layout(n), "weights", all.kernels[0], n);
    }
    printf("%d passed, %d failed\n", all.passed, all.failed);
    return all.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
