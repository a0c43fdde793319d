#include "core/classic/completion/completion.h"

#include "core/run/job.h"

enum {
    ENOUGH_TASKS = 4096,
    FEWEST_THREADED_ROWS = 12, /* with fewer to fill, a count is quicker than starting a thread */
    FEWEST_PROBED_ROWS = 8,    /* with fewer to fill, a dead end costs less than looking for it */
};

typedef struct {
    nq_partial *boards;
    size_t count, capacity;
} task_list;

/* Replaces each board with those that have one more queen. */
static nq_status split(nq_run *run, task_list *tasks) {
    task_list finer = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        const nq_partial *board = &tasks->boards[i];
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
    nq_release(&run->arena, tasks->boards);
    *tasks = finer;
    return NQ_OK;
}

typedef struct {
    const nq_partial *tasks;
    uint64_t total;
} counter;

static nq_status count_task(nq_run *run, void *state, uint64_t task) {
    counter *worker = state;
    uint64_t total = 0; /* apart from `worker`, which shares its cache line */
    NQ_TRY(nq_partial_count(run, &worker->tasks[task], UINT64_MAX, &total));
    return nq_add(&worker->total, total);
}

nq_status nq_count_completions(nq_run *run, const nq_position *position, int threads,
                               uint64_t *total) {
    task_list tasks = {NQ_NEW(&run->arena, nq_partial, 1), 1, 1};
    if (!tasks.boards) {
        return NQ_NO_MEMORY;
    }
    nq_partial_start(position, tasks.boards);
    while (tasks.count > 0 && tasks.count < ENOUGH_TASKS &&
           tasks.boards[0].left >= FEWEST_THREADED_ROWS) {
        NQ_TRY(split(run, &tasks));
    }
    threads = nq_job_threads(threads, tasks.count);
    counter *workers = NQ_NEW(&run->arena, counter, (size_t)threads);
    if (!workers) {
        return NQ_NO_MEMORY;
    }
    for (int i = 0; i < threads; i++) {
        workers[i].tasks = tasks.boards;
    }
    NQ_TRY(nq_job_run(run, &(nq_job){tasks.count, threads, workers, sizeof *workers, count_task}));
    *total = 0;
    for (int i = 0; i < threads; i++) {
        NQ_TRY(nq_add(total, workers[i].total));
    }
    return NQ_OK;
}

void nq_completions_start(nq_completions *search, const nq_position *position) {
    *search = (nq_completions){.n = position->queens.n};
    nq_partial_start(position, &search->boards[0]);
}

/* The order of the answers makes this fill rows from the top, which is slow to meet trouble far
 * down. So it enters a branch only after a search in the best order has found a completion there.
 */
nq_status nq_completions_next(nq_run *run, nq_completions *search) {
    while (search->row >= 0) {
        nq_partial *board = &search->boards[search->row];
        nq_partial *below = board + 1;
        NQ_TRY(nq_tick(run, (uint64_t)board->left));
        nq_choice choice = {0, board->open[0]};
        if (choice.squares == 0) {
            search->row--;
            continue;
        }
        uint64_t completions = nq_partial_place(board, choice, below);
        if (completions > 0 && below->left >= FEWEST_PROBED_ROWS) {
            completions = 0;
            NQ_TRY(nq_partial_count(run, below, 1, &completions));
        }
        board->open[0] &= choice.squares - 1;
        search->columns[search->row] = __builtin_ctz(choice.squares);
        if (below->left == 0) {
            return NQ_OK;
        }
        search->row += completions > 0;
    }
    return NQ_NONE;
}
