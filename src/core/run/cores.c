#define _GNU_SOURCE
#include "core/run/cores.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_PATH = 1024 };

long nq_allowed_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

static FILE *open_in(const char *folder, const char *name) {
    char path[LONGEST_PATH];
    int length = snprintf(path, sizeof path, "%s/%s", folder, name);
    return length < LONGEST_PATH ? fopen(path, "re") : NULL;
}

/* The number that a file has after `skipped` others, or 0. */
static long read_number(const char *folder, const char *name, int skipped) {
    FILE *file = open_in(folder, name);
    if (!file) {
        return 0;
    }
    char line[64];
    long number = 0;
    char *rest = fgets(line, sizeof line, file);
    for (int i = 0; rest && i <= skipped; i++) {
        number = strtol(rest, &rest, 10);
    }
    (void)fclose(file);
    return number;
}

/* The least quota of a group and the groups above it. A container may see only the top one. */
static long least_quota(const char *root, bool is_version_2, const char *group) {
    char folder[LONGEST_PATH];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root,
                          is_version_2 ? "" : "/cpu", group);
    long least = LONG_MAX;
    if (length >= LONGEST_PATH) {
        return least;
    }
    const char *top = folder + (size_t)length - strlen(group);
    for (char *end = folder + length; end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        long quota = read_number(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
        if (quota > 0) {
            long period = is_version_2 ? read_number(folder, "cpu.max", 1)
                                       : read_number(folder, "cpu.cfs_period_us", 0);
            long cores = period > 0 ? (quota - 1) / period + 1 : LONG_MAX;
            least = cores < least ? cores : least;
        }
    }
    return least;
}

/* A line is "0::/group" in version 2 of control groups, and "4:cpu,cpuacct:/group" in version 1. */
long nq_cpu_quota(const char *root) {
    long least = LONG_MAX;
    FILE *groups = open_in(root, "proc/self/cgroup");
    if (!groups) {
        return least;
    }
    char line[LONGEST_PATH];
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        bool is_version_2 = strncmp(line, "0::", 3) == 0;
        bool has_cpu = strstr(line, ":cpu:") || strstr(line, ":cpu,") || strstr(line, ",cpu:");
        if (group && (is_version_2 || has_cpu)) {
            long quota = least_quota(root, is_version_2, group);
            least = quota < least ? quota : least;
        }
    }
    (void)fclose(groups);
    return least;
}
