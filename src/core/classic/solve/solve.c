/* Local search finishes loose boards at once but proves little, and the engine is exact but slow on
 * large ones. They take turns with growing work limits. No limit is on time, so a seed gives the
 * same board everywhere. */
#include "core/classic/solve/solve.h"

#include "core/classic/solve/construct.h"
#include "core/classic/solve/local.h"
#include "core/classic/solve/tight.h"
#include "core/model/decide.h"
#include "core/run/invariant.h"
#include "core/run/work_limit.h"

enum {
    FIRST_WORK_PER_ROW = 16,
    LEAST_WORK = 1 << 14,
    GROWTH = 4,
    ENGINE_SHARE = 16, /* its units of work, for each square that local search looks at */
    SMALL_SIZE = 64,   /* with no more free rows than this, the engine's first turn has no end */
    FIRST_FEW = 4,
};

/* Solves the tight lines, and hands their queens to the local search. Only the solving is held
 * to `polls`. */
static nq_status settle_tight_lines(nq_work_limit *turn, nq_local *search, int32_t few,
                                    uint64_t polls) {
    nq_tight tight;
    NQ_TRY(nq_tight_find(&turn->run, search->rest, few, &search->random, &tight));
    turn->polls_left = polls;
    nq_verdict verdict;
    NQ_TRY(nq_model_decide(&turn->run, &tight.model, 1, &verdict));
    if (verdict.found == 0) {
        return NQ_NONE;
    }
    nq_numbers chosen = verdict.solutions[0];
    for (int32_t i = 0; i < chosen.count; i++) {
        NQ_TRY(nq_local_force(turn->parent, search, tight.squares.squares[chosen.at[i]]));
    }
    return NQ_OK;
}

/* NQ_OK also if it reached its work limit. */
static nq_status take_engine_turn(nq_run *run, nq_local *search, int32_t few, uint64_t work_limit) {
    uint64_t polls = search->rest->size <= SMALL_SIZE
                         ? NQ_NO_WORK_LIMIT
                         : work_limit / NQ_WORK_PER_POLL * ENGINE_SHARE;
    nq_work_limit turn;
    nq_work_limit_start(&turn, run, NQ_NO_WORK_LIMIT);
    nq_status status = settle_tight_lines(&turn, search, few, polls);
    nq_arena_free(&turn.run.arena);
    return status == NQ_STOPPED && !run->stopped ? NQ_OK : status;
}

/* Goes on from a first turn of local search, which had the given work limit. */
static nq_status take_turns(nq_run *run, nq_local *search, uint64_t work_limit) {
    int32_t size = search->rest->size;
    int32_t few = size <= SMALL_SIZE ? size : FIRST_FEW;
    int32_t most_few = size;
    while (search->lifted_count > 0) {
        nq_status status = take_engine_turn(run, search, few, work_limit);
        if (status == NQ_OVERFLOW) {
            most_few = few * 3 / 4;
        } else {
            NQ_TRY(status);
        }
        few = few * GROWTH < most_few ? few * GROWTH : most_few;
        work_limit = work_limit < UINT64_MAX / GROWTH ? work_limit * GROWTH : work_limit;
        NQ_TRY(nq_local_repair(run, search, work_limit));
    }
    return NQ_OK;
}

/* Merges the given queens with those of a solved remainder, which it uses up. */
static nq_status assemble(nq_run *run, nq_placement given, nq_remainder *rest, nq_board *board) {
    nq_release(&run->arena, rest->rows);
    if (given.count == 0) {
        *board = (nq_board){given.n, rest->columns};
        return NQ_OK;
    }
    *board = (nq_board){given.n, NQ_NEW(&run->arena, int32_t, (size_t)given.n)};
    if (!board->columns) {
        return NQ_NO_MEMORY;
    }
    size_t next = 0;
    for (int32_t row = 0; row < given.n; row++) {
        bool is_given = next < given.count && given.squares[next].row == row;
        board->columns[row] =
            is_given ? given.squares[next++].column : rest->columns[(size_t)row - next];
        NQ_TRY(nq_tick(run, 1));
    }
    NQ_ASSERT(next == given.count);
    nq_release(&run->arena, rest->columns);
    return NQ_OK;
}

nq_status nq_solve(nq_run *run, const nq_position *position, uint64_t seed, nq_board *board,
                   nq_clash *clash) {
    nq_remainder rest;
    NQ_TRY(nq_remainder_find(run, position, &rest, clash));
    nq_local search;
    NQ_TRY(nq_local_start(run, &rest, seed, &search));
    uint64_t work_limit = LEAST_WORK + FIRST_WORK_PER_ROW * (uint64_t)rest.size;
    NQ_TRY(nq_local_repair(run, &search, work_limit));
    if (search.lifted_count > 0 && rest.size > SMALL_SIZE && !nq_is_empty(position)) {
        /* A large piece of a staircase leaves so few diagonals that no search finds the rest. */
        bool fits = false;
        NQ_TRY(nq_construction_fits(run, position, &fits));
        if (fits) {
            return nq_construct(run, position->queens.n, board);
        }
    }
    NQ_TRY(take_turns(run, &search, work_limit));
    return assemble(run, position->queens, &rest, board);
}
