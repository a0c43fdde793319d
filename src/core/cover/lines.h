/* Places queens so that they use all of some lines, and keep off others. */
#pragma once

#include "core/cover/finds.h"

#pragma GCC visibility push(hidden)

/* The lines of one kind, a bit for each. */
typedef struct {
    uint64_t allowed, needed, used;
    int32_t spare; /* the queens to place, less the lines needed */
} nq_line_set;

typedef struct {
    nq_line_set of[NQ_LINE_KINDS];  /* every allowed row and column is needed */
    int32_t extra_lines;            /* how many may be used beyond those needed */
    unsigned repeating_reflections; /* the bits of nq_view that leave the rows and columns alike */
} nq_lines;

/* Adds each placement of the question's kind, and those of its views that use other lines. */
nq_status nq_place_on_lines(nq_run *run, nq_finds *finds, const nq_lines *lines);

#pragma GCC visibility pop
