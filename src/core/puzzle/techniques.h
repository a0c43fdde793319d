/* The techniques of deduction, in one table, and the steps that suppose nothing. */
#pragma once

#include "core/puzzle/marks.h"

#pragma GCC visibility push(hidden)

typedef enum { NQ_STEPPED, NQ_STALLED, NQ_SETTLED, NQ_CONTRADICTED } nq_outcome;

typedef struct {
    const char *name;
    nq_difficulty difficulty;
    int32_t effort;
    int32_t least_stars; /* with fewer in each unit, it is not used */
    /* Goes by the latest survey, and gives NQ_STALLED if it finds nothing. NULL for the techniques
     * that are found in other ways. */
    nq_outcome (*find)(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step);
} nq_technique_entry;

/* By nq_technique. A puzzle's grade is the greatest difficulty among the steps that it needs. */
extern const nq_technique_entry NQ_TECHNIQUES[NQ_MISTAKE + 1];

/* Finds the easiest step up to `hardest`, and applies it. After a contradiction, `step` holds its
 * units. After a stall, the survey is up to date. */
nq_status nq_take_step(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest, nq_step *step,
                       nq_outcome *outcome);

/* Takes steps while there are any, and raises `needed`, unless NULL, to the difficulty of each. */
nq_status nq_take_steps(nq_reasoner *reasoner, nq_marks *marks, nq_difficulty hardest,
                        nq_difficulty *needed, nq_outcome *outcome);

/* Whether the inner units cannot have their queens: they lie within outer units that need fewer;
 * or, with no outer units, they have too little room. */
bool nq_is_contradiction(nq_reasoner *reasoner, const nq_marks *marks, nq_units inner,
                         nq_units outer);

/* Works a move out again, from marks that settle no more than those it was found from. False if it
 * no longer follows. It is not applied, and the moves inside a what-if are taken on trust. */
bool nq_redo_step(nq_reasoner *reasoner, const nq_marks *marks, const nq_move *move, nq_step *step);

#pragma GCC visibility pop
