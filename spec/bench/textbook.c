/* The textbook counter that `count` is measured against: bit masks and mirror symmetry. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t count(uint32_t all, uint32_t columns, uint32_t falling, uint32_t rising) {
    if (columns == all) {
        return 1;
    }
    uint64_t total = 0;
    for (uint32_t open = all & ~(columns | falling | rising); open; open &= open - 1) {
        uint32_t queen = open & -open;
        total += count(all, columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
    }
    return total;
}

int main(int argc, char **argv) {
    long n = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (n < 1 || n > 31) {
        (void)fputs("usage: textbook N, from 1 to 31\n", stderr);
        return EXIT_FAILURE;
    }
    uint64_t total = 0;
    for (long column = 0; 2 * column < n; column++) {
        uint32_t queen = UINT32_C(1) << column;
        uint64_t found = count((UINT32_C(1) << n) - 1, queen, queen << 1, queen >> 1);
        total += 2 * column + 1 == n ? found : 2 * found;
    }
    printf("%" PRIu64 "\n", total);
    return EXIT_SUCCESS;
}
