#include "core/puzzle/generate/draft.h"

#include "core/puzzle/explain.h"
#include "core/puzzle/techniques.h"
#include "core/run/invariant.h"
#include "core/run/work_limit.h"

static int32_t *size_of(nq_draft *draft, int32_t region) {
    return region == NQ_GAP ? &draft->gaps : &draft->size[region];
}

void nq_draft_assign(nq_draft *draft, int32_t cell, int32_t region) {
    NQ_ASSERT(region >= NQ_GAP && region < draft->n);
    NQ_ASSERT(*size_of(draft, draft->region_of[cell]) > 0);
    --*size_of(draft, draft->region_of[cell]);
    ++*size_of(draft, region);
    draft->region_of[cell] = (int16_t)region;
}

void nq_draft_prune(nq_draft *draft) {
    bool is_reached[NQ_DRAFT_CELLS] = {false};
    int32_t pending[NQ_DRAFT_CELLS], waiting = 0;
    for (int32_t region = 0; region < draft->n; region++) {
        pending[waiting++] = draft->queen[region];
        is_reached[draft->queen[region]] = true;
    }
    while (waiting > 0) {
        int32_t cell = pending[--waiting], neighbors[NQ_SIDES];
        for (int32_t side = nq_draft_neighbors(draft, cell, neighbors); side-- > 0;) {
            int32_t next = neighbors[side];
            if (!is_reached[next] && draft->region_of[next] == draft->region_of[cell]) {
                is_reached[next] = true;
                pending[waiting++] = next;
            }
        }
    }
    for (int32_t cell = 0; cell < draft->n * draft->n; cell++) {
        if (!is_reached[cell]) {
            nq_draft_assign(draft, cell, NQ_GAP);
        }
    }
}

/* The puzzle in which the gaps are in no region. It borrows `region_of`. */
static nq_puzzle puzzle_of(const nq_draft *draft, int16_t region_of[NQ_DRAFT_CELLS]) {
    int32_t n = draft->n;
    for (int32_t cell = 0; cell < n * n; cell++) {
        region_of[cell] = (int16_t)(draft->region_of[cell] == NQ_GAP ? n : draft->region_of[cell]);
    }
    return (nq_puzzle){n, draft->stars, n, region_of, .obeys = {true, true, true, true}};
}

nq_status nq_draft_grade(nq_run *run, const nq_draft *draft, nq_difficulty hardest,
                         nq_grade *grade) {
    int16_t region_of[NQ_DRAFT_CELLS];
    nq_puzzle puzzle = puzzle_of(draft, region_of);
    return nq_puzzle_grade(run, &puzzle, hardest, grade);
}

nq_status nq_draft_effort(nq_run *run, const nq_draft *draft, int32_t *effort) {
    int16_t region_of[NQ_DRAFT_CELLS];
    nq_puzzle puzzle = puzzle_of(draft, region_of);
    nq_work_limit inner; /* for its arena, as an explanation keeps its memory */
    nq_work_limit_start(&inner, run, NQ_NO_WORK_LIMIT);
    nq_explanation explanation;
    nq_status status = nq_puzzle_explain(&inner.run, &puzzle, &explanation);
    *effort = explanation.effort;
    nq_work_limit_end(&inner);
    return status == NQ_OK ? nq_tick(run, 0) : status;
}

nq_status nq_draft_refute(nq_run *run, const nq_draft *draft, int32_t cell, bool *is_refuted) {
    int16_t region_of[NQ_DRAFT_CELLS];
    nq_puzzle puzzle = puzzle_of(draft, region_of);
    nq_add_square(&puzzle.queens, nq_draft_square(draft, cell));
    nq_reasoner reasoner;
    NQ_TRY(nq_reasoner_start(run, &puzzle, &reasoner));
    nq_marks marks;
    nq_outcome outcome = NQ_CONTRADICTED;
    if (nq_first_marks(&reasoner, &marks)) {
        NQ_TRY(nq_take_steps(&reasoner, &marks, NQ_HARD, NULL, &outcome));
    }
    nq_reasoner_end(&reasoner);
    *is_refuted = outcome == NQ_CONTRADICTED;
    return NQ_OK;
}
