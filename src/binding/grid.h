/* Reads a puzzle's grid: rows that are strings with a byte to a cell, or lists of labels. */
#pragma once

#include "binding/arguments.h"
#include "core/puzzle/puzzle.h"

#pragma GCC visibility push(hidden)

/* A puzzle's size and regions, numbered as they first appear. Pushes the list of their labels.
 * With `has_holes`, the label "@" is a cell in no region. */
nq_puzzle nq_read_grid(nq_call *call, nq_value grid, bool has_holes);

#pragma GCC visibility pop
