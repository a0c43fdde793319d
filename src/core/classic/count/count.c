#include "core/classic/count/count.h"

#include "core/classic/count/join.h"
#include "core/classic/count/symmetric.h"
#include "core/run/job.h"

/* Below this, a count takes less time than starting a thread. */
enum { SMALLEST_THREADED_SIZE = 12 };

typedef struct {
    const nq_plan *plan;
    nq_tally tally;
    nq_task task;
    nq_layout layout;
    nq_half halves[2];
    int shared_bits;
    nq_joiner joiner;
} counter;

static nq_keys whole_halves(const counter *worker, nq_side side) {
    return nq_keys_in(&worker->halves[side].levels[worker->layout.half]);
}

static nq_status join_halves(nq_run *run, counter *worker, unsigned weight) {
    uint64_t pairs = 0;
    NQ_TRY(nq_join(run, &worker->joiner, whole_halves(worker, NQ_TOP),
                   whole_halves(worker, NQ_BOTTOM), worker->shared_bits, &pairs));
    return nq_add(&worker->tally.total, weight * pairs);
}

/* Counts the task's layouts that begin with `sides`, for which the halves are built already. */
static nq_status count_layouts(nq_run *run, counter *worker, nq_sides sides) {
    const nq_layout *layout = &worker->layout;
    if (sides.count == 2 * layout->half) {
        return join_halves(run, worker, nq_layout_weight(layout, sides));
    }
    int32_t in_bottom = __builtin_popcount(sides.bits);
    for (nq_side side = NQ_TOP; side <= NQ_BOTTOM; side++) {
        nq_sides more = {sides.bits << 1 | side, sides.count + 1};
        int32_t level = side == NQ_BOTTOM ? in_bottom : sides.count - in_bottom;
        int32_t still_fixed = worker->task.sides.count - more.count;
        bool is_in_task = still_fixed < 0 || worker->task.sides.bits >> still_fixed == more.bits;
        if (is_in_task && level < layout->half && nq_layout_weight(layout, more) > 0) {
            nq_half *half = &worker->halves[side];
            NQ_TRY(nq_half_add_column(run, worker->joiner.kernel, half, level,
                                      layout->free_columns[sides.count]));
            if (half->levels[level + 1].count > 0) {
                NQ_TRY(count_layouts(run, worker, more));
            }
        }
    }
    return NQ_OK;
}

static nq_status count_task(nq_run *run, void *state, uint64_t index) {
    counter *worker = state;
    const nq_plan *plan = worker->plan;
    nq_task task = worker->task = nq_plan_task(plan, index);
    if (task.number < plan->symmetric_tasks) {
        NQ_TRY(nq_count_symmetric(run, plan->n, plan->symmetric_rows, task.number, &worker->tally));
    }
    if (!nq_layout_start(&worker->layout, plan->n, task.band) ||
        nq_layout_weight(&worker->layout, task.sides) == 0) {
        return nq_tick(run, 64);
    }
    NQ_TRY(nq_halves_start(run, &worker->layout, worker->halves, &worker->shared_bits));
    return count_layouts(run, worker, (nq_sides){0});
}

nq_status nq_count(nq_run *run, const nq_plan *plan, const nq_kernel *kernel, int threads,
                   nq_tally *tally) {
    threads = plan->n < SMALLEST_THREADED_SIZE ? 1 : nq_job_threads(threads, plan->tasks);
    counter *workers = NQ_NEW(&run->arena, counter, (size_t)threads);
    if (!workers) {
        return NQ_NO_MEMORY;
    }
    for (int i = 0; i < threads; i++) {
        workers[i].plan = plan;
        workers[i].joiner.kernel = kernel;
    }
    NQ_TRY(nq_job_run(run, &(nq_job){plan->tasks, threads, workers, sizeof *workers, count_task}));
    *tally = (nq_tally){0};
    for (int i = 0; i < threads; i++) {
        NQ_TRY(nq_add(&tally->total, workers[i].tally.total));
        tally->half_turn += workers[i].tally.half_turn;
        tally->quarter_turn += workers[i].tally.quarter_turn;
    }
    return NQ_OK;
}

/* Burnside's lemma: the mean, over the eight views, of the solutions that each leaves as they are.
 * No solution is its own reflection but that of size 1, and rounding up accounts for that one. */
uint64_t nq_tally_distinct(nq_tally tally) {
    return (tally.total + tally.half_turn + 2 * tally.quarter_turn + NQ_VIEWS - 1) / NQ_VIEWS;
}
