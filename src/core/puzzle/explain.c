#include "core/puzzle/explain.h"

#include "core/puzzle/proof.h"
#include "core/puzzle/solve.h"
#include "core/puzzle/techniques.h"
#include "core/puzzle/what_if.h"
#include "core/run/invariant.h"

typedef struct {
    int found;            /* 0, 1 or 2 */
    nq_square_set queens; /* of all that were found */
} solutions;

static nq_status decide(nq_run *run, const nq_model *model, const nq_puzzle *puzzle, int wanted,
                        solutions *known) {
    nq_verdict verdict;
    NQ_TRY(nq_puzzle_decide(run, puzzle, model, wanted, &verdict));
    *known = (solutions){.found = verdict.found};
    for (int i = 0; i < verdict.found; i++) {
        nq_numbers cells = verdict.solutions[i];
        for (int32_t j = 0; j < cells.count; j++) {
            nq_add_square(&known->queens, nq_square_at(puzzle->n, cells.at[j]));
        }
        nq_release(&run->arena, cells.at);
    }
    return NQ_OK;
}

static nq_status solve(nq_run *run, const nq_puzzle *puzzle, nq_model *model, solutions *known) {
    NQ_TRY(nq_puzzle_model(&run->arena, puzzle, true, model));
    return decide(run, model, puzzle, 2, known);
}

/* Adds the easiest step there is to `steps`, and applies it. */
static nq_status advance(nq_reasoner *reasoner, nq_marks *marks, const solutions *known,
                         nq_steps *steps, nq_outcome *outcome) {
    nq_step step = {0};
    NQ_TRY(nq_take_step(reasoner, marks, NQ_HARD, &step, outcome));
    if (*outcome == NQ_STEPPED) {
        return nq_push_step(reasoner->run, steps, &step);
    }
    if (*outcome != NQ_STALLED || known->found == 0) {
        return NQ_OK;
    }
    size_t start = steps->count;
    nq_status status = nq_find_what_if(reasoner, marks, &known->queens, known->found == 1, steps);
    if (status == NQ_OK) {
        nq_apply_step(reasoner, marks, &steps->at[start]);
        *outcome = NQ_STEPPED;
    }
    return status == NQ_NONE ? NQ_OK : status;
}

/* Whether marks that were deduced agree with the solver's solutions. */
static bool is_sound(const nq_marks *marks, const solutions *known, int32_t n) {
    nq_square_set possible = marks->open;
    nq_add_squares(&possible, &marks->queens, n);
    return known->found == 0 || (nq_is_subset(&marks->queens, &known->queens, n) &&
                                 nq_is_subset(&known->queens, &possible, n));
}

nq_status nq_puzzle_explain(nq_run *run, const nq_puzzle *puzzle, nq_explanation *explanation) {
    *explanation = (nq_explanation){.difficulty = NQ_EASY};
    nq_reasoner reasoner;
    nq_marks marks;
    NQ_TRY(nq_reasoner_start(run, puzzle, &reasoner));
    if (!nq_first_marks(&reasoner, &marks)) {
        return NQ_OK;
    }
    nq_model model;
    solutions known;
    NQ_TRY(solve(run, puzzle, &model, &known));
    nq_steps *steps = &explanation->steps;
    nq_outcome outcome = NQ_STEPPED;
    while (outcome == NQ_STEPPED) {
        NQ_TRY(advance(&reasoner, &marks, &known, steps, &outcome));
        NQ_ASSERT(is_sound(&marks, &known, puzzle->n));
    }
    NQ_ASSERT((outcome == NQ_SETTLED) == (known.found == 1));
    NQ_ASSERT(outcome != NQ_CONTRADICTED || known.found == 0);
    explanation->is_solved = outcome == NQ_SETTLED;
    for (size_t i = 0; i < steps->count; i++) {
        const nq_technique_entry *used = &NQ_TECHNIQUES[steps->at[i].technique];
        explanation->effort += steps->at[i].depth > 0 ? 1 : used->effort;
        if (used->difficulty > explanation->difficulty) {
            explanation->difficulty = used->difficulty;
        }
    }
    return NQ_OK;
}

/* Weighs a player's marks against the solutions of a puzzle that has some. */
typedef struct {
    nq_run *run;
    const nq_puzzle *puzzle;
    nq_model model;
    bool is_unique;
    bool keeps_marks;      /* each mark that passes binds the ones after it */
    nq_square_set witness; /* a solution of the model */
    nq_square_set wrong;
} audit;

static nq_status audit_marks(audit *self, const nq_square_set *cells, nq_mark mark) {
    NQ_EACH_SQUARE(cell, cells, self->puzzle->n) {
        uint8_t *marks = &self->model.marks[cell.row * self->puzzle->n + cell.column],
                before = *marks;
        *marks |= (uint8_t)mark;
        bool fits = nq_has_square(&self->witness, cell) == (mark == NQ_CHOSEN);
        if (!fits && !self->is_unique) {
            solutions other;
            NQ_TRY(decide(self->run, &self->model, self->puzzle, 1, &other));
            fits = other.found > 0;
            self->witness = fits ? other.queens : self->witness;
        }
        if (!fits) {
            nq_add_square(&self->wrong, cell);
        }
        if (!fits || !self->keeps_marks) {
            *marks = before;
        }
    }
    return NQ_OK;
}

/* For marks that leave no solution. It blames each mark that no solution agrees with. If every mark
 * is possible alone, it blames those that conflict with the marks before them. */
static nq_status find_mistake(nq_run *run, const nq_puzzle *puzzle, const nq_square_set *queens,
                              const nq_square_set *blocked, nq_hint *hint) {
    audit self = {.run = run, .puzzle = puzzle};
    solutions known;
    NQ_TRY(solve(run, puzzle, &self.model, &known));
    if (known.found == 0) {
        hint->kind = NQ_HAS_NO_SOLUTION;
        return NQ_OK;
    }
    self.is_unique = known.found == 1;
    if (!self.is_unique) {
        NQ_TRY(decide(run, &self.model, puzzle, 1, &known));
    }
    self.witness = known.queens;
    for (int pass = 0; pass < 2 && nq_has_no_squares(&self.wrong, puzzle->n); pass++) {
        self.keeps_marks = pass == 1;
        NQ_TRY(audit_marks(&self, queens, NQ_CHOSEN));
        NQ_TRY(audit_marks(&self, blocked, NQ_EXCLUDED));
    }
    NQ_ASSERT(!nq_has_no_squares(&self.wrong, puzzle->n));
    return nq_push_step(run, &hint->steps, &(nq_step){NQ_MISTAKE, .settled = self.wrong});
}

nq_status nq_puzzle_hint(nq_run *run, const nq_puzzle *puzzle, const nq_square_set *queens,
                         const nq_square_set *blocked, nq_hint *hint) {
    *hint = (nq_hint){.kind = NQ_HAS_STEP};
    nq_puzzle played = *puzzle;
    nq_add_squares(&played.queens, queens, puzzle->n);
    nq_add_squares(&played.blocked, blocked, puzzle->n);
    nq_reasoner reasoner;
    nq_marks marks;
    solutions known = {0};
    NQ_TRY(nq_reasoner_start(run, &played, &reasoner));
    if (nq_first_marks(&reasoner, &marks)) {
        nq_model model;
        NQ_TRY(solve(run, &played, &model, &known));
    }
    if (known.found == 0) {
        return find_mistake(run, puzzle, queens, blocked, hint);
    }
    /* A player who has placed every queen need not cross out the rest. */
    NQ_TRY(nq_survey(&reasoner, &marks));
    if (!nq_tightest_unit(&reasoner, &(nq_unit){0})) {
        hint->kind = NQ_IS_SOLVED;
        return NQ_OK;
    }
    nq_outcome outcome;
    NQ_TRY(advance(&reasoner, &marks, &known, &hint->steps, &outcome));
    NQ_ASSERT(is_sound(&marks, &known, puzzle->n));
    hint->kind = outcome == NQ_STEPPED ? NQ_HAS_STEP : NQ_HAS_SEVERAL;
    return NQ_OK;
}
