/* Knuth's estimate of a search tree: follow a random path, and take each node on it to stand for
 * as many as the product of the choices above it. Times are measured nanoseconds, of which only
 * the ratios matter. */
#include "core/classic/count/estimate.h"

#include "core/run/arithmetic.h"
#include "core/run/random.h"

enum {
    FEWEST_PROBES = 2,
    MOST_PROBES = 256,
    TIME_PER_PROBE = 200000, /* of backtracking, that justifies one more probe */

    TIME_PER_NODE = 20,
    TIME_PER_NODE_ROW = 4,
    TIME_PER_LAYOUT = 1200,
    TIME_PER_ROW_SET = 10,
};

static const double LEAST_TIME_TO_JOIN = 120000, TIME_PER_TASK = 150, TIME_PER_HALF = 8;

static uint32_t random_square(nq_random *random, uint32_t squares) {
    for (int32_t skipped = nq_random_below(random, nq_count_bits(squares)); skipped > 0;
         skipped--) {
        squares &= squares - 1;
    }
    return squares & -squares;
}

static double probe_backtracking(nq_random *random, nq_partial board) {
    double nodes = 1;
    double time = 0;
    while (board.left > 1) {
        nq_choice choice = nq_partial_choose(&board);
        if (choice.squares == 0) {
            break;
        }
        nodes *= nq_count_bits(choice.squares);
        time += nodes * (TIME_PER_NODE + TIME_PER_NODE_ROW * board.left);
        choice.squares = random_square(random, choice.squares);
        nq_partial next;
        if (!nq_partial_place(&board, choice, &next)) {
            break;
        }
        board = next;
    }
    return time;
}

/* The ways to fill some rows. It leaves one of them on the board. */
static double probe_rows(nq_random *random, nq_square_set *open, int32_t n, const int32_t *rows,
                         int32_t count) {
    double ways = 1;
    for (int32_t i = 0; i < count && ways > 0; i++) {
        uint32_t squares = (uint32_t)open->rows[rows[i]];
        ways *= nq_count_bits(squares);
        if (squares != 0) {
            int32_t column = __builtin_ctz(random_square(random, squares));
            nq_place_queen(open, n, (nq_square){rows[i], column});
        }
    }
    return ways;
}

/* Matching is left out: it takes a small part of the time that backtracking spends on the same
 * solutions. */
static double probe_joining(nq_random *random, const nq_frame *frame) {
    double layouts = 1;
    for (int32_t i = 1; i <= frame->half; i++) {
        layouts = layouts * (frame->half + i) / i;
    }
    nq_square_set top = frame->open;
    double bands = probe_rows(random, &top, frame->n, frame->rows + frame->half, frame->band);
    nq_square_set bottom = top;
    double halves = probe_rows(random, &top, frame->n, frame->rows, frame->half);
    halves +=
        probe_rows(random, &bottom, frame->n, frame->rows + frame->half + frame->band, frame->half);
    return bands * (layouts * (TIME_PER_LAYOUT + (TIME_PER_ROW_SET << frame->half)) +
                    halves * TIME_PER_HALF);
}

nq_scheme nq_quickest_scheme(const nq_partial *board) {
    nq_square_set open = nq_open_squares_of(board);
    if (nq_is_wholly_open(&open, board->left)) {
        return NQ_HALVES_2;
    }
    nq_random random = {0};
    double backtracking = 0;
    int probes = 0;
    while (probes < FEWEST_PROBES ||
           (probes < MOST_PROBES && backtracking / probes > probes * TIME_PER_PROBE)) {
        backtracking += probe_backtracking(&random, *board);
        probes++;
    }
    if (backtracking / probes < LEAST_TIME_TO_JOIN) {
        return NQ_ROWS_1;
    }
    nq_frame frame = nq_scheme_frame(NQ_HALVES_2, board);
    double tasks = (double)nq_plan_joins(NQ_HALVES_2, &frame, (nq_share){0, 1}).all_tasks;
    double joining = 0;
    for (int i = 0; i < probes; i++) {
        joining +=
            tasks * TIME_PER_TASK + probe_joining(&random, &frame) / nq_count_bits(frame.views);
    }
    return joining < backtracking ? NQ_HALVES_2 : NQ_ROWS_1;
}
