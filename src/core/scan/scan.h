/* Reads a region puzzle from the pixels of a screenshot. It goes by what the picture shows, and
 * never by whether the puzzle can be solved. */
#pragma once

#include "core/scan/result.h"

#pragma GCC visibility push(hidden)

enum { NQ_MAX_PIXELS = 50000000, NQ_MAX_IMAGE_SIDE = 30000 };

/* NQ_OK even if there is a doubt, in which case nothing else may be relied on. */
nq_status nq_scan_image(nq_run *run, const nq_image *image, nq_scan *scan);

#pragma GCC visibility pop
