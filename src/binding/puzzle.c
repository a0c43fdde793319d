/* puzzle, and the methods that describe one or ask its model. */
#include "binding/puzzle.h"

#include <string.h>

#include "binding/answers.h"
#include "binding/functions.h"
#include "binding/grid.h"
#include "binding/model.h"
#include "binding/results.h"
#include "core/model/board.h"
#include "core/puzzle/check.h"
#include "core/puzzle/reason.h"
#include "core/puzzle/solve.h"

static const char *const RULE_NAMES[] = {"rows", "columns", "regions", "touching", NULL};

static const nq_class PUZZLE;

const nq_lua_puzzle *nq_read_puzzle(nq_call *call) {
    return nq_read_self(call, &PUZZLE);
}

static void push_label(nq_call *call, int32_t region) {
    lua_getiuservalue(call->L, 1, 1);
    lua_rawgeti(call->L, -1, region + 1);
    lua_remove(call->L, -2);
}

void nq_push_unit(nq_call *call, nq_unit unit) {
    lua_createtable(call->L, 0, 1);
    if (unit.rule == NQ_REGIONS) {
        push_label(call, unit.index);
    } else {
        lua_pushinteger(call->L, unit.index + 1);
    }
    lua_setfield(call->L, -2, NQ_NAMES("row", "column", "region")[unit.rule]);
}

void nq_push_cells(nq_call *call, const nq_square_set *cells) {
    lua_newtable(call->L);
    size_t count = 0;
    for (int32_t row = 0; row < NQ_MAX_PUZZLE; row++) {
        for (uint64_t left = cells->rows[row]; left; left &= left - 1) {
            nq_push_square(call, (nq_square){row, __builtin_ctzll(left)});
            nq_set_item(call, count++);
        }
    }
}

void nq_set_cells(nq_call *call, const char *field, const nq_square_set *cells) {
    nq_push_cells(call, cells);
    lua_setfield(call->L, -2, field);
}

void nq_set_stars(nq_call *call) {
    int32_t stars = nq_read_puzzle(call)->puzzle.stars;
    if (stars > 1) {
        nq_set_count(call, "stars", (uint64_t)stars);
    }
}

static void set_assumptions(nq_call *call, const nq_square_set *queens,
                            const nq_square_set *blocked) {
    nq_set_cells(call, "queens", queens);
    nq_set_cells(call, "blocked", blocked);
}

static int solve(nq_call *call) {
    return nq_answer_solve(call, &nq_read_puzzle(call)->problem);
}

static int verdict(nq_call *call) {
    return nq_answer_verdict(call, &nq_read_puzzle(call)->problem);
}

static int count(nq_call *call) {
    return nq_answer_count(call, &nq_read_puzzle(call)->problem);
}

static int solutions(nq_call *call) {
    return nq_answer_solutions(call, &nq_read_puzzle(call)->problem);
}

static int trace(nq_call *call) {
    return nq_answer_trace(call, &nq_read_puzzle(call)->problem);
}

/* :definition() -> {n =, grid =, rules =, queens =, blocked =} */
static int definition(nq_call *call) {
    lua_State *L = call->L;
    const nq_puzzle *puzzle = &nq_read_puzzle(call)->puzzle;
    size_t n = (size_t)puzzle->n;
    lua_newtable(L);
    nq_set_count(call, "n", n);
    if (nq_read_puzzle(call)->is_star_battle) {
        nq_set_count(call, "stars", (uint64_t)puzzle->stars);
    }
    nq_push_list(call, n);
    for (size_t row = 0; row < n; row++) {
        nq_push_list(call, n);
        for (size_t column = 0; column < n; column++) {
            push_label(call, puzzle->region_of[row * n + column]);
            nq_set_item(call, column);
        }
        nq_set_item(call, row);
    }
    lua_setfield(L, -2, "grid");
    lua_newtable(L);
    for (nq_rule rule = NQ_ROWS; rule < NQ_RULES; rule++) {
        lua_pushboolean(L, puzzle->obeys[rule]);
        lua_setfield(L, -2, RULE_NAMES[rule]);
    }
    lua_setfield(L, -2, "rules");
    set_assumptions(call, &puzzle->queens, &puzzle->blocked);
    return 1;
}

static nq_model whole_model(nq_call *call, const nq_puzzle *puzzle) {
    nq_model model;
    nq_check(call, nq_puzzle_model(&call->run.arena, puzzle, false, &model));
    return model;
}

/* :model() -> model */
static int model(nq_call *call) {
    const nq_puzzle *puzzle = &nq_read_puzzle(call)->puzzle;
    nq_model whole = whole_model(call, puzzle), sorted;
    nq_check(call, nq_model_start(&call->run.arena, whole.variables, nq_room_of(&whole), &sorted));
    for (nq_kind kind = NQ_EXACTLY_ONE; kind <= NQ_SUM; kind++) { /* as a definition lists them */
        for (int32_t constraint = 0; constraint < whole.constraints; constraint++) {
            if (whole.kinds[constraint] == kind) {
                nq_model_copy_constraint(&sorted, &whole, constraint, NULL);
            }
        }
    }
    sorted.marks = whole.marks;
    nq_push_model(call, &sorted, puzzle->n, nq_count_kind(&whole, NQ_SUM));
    return 1;
}

/* :stats() -> {variables =, exactly_one =, touching_pairs =, redundant_pairs =, assumptions =} */
static int stats(nq_call *call) {
    const nq_lua_puzzle *self = nq_read_puzzle(call);
    nq_model whole = whole_model(call, &self->puzzle);
    lua_newtable(call->L);
    nq_set_count(call, "variables", (uint64_t)whole.variables);
    nq_set_count(call, "exactly_one", (uint64_t)nq_count_units(&self->puzzle));
    nq_set_count(call, "touching_pairs", (uint64_t)nq_count_kind(&whole, NQ_AT_MOST_ONE));
    nq_set_count(call, "redundant_pairs",
                 self->puzzle.stars > 1
                     ? 0
                     : (uint64_t)(whole.constraints - self->problem.model.constraints));
    nq_set_count(call, "assumptions",
                 nq_count_squares(&self->puzzle.queens) + nq_count_squares(&self->puzzle.blocked));
    return 1;
}

static void push_fault(nq_call *call, const nq_fault *fault) {
    lua_createtable(call->L, 0, 4);
    nq_set_text(call, "rule",
                fault->rule == NQ_ASSUMPTIONS ? "assumptions" : RULE_NAMES[fault->rule]);
    nq_set_text(call, "kind", fault->is_clash ? "clash" : "missing");
    nq_set_stars(call);
    if (fault->rule <= NQ_REGIONS && fault->unit >= 0) {
        nq_push_unit(call, (nq_unit){(nq_rule)fault->rule, fault->unit});
        lua_setfield(call->L, -2, "unit");
    }
    nq_set_cells(call, "squares", &fault->cells);
}

/* :check(squares [, options]) -> broken rules */
static int check(nq_call *call) {
    const nq_lua_puzzle *self = nq_read_puzzle(call);
    nq_value options = nq_read_options(call, 3, NQ_NAMES("partial", "timeout"));
    bool is_partial = nq_read_flag(call, nq_field(call, options, "partial"), false);
    nq_square_set queens = nq_square_set_of(
        nq_read_squares(call, nq_argument(call, 2, "squares"), self->puzzle.n, NQ_MERGE_REPEATS));
    nq_faults faults;
    nq_check(call,
             nq_puzzle_check(&call->run, &self->puzzle, &self->problem.model, &queens, &faults));
    lua_newtable(call->L);
    for (size_t i = 0, listed = 0; i < faults.count; i++) {
        if (faults.at[i].is_clash || !is_partial) {
            push_fault(call, &faults.at[i]);
            nq_set_item(call, listed++);
        }
    }
    return 1;
}

static void set_units(nq_call *call, const char *field, const nq_puzzle *puzzle,
                      nq_numbers groups) {
    nq_push_list(call, (size_t)groups.count);
    for (int32_t i = 0; i < groups.count; i++) {
        nq_push_unit(call, nq_unit_of_group(puzzle, groups.at[i]));
        nq_set_item(call, (size_t)i);
    }
    lua_setfield(call->L, -2, field);
}

/* :why_none([options]) -> {units =, queens =, blocked =}, or nil */
static int why_none(nq_call *call) {
    const nq_puzzle *puzzle = &nq_read_puzzle(call)->puzzle;
    nq_read_options(call, 2, NQ_NAMES("progress", "timeout"));
    nq_reason reason;
    if (!nq_check(call, nq_puzzle_why_none(&call->run, puzzle, &reason))) {
        luaL_pushfail(call->L);
        return 1;
    }
    lua_newtable(call->L);
    nq_set_stars(call);
    set_units(call, "units", puzzle, reason.groups);
    set_assumptions(call, &reason.queens, &reason.blocked);
    if (reason.is_pigeonhole) {
        nq_pigeonhole *sets = &reason.pigeonhole;
        set_units(call, "crowded", puzzle, (nq_numbers){sets->crowded, sets->size + 1});
        set_units(call, "within", puzzle, (nq_numbers){sets->within, sets->size});
    }
    if (nq_has_wrong_region_count(puzzle)) {
        nq_set_count(call, "region_count", (uint64_t)puzzle->regions);
        nq_set_count(call, "n", (uint64_t)puzzle->n);
    }
    return 1;
}

static void push_square(nq_call *call, const nq_problem *problem, int32_t cell) {
    nq_push_square(call, nq_square_at(problem->n, cell));
}

static void complete_event(nq_call *call, const nq_problem *problem, int32_t constraint) {
    const nq_puzzle *puzzle = &((const nq_lua_puzzle *)problem)->puzzle;
    nq_set_stars(call);
    if (constraint >= 0 && constraint < nq_count_units(puzzle)) {
        nq_push_unit(call, nq_unit_of_group(puzzle, constraint));
        lua_setfield(call->L, -2, "unit");
    }
}

static nq_status decide(nq_run *run, const nq_problem *problem, const nq_model *lean, int wanted,
                        nq_verdict *found) {
    return nq_puzzle_decide(run, &((const nq_lua_puzzle *)problem)->puzzle, lean, wanted, found);
}

/* A puzzle's variables are squares. */
static void read_marks(nq_call *call, nq_value options, nq_model *model) {
    int32_t n = nq_read_puzzle(call)->puzzle.n;
    nq_placement given[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        nq_value list = nq_field(call, options, NQ_NAMES("chosen", "excluded")[i]);
        if (nq_is_given(call, list)) {
            given[i] = nq_read_squares(call, list, n, NQ_MERGE_REPEATS);
        }
    }
    nq_model_assume(model, (nq_position){.queens = given[0], .blocked = given[1]});
}

static const nq_class PUZZLE = {
    .name = "nqueens.puzzle",
    .expected = "a puzzle, as in puzzle:solve()",
    .methods =
        (const nq_function[]){
            {"puzzle:solve", solve},
            {"puzzle:verdict", verdict},
            {"puzzle:count", count},
            {"puzzle:solutions", solutions},
            {"puzzle:trace", trace},
            {"puzzle:definition", definition},
            {"puzzle:model", model},
            {"puzzle:stats", stats},
            {"puzzle:check", check},
            {"puzzle:why_none", why_none},
            {"puzzle:explain", nq_lua_explain},
            {"puzzle:hint", nq_lua_hint},
            {NULL, NULL},
        },
    .step = &(const nq_function){"puzzle:solutions", nq_lua_next_answer},
    .variable_field = "square",
    .push_variable = push_square,
    .complete_event = complete_event,
    .decide = decide,
    .read_marks = read_marks,
};

/* puzzle(grid [, options]) -> puzzle */
int nq_lua_puzzle_new(nq_call *call) {
    nq_value options =
        nq_read_options(call, 2, NQ_NAMES("stars", "rules", "queens", "blocked", "timeout"));
    int32_t stars = (int32_t)nq_read_optional_integer(call, nq_field(call, options, "stars"), 1,
                                                      NQ_MAX_STARS, 0);
    nq_puzzle puzzle = nq_read_grid(call, nq_argument(call, 1, "grid"), stars > 0);
    puzzle.stars = stars > 0 ? stars : 1;
    int labels = lua_gettop(call->L);
    nq_value rules = nq_field(call, options, "rules");
    nq_read_fields(call, rules, RULE_NAMES);
    for (nq_rule rule = NQ_ROWS; rule < NQ_RULES; rule++) {
        puzzle.obeys[rule] = nq_read_flag(call, nq_field(call, rules, RULE_NAMES[rule]), true);
    }
    nq_position position = nq_read_position(call, options, puzzle.n);
    puzzle.queens = nq_square_set_of(position.queens);
    puzzle.blocked = nq_square_set_of(position.blocked);
    nq_model lean;
    nq_check(call, nq_puzzle_model(&call->run.arena, &puzzle, true, &lean));

    size_t grid_bytes = (size_t)lean.variables * sizeof(int16_t);
    nq_lua_puzzle *self =
        nq_push_problem(call, &PUZZLE, sizeof *self + grid_bytes, &lean, puzzle.n);
    self->puzzle = puzzle;
    self->is_star_battle = stars > 0;
    self->puzzle.region_of = memcpy(self->region_of, puzzle.region_of, grid_bytes);
    lua_pushvalue(call->L, labels);
    lua_setiuservalue(call->L, -2, 1);
    return 1;
}
