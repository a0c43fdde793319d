/* How many threads the process can keep busy. */
#pragma once

#pragma GCC visibility push(hidden)

/* The cores that the process may run on. */
long nq_allowed_cores(void);

/* The cores' worth of time that its control groups allow, rounded up, or LONG_MAX if they set no
 * limit. `root` goes before the paths of the system's files, and is "" outside tests. */
long nq_cpu_quota(const char *root);

#pragma GCC visibility pop
