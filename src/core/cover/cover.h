/* The fewest pieces that cover a board, and the most that stand on it in peace. */
#pragma once

#include "core/cover/piece.h"

#pragma GCC visibility push(hidden)

/* The pieces in all the placements of one list. */
enum { NQ_MOST_LISTED_PIECES = 6000000 };

typedef enum { NQ_ANY, NQ_PEACEFUL, NQ_GUARDED } nq_cover_kind;

typedef enum { NQ_FIND_ONE, NQ_COUNT_ALL, NQ_LIST_ALL, NQ_LIST_DISTINCT } nq_cover_goal;

typedef struct {
    int32_t n;
    nq_piece piece;
    nq_cover_kind kind;
    int32_t pieces; /* exactly this many; nq_cover_fewest and nq_cover_most ignore it */
    nq_cover_goal goal;
    int threads; /* as for nq_job_threads */
} nq_cover_question;

static inline bool nq_wants_list(const nq_cover_question *question) {
    return question->goal >= NQ_LIST_ALL;
}

typedef struct {
    int32_t at_least, at_most; /* on the fewest or the most pieces. They hold after a stop too. */
    nq_placement example;      /* canonical, and the same on any number of threads */
    uint64_t total, distinct;  /* unless the goal is NQ_FIND_ONE */
    nq_placement *listed;      /* sorted */
    size_t listed_count;
} nq_cover_answer;

/* Each gives NQ_NONE if there is no such placement. NQ_OVERFLOW is for a count or, if the goal is
 * a list, for one of more than NQ_MOST_LISTED_PIECES. */
nq_status nq_cover_exactly(nq_run *run, nq_cover_question question, nq_cover_answer *answer);
nq_status nq_cover_fewest(nq_run *run, nq_cover_question question, nq_cover_answer *answer);

/* For NQ_PEACEFUL. The most pieces at peace cover the board, or one more would fit. */
nq_status nq_cover_most(nq_run *run, nq_cover_question question, nq_cover_answer *answer);

#pragma GCC visibility pop
