#include "core/model/bound/simplex.h"

#include <string.h>

#include "core/run/arithmetic.h"
#include "core/run/invariant.h"

/* The inverse then takes 32 MB. Its rows are padded to whole blocks, which the compiler turns into
 * vector instructions. */
enum { LARGEST_KERNEL = 2000, BLOCK = 4, NONE = -1 };

static const double PRIMAL_TOLERANCE = 1e-7, DUAL_TOLERANCE = 1e-11, SMALLEST_PIVOT = 1e-7;
static const double NEGLIGIBLE = 1e-12, WORST_DRIFT = 1e-6, SMALLEST_EDGE_WEIGHT = 1e-4;

/* A nonbasic variable whose reduced cost changes sign after a dual step of `ratio`. */
typedef struct nq_breakpoint {
    double ratio;
    double reach; /* how far it moves the leaving variable, from one bound to the other */
    int32_t variable;
} breakpoint;

typedef struct {
    int32_t slot, leaving; /* in the basis */
    double target;         /* the bound that it is brought to */
    double direction;      /* 1 for up, -1 for down */
    int32_t entering;
    int32_t flips; /* the first so many breakpoints move to their other bound */
} pivot;

static size_t stride(const nq_simplex *lp) {
    return ((size_t)lp->capacity / BLOCK + 1) * BLOCK;
}

static double *inverse_row(const nq_simplex *lp, int32_t place) {
    return lp->inverse + (size_t)place * stride(lp);
}

static void add_multiple(double *restrict to, const double *restrict from, double factor,
                         int32_t count) {
    for (int32_t i = 0; i < count; i += BLOCK) {
        to[i] += factor * from[i];
        to[i + 1] += factor * from[i + 1];
        to[i + 2] += factor * from[i + 2];
        to[i + 3] += factor * from[i + 3];
    }
}

static void add_line(nq_simplex *lp, double *to, const nq_sparse_matrix *matrix, int32_t line,
                     double factor) {
    int32_t start = matrix->starts[line], end = matrix->starts[line + 1];
    for (int32_t i = start; i < end; i++) {
        to[matrix->indices[i]] += factor * matrix->values[i];
    }
    lp->work += (uint64_t)(end - start) / 2;
}

static void clear(double *vector, int32_t count) {
    memset(vector, 0, (size_t)count * sizeof *vector);
}

/* Makes every row's activity basic, which also clears the rounding errors of the inverse. */
static void reset_basis(nq_simplex *lp) {
    lp->size = 0;
    for (int32_t variable = 0; variable < lp->columns + lp->rows; variable++) {
        lp->places[variable] = NONE;
        lp->edge_weights[variable] = 1;
    }
    for (int32_t row = 0; row < lp->rows; row++) {
        lp->basis[row] = lp->columns + row;
    }
}

/* Adds a nonbasic variable's move to what the rows are out of balance by. */
static void add_move(nq_simplex *lp, double *vector, int32_t variable, double amount) {
    if (variable < lp->columns) {
        add_line(lp, vector + lp->columns, &lp->by_column, variable, amount);
    } else {
        vector[variable] -= amount;
    }
}

/* FTRAN: turns the rows' imbalance into the moves of the basic variables that make up for it.
 * Those of the columns are also left in `kernel_column`. */
static void solve_forward(nq_simplex *lp, double *vector) {
    clear(lp->kernel_column, lp->size + BLOCK);
    for (int32_t place = 0; place < lp->size; place++) {
        double imbalance = vector[lp->kernel_rows[place]];
        if (nq_magnitude(imbalance) > NEGLIGIBLE) {
            add_multiple(lp->kernel_column, inverse_row(lp, place), -imbalance, lp->size);
            lp->work += (uint64_t)lp->size / 8;
        }
    }
    for (int32_t place = 0; place < lp->size; place++) {
        double move = vector[lp->kernel_columns[place]] = lp->kernel_column[place];
        if (nq_magnitude(move) > NEGLIGIBLE) {
            add_move(lp, vector, lp->kernel_columns[place], move);
        }
    }
}

static void find_multipliers(nq_simplex *lp) {
    clear(lp->multipliers, lp->rows);
    for (int32_t place = 0; place < lp->size; place++) {
        lp->kernel_column[place] = lp->costs[lp->kernel_columns[place]];
    }
    for (int32_t place = 0; place < lp->size; place++) {
        const double *row = inverse_row(lp, place);
        double multiplier = 0;
        for (int32_t i = 0; i < lp->size; i++) {
            multiplier += row[i] * lp->kernel_column[i];
        }
        lp->multipliers[lp->kernel_rows[place] - lp->columns] = multiplier;
    }
    lp->work += (uint64_t)lp->size * (uint64_t)lp->size / 4;
}

/* Puts a nonbasic variable at the bound that its reduced cost asks for. In a tie it stays. */
static void settle(nq_simplex *lp, int32_t variable, double reduced_cost) {
    bool is_up = reduced_cost < -DUAL_TOLERANCE ||
                 (reduced_cost < DUAL_TOLERANCE && lp->values[variable] == lp->upper[variable]);
    lp->reduced_costs[variable] = reduced_cost;
    lp->values[variable] = is_up ? lp->upper[variable] : lp->lower[variable];
    if (lp->values[variable] != 0) {
        add_move(lp, lp->response, variable, lp->values[variable]);
    }
}

/* Works out all the values and reduced costs afresh, for the bounds as they are now. */
static void refresh(nq_simplex *lp) {
    find_multipliers(lp);
    clear(lp->response + lp->columns, lp->rows);
    lp->movable_count = lp->movable_entries = 0;
    for (int32_t column = 0; column < lp->columns; column++) {
        double reduced_cost = 0;
        if (lp->lower[column] < lp->upper[column]) {
            lp->movable[lp->movable_count++] = column;
            lp->movable_entries += lp->by_column.starts[column + 1] - lp->by_column.starts[column];
            reduced_cost = lp->costs[column] - nq_column_product(lp, column, lp->multipliers);
        }
        if (lp->places[column] == NONE) {
            settle(lp, column, reduced_cost);
        }
    }
    for (int32_t place = 0; place < lp->size; place++) {
        settle(lp, lp->kernel_rows[place], lp->multipliers[lp->kernel_rows[place] - lp->columns]);
    }
    solve_forward(lp, lp->response);
    for (int32_t slot = 0; slot < lp->rows; slot++) {
        lp->values[lp->basis[slot]] = lp->response[lp->basis[slot]];
    }
    lp->objective = 0;
    for (int32_t column = 0; column < lp->columns; column++) {
        lp->objective += lp->costs[column] * lp->values[column];
    }
    lp->work += (uint64_t)(lp->columns + lp->rows + lp->movable_entries / 2);
}

/* Pricing: finds the basic variable that is furthest out of bounds for its edge's length. */
static bool choose_leaving(const nq_simplex *lp, pivot *step) {
    double best = 0;
    for (int32_t slot = 0; slot < lp->rows; slot++) {
        int32_t variable = lp->basis[slot];
        double below = lp->lower[variable] - lp->values[variable];
        double above = lp->values[variable] - lp->upper[variable];
        double excess = below > above ? below : above;
        if (excess > PRIMAL_TOLERANCE && excess * excess > best * lp->edge_weights[variable]) {
            best = excess * excess / lp->edge_weights[variable];
            *step = below > above ? (pivot){slot, variable, lp->lower[variable], 1, NONE, 0}
                                  : (pivot){slot, variable, lp->upper[variable], -1, NONE, 0};
        }
    }
    return best > 0;
}

/* BTRAN: how the leaving variable moves with each tight row, in `kernel_row`. */
static void solve_backward(nq_simplex *lp, int32_t leaving) {
    clear(lp->kernel_row, lp->size);
    const nq_sparse_matrix *matrix = &lp->by_row;
    int32_t row = leaving - lp->columns;
    int32_t start = row < 0 ? 0 : matrix->starts[row], end = row < 0 ? 1 : matrix->starts[row + 1];
    for (int32_t i = start; i < end; i++) {
        int32_t column = lp->places[row < 0 ? leaving : matrix->indices[i]];
        if (column != NONE) {
            double factor = row < 0 ? 1 : matrix->values[i];
            for (int32_t place = 0; place < lp->size; place++) {
                lp->kernel_row[place] += factor * inverse_row(lp, place)[column];
            }
            lp->work += (uint64_t)lp->size / 2;
        }
    }
}

/* How the leaving variable moves with each nonbasic one. It goes by rows or by columns, whichever
 * has fewer entries to visit: deep in a search, most columns are fixed. */
static void find_pivot_row(nq_simplex *lp, int32_t leaving) {
    solve_backward(lp, leaving);
    double *of_rows = lp->pivot_row + lp->columns;
    int64_t row_entries = 0;
    clear(of_rows, lp->rows);
    for (int32_t place = 0; place < lp->size; place++) {
        int32_t row = lp->kernel_rows[place] - lp->columns;
        if (nq_magnitude(lp->kernel_row[place]) > NEGLIGIBLE) {
            of_rows[row] = lp->kernel_row[place];
            row_entries += lp->by_row.starts[row + 1] - lp->by_row.starts[row];
        }
    }
    if (leaving >= lp->columns) {
        lp->pivot_row[leaving] = -1;
    }
    if (row_entries > lp->movable_entries) {
        for (int32_t i = 0; i < lp->movable_count; i++) {
            lp->pivot_row[lp->movable[i]] = -nq_column_product(lp, lp->movable[i], of_rows);
        }
        lp->work += (uint64_t)lp->movable_entries / 2;
        return;
    }
    clear(lp->pivot_row, lp->columns);
    for (int32_t row = 0; row < lp->rows; row++) {
        if (of_rows[row] != 0) {
            add_line(lp, lp->pivot_row, &lp->by_row, row, -of_rows[row]);
        }
    }
}

/* Lists a nonbasic variable if leaving its bound would bring the leaving variable nearer. */
static int32_t add_breakpoint(nq_simplex *lp, const pivot *step, int32_t variable, int32_t count) {
    double side = lp->values[variable] == lp->lower[variable] ? 1 : -1;
    double rate = lp->pivot_row[variable] * step->direction * side;
    double width = lp->upper[variable] - lp->lower[variable];
    if (rate > SMALLEST_PIVOT && width > 0) {
        double cost = lp->reduced_costs[variable] * side;
        lp->breakpoints[count++] = (breakpoint){cost > 0 ? cost / rate : 0, rate * width, variable};
    }
    return count;
}

/* Moves the breakpoints below a ratio to the front. Returns their number, and adds their reach. */
static int32_t partition(breakpoint *points, int32_t count, double ratio, bool or_equal,
                         double *reach) {
    int32_t below = 0;
    for (int32_t i = 0; i < count; i++) {
        breakpoint point = points[i];
        if (point.ratio < ratio || (or_equal && point.ratio == ratio)) {
            points[i] = points[below];
            points[below++] = point;
            *reach += point.reach;
        }
    }
    return below;
}

/* Puts first the nearest breakpoints that together fall short of a distance, by quickselect. */
static int32_t count_flips(breakpoint *points, int32_t count, double distance) {
    int32_t first = 0;
    while (first < count) {
        double ratio = points[first + (count - first) / 2].ratio, reach = 0;
        int32_t below = first + partition(points + first, count - first, ratio, false, &reach);
        if (reach >= distance) {
            count = below;
            continue;
        }
        int32_t through = below + partition(points + below, count - below, ratio, true, &reach);
        if (reach >= distance || through == below) {
            return below;
        }
        first = through;
        distance -= reach;
    }
    return first;
}

/* The bound-flipping ratio test. Among near ties it takes the largest pivot, as Harris does. */
static void choose_entering(nq_simplex *lp, pivot *step) {
    int32_t count = 0;
    for (int32_t i = 0; i < lp->movable_count; i++) {
        if (lp->places[lp->movable[i]] == NONE) {
            count = add_breakpoint(lp, step, lp->movable[i], count);
        }
    }
    for (int32_t place = 0; place < lp->size; place++) {
        count = add_breakpoint(lp, step, lp->kernel_rows[place], count);
    }
    double distance = nq_magnitude(step->target - lp->values[step->leaving]) - PRIMAL_TOLERANCE;
    step->flips = count_flips(lp->breakpoints, count, distance);
    double furthest = __builtin_inf(), largest = 0;
    for (const breakpoint *point = lp->breakpoints + step->flips; point < lp->breakpoints + count;
         point++) {
        if (point->ratio < furthest) {
            double leeway = DUAL_TOLERANCE / nq_magnitude(lp->pivot_row[point->variable]);
            furthest = point->ratio + leeway < furthest ? point->ratio + leeway : furthest;
        }
    }
    for (const breakpoint *point = lp->breakpoints + step->flips; point < lp->breakpoints + count;
         point++) {
        if (point->ratio <= furthest && nq_magnitude(lp->pivot_row[point->variable]) > largest) {
            largest = nq_magnitude(lp->pivot_row[point->variable]);
            step->entering = point->variable;
        }
    }
    lp->work += 2 * (uint64_t)(lp->movable_count + count + lp->rows);
}

static void move_basis(nq_simplex *lp, const double *moves, double factor) {
    for (int32_t slot = 0; slot < lp->rows; slot++) {
        lp->values[lp->basis[slot]] += factor * moves[lp->basis[slot]];
    }
}

static void flip_bounds(nq_simplex *lp, int32_t flips) {
    clear(lp->response + lp->columns, lp->rows);
    for (int32_t i = 0; i < flips; i++) {
        int32_t variable = lp->breakpoints[i].variable;
        double old = lp->values[variable];
        lp->values[variable] =
            old == lp->lower[variable] ? lp->upper[variable] : lp->lower[variable];
        add_move(lp, lp->response, variable, lp->values[variable] - old);
        lp->objective += lp->reduced_costs[variable] * (lp->values[variable] - old);
    }
    solve_forward(lp, lp->response);
    move_basis(lp, lp->response, 1);
}

/* The update of Forrest and Goldfarb. `response` has the inner products of the inverse's rows. */
static void update_edge_weights(nq_simplex *lp, const pivot *step) {
    double weight = step->leaving >= lp->columns, rate = lp->pivot_column[step->leaving];
    for (int32_t place = 0; place < lp->size; place++) {
        weight += lp->kernel_row[place] * lp->kernel_row[place];
    }
    for (int32_t slot = 0; slot < lp->rows; slot++) {
        int32_t variable = lp->basis[slot];
        double ratio = lp->pivot_column[variable] / rate;
        double updated =
            lp->edge_weights[variable] + ratio * (ratio * weight - 2 * lp->response[variable]);
        lp->edge_weights[variable] =
            updated > SMALLEST_EDGE_WEIGHT ? updated : SMALLEST_EDGE_WEIGHT;
    }
    lp->edge_weights[step->entering] = weight / (rate * rate);
}

static void update_reduced_costs(nq_simplex *lp, const pivot *step) {
    double ratio = lp->reduced_costs[step->entering] / lp->pivot_row[step->entering];
    for (int32_t i = 0; i < lp->movable_count; i++) {
        lp->reduced_costs[lp->movable[i]] -= ratio * lp->pivot_row[lp->movable[i]];
    }
    for (int32_t place = 0; place < lp->size; place++) {
        lp->reduced_costs[lp->kernel_rows[place]] -= ratio * lp->kernel_row[place];
    }
    lp->reduced_costs[step->leaving] = ratio;
}

/* Takes a variable out of one of the kernel's lists, and moves the last into its place. */
static int32_t unlist(nq_simplex *lp, int32_t *list, int32_t count, int32_t variable) {
    int32_t place = lp->places[variable];
    NQ_ASSERT(place != NONE && place < count && list[place] == variable);
    list[place] = list[count - 1];
    lp->places[list[place]] = place;
    lp->places[variable] = NONE;
    return place;
}

/* A column that enters and a row that leaves join the kernel. The other two cases drop out. */
static void update_inverse(nq_simplex *lp, const pivot *step) {
    int32_t width = lp->size, height = lp->size;
    double rate = lp->pivot_column[step->leaving];
    if (step->entering < lp->columns) {
        for (int32_t place = 0; place < height; place++) {
            inverse_row(lp, place)[width] = 0;
        }
        lp->kernel_column[width] = 1;
        lp->kernel_columns[width] = step->entering;
        lp->places[step->entering] = width++;
    }
    clear(lp->kernel_column + width, BLOCK);
    for (int32_t place = 0; place < height; place++) {
        if (nq_magnitude(lp->kernel_row[place]) > NEGLIGIBLE) {
            add_multiple(inverse_row(lp, place), lp->kernel_column, -lp->kernel_row[place] / rate,
                         width);
            lp->work += (uint64_t)width / 8;
        }
    }
    if (step->leaving >= lp->columns) {
        clear(inverse_row(lp, height), width);
        add_multiple(inverse_row(lp, height), lp->kernel_column, 1 / rate, width);
        lp->kernel_rows[height] = step->leaving;
        lp->places[step->leaving] = height++;
    } else {
        int32_t column = unlist(lp, lp->kernel_columns, width--, step->leaving);
        for (int32_t place = 0; place < height; place++) {
            inverse_row(lp, place)[column] = inverse_row(lp, place)[width];
        }
    }
    if (step->entering >= lp->columns) {
        int32_t place = unlist(lp, lp->kernel_rows, height--, step->entering);
        memmove(inverse_row(lp, place), inverse_row(lp, height), (size_t)width * sizeof(double));
    }
    NQ_ASSERT(width == height && width <= lp->capacity);
    lp->size = width;
    lp->basis[step->slot] = step->entering;
}

/* Returns false if the pivot's row and column disagree, as rounding errors have built up. */
static bool exchange(nq_simplex *lp, const pivot *step) {
    NQ_ASSERT(lp->basis[step->slot] == step->leaving);
    NQ_ASSERT((lp->places[step->entering] == NONE) == (step->entering < lp->columns));
    if (step->flips > 0) {
        flip_bounds(lp, step->flips);
    }
    clear(lp->response + lp->columns, lp->rows);
    for (int32_t place = 0; place < lp->size; place++) {
        add_move(lp, lp->response, lp->kernel_rows[place], lp->kernel_row[place]);
    }
    solve_forward(lp, lp->response);
    clear(lp->pivot_column + lp->columns, lp->rows);
    add_move(lp, lp->pivot_column, step->entering, 1);
    solve_forward(lp, lp->pivot_column);
    double rate = lp->pivot_column[step->leaving];
    if (!(nq_magnitude(rate / lp->pivot_row[step->entering] - 1) < WORST_DRIFT)) {
        return false;
    }
    double move = (step->target - lp->values[step->leaving]) / rate;
    move_basis(lp, lp->pivot_column, move);
    lp->values[step->entering] += move;
    lp->values[step->leaving] = step->target;
    lp->objective += lp->reduced_costs[step->entering] * move;
    update_edge_weights(lp, step);
    update_reduced_costs(lp, step);
    update_inverse(lp, step);
    return true;
}

/* Makes one pivot. Returns false, with the outcome set, if there is none to make. */
static bool iterate(nq_simplex *lp, double limit) {
    pivot step = {0};
    if (lp->objective > limit || !choose_leaving(lp, &step)) {
        lp->outcome = lp->objective > limit ? NQ_LP_CUT_OFF : NQ_LP_OPTIMAL;
        return false;
    }
    find_pivot_row(lp, step.leaving);
    choose_entering(lp, &step);
    if (step.entering == NONE) {
        lp->outcome = NQ_LP_INFEASIBLE;
        for (int32_t row = 0; row < lp->rows; row++) {
            lp->multipliers[row] = -step.direction * lp->pivot_row[lp->columns + row];
        }
        return false;
    }
    if (lp->size == lp->capacity && step.entering < lp->columns && step.leaving >= lp->columns) {
        return false;
    }
    if (!exchange(lp, &step)) {
        reset_basis(lp);
        refresh(lp);
    }
    return true;
}

nq_status nq_simplex_solve(nq_run *run, nq_simplex *lp, double limit, int32_t pivots) {
    uint64_t reported = lp->work;
    lp->outcome = NQ_LP_UNFINISHED;
    refresh(lp);
    for (bool goes_on = true; goes_on && pivots > 0; pivots--) {
        goes_on = iterate(lp, limit);
        NQ_TRY(nq_tick(run, lp->work - reported));
        reported = lp->work;
    }
    if (lp->outcome != NQ_LP_INFEASIBLE) {
        clear(lp->multipliers, lp->rows);
        for (int32_t place = 0; place < lp->size; place++) {
            int32_t variable = lp->kernel_rows[place];
            lp->multipliers[variable - lp->columns] = lp->reduced_costs[variable];
        }
    }
    return NQ_OK;
}

nq_status nq_simplex_prepare(nq_run *run, nq_simplex *lp) {
    const nq_sparse_matrix *from = &lp->by_row;
    int32_t *ends = lp->by_column.starts + 1; /* while they fill, each column's next free place */
    for (int32_t i = 0; i < from->starts[lp->rows]; i++) {
        ends[from->indices[i] + 1]++;
        NQ_TRY(nq_tick(run, 1));
    }
    for (int32_t column = 1; column < lp->columns; column++) {
        ends[column] += ends[column - 1];
    }
    for (int32_t row = 0; row < lp->rows; row++) {
        for (int32_t i = from->starts[row]; i < from->starts[row + 1]; i++) {
            int32_t place = ends[from->indices[i]]++;
            lp->by_column.indices[place] = row;
            lp->by_column.values[place] = from->values[i];
            NQ_TRY(nq_tick(run, 2));
        }
    }
    reset_basis(lp);
    return NQ_OK;
}

nq_status nq_simplex_start(nq_arena *arena, int32_t columns, int32_t rows, int32_t entries,
                           nq_simplex *lp) {
    int32_t capacity = columns < rows ? columns : rows;
    *lp = (nq_simplex){.columns = columns,
                       .rows = rows,
                       .capacity = capacity < LARGEST_KERNEL ? capacity : LARGEST_KERNEL};
    size_t variables = (size_t)columns + (size_t)rows, places = stride(lp) + BLOCK;
    bool has_room = true;
    lp->by_row = (nq_sparse_matrix){NQ_TAKE(arena, int32_t, (size_t)rows + 1, &has_room),
                                    NQ_TAKE(arena, int32_t, (size_t)entries, &has_room),
                                    NQ_TAKE(arena, double, (size_t)entries, &has_room)};
    lp->by_column = (nq_sparse_matrix){NQ_TAKE(arena, int32_t, (size_t)columns + 2, &has_room),
                                       NQ_TAKE(arena, int32_t, (size_t)entries, &has_room),
                                       NQ_TAKE(arena, double, (size_t)entries, &has_room)};
    double **by_variable[] = {&lp->costs,        &lp->lower,         &lp->upper,
                              &lp->values,       &lp->reduced_costs, &lp->edge_weights,
                              &lp->pivot_column, &lp->pivot_row,     &lp->response};
    for (size_t i = 0; i < sizeof by_variable / sizeof *by_variable; i++) {
        *by_variable[i] = NQ_TAKE(arena, double, variables, &has_room);
    }
    lp->multipliers = NQ_TAKE(arena, double, (size_t)rows, &has_room);
    lp->basis = NQ_TAKE(arena, int32_t, (size_t)rows, &has_room);
    lp->places = NQ_TAKE(arena, int32_t, variables, &has_room);
    lp->movable = NQ_TAKE(arena, int32_t, (size_t)columns, &has_room);
    lp->breakpoints = NQ_TAKE(arena, breakpoint, variables, &has_room);
    lp->kernel_columns = NQ_TAKE(arena, int32_t, places, &has_room);
    lp->kernel_rows = NQ_TAKE(arena, int32_t, places, &has_room);
    lp->kernel_row = NQ_TAKE(arena, double, places, &has_room);
    lp->kernel_column = NQ_TAKE(arena, double, places, &has_room);
    lp->inverse = NQ_TAKE(arena, double, stride(lp) * stride(lp), &has_room);
    return has_room ? NQ_OK : NQ_NO_MEMORY;
}
