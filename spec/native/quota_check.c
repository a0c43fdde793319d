/* Checks the reading of CPU quotas, against control groups that are laid out in a folder. */
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/run/system.h"

typedef struct {
    const char *what;
    const char *folder; /* under spec/fixtures/cgroups */
    long cores;
} example;

static const example EXAMPLES[] = {
    {"version 2, with the least quota above the process's own group", "nested", 2},
    {"version 1, in a container that sees only its own group", "container", 3},
    {"groups that set no limit", "unlimited", LONG_MAX},
    {"no control groups", "absent", LONG_MAX},
};

int main(void) {
    int total = sizeof EXAMPLES / sizeof *EXAMPLES;
    int passed = 0;
    for (int i = 0; i < total; i++) {
        char root[64];
        (void)snprintf(root, sizeof root, "spec/fixtures/cgroups/%s", EXAMPLES[i].folder);
        bool is_right = nq_cpu_quota(root) == EXAMPLES[i].cores;
        printf("%s: %s\n", is_right ? "ok" : "FAILED", EXAMPLES[i].what);
        passed += is_right;
    }
    printf("%d passed, %d failed\n", passed, total - passed);
    return passed == total ? EXIT_SUCCESS : EXIT_FAILURE;
}
