/* Branch and bound. Each node puts a piece on the square that bound.c picks, and afterwards goes on
 * with that square closed.
 *
 * Once the board is covered, a count uses binomial coefficients for the spare pieces. It does not
 * visit those placements, and so cannot test them for being canonical. It gets the distinct ones
 * from Burnside's lemma instead: their number is the mean number of placements that each view
 * fixes. To count those, the search places a piece together with its orbit under the view. */
#include "core/cover/search.h"

#include "core/cover/bound.h"
#include "core/cover/finds.h"
#include "core/cover/formulas.h"
#include "core/run/invariant.h"

/* A task takes every fourth choice at each of the first few levels. */
enum { TASK_LEVELS = 4, TASK_BITS = 2, SMALLEST_THREADED_SIZE = 7, LARGEST_ORBIT = 4 };

typedef struct {
    const nq_graph *graph;
    nq_view view;
} setting;

typedef struct {
    nq_cover_node node;
    uint64_t choices; /* made so far */
    int32_t square;   /* of the latest */
} level;

typedef struct {
    nq_run *run;
    nq_finds *finds;
    const nq_cover_question *question;
    const nq_graph *graph;
    nq_view view;
    level *levels; /* by depth */
    nq_bounder *bounder;
    nq_square_set placed; /* one piece of each orbit, so it is whole only under NQ_SAME */
    int16_t spare_squares[NQ_COVER_MAX_SQUARES];
} searcher;

typedef struct {
    int32_t size;
    int32_t squares[LARGEST_ORBIT];
} orbit;

static orbit orbit_of(const searcher *self, int32_t first) {
    orbit found = {0};
    int32_t square = first;
    do {
        NQ_ASSERT(found.size < LARGEST_ORBIT);
        found.squares[found.size++] = square;
        nq_square next = nq_turn(self->view, self->graph->n, nq_graph_square(self->graph, square));
        square = next.row * self->graph->n + next.column;
    } while (square != first);
    return found;
}

static void toggle_piece(const searcher *self, nq_square_set *placed, int32_t square) {
    nq_square at = nq_graph_square(self->graph, square);
    placed->rows[at.row] ^= UINT64_C(1) << at.column;
}

/* The ways to put the pieces left on the `open` spare squares, in whole orbits. */
static nq_status count_spare_pieces(searcher *self, const nq_cover_node *node, int32_t open) {
    int32_t size = self->view == NQ_QUARTER_TURN ? LARGEST_ORBIT : 2;
    int32_t singles = open;
    int32_t orbits = 0;
    for (int32_t i = 0; self->view != NQ_SAME && i < open; i++) {
        orbit found = orbit_of(self, self->spare_squares[i]);
        bool is_first_of_whole = found.size > 1;
        for (int32_t k = 1; k < found.size; k++) {
            is_first_of_whole &=
                found.squares[k] > found.squares[0] && nq_has_vertex(&node->open, found.squares[k]);
        }
        singles -= found.size > 1;
        orbits += is_first_of_whole;
    }
    for (int32_t used = 0; used <= orbits && used * size <= node->pieces_left; used++) {
        uint64_t ways;
        if (__builtin_mul_overflow(nq_binomial(orbits, used),
                                   nq_binomial(singles, node->pieces_left - used * size), &ways)) {
            return NQ_OVERFLOW;
        }
        NQ_TRY(nq_add(&self->finds->total, ways));
    }
    return NQ_OK;
}

/* The board is covered, and the pieces left may go on any open squares. */
static nq_status finish_with_spare_pieces(searcher *self, const nq_cover_node *node) {
    int32_t open = nq_list_vertices(self->graph, &node->open, self->spare_squares);
    NQ_ASSERT(open >= node->pieces_left);
    if (self->question->goal == NQ_COUNT_ALL) {
        NQ_TRY(count_spare_pieces(self, node, open));
    }
    if (!self->finds->has_example) {
        nq_square_set example = self->placed;
        for (int32_t i = 0; i < node->pieces_left; i++) {
            toggle_piece(self, &example, self->spare_squares[i]);
        }
        nq_finds_offer(self->finds, &example);
    }
    return nq_finds_tick(self->run, self->finds, (uint64_t)open);
}

/* Makes a child node by adding pieces. False if they do not fit. */
static bool place(const searcher *self, orbit pieces, const nq_cover_node *before,
                  nq_cover_node *after) {
    const nq_graph *graph = self->graph;
    *after = *before;
    after->pieces_left -= pieces.size;
    bool fits = after->pieces_left >= 0;
    for (int32_t i = 0; i < pieces.size; i++) {
        int32_t square = pieces.squares[i];
        fits &= nq_has_vertex(&after->open, square);
        nq_drop_vertex(&after->open, square);
        nq_drop_vertices(graph, &after->uncovered, &graph->covers[square]);
        if (self->question->kind == NQ_PEACEFUL) {
            nq_drop_vertices(graph, &after->open, &graph->covers[square]);
        }
    }
    return fits;
}

/* A task's number has a digit for each level, the highest first. */
static bool is_in_task(const searcher *self, int32_t depth, uint64_t choice) {
    if (depth >= TASK_LEVELS) {
        return true;
    }
    uint64_t digits = self->finds->task >> (TASK_BITS * (TASK_LEVELS - 1 - depth));
    return choice % (1U << TASK_BITS) == digits % (1U << TASK_BITS);
}

/* Several tasks reach a leaf that is above the last task level. It belongs to the first of them. */
static bool owns_leaf(const searcher *self, int32_t depth) {
    return depth >= TASK_LEVELS ||
           self->finds->task % (1U << TASK_BITS * (TASK_LEVELS - depth)) == 0;
}

/* Sets the square of a level's next choice, which is negative when it has no more. */
static nq_status choose(searcher *self, int32_t depth) {
    level *here = &self->levels[depth];
    nq_cover_node *node = &here->node;
    uint64_t work = 0;
    here->square = nq_next_square(self->graph, self->bounder, node, &work);
    NQ_TRY(nq_finds_tick(self->run, self->finds, work));
    if (here->square != NQ_COVERED) {
        return NQ_OK;
    }
    if (!nq_wants_list(self->question)) {
        return owns_leaf(self, depth) ? finish_with_spare_pieces(self, node) : NQ_OK;
    }
    if (node->pieces_left == 0) {
        return owns_leaf(self, depth) ? nq_finds_add(self->run, self->finds, &self->placed) : NQ_OK;
    }
    nq_list_vertices(self->graph, &node->open, self->spare_squares);
    here->square = self->spare_squares[0];
    return NQ_OK;
}

/* A loop, because a recursion a thousand pieces deep would overflow a small thread's stack. */
static nq_status search(searcher *self) {
    for (int32_t depth = 0; depth >= 0;) {
        level *here = &self->levels[depth];
        NQ_TRY(choose(self, depth));
        if (here->square < 0) {
            if (--depth >= 0) {
                toggle_piece(self, &self->placed, self->levels[depth].square);
            }
            continue;
        }
        orbit pieces = orbit_of(self, here->square);
        if (is_in_task(self, depth, here->choices++) &&
            place(self, pieces, &here->node, &here[1].node)) {
            toggle_piece(self, &self->placed, here->square);
            self->levels[++depth].choices = 0;
        }
        for (int32_t i = 0; i < pieces.size; i++) {
            nq_drop_vertex(&here->node.open, pieces.squares[i]);
        }
    }
    return NQ_OK;
}

static nq_status search_task(nq_run *run, nq_finds *finds) {
    const setting *given = finds->job->context;
    const nq_cover_question *question = finds->job->question;
    size_t depths = (size_t)question->pieces + 1;
    if (!finds->scratch) {
        finds->scratch =
            nq_allocate(&run->arena, 1, depths * sizeof(level) + nq_bounder_size(given->graph));
    }
    level *levels = finds->scratch;
    if (!levels) {
        return NQ_NO_MEMORY;
    }
    searcher self = {.run = run,
                     .finds = finds,
                     .question = question,
                     .graph = given->graph,
                     .view = given->view,
                     .levels = levels,
                     .bounder = (nq_bounder *)(levels + depths)};
    levels[0] = (level){.node = {given->graph->all, given->graph->all, question->pieces}};
    return search(&self);
}

static nq_status search_view(nq_run *run, setting given, const nq_cover_question *question,
                             nq_cover_answer *answer) {
    nq_cover_job job = {.question = question,
                        .tasks = 1U << TASK_BITS * TASK_LEVELS,
                        .is_small = question->n < SMALLEST_THREADED_SIZE,
                        .search = search_task,
                        .context = &given};
    return nq_cover_job_run(run, &job, answer);
}

nq_status nq_cover_by_squares(nq_run *run, const nq_graph *graph, const nq_cover_question *question,
                              nq_cover_answer *answer) {
    /* Each of these views but the half turn has a conjugate, which fixes as many placements. */
    static const nq_view VIEWS[] = {NQ_HALF_TURN, NQ_QUARTER_TURN, NQ_MIRROR, NQ_TRANSPOSE};
    NQ_TRY(search_view(run, (setting){graph, NQ_SAME}, question, answer));
    if (question->goal != NQ_COUNT_ALL) {
        return NQ_OK;
    }
    uint64_t fixed_points = answer->total;
    for (size_t i = 0; i < sizeof VIEWS / sizeof *VIEWS; i++) {
        nq_cover_answer symmetric = {.example = answer->example};
        nq_status status = search_view(run, (setting){graph, VIEWS[i]}, question, &symmetric);
        NQ_TRY(status == NQ_NONE ? NQ_OK : status);
        fixed_points += VIEWS[i] == NQ_HALF_TURN ? symmetric.total : 2 * symmetric.total;
    }
    NQ_ASSERT(fixed_points % NQ_VIEWS == 0);
    answer->distinct = fixed_points / NQ_VIEWS;
    return NQ_OK;
}
