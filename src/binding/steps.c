/* puzzle:explain and puzzle:hint. */
#include "binding/puzzle.h"
#include "binding/results.h"
#include "core/puzzle/explain.h"
#include "core/puzzle/techniques.h"
#include "core/puzzle/tiles.h"

static void check_length(nq_call *call, nq_status status) {
    if (status == NQ_OVERFLOW) {
        nq_fail(call, "the reasoning takes more than %d steps, or %d nested what-ifs", NQ_MAX_STEPS,
                NQ_MAX_NESTING);
    }
    nq_check(call, status);
}

static void set_units(nq_call *call, const nq_step *step) {
    lua_newtable(call->L);
    size_t count = 0;
    for (const nq_units *units = step->units; units < step->units + NQ_UNIT_KINDS; units++) {
        for (uint64_t left = units->bits; left; left &= left - 1) {
            nq_push_unit(call, (nq_unit){units->rule, units->first + __builtin_ctzll(left)});
            nq_set_item(call, count++);
        }
    }
    lua_setfield(call->L, -2, "units");
}

/* Lists the cells that the step rests on, a tile at a time. */
static void set_tiles(nq_call *call, const nq_step *step) {
    nq_reasoner reasoner = {.puzzle = &nq_read_puzzle(call)->puzzle};
    nq_square_set corners = {0}, left = step->because;
    int32_t n = reasoner.puzzle->n, side = reasoner.puzzle->obeys[NQ_TOUCHING] ? 2 : 1;
    size_t count = 0;
    nq_fits_tiles(&reasoner, &left, step->needs - 1, &corners);
    lua_newtable(call->L);
    NQ_EACH_SQUARE(corner, &corners, n) {
        nq_square_set tile = {0};
        for (int32_t row = corner.row; row < corner.row + side && row < n; row++) {
            tile.rows[row] = left.rows[row] & (nq_bit(side) - 1) << corner.column;
        }
        nq_drop_squares(&left, &tile, n);
        nq_push_cells(call, &tile);
        nq_set_item(call, count++);
    }
    lua_setfield(call->L, -2, "tiles");
}

static void set_steps(nq_call *call, const nq_steps *steps, size_t *next, int32_t depth);

/* Pushes the step at `next`, and moves past it and all that is inside it. */
static void push_step(nq_call *call, const nq_steps *steps, size_t *next) {
    static const nq_square_set NO_CELLS = {0};
    const nq_step *step = &steps->at[(*next)++];
    bool places = step->places, removes = step->technique == NQ_MISTAKE;
    luaL_checkstack(call->L, LUA_MINSTACK, "nested what-ifs");
    lua_createtable(call->L, 0, 6);
    nq_set_text(call, "technique", NQ_TECHNIQUES[step->technique].name);
    nq_set_stars(call);
    if (nq_read_puzzle(call)->puzzle.stars > 1) {
        nq_set_count(call, "needs", (uint64_t)step->needs);
    }
    if (places && step->technique != NQ_LAST_CELL) {
        set_tiles(call, step);
    }
    set_units(call, step);
    nq_set_cells(call, "because", &step->because);
    nq_set_cells(call, "queens", places ? &step->settled : &NO_CELLS);
    nq_set_cells(call, "blocked", places || removes ? &NO_CELLS : &step->settled);
    if (removes) {
        nq_set_cells(call, "remove", &step->settled);
    } else if (step->technique == NQ_WHAT_IF) {
        set_steps(call, steps, next, step->depth + 1);
    }
}

static void set_steps(nq_call *call, const nq_steps *steps, size_t *next, int32_t depth) {
    lua_newtable(call->L);
    for (size_t count = 0; *next < steps->count && steps->at[*next].depth == depth; count++) {
        push_step(call, steps, next);
        nq_set_item(call, count);
    }
    lua_setfield(call->L, -2, "steps");
}

/* :explain([options]) -> {steps =, solved =, difficulty =, effort =} */
int nq_lua_explain(nq_call *call) {
    const nq_puzzle *puzzle = &nq_read_puzzle(call)->puzzle;
    nq_read_options(call, 2, NQ_NAMES("progress", "timeout"));
    nq_explanation explanation;
    check_length(call, nq_puzzle_explain(&call->run, puzzle, &explanation));
    lua_createtable(call->L, 0, 3);
    set_steps(call, &explanation.steps, &(size_t){0}, 0);
    lua_pushboolean(call->L, explanation.is_solved);
    lua_setfield(call->L, -2, "solved");
    if (explanation.is_solved) {
        nq_set_text(call, "difficulty", NQ_DIFFICULTY_NAMES[explanation.difficulty]);
        nq_set_count(call, "effort", (uint64_t)explanation.effort);
    }
    return 1;
}

/* :hint([options]) -> step, or nil and a reason */
int nq_lua_hint(nq_call *call) {
    const nq_puzzle *puzzle = &nq_read_puzzle(call)->puzzle;
    nq_value options =
        nq_read_options(call, 2, NQ_NAMES("queens", "blocked", "progress", "timeout"));
    nq_position position = nq_read_position(call, options, puzzle->n);
    nq_square_set queens = nq_square_set_of(position.queens),
                  blocked = nq_square_set_of(position.blocked);
    nq_hint hint;
    check_length(call, nq_puzzle_hint(&call->run, puzzle, &queens, &blocked, &hint));
    if (hint.kind != NQ_HAS_STEP) {
        return nq_push_failure(call, hint.kind == NQ_IS_SOLVED         ? "solved"
                                     : hint.kind == NQ_HAS_NO_SOLUTION ? "no solution"
                                                                       : "several solutions");
    }
    push_step(call, &hint.steps, &(size_t){0});
    return 1;
}
