#include "core/model/bound/branching.h"

#include "core/run/invariant.h"
#include "core/run/sort.h"

enum { DOWN, UP };
enum { PROBES_WITHOUT_GAIN = 4, PIVOTS_PER_PROBE = 12 };

static const double INTEGRALITY_TOLERANCE = 1e-6, LEAST_GAIN = 1e-9;

/* A branch whose two sides have yet to be learned from. */
typedef struct nq_branch {
    int32_t column;
    double value, objective;
    bool awaits[2];
} branch;

typedef struct nq_candidate {
    double score;
    int32_t column;
} candidate;

nq_status nq_branching_start(nq_trail *trail, nq_branching *self) {
    size_t variables = (size_t)trail->network.model.variables;
    bool has_room = true;
    *self = (nq_branching){0};
    self->values = NQ_TAKE(trail->arena, double, variables, &has_room);
    self->pseudocosts = NQ_TAKE(trail->arena, nq_pseudocost, variables, &has_room);
    self->branches = NQ_TAKE(trail->arena, branch, (size_t)trail->network.choices + 1, &has_room);
    self->candidates = NQ_TAKE(trail->arena, candidate, variables, &has_room);
    return has_room ? NQ_OK : NQ_NO_MEMORY;
}

static double distance(double value, int side) {
    return side == UP ? 1 - value : value;
}

/* Records the rise of the objective on one side of a branch, and returns it. */
static double record(nq_branching *self, const nq_simplex *lp, const branch *made, int side) {
    NQ_ASSERT(distance(made->value, side) > 0);
    double gain = lp->objective > made->objective ? lp->objective - made->objective : 0;
    nq_pseudocost *both[] = {&self->pseudocosts[made->column], &self->average};
    for (int i = 0; i < 2 && both[i]->counts[side] < INT32_MAX; i++) {
        both[i]->gains[side] += gain / distance(made->value, side);
        both[i]->counts[side]++;
    }
    return gain;
}

/* A branch's first side is one level down. Its second is back on the level where it was made. */
void nq_branching_learn(nq_branching *self, const nq_relaxation *relaxation,
                        const nq_trail *trail) {
    const nq_simplex *lp = &relaxation->lp;
    for (int32_t depth = trail->depth; depth >= 0 && depth >= trail->depth - 1; depth--) {
        branch *made = &self->branches[depth];
        if (!made->awaits[DOWN] && !made->awaits[UP]) {
            continue;
        }
        int side = lp->lower[made->column] > 0 ? UP : DOWN;
        if (made->awaits[side] && lp->lower[made->column] == lp->upper[made->column]) {
            made->awaits[side] = false;
            record(self, lp, made, side);
            return;
        }
    }
}

static double expected_gain(const nq_branching *self, int32_t column, double value, int side) {
    const nq_pseudocost *known = &self->pseudocosts[column];
    known = known->counts[side] > 0 ? known : &self->average;
    double rate = known->counts[side] > 0 ? known->gains[side] / known->counts[side] : 1;
    return rate * distance(value, side);
}

static double score_of(double down, double up) {
    return (down + LEAST_GAIN) * (up + LEAST_GAIN);
}

static int higher_score_first(const void *first, const void *second) {
    double a = ((const candidate *)first)->score, b = ((const candidate *)second)->score;
    return (a < b) - (a > b);
}

/* Without costs, the best candidate is the one most nearly chosen that constrains the most. */
static int32_t list_candidates(nq_branching *self, const nq_relaxation *relaxation,
                               const nq_trail *trail) {
    const nq_simplex *lp = &relaxation->lp;
    int32_t count = 0;
    for (int32_t i = 0; i < lp->movable_count; i++) {
        int32_t column = lp->movable[i], variable = relaxation->variable_of[column];
        int32_t complement = nq_complement(&trail->network, variable);
        double value = self->values[variable] = lp->values[column];
        if (complement >= 0) {
            self->values[complement] = 1 - value;
        }
        if (value > INTEGRALITY_TOLERANCE && value < 1 - INTEGRALITY_TOLERANCE &&
            nq_is_possible(trail, variable)) {
            double score = !trail->network.model.costs
                               ? value * trail->network.memberships[variable].count
                               : score_of(expected_gain(self, column, value, DOWN),
                                          expected_gain(self, column, value, UP));
            self->candidates[count++] = (candidate){score, column};
        }
    }
    return count;
}

/* Strong branching. A side with no solution gains more than any other can. */
static nq_status probe(nq_run *run, nq_branching *self, nq_simplex *lp, const branch *tried,
                       double limit, double *score) {
    double gains[2];
    for (int side = DOWN; side <= UP; side++) {
        lp->lower[tried->column] = lp->upper[tried->column] = side;
        NQ_TRY(nq_simplex_solve(run, lp, limit, PIVOTS_PER_PROBE));
        gains[side] = record(self, lp, tried, side);
        gains[side] += lp->outcome == NQ_LP_INFEASIBLE || lp->outcome == NQ_LP_CUT_OFF;
    }
    lp->lower[tried->column] = 0;
    *score = score_of(gains[DOWN], gains[UP]);
    return NQ_OK;
}

static bool is_reliable(const nq_pseudocost *known) {
    return known->counts[DOWN] > 0 && known->counts[UP] > 0;
}

nq_status nq_branching_pick(nq_run *run, nq_branching *self, nq_relaxation *relaxation,
                            const nq_trail *trail, int64_t cutoff, int32_t *variable) {
    nq_simplex *lp = &relaxation->lp;
    int32_t count = list_candidates(self, relaxation, trail);
    *variable = -1;
    if (count == 0 || lp->outcome != NQ_LP_OPTIMAL) {
        return NQ_OK;
    }
    NQ_TRY(nq_sort(run, self->candidates, (size_t)count, sizeof(candidate), higher_score_first));
    branch *best = &self->branches[trail->depth];
    double objective = lp->objective, best_score = -1;
    for (int32_t i = 0, since_best = 0; i < count && since_best < PROBES_WITHOUT_GAIN; i++) {
        int32_t column = self->candidates[i].column;
        branch next = {column, self->values[relaxation->variable_of[column]], objective, {1, 1}};
        double score = self->candidates[i].score;
        if (trail->network.model.costs && count > 1 && !is_reliable(&self->pseudocosts[column])) {
            NQ_TRY(probe(run, self, lp, &next, nq_relaxation_limit(relaxation, cutoff), &score));
        }
        since_best = score > best_score ? 0 : since_best + 1;
        if (score > best_score) {
            best_score = score;
            *best = next;
        }
    }
    best[1] = (branch){0};
    *variable = relaxation->variable_of[best->column];
    int32_t complement = nq_complement(&trail->network, *variable);
    *variable = complement >= 0 && best->value < 0.5 ? complement : *variable;
    return NQ_OK;
}
