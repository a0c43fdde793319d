#include "core/puzzle/grade.h"

#include "core/puzzle/techniques.h"

/* Goes once round the board, crossing out each cell whose queen leads to a contradiction. The
 * order changes only the path: what can be deduced stays so as more cells are settled. */
static nq_status try_what_ifs(nq_reasoner *reasoner, nq_marks *marks, bool *has_gained,
                              nq_outcome *outcome) {
    int32_t n = reasoner->puzzle->n;
    nq_square_set harmless = {0}; /* queens that followed from a harmless one */
    *has_gained = false;
    NQ_EACH_SQUARE(cell, &marks->open, n) {
        if (nq_has_square(&harmless, cell)) {
            continue;
        }
        nq_marks trial = *marks;
        nq_outcome result;
        nq_mark_queen(&trial, cell);
        NQ_TRY(nq_take_steps(reasoner, &trial, NQ_HARD, NULL, &result));
        if (result != NQ_CONTRADICTED) {
            nq_add_squares(&harmless, &trial.queens, n);
            continue;
        }
        *has_gained = true;
        nq_drop_square(&marks->open, cell);
        NQ_TRY(nq_take_steps(reasoner, marks, NQ_HARD, NULL, outcome));
        if (*outcome != NQ_STALLED) {
            break;
        }
    }
    return NQ_OK;
}

static nq_status deduce(nq_reasoner *reasoner, nq_difficulty hardest, nq_grade *grade) {
    nq_marks marks;
    nq_outcome outcome = NQ_CONTRADICTED;
    grade->difficulty = NQ_EASY;
    if (nq_first_marks(reasoner, &marks)) {
        NQ_TRY(nq_take_steps(reasoner, &marks, hardest, &grade->difficulty, &outcome));
    }
    for (bool may_gain = hardest == NQ_EXPERT; may_gain && outcome == NQ_STALLED;) {
        NQ_TRY(try_what_ifs(reasoner, &marks, &may_gain, &outcome));
        if (may_gain) {
            grade->difficulty = NQ_EXPERT;
        }
    }
    grade->is_solved = outcome == NQ_SETTLED;
    grade->open = marks.open;
    return NQ_OK;
}

nq_status nq_puzzle_grade(nq_run *run, const nq_puzzle *puzzle, nq_difficulty hardest,
                          nq_grade *grade) {
    nq_reasoner reasoner;
    NQ_TRY(nq_reasoner_start(run, puzzle, &reasoner));
    nq_status status = deduce(&reasoner, hardest, grade);
    nq_reasoner_end(&reasoner);
    return status;
}
