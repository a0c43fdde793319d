/* The methods that models and puzzles share. */
#pragma once

#include "binding/problem.h"

#pragma GCC visibility push(hidden)

/* answers.c */
int nq_answer_solve(nq_call *call, const nq_problem *problem);
int nq_answer_verdict(nq_call *call, const nq_problem *problem);
int nq_answer_count(nq_call *call, const nq_problem *problem);
int nq_answer_trace(nq_call *call, const nq_problem *problem);

/* enumeration.c */
int nq_answer_solutions(nq_call *call, const nq_problem *problem);
int nq_lua_next_answer(nq_call *call);

#pragma GCC visibility pop
