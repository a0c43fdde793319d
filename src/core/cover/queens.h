/* Coverings by few queens, found by choosing their lines before their squares. */
#pragma once

#include "core/cover/question.h"

#pragma GCC visibility push(hidden)

/* Right for any number of queens from 1 to n, but quick only near the fewest. */
nq_status nq_cover_by_lines(nq_run *run, const nq_cover_question *question,
                            nq_cover_answer *answer);

#pragma GCC visibility pop
