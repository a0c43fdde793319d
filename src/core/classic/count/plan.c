#include "core/classic/count/plan.h"

#include "core/run/run.h"

enum {
    OPEN_SIDES = 8,        /* left to a task where possible, for its layouts to share work */
    TASKS_PER_PART = 1024, /* enough for their differences in size to even out */
};

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/* whole * part / parts, rounded down, for parts below 2^32. */
static uint64_t share(uint64_t whole, uint64_t part, uint64_t parts) {
    return whole / parts * part + whole % parts * part / parts;
}

/* Stepping round the tasks by the golden ratio visits each once, and makes any run of steps a
 * fair sample: parts come out even, and progress is steady. */
static uint64_t golden_stride(uint64_t tasks) {
    const uint64_t fibonacci[] = {701408733, 1134903170}; /* whole numbers: no rounding to vary */
    uint64_t stride = share(tasks, fibonacci[0], fibonacci[1]);
    while (greatest_common_divisor(stride, tasks) != 1) {
        stride++;
    }
    return stride;
}

static uint64_t multiply_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    uint64_t product = 0;
    for (; a > 0; a /= 2, b = 2 * b % modulus) {
        product = (product + a % 2 * b) % modulus;
    }
    return product;
}

nq_plan nq_plan_part(int32_t n, uint64_t part, uint64_t parts) {
    int32_t free_columns = 2 * nq_half_height(n);
    nq_plan plan = {.n = n, .symmetric_tasks = 1};
    plan.fixed_sides = free_columns > OPEN_SIDES ? free_columns - OPEN_SIDES : 0;
    plan.all_tasks = nq_power(n, n - free_columns) << plan.fixed_sides;
    while (plan.all_tasks < (parts - 1) * TASKS_PER_PART && plan.fixed_sides < free_columns) {
        plan.fixed_sides++;
        plan.all_tasks *= 2;
    }
    while (plan.symmetric_rows < n / 2 && plan.symmetric_tasks * (uint64_t)n <= plan.all_tasks) {
        plan.symmetric_rows++;
        plan.symmetric_tasks *= (uint64_t)n;
    }
    plan.stride = golden_stride(plan.all_tasks);
    plan.first_task = share(plan.all_tasks, part, parts);
    plan.tasks = share(plan.all_tasks, part + 1, parts) - plan.first_task;
    return plan;
}

nq_task nq_plan_task(const nq_plan *plan, uint64_t index) {
    uint64_t number = multiply_modulo(plan->first_task + index, plan->stride, plan->all_tasks);
    nq_sides sides = {(uint32_t)number & nq_whole_row(plan->fixed_sides), plan->fixed_sides};
    return (nq_task){number >> plan->fixed_sides, sides, number};
}
