#include "core/classic/count/plan.h"

#include "core/classic/count/arms.h"
#include "core/run/arithmetic.h"
#include "core/run/invariant.h"

enum {
    OPEN_SIDES = 8,        /* left to a task where possible, for its layouts to share work */
    TASKS_PER_PART = 1024, /* enough for their differences in size to even out */
    ENOUGH_BOARDS = 4096,
    FEWEST_ROWS_TO_SPLIT = 12, /* with fewer to fill, a count is quicker than starting a thread */
};

/* whole * part / parts, rounded down, for parts below 2^32. */
static uint64_t portion(uint64_t whole, uint64_t part, uint64_t parts) {
    return whole / parts * part + whole % parts * part / parts;
}

/* Stepping round the tasks by the golden ratio visits each once, and makes any run of steps a
 * fair sample: parts come out even, and progress is steady. */
static uint64_t golden_stride(uint64_t tasks) {
    const uint64_t fibonacci[] = {701408733, 1134903170}; /* whole numbers: no rounding to vary */
    uint64_t stride = portion(tasks, fibonacci[0], fibonacci[1]);
    while (nq_gcd((int64_t)stride, (int64_t)tasks) != 1) {
        stride++;
    }
    return stride;
}

static uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    uint64_t product = 0;
    if (!__builtin_mul_overflow(a, b, &product)) {
        return product % modulus;
    }
    for (product = 0; a > 0; a /= 2, b = 2 * b % modulus) {
        product = (product + a % 2 * b) % modulus;
    }
    return product;
}

/* Only a wholly open board has its distinct solutions counted. */
static void share_out(nq_plan *plan, nq_share share) {
    NQ_ASSERT(share.part < share.parts && share.parts <= NQ_MAX_PARTS);
    uint64_t n = (uint64_t)plan->frame.n;
    if (nq_is_wholly_open(&plan->frame.open, plan->frame.n)) {
        plan->symmetric_tasks = 1;
        while (plan->symmetric_rows < (int32_t)n / 2 &&
               plan->symmetric_tasks * n <= plan->all_tasks) {
            plan->symmetric_rows++;
            plan->symmetric_tasks *= n;
        }
    }
    plan->stride = golden_stride(plan->all_tasks);
    plan->first_task = portion(plan->all_tasks, share.part, share.parts);
    plan->tasks = portion(plan->all_tasks, share.part + 1, share.parts) - plan->first_task;
}

nq_square_set nq_open_squares_of(const nq_partial *board) {
    nq_square_set open = {0};
    for (int32_t row = 0; row < board->left; row++) {
        open.rows[row] = board->open[row];
    }
    return open;
}

/* Halves of 11 rows are faster once they leave a band, which is from 23 rows. Comparing arms is
 * faster from 18 rows. */
nq_frame nq_scheme_frame(nq_scheme scheme, const nq_partial *board) {
    nq_square_set open = nq_open_squares_of(board);
    nq_frame frame = nq_frame_of(&open, board->left);
    nq_shape first = {.tallest_half = 10, .widest_cross = frame.n % 2};
    nq_shape second = {.tallest_half = frame.size >= 23 ? 11 : 10,
                       .widest_cross = NQ_MAX_BAND,
                       .may_compare_arms = frame.n >= 18};
    nq_frame_divide(&frame, scheme == NQ_HALVES_1 ? first : second);
    return frame;
}

nq_plan nq_plan_joins(nq_scheme scheme, const nq_frame *frame, nq_share share) {
    int32_t free_columns = 2 * frame->half;
    int32_t open_sides =
        scheme == NQ_HALVES_2 && frame->half > OPEN_SIDES ? frame->half : OPEN_SIDES;
    int key_bits = NQ_KEY_BITS - (frame->compares_arms ? NQ_ARM_LINES : 0);
    nq_plan plan = {.frame = *frame, .key_size = {key_bits, NQ_MATCH_MOST_BITS}};
    plan.fixed_sides = free_columns > open_sides ? free_columns - open_sides : 0;
    plan.all_tasks = nq_power(frame->n, frame->band) << plan.fixed_sides;
    while (plan.all_tasks < (share.parts - 1) * TASKS_PER_PART && plan.fixed_sides < free_columns) {
        plan.fixed_sides++;
        plan.all_tasks *= 2;
    }
    share_out(&plan, share);
    return plan;
}

typedef struct {
    nq_partial *boards;
    size_t count, capacity;
} board_list;

/* Replaces each board with those that have one more queen. */
static nq_status split(nq_run *run, board_list *list) {
    board_list finer = {0};
    for (size_t i = 0; i < list->count; i++) {
        const nq_partial *board = &list->boards[i];
        finer.boards = nq_reserve(&run->arena, finer.boards, &finer.capacity,
                                  finer.count + (size_t)board->left, sizeof *board);
        if (!finer.boards) {
            return NQ_NO_MEMORY;
        }
        for (nq_choice choice = nq_partial_choose(board); choice.squares != 0;
             choice.squares &= choice.squares - 1) {
            finer.count += nq_partial_place(board, choice, &finer.boards[finer.count]);
            NQ_TRY(nq_tick(run, (uint64_t)board->left));
        }
    }
    nq_release(&run->arena, list->boards);
    *list = finer;
    return NQ_OK;
}

nq_status nq_plan_count(nq_run *run, nq_scheme scheme, const nq_partial *board, nq_share share,
                        nq_plan *plan) {
    if (scheme != NQ_ROWS_1) {
        nq_frame frame = nq_scheme_frame(scheme, board);
        *plan = nq_plan_joins(scheme, &frame, share);
        return NQ_OK;
    }
    board_list list = {NQ_NEW(&run->arena, nq_partial, 1), 1, 1};
    if (!list.boards) {
        return NQ_NO_MEMORY;
    }
    list.boards[0] = *board;
    while (list.count > 0 && list.count < ENOUGH_BOARDS &&
           list.boards[0].left >= FEWEST_ROWS_TO_SPLIT) {
        NQ_TRY(split(run, &list));
    }
    *plan = (nq_plan){.frame = {.n = board->left, .open = nq_open_squares_of(board)},
                      .boards = list.boards,
                      .all_tasks = list.count};
    share_out(plan, share);
    return NQ_OK;
}

uint64_t nq_plan_task(const nq_plan *plan, uint64_t index) {
    NQ_ASSERT(index < plan->tasks && plan->first_task + index < plan->all_tasks);
    return multiply_modulo(plan->first_task + index, plan->stride, plan->all_tasks);
}
