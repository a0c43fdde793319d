/* Weighs a board's colors against its walls, and settles its regions or names a doubt. */
#pragma once

#include "core/scan/result.h"

#pragma GCC visibility push(hidden)

nq_status nq_find_regions(nq_run *run, nq_scan *scan);

#pragma GCC visibility pop
