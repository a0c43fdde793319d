#include "core/scan/cells.h"

#include "core/run/invariant.h"

/* A cell is sampled on a grid of points that keeps clear of its walls. Its color comes from the
 * outer points, which marks seldom reach. */
enum { POINTS = 32, RIM = 4, PLAIN_CONTRAST = 24, INK_CONTRAST = 48, CROSSINGS = 9 };
enum { FAINT_CONTRAST = 18, LEAST_FAINT_INK = 12 };
static const double SAMPLED_WIDTH = 0.7;

typedef struct {
    nq_color at[POINTS][POINTS];
} samples;

static bool is_on_rim(int row, int column) {
    return row < RIM || column < RIM || row >= POINTS - RIM || column >= POINTS - RIM;
}

static void find_color(const samples *cell, nq_cell_view *view) {
    int count = POINTS * POINTS - (POINTS - 2 * RIM) * (POINTS - 2 * RIM), like = 0;
    for (int channel = 0; channel < 3; channel++) {
        int histogram[256] = {0}, median = 0;
        for (int i = 0; i < POINTS * POINTS; i++) {
            histogram[cell->at[i / POINTS][i % POINTS].channels[channel]] +=
                is_on_rim(i / POINTS, i % POINTS);
        }
        for (int below = histogram[0]; 2 * below < count; below += histogram[median]) {
            median++;
        }
        view->color.channels[channel] = median;
    }
    for (int i = 0; i < POINTS * POINTS; i++) {
        like += is_on_rim(i / POINTS, i % POINTS) &&
                nq_contrast(cell->at[i / POINTS][i % POINTS], view->color) <= PLAIN_CONTRAST;
    }
    view->is_plain = 2 * like > count;
}

typedef struct {
    bool at[POINTS][POINTS];
    int count, top, bottom, left, right; /* the last four are of its box, inclusive */
} ink;

static void find_ink(const samples *cell, nq_color paper, int contrast, ink *found) {
    *found = (ink){.top = POINTS, .left = POINTS};
    for (int row = 0; row < POINTS; row++) {
        for (int column = 0; column < POINTS; column++) {
            nq_color color = cell->at[row][column];
            if (abs(nq_luma(color) - nq_luma(paper)) > contrast ||
                nq_contrast(color, paper) > 3 * contrast / 2) {
                found->at[row][column] = true;
                found->count++;
                found->top = row < found->top ? row : found->top;
                found->bottom = row;
                found->left = column < found->left ? column : found->left;
                found->right = column > found->right ? column : found->right;
            }
        }
    }
}

/* A mark stands in the middle. A small one is a cross or a dot. A large one is a cross if its ink
 * keeps to the diagonals, and a crown, star or disc if it is otherwise the same on both sides. */
static nq_cell_mark read_mark(const ink *mark) {
    int width = mark->right - mark->left + 1, height = mark->bottom - mark->top + 1;
    int across = mark->left + mark->right, down = mark->top + mark->bottom; /* twice its center */
    if (mark->count < 4) {
        return NQ_NO_MARK;
    }
    if (abs(across - POINTS) > POINTS / 4 || abs(down - POINTS) > POINTS / 3) {
        return NQ_UNCLEAR_MARK;
    }
    if (5 * width < 2 * POINTS && 5 * height < 2 * POINTS) {
        return NQ_CROSS_MARK;
    }
    int off_diagonal = 0, mirrored = 0;
    for (int row = mark->top; row <= mark->bottom; row++) {
        for (int column = mark->left; column <= mark->right; column++) {
            int x = abs(2 * column - across) * height, y = abs(2 * row - down) * width;
            off_diagonal += mark->at[row][column] && 2 * abs(x - y) > width * height;
            mirrored += mark->at[row][column] && mark->at[row][across - column];
        }
    }
    return 25 * off_diagonal < mark->count                                     ? NQ_CROSS_MARK
           : 14 * off_diagonal > mark->count && 5 * mirrored > 3 * mark->count ? NQ_QUEEN_MARK
                                                                               : NQ_UNCLEAR_MARK;
}

/* Faint ink counts only if it covers the middle, since the noise of JPEG keeps near the lines. */
static nq_cell_mark find_mark(const samples *cell, nq_color paper) {
    ink found;
    find_ink(cell, paper, INK_CONTRAST, &found);
    nq_cell_mark mark = read_mark(&found);
    if (mark != NQ_NO_MARK) {
        return mark;
    }
    find_ink(cell, paper, FAINT_CONTRAST, &found);
    bool is_clear = found.count >= LEAST_FAINT_INK && found.at[POINTS / 2][POINTS / 2];
    return is_clear ? read_mark(&found) : NQ_NO_MARK;
}

/* How far a pixel is on the way from the nearer of two lumas to black, or on a dark board, to
 * white. A blend of the two counts for nothing. */
static double darkness(int luma, int first, int second) {
    int low = first < second ? first : second, high = first + second - low;
    if (high < 96) {
        return (double)(luma > high ? luma - high : luma < low ? low - luma : 0) / (255 - high);
    }
    return luma < low ? (double)(low - luma) / low : 0;
}

/* The line between two cells, across the middle of their side. A mark or pointer can only add to
 * it, so the thinnest third of the crossings is averaged. */
static double measure_line(const nq_image *image, const nq_lattice *lattice, double x, double y,
                           int side, int first, int second) {
    double crossings[CROSSINGS], total = 0;
    int reach = (int)(0.14 * lattice->pitch + 1.5);
    for (int i = 0; i < CROSSINGS; i++) {
        double along = 0.5 * lattice->pitch * ((double)i / (CROSSINGS - 1) - 0.5), sum = 0;
        for (int across = -reach; across <= reach; across++) {
            nq_color color = side == NQ_RIGHT ? nq_sample(image, x + across, y + along)
                                              : nq_sample(image, x + along, y + across);
            sum += darkness(nq_luma(color), first, second);
        }
        int place = i;
        for (; place > 0 && crossings[place - 1] > sum; place--) {
            crossings[place] = crossings[place - 1];
        }
        crossings[place] = sum;
    }
    for (int i = 1; i <= CROSSINGS / 3; i++) {
        total += crossings[i];
    }
    return 3 * total / (double)CROSSINGS;
}

nq_status nq_view_cells(nq_run *run, const nq_image *image, const nq_lattice *lattice,
                        nq_cell_view *views) {
    NQ_ASSERT(lattice->rows == lattice->columns && lattice->rows <= NQ_MAX_SCANNED);
    int32_t n = lattice->rows;
    samples *cell = NQ_NEW(&run->arena, samples, 1);
    NQ_TRY(cell ? NQ_OK : NQ_NO_MEMORY);
    double step = SAMPLED_WIDTH * lattice->pitch / (double)POINTS, start = -step * (POINTS - 1) / 2;
    for (int32_t index = 0; index < n * n; index++) {
        for (int row = 0; row < POINTS; row++) {
            for (int column = 0; column < POINTS; column++) {
                cell->at[row][column] =
                    nq_sample(image, lattice->xs[index % n] + start + step * column,
                              lattice->ys[index / n] + start + step * row);
            }
        }
        find_color(cell, &views[index]);
        views[index].mark = find_mark(cell, views[index].color);
        NQ_TRY(nq_tick(run, 8 * POINTS * POINTS));
    }
    for (int32_t index = 0; index < n * n; index++) {
        const double *x = &lattice->xs[index % n], *y = &lattice->ys[index / n];
        int own = nq_luma(views[index].color);
        if (index % n < n - 1) {
            views[index].lines[NQ_RIGHT] =
                measure_line(image, lattice, (x[0] + x[1]) / 2, *y, NQ_RIGHT, own,
                             nq_luma(views[index + 1].color));
        }
        if (index / n < n - 1) {
            views[index].lines[NQ_BELOW] =
                measure_line(image, lattice, *x, (y[0] + y[1]) / 2, NQ_BELOW, own,
                             nq_luma(views[index + n].color));
        }
    }
    return NQ_OK;
}

/* How much the luma varies along a short stretch that crosses where a line would be. */
static int variation(const nq_image *image, double x, double y, bool is_across, int reach) {
    int low = 255, high = 0;
    for (int i = -reach; i <= reach; i++) {
        int luma = nq_luma(nq_sample(image, is_across ? x + i : x, is_across ? y : y + i));
        low = luma < low ? luma : low;
        high = luma > high ? luma : high;
    }
    return high - low;
}

bool nq_is_cut_off(const nq_image *image, const nq_lattice *lattice) {
    int32_t n = lattice->rows;
    int reach = (int)(0.1 * lattice->pitch + 1.5);
    for (int side = 0; side < 4; side++) {
        bool is_across = side < 2; /* the top and the bottom */
        const double *centers = is_across ? lattice->xs : lattice->ys;
        double last = (is_across ? lattice->ys : lattice->xs)[side % 2 ? n - 1 : 0];
        double beyond = last + (side % 2 ? 0.72 : -0.72) * lattice->pitch;
        int32_t going_on = 0;
        for (int32_t line = 1; line < n; line++) {
            double along = (centers[line - 1] + centers[line]) / 2;
            double x = is_across ? along : beyond, y = is_across ? beyond : along;
            int inside =
                variation(image, is_across ? x : last, is_across ? last : y, is_across, reach);
            going_on += nq_is_inside(image, x, y) &&
                        2 * variation(image, x, y, is_across, reach) > inside + 4;
        }
        if (4 * going_on >= 3 * (n - 1)) {
            return true;
        }
    }
    return false;
}
