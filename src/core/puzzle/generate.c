/* Regions grow from the queens of a planted solution, and a growth is kept only if deduction still
 * solves the puzzle. Around a gap that no region can take, cells are cleared and grown again. Last,
 * borders shift until the puzzle needs the techniques of its difficulty. */
#include "core/puzzle/generate.h"

#include <stdlib.h>
#include <string.h>

#include "core/puzzle/generate_draft.h"

enum {
    SIZE_RULES_FROM = 8,
    ATTEMPTS = 200,
    SHIFTS_PER_CELL = 20,
};

typedef struct {
    nq_run *run;
    nq_random random;
    int32_t cells;
    int32_t least_size, most_size; /* of a region */
    nq_difficulty hardest;         /* what deduction may use for now */
    nq_draft draft;
    /* For each gap, a bit for each region in which it stalled deduction. More growth never makes
     * deduction easier, so that holds until cells are cleared. */
    uint32_t refused[NQ_DRAFT_CELLS];
} generator;

typedef struct {
    int32_t cell, region;
} growth;

static bool is_single(const generator *g, int32_t region) {
    return g->draft.size[region] == 1;
}

/* Lists each way for a region to take a gap beside it, once for every side that they share. */
static int32_t list_growths(const generator *g, growth *growths) {
    const nq_draft *draft = &g->draft;
    int32_t count = 0;
    for (int32_t cell = 0; cell < g->cells; cell++) {
        if (draft->region_of[cell] != NQ_GAP) {
            continue;
        }
        int32_t neighbours[NQ_SIDES];
        for (int32_t side = nq_draft_neighbours(draft, cell, neighbours); side-- > 0;) {
            int32_t region = draft->region_of[neighbours[side]];
            if (region != NQ_GAP && !(g->refused[cell] >> region & 1) &&
                draft->size[region] < g->most_size) {
                growths[count++] = (growth){cell, region};
            }
        }
    }
    return count;
}

/* Picks at random up to one growth for each region, in different cells. Regions of one cell go
 * first, while there is still room for them. */
static int32_t choose_batch(generator *g, growth batch[NQ_MAX_GENERATED]) {
    growth growths[NQ_DRAFT_CELLS * NQ_SIDES];
    int32_t count = list_growths(g, growths), urgent = 0;
    for (int32_t i = 0; i < count; i++) {
        if (is_single(g, growths[i].region)) {
            growths[urgent++] = growths[i];
        }
    }
    count = urgent > 0 ? urgent : count;

    int32_t chosen = 0;
    for (int32_t draws = count < g->draft.n ? count : g->draft.n; draws > 0; draws--) {
        growth next = growths[nq_random_below(&g->random, count)];
        bool is_new = true;
        for (int32_t i = 0; i < chosen; i++) {
            is_new &= batch[i].cell != next.cell && batch[i].region != next.region;
        }
        if (is_new) {
            batch[chosen++] = next;
        }
    }
    return chosen;
}

/* Keeps as much of a batch as leaves the puzzle solvable. When deduction stalls, the new cells that
 * it had crossed out are harmless, so only the others are tried again, in halves. */
static nq_status try_batch(generator *g, growth *batch, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        nq_draft_assign(&g->draft, batch[i].cell, batch[i].region);
    }
    nq_grade grade;
    NQ_TRY(nq_draft_grade(g->run, &g->draft, g->hardest, &grade));
    int32_t suspects = 0;
    for (int32_t i = 0; i < count && !grade.is_solved; i++) {
        if (nq_has_cell(&grade.open, nq_draft_square(&g->draft, batch[i].cell))) {
            nq_draft_assign(&g->draft, batch[i].cell, NQ_GAP);
            batch[suspects++] = batch[i];
        }
    }
    if (suspects == 1) {
        g->refused[batch[0].cell] |= UINT32_C(1) << batch[0].region;
    } else if (suspects > 1) {
        NQ_TRY(try_batch(g, batch, suspects / 2));
        NQ_TRY(try_batch(g, batch + suspects / 2, suspects - suspects / 2));
    }
    return NQ_OK;
}

/* Grows regions until none can take another gap. */
static nq_status grow(generator *g) {
    growth batch[NQ_MAX_GENERATED];
    for (int32_t count; (count = choose_batch(g, batch)) > 0;) {
        NQ_TRY(try_batch(g, batch, count));
    }
    return NQ_OK;
}

/* Lists the gaps, and the queens of regions that are too small. */
static int32_t list_flaws(const generator *g, int32_t flaws[NQ_DRAFT_CELLS]) {
    int32_t count = 0;
    for (int32_t cell = 0; cell < g->cells; cell++) {
        int32_t region = g->draft.region_of[cell];
        if (region == NQ_GAP || g->draft.size[region] < g->least_size) {
            flaws[count++] = cell;
        }
    }
    return count;
}

/* Makes gaps of the cells within some steps of a centre, and of all that this cuts off. */
static void clear_around(generator *g, int32_t centre, int32_t steps) {
    nq_square middle = nq_draft_square(&g->draft, centre);
    for (int32_t cell = 0; cell < g->cells; cell++) {
        nq_square square = nq_draft_square(&g->draft, cell);
        bool is_near = abs(square.row - middle.row) + abs(square.column - middle.column) <= steps;
        if (is_near || g->draft.region_of[cell] != NQ_GAP) {
            g->refused[cell] = 0;
        }
        if (is_near && !nq_draft_has_queen(&g->draft, cell)) {
            nq_draft_assign(&g->draft, cell, NQ_GAP);
        }
    }
    nq_draft_prune(&g->draft);
}

/* Regrows the board around one flaw after another, and undoes any regrowth that adds flaws. */
static nq_status repair(generator *g) {
    int32_t flaws[NQ_DRAFT_CELLS];
    for (int32_t tries = 0; tries < g->cells; tries++) {
        int32_t count = list_flaws(g, flaws);
        if (count == 0) {
            return NQ_OK;
        }
        generator before = *g;
        int32_t centre = flaws[nq_random_below(&g->random, count)];
        clear_around(g, centre, 1 + nq_random_below(&g->random, 4));
        NQ_TRY(grow(g));
        if (list_flaws(g, flaws) > count) {
            before.random = g->random;
            *g = before;
        }
    }
    return NQ_NONE;
}

/* Gives a random cell to a neighbour's region, unless that would break a rule of shape or size. */
static bool shift_border(generator *g, nq_draft *draft) {
    int32_t cell = nq_random_below(&g->random, g->cells), neighbours[NQ_SIDES];
    int32_t sides = nq_draft_neighbours(draft, cell, neighbours);
    int32_t from = draft->region_of[cell];
    int32_t to = draft->region_of[neighbours[nq_random_below(&g->random, sides)]];
    if (from == to || nq_draft_has_queen(draft, cell) || draft->size[from] <= g->least_size ||
        draft->size[to] >= g->most_size) {
        return false;
    }
    nq_draft_assign(draft, cell, to);
    nq_draft_prune(draft);
    return draft->gaps == 0;
}

/* Shifts the borders of a full board, keeping it solvable, until it is as hard as is wanted. */
static nq_status harden(generator *g, nq_difficulty wanted) {
    for (int32_t tries = 0; tries < g->cells * SHIFTS_PER_CELL; tries++) {
        nq_draft shifted = g->draft;
        if (tries > 0 && !shift_border(g, &shifted)) {
            continue;
        }
        nq_grade grade;
        NQ_TRY(nq_draft_grade(g->run, &shifted, wanted, &grade));
        if (grade.is_solved) {
            g->draft = shifted;
            if (grade.difficulty == wanted) {
                return NQ_OK;
            }
        }
    }
    return NQ_NONE;
}

static nq_status attempt(generator *g, int32_t n, nq_difficulty wanted) {
    nq_draft_plant(&g->draft, n, &g->random);
    /* Growing by easier techniques first saves the harder ones for the last gaps. What-ifs are too
     * slow to grow by. */
    nq_difficulty last = wanted < NQ_HARD ? wanted : NQ_HARD;
    for (nq_difficulty level = NQ_EASY; level <= last; level++) {
        g->hardest = level;
        memset(g->refused, 0, sizeof g->refused);
        NQ_TRY(grow(g));
    }
    NQ_TRY(repair(g));
    return harden(g, wanted);
}

/* A draft's own numbers would give away the row of each region's queen. */
static void renumber(const nq_draft *draft, int16_t *region_of) {
    int16_t place[NQ_MAX_GENERATED] = {0}, seen = 0;
    for (int32_t cell = 0; cell < draft->n * draft->n; cell++) {
        int32_t region = draft->region_of[cell];
        if (place[region] == 0) {
            place[region] = ++seen;
        }
        region_of[cell] = (int16_t)(place[region] - 1);
    }
}

nq_status nq_generate(nq_run *run, int32_t n, nq_difficulty difficulty, uint64_t seed,
                      int16_t *region_of) {
    bool has_size_rules = n >= SIZE_RULES_FROM;
    generator g = {
        .run = run,
        .random = {seed},
        .cells = n * n,
        .least_size = has_size_rules && difficulty > NQ_EASY ? 2 : 1,
        .most_size = has_size_rules ? n * n / 3 : n * n,
    };
    nq_status status = NQ_NONE;
    for (int32_t tries = 0; tries < ATTEMPTS && status == NQ_NONE; tries++) {
        status = attempt(&g, n, difficulty);
    }
    if (status == NQ_OK) {
        renumber(&g.draft, region_of);
    }
    return status;
}
