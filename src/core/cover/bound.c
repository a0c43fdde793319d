/* The bound gives each bare square a price, such that no piece covers more than one piece's worth.
 * Then the prices add up to no more than the pieces needed. What a piece covers less than its
 * worth is waste, and a square whose waste cannot be afforded is closed. */
#include "core/cover/bound.h"

enum { WORTH = 1 << 20 };

struct nq_bounder {
    int16_t bare[NQ_COVER_MAX_SQUARES], open[NQ_COVER_MAX_SQUARES];
    int32_t bare_count, open_count;
    int32_t gains[NQ_COVER_MAX_SQUARES]; /* by open square: how many bare ones it covers */
    int32_t waste[NQ_COVER_MAX_SQUARES]; /* by open square */
    int32_t starts[NQ_COVER_MAX_SQUARES + 1];
    int16_t helpers[]; /* the open squares that cover bare[i], from starts[i] */
};

size_t nq_bounder_size(const nq_graph *graph) {
    size_t most_helpers = 4 * (size_t)graph->n;
    return sizeof(nq_bounder) + (size_t)graph->squares * most_helpers * sizeof(int16_t);
}

/* False if a bare square has none. */
static bool list_helpers(const nq_graph *graph, nq_bounder *self, const nq_attempt *attempt) {
    for (int32_t i = 0; i < self->open_count; i++) {
        self->gains[self->open[i]] = 0;
        self->waste[self->open[i]] = WORTH;
    }
    int32_t end = 0;
    for (int32_t i = 0; i < self->bare_count; i++) {
        end += nq_list_common_vertices(graph, &graph->covers[self->bare[i]], &attempt->open,
                                       self->helpers + end);
        if (end == self->starts[i]) {
            return false;
        }
        self->starts[i + 1] = end;
    }
    for (int32_t k = 0; k < end; k++) {
        self->gains[self->helpers[k]]++;
    }
    return true;
}

static int32_t charge(nq_bounder *self, int32_t bare_index, int32_t price) {
    for (int32_t k = self->starts[bare_index], end = self->starts[bare_index + 1]; k < end; k++) {
        self->waste[self->helpers[k]] -= price;
    }
    return price;
}

/* The worth of the pieces left, less the prices. Each square first pays an equal share of its best
 * helper, and then whatever all its helpers still waste. */
static int32_t find_surplus(nq_bounder *self, int32_t pieces_left) {
    int32_t surplus = pieces_left * WORTH;
    for (int32_t i = 0; i < self->bare_count && surplus >= 0; i++) {
        int32_t best_gain = 1;
        for (int32_t k = self->starts[i]; k < self->starts[i + 1]; k++) {
            int32_t gain = self->gains[self->helpers[k]];
            best_gain = gain > best_gain ? gain : best_gain;
        }
        surplus -= charge(self, i, WORTH / best_gain);
    }
    for (int32_t i = 0; i < self->bare_count && surplus >= 0; i++) {
        int32_t least_waste = WORTH;
        for (int32_t k = self->starts[i]; k < self->starts[i + 1]; k++) {
            int32_t waste = self->waste[self->helpers[k]];
            least_waste = waste < least_waste ? waste : least_waste;
        }
        surplus -= charge(self, i, least_waste);
    }
    return surplus;
}

/* The best helper of the bare square that has the fewest it can afford. */
static int32_t most_urgent_helper(const nq_bounder *self, int32_t surplus) {
    int32_t urgent = 0;
    int32_t fewest = INT32_MAX;
    for (int32_t i = 0; i < self->bare_count; i++) {
        int32_t affordable = 0;
        for (int32_t k = self->starts[i]; k < self->starts[i + 1]; k++) {
            affordable += self->waste[self->helpers[k]] <= surplus;
        }
        urgent = affordable < fewest ? i : urgent;
        fewest = affordable < fewest ? affordable : fewest;
    }
    int32_t best = NQ_HOPELESS;
    for (int32_t k = self->starts[urgent]; k < self->starts[urgent + 1]; k++) {
        int32_t helper = self->helpers[k];
        if (self->waste[helper] <= surplus &&
            (best < 0 || self->gains[helper] > self->gains[best])) {
            best = helper;
        }
    }
    return best;
}

/* Returns how many cliques have an open square, and sets `first` to one in the smallest. */
static int32_t count_open_cliques(const nq_graph *graph, nq_bounder *self, int32_t *first) {
    int32_t *sizes = self->gains;
    int32_t count = 0;
    for (int32_t clique = 0; clique < graph->cliques; clique++) {
        sizes[clique] = 0;
    }
    for (int32_t i = 0; i < self->open_count; i++) {
        count += sizes[graph->clique_of[self->open[i]]]++ == 0;
    }
    int32_t smallest = INT32_MAX;
    for (int32_t i = 0; i < self->open_count; i++) {
        int32_t size = sizes[graph->clique_of[self->open[i]]];
        *first = size < smallest ? self->open[i] : *first;
        smallest = size < smallest ? size : smallest;
    }
    return count;
}

int32_t nq_next_square(const nq_graph *graph, nq_bounder *self, nq_attempt *attempt,
                       uint64_t *work) {
    self->open_count = nq_list_vertices(graph, &attempt->open, self->open);
    *work += (uint64_t)self->open_count + 16;
    if (self->open_count < attempt->pieces_left) {
        return NQ_HOPELESS;
    }
    if (graph->cliques > 0 && attempt->pieces_left > 0) {
        int32_t first = NQ_HOPELESS;
        int32_t cliques = count_open_cliques(graph, self, &first);
        if (cliques <= attempt->pieces_left) {
            return cliques == attempt->pieces_left ? first : NQ_HOPELESS;
        }
    }
    self->bare_count = nq_list_vertices(graph, &attempt->bare, self->bare);
    if (self->bare_count == 0) {
        return NQ_COVERED;
    }
    if (attempt->pieces_left == 0 || !list_helpers(graph, self, attempt)) {
        return NQ_HOPELESS;
    }
    *work += 2 * (uint64_t)self->starts[self->bare_count];
    int32_t surplus = find_surplus(self, attempt->pieces_left);
    if (surplus < 0) {
        return NQ_HOPELESS;
    }
    for (int32_t i = 0; i < self->open_count; i++) {
        if (self->waste[self->open[i]] > surplus) {
            nq_drop_vertex(&attempt->open, self->open[i]);
        }
    }
    return most_urgent_helper(self, surplus);
}
