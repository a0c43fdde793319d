/* A puzzle part of the way through, and the shapes that deductions are made from. */
#pragma once

#include "core/puzzle/step.h"
#include "core/run/invariant.h"

#pragma GCC visibility push(hidden)

typedef struct {
    nq_square_set open; /* neither a queen nor crossed out */
    nq_square_set queens;
    nq_square_set fresh; /* the queens whose attacks may not be crossed out yet */
} nq_marks;

/* Where a unit's queens may still go. */
typedef struct {
    uint64_t meets[NQ_UNIT_KINDS]; /* for each paired rule, the units that its open cells are in */
    int32_t open;
    int32_t needs;
} nq_outlook;

/* A bit for each nq_rule. */
typedef unsigned nq_rules;

typedef struct {
    nq_run *run;
    const nq_puzzle *puzzle;
    uint64_t *region_rows;               /* n masks for each region, and for the holes */
    nq_outlook *outlooks[NQ_UNIT_KINDS]; /* by rule and unit, as of the latest nq_survey */
    uint64_t work;                       /* in all, for work limits that need no clock */
} nq_reasoner;

static inline uint64_t nq_bit(int32_t index) {
    return UINT64_C(1) << index;
}

static inline nq_units nq_one_unit(nq_rule rule, int32_t index) {
    return (nq_units){rule, index, 1};
}

static inline nq_status nq_spend(nq_reasoner *reasoner, uint64_t work) {
    reasoner->work += work;
    return nq_tick(reasoner->run, work);
}

static inline void nq_mark_queen(nq_marks *marks, nq_square square) {
    NQ_ASSERT(!nq_has_square(&marks->queens, square));
    nq_drop_square(&marks->open, square);
    nq_add_square(&marks->queens, square);
    nq_add_square(&marks->fresh, square);
}

nq_status nq_reasoner_start(nq_run *run, const nq_puzzle *puzzle, nq_reasoner *reasoner);
void nq_reasoner_end(nq_reasoner *reasoner);

/* The puzzle's assumptions. False if they clash, or if the regions and lines differ in number:
 * then there is no solution, and nothing may be deduced from these marks. */
bool nq_first_marks(const nq_reasoner *reasoner, nq_marks *marks);

nq_square_set nq_cells_in(const nq_reasoner *reasoner, nq_units units);

/* How many more queens some units need. */
int32_t nq_needs(const nq_reasoner *reasoner, const nq_marks *marks, nq_units units);

/* The rules whose unit is full once there is a queen on a square, where there may be one already.
 */
nq_rules nq_filled_by(const nq_reasoner *reasoner, const nq_marks *marks, nq_square square);

/* Keeps the cells that a queen on `square` rules out: those that touch it, and the rest of the
 * units that it fills. True if any are left. */
bool nq_keep_attacked(const nq_reasoner *reasoner, nq_square_set *cells, nq_square square,
                      nq_rules filled);

/* Brings the outlooks up to date. */
nq_status nq_survey(nq_reasoner *reasoner, const nq_marks *marks);

/* By the latest survey, the unit in need that has the fewest open cells to spare; or false. */
bool nq_tightest_unit(const nq_reasoner *reasoner, nq_unit *tightest);

void nq_apply_step(const nq_reasoner *reasoner, nq_marks *marks, const nq_step *step);

#pragma GCC visibility pop
