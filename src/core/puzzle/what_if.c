/* Failed-literal probing. Each cell is tried with a plain what-if, those of the tightest units
 * first. If none of these ends in a contradiction, the most promising cells are refuted with nested
 * what-ifs: where a supposition stalls, the unit that looks cheapest to empty has its cells refuted
 * in turn. */
#include "core/puzzle/what_if.h"

#include "core/puzzle/proof.h"
#include "core/puzzle/techniques.h"
#include "core/run/invariant.h"
#include "core/run/sort.h"

/* The most work to spend on comparing candidates, for the outermost what-if and for a nested
 * one. */
enum { OUTER_WORK_LIMIT = 1 << 23, INNER_WORK_LIMIT = 1 << 19 };

typedef struct {
    nq_square square;
    int32_t rivals; /* the open cells to spare in the tightest of its units */
    bool is_refuted;
    double length; /* of its what-if: a guess unless it is refuted */
} candidate;

typedef struct {
    nq_reasoner *reasoner;
    nq_proof proof;
    candidate *outer, *inner; /* each has room for every cell */
    double *unit_lengths;     /* room for every unit of one rule */
    nq_marks *supposed;       /* by depth */
    uint64_t give_up_at;      /* the reasoner's work at which nesting ends with NQ_NONE */
    nq_step step;             /* scratch, kept out of the recursion's frames */
} search;

static int by_rivals(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return nq_order(a->rivals, b->rivals);
}

/* A guess at the length of a what-if that stalls with so many cells open. */
static double guess_length(size_t open) {
    double cells = (double)open;
    return 20 + cells * cells * cells / 256;
}

/* The open cells, tightest first, by the latest survey. */
static nq_status list_candidates(const nq_reasoner *reasoner, const nq_square_set *cells,
                                 candidate *list, size_t *count) {
    const nq_puzzle *puzzle = reasoner->puzzle;
    double unknown = guess_length(nq_count_squares(cells));
    *count = 0;
    NQ_EACH_SQUARE(cell, cells, puzzle->n) {
        int32_t fewest = puzzle->n * puzzle->n;
        for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
            const nq_outlook *unit = &reasoner->outlooks[rule][nq_unit_of(puzzle, rule, cell)];
            int32_t open = unit->open - (unit->needs - 1);
            fewest = puzzle->obeys[rule] && open < fewest ? open : fewest;
        }
        list[(*count)++] = (candidate){.square = cell, .rivals = fewest - 1, .length = unknown};
    }
    return nq_sort(reasoner->run, list, *count, sizeof *list, by_rivals);
}

/* Takes and records the steps that suppose nothing. */
static nq_status follow(search *self, nq_marks *marks, nq_outcome *outcome) {
    const nq_step *step = &self->step;
    for (;;) {
        NQ_TRY(nq_take_step(self->reasoner, marks, NQ_HARD, &self->step, outcome));
        if (*outcome != NQ_STEPPED) {
            return NQ_OK;
        }
        nq_move move = {step->technique, step->places, .inner = step->units[0],
                        .outer = step->units[1]};
        nq_seek_square(step->places ? &step->settled : &step->because, self->reasoner->puzzle->n,
                       &move.queen);
        NQ_TRY(nq_push_move(self->reasoner->run, &self->proof, move));
    }
}

/* Opens a what-if on top of the proof, and follows it as far as it goes without another. */
static nq_status suppose(search *self, nq_marks *marks, nq_square queen, nq_outcome *outcome) {
    NQ_TRY(nq_push_move(self->reasoner->run, &self->proof, (nq_move){NQ_WHAT_IF, .queen = queen}));
    nq_mark_queen(marks, queen);
    return follow(self, marks, outcome);
}

/* Closes the what-if at `start` with the contradiction that has just been met. */
static nq_status conclude(search *self, const nq_marks *before, size_t start) {
    nq_move *what_if = &self->proof.at[start];
    what_if->inner = self->step.units[0];
    what_if->outer = self->step.units[1];
    what_if->inside = self->proof.count - start - 1;
    return nq_shorten_what_if(self->reasoner, before, &self->proof, start);
}

/* Measures a candidate by a plain what-if, and leaves the proof as it was. */
static nq_status probe(search *self, const nq_marks *marks, candidate *cell) {
    size_t start = self->proof.count;
    nq_marks supposed = *marks;
    nq_outcome outcome;
    NQ_TRY(suppose(self, &supposed, cell->square, &outcome));
    cell->is_refuted = outcome == NQ_CONTRADICTED;
    if (cell->is_refuted) {
        NQ_TRY(conclude(self, marks, start));
    }
    cell->length = cell->is_refuted ? (double)(self->proof.count - start)
                                    : guess_length(nq_count_squares(&supposed.open));
    self->proof.count = start;
    return NQ_OK;
}

/* In a stalled supposition: the easiest cell of the unit that looks easiest to empty. */
static nq_status choose_inner(search *self, const nq_marks *marks, nq_square *chosen) {
    nq_reasoner *reasoner = self->reasoner;
    const nq_puzzle *puzzle = reasoner->puzzle;
    candidate *cells = self->inner;
    size_t count = 0;
    NQ_TRY(list_candidates(reasoner, &marks->open, cells, &count));
    uint64_t enough = reasoner->work + INNER_WORK_LIMIT;
    for (size_t i = 0; i < count && reasoner->work < enough; i++) {
        NQ_TRY(probe(self, marks, &cells[i]));
    }
    double least = -1, least_cell = 0, *sums = self->unit_lengths;
    for (nq_rule rule = NQ_ROWS; rule <= NQ_REGIONS; rule++) {
        for (int32_t unit = 0; unit < nq_unit_count(puzzle, rule); unit++) {
            sums[unit] = 0;
        }
        for (size_t i = 0; puzzle->obeys[rule] && i < count; i++) {
            sums[nq_unit_of(puzzle, rule, cells[i].square)] += cells[i].length;
        }
        for (size_t i = 0; puzzle->obeys[rule] && i < count; i++) {
            double sum = sums[nq_unit_of(puzzle, rule, cells[i].square)];
            if (least < 0 || sum < least || (sum == least && cells[i].length < least_cell)) {
                least = sum;
                least_cell = cells[i].length;
                *chosen = cells[i].square;
            }
        }
    }
    return NQ_OK;
}

/* Pushes a whole what-if for a cell that no solution has a queen on. */
static nq_status refute(search *self, const nq_marks *marks, nq_square queen, int32_t depth) {
    if (depth == NQ_MAX_NESTING) {
        return NQ_OVERFLOW;
    }
    size_t start = self->proof.count;
    nq_marks *supposed = &self->supposed[depth];
    *supposed = *marks;
    nq_outcome outcome;
    NQ_TRY(suppose(self, supposed, queen, &outcome));
    while (outcome != NQ_CONTRADICTED) {
        if (outcome == NQ_SETTLED || self->reasoner->work > self->give_up_at) {
            return NQ_NONE;
        }
        nq_square inner = {0, 0};
        NQ_TRY(choose_inner(self, supposed, &inner));
        NQ_TRY(refute(self, supposed, inner, depth + 1));
        nq_drop_square(&supposed->open, inner);
        NQ_TRY(follow(self, supposed, &outcome));
    }
    return conclude(self, marks, start);
}

typedef struct {
    bool is_found;
    nq_square square;
    double cost;
} choice;

/* The shortest what-if often leads nowhere, so its length is divided by the number of cells that it
 * lets deduction settle. */
static nq_status weigh(search *self, const nq_marks *marks, const candidate *cell, choice *best) {
    nq_marks next = *marks;
    nq_outcome outcome;
    nq_drop_square(&next.open, cell->square);
    NQ_TRY(nq_take_steps(self->reasoner, &next, NQ_HARD, NULL, &outcome));
    size_t gain = nq_count_squares(&marks->open) - nq_count_squares(&next.open);
    NQ_ASSERT(gain > 0);
    double cost = cell->length * cell->rivals / (double)gain;
    if (!best->is_found || cost < best->cost) {
        *best = (choice){true, cell->square, cost};
    }
    return NQ_OK;
}

static nq_status choose_plain(search *self, const nq_marks *marks, size_t count, choice *best) {
    uint64_t enough = self->reasoner->work + OUTER_WORK_LIMIT;
    for (size_t i = 0; i < count && !(best->is_found && self->reasoner->work > enough); i++) {
        NQ_TRY(probe(self, marks, &self->outer[i]));
        if (self->outer[i].is_refuted) {
            NQ_TRY(weigh(self, marks, &self->outer[i], best));
        }
    }
    return NQ_OK;
}

static int by_promise(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    double difference = a->length * a->rivals - b->length * b->rivals;
    return (difference > 0) - (difference < 0);
}

/* The first candidate is refuted whatever it takes, and others up to the work limit. */
static nq_status choose_nested(search *self, const nq_marks *marks, size_t count, choice *best) {
    NQ_TRY(nq_sort(self->reasoner->run, self->outer, count, sizeof *self->outer, by_promise));
    uint64_t enough = self->reasoner->work + OUTER_WORK_LIMIT;
    for (size_t i = 0; i < count && self->reasoner->work <= self->give_up_at; i++) {
        nq_status status = refute(self, marks, self->outer[i].square, 0);
        self->outer[i].length = (double)self->proof.count;
        self->proof.count = 0;
        if (status == NQ_NONE || (status == NQ_OVERFLOW && best->is_found)) {
            break;
        }
        NQ_TRY(status);
        NQ_TRY(weigh(self, marks, &self->outer[i], best));
        self->give_up_at = enough;
    }
    self->give_up_at = UINT64_MAX;
    return NQ_OK;
}

static nq_status find(search *self, const nq_marks *marks, const nq_square_set *possible,
                      bool may_nest, nq_steps *steps) {
    nq_square_set suspects = marks->open;
    nq_drop_squares(&suspects, possible, self->reasoner->puzzle->n);
    size_t count = 0;
    NQ_TRY(list_candidates(self->reasoner, &suspects, self->outer, &count));
    choice best = {0};
    NQ_TRY(choose_plain(self, marks, count, &best));
    if (!best.is_found && may_nest) {
        NQ_TRY(choose_nested(self, marks, count, &best));
    }
    if (!best.is_found) {
        return NQ_NONE;
    }
    NQ_TRY(refute(self, marks, best.square, 0));
    return nq_tell_what_if(self->reasoner, marks, &self->proof, 0, steps);
}

nq_status nq_find_what_if(nq_reasoner *reasoner, const nq_marks *marks,
                          const nq_square_set *possible, bool may_nest, nq_steps *steps) {
    nq_arena *arena = &reasoner->run->arena;
    size_t cells = (size_t)reasoner->puzzle->n * (size_t)reasoner->puzzle->n;
    search self = {
        .reasoner = reasoner,
        .outer = NQ_NEW(arena, candidate, cells),
        .inner = NQ_NEW(arena, candidate, cells),
        .unit_lengths = NQ_NEW(arena, double, cells),
        .supposed = NQ_NEW(arena, nq_marks, NQ_MAX_NESTING),
        .give_up_at = UINT64_MAX,
    };
    nq_status status = self.outer && self.inner && self.unit_lengths && self.supposed
                           ? find(&self, marks, possible, may_nest, steps)
                           : NQ_NO_MEMORY;
    nq_release(arena, self.outer);
    nq_release(arena, self.inner);
    nq_release(arena, self.unit_lengths);
    nq_release(arena, self.supposed);
    nq_release(arena, self.proof.at);
    return status;
}
