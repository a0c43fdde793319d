/* With several stars, the solver gets redundant constraints for squeezes. Two neighboring lines are
 * covered by tiles that each hold at most one star, so a known number of the tiles are empty. On
 * the usual boards that number is 1. Each tile gets a slack variable, which is chosen if the tile
 * is empty. */
#include "core/puzzle/solve.h"

#include <string.h>

/* With fewer stars, or more empty tiles, the further variables cost more than they save. */
enum { LEAST_STARS = 3, MOST_EMPTY_TILES = 1 };

/* The tiles start at `first`, which is 0, or -1 to have half of one there. */
static void add_squeeze(const nq_puzzle *puzzle, nq_rule rule, int32_t line, int32_t first,
                        nq_model *model) {
    int32_t n = puzzle->n, tiles = (n - first + 1) / 2, empty = tiles - 2 * puzzle->stars;
    int32_t along = rule == NQ_ROWS ? 1 : n, across = rule == NQ_ROWS ? n : 1;
    if (empty > MOST_EMPTY_TILES) {
        return;
    }
    for (int32_t start = first; start < n; start += 2) {
        nq_model_open(model, NQ_EXACTLY_ONE);
        nq_model_add_member(model, model->variables++);
        for (int32_t place = start < 0 ? 0 : start; place <= start + 1 && place < n; place++) {
            nq_model_add_member(model, line * across + place * along);
            nq_model_add_member(model, (line + 1) * across + place * along);
        }
    }
    nq_model_open(model, NQ_SUM);
    for (int32_t tile = 0; tile < tiles; tile++) {
        nq_model_add_member(model, model->variables - 1 - tile);
    }
    nq_model_require(model, empty);
}

static nq_status add_squeezes(nq_arena *arena, const nq_puzzle *puzzle, const nq_model *plain,
                              nq_model *model) {
    size_t tiles = 2 * (size_t)puzzle->n * ((size_t)puzzle->n + 2);
    nq_model_room room = nq_room_of(plain);
    room.constraints += 2 * tiles;
    room.members += 6 * tiles;
    NQ_TRY(nq_model_start(arena, plain->variables + (int32_t)tiles, room, model));
    model->variables = plain->variables;
    memcpy(model->marks, plain->marks, (size_t)plain->variables);
    for (int32_t constraint = 0; constraint < plain->constraints; constraint++) {
        nq_model_copy_constraint(model, plain, constraint, NULL);
    }
    for (nq_rule rule = NQ_ROWS; rule <= NQ_COLUMNS; rule++) {
        for (int32_t line = 0; line + 1 < nq_unit_count(puzzle, rule); line++) {
            add_squeeze(puzzle, rule, line, 0, model);
            add_squeeze(puzzle, rule, line, -1, model);
        }
    }
    return NQ_OK;
}

nq_status nq_puzzle_decide(nq_run *run, const nq_puzzle *puzzle, const nq_model *model, int wanted,
                           nq_verdict *verdict) {
    nq_decision how = {wanted, .favors_learning = puzzle->stars > 1};
    if (puzzle->stars < LEAST_STARS || !puzzle->obeys[NQ_TOUCHING]) {
        return nq_model_decide_by(run, model, how, verdict);
    }
    nq_arena arena = {0};
    nq_model squeezed;
    nq_status status = add_squeezes(&arena, puzzle, model, &squeezed);
    status = status == NQ_OK ? nq_model_decide_by(run, &squeezed, how, verdict) : status;
    nq_arena_free(&arena);
    for (int i = 0; status == NQ_OK && i < verdict->found; i++) {
        nq_numbers *solution = &verdict->solutions[i];
        while (solution->count > 0 && solution->at[solution->count - 1] >= model->variables) {
            solution->count--;
        }
    }
    return status;
}
