#include "core/model/assignment.h"

enum { NONE = -1 };

/* Taken off the prices in an exactly-one column, so that those columns are filled first. */
static const int64_t BONUS = INT64_C(1) << 37;

/* A way into a column: `row` takes `variable`, and the whole path costs `length`. */
typedef struct {
    int64_t length;
    int32_t row, variable;
} step;

typedef struct nq_line {
    int32_t pick;  /* of a row: its variable, or NONE */
    int32_t owner; /* of a column: its row, or NONE */
    bool is_reached;
    step shortest;
} line;

/* Puts a group's number on its possible variables, if they are all unclaimed and allowed. */
static bool claim(const nq_solver *solver, int32_t group, const int32_t *allowed, int32_t *claims) {
    nq_numbers members = nq_model_group(&solver->network.model, group);
    int32_t possible = 0;
    for (int32_t i = 0; i < members.count; i++) {
        int32_t variable = members.at[i];
        if (nq_is_possible(solver, variable)) {
            if (claims[variable] ||
                (allowed && (!allowed[variable] || allowed[variable] == group + 1))) {
                return false;
            }
            possible++;
        }
    }
    for (int32_t i = 0; possible > 1 && i < members.count; i++) {
        claims[members.at[i]] = group + 1;
    }
    return possible > 1;
}

nq_status nq_assignment_start(nq_run *run, nq_solver *solver, nq_assignment *self) {
    const nq_model *model = &solver->network.model;
    size_t groups = (size_t)model->groups;
    size_t variables = (size_t)model->variables;
    int32_t *row_of = NQ_NEW(solver->arena, int32_t, variables);
    *self = (nq_assignment){.rows.at = NQ_NEW(solver->arena, int32_t, variables),
                            .columns.at = NQ_NEW(solver->arena, int32_t, variables),
                            .fees = NQ_NEW(solver->arena, int64_t, groups),
                            .is_picked = NQ_NEW(solver->arena, bool, variables),
                            .column_of = NQ_NEW(solver->arena, int32_t, variables),
                            .lines = NQ_NEW(solver->arena, line, groups),
                            .reached.at = NQ_NEW(solver->arena, int32_t, variables)};
    if (!row_of || !self->rows.at || !self->columns.at || !self->fees || !self->is_picked ||
        !self->column_of || !self->lines || !self->reached.at) {
        return NQ_NO_MEMORY;
    }
    for (int32_t group = 0; group < model->exact_groups; group++) {
        if (claim(solver, group, NULL, row_of)) {
            self->rows.at[self->rows.count++] = group;
        }
        NQ_TRY(nq_tick(run, 2 * (uint64_t)nq_model_group(model, group).count + 1));
    }
    /* Pairs go last, so that a stray conflict does not take the place of a whole column. */
    for (int pairs = 0; pairs <= 1; pairs++) {
        for (int32_t group = 0; group < model->groups; group++) {
            int32_t size = nq_model_group(model, group).count;
            if ((size == 2) == pairs && claim(solver, group, row_of, self->column_of)) {
                self->columns.at[self->columns.count++] = group;
            }
            NQ_TRY(nq_tick(run, (uint64_t)size + 1));
        }
    }
    return NQ_OK;
}

/* Follows each variable of a row that is `length` away. `end` is the best way to a vacancy. */
static void leave_row(const nq_solver *solver, const int64_t *prices, nq_assignment *self,
                      int32_t row, int64_t length, step *end) {
    nq_numbers members = nq_model_group(&solver->network.model, row);
    for (int32_t i = 0; i < members.count; i++) {
        int32_t variable = members.at[i];
        if (!nq_is_possible(solver, variable)) {
            continue;
        }
        int32_t column = self->column_of[variable] - 1;
        int64_t fees = self->fees[row] + (column == NONE ? 0 : self->fees[column]);
        step next = {length + prices[variable] - fees, row, variable};
        if (column == NONE || self->lines[column].owner == NONE) {
            *end = next.length < end->length ? next : *end;
        } else if (!self->lines[column].is_reached) {
            self->lines[column].is_reached = true;
            self->lines[column].shortest = next;
            self->reached.at[self->reached.count++] = column;
        } else if (next.length < self->lines[column].shortest.length) {
            self->lines[column].shortest = next;
        }
    }
}

/* Moves the nearest unsettled column to just after the settled ones, and returns it. */
static const line *nearest_column(nq_assignment *self, int32_t settled) {
    int32_t *at = self->reached.at;
    int32_t nearest = settled;
    for (int32_t i = settled + 1; i < self->reached.count; i++) {
        if (self->lines[at[i]].shortest.length < self->lines[at[nearest]].shortest.length) {
            nearest = i;
        }
    }
    int32_t column = at[nearest];
    at[nearest] = at[settled];
    at[settled] = column;
    return &self->lines[column];
}

/* Each row on the path takes its new variable, and leaves its old column to the row before. */
static void shift_picks(nq_assignment *self, step last) {
    for (;;) {
        int32_t old = self->lines[last.row].pick;
        int32_t column = self->column_of[last.variable] - 1;
        self->lines[last.row].pick = last.variable;
        self->is_picked[last.variable] = true;
        if (column != NONE) {
            self->lines[column].owner = last.row;
        }
        if (old == NONE) {
            return;
        }
        self->is_picked[old] = false;
        last = self->lines[self->column_of[old] - 1].shortest;
    }
}

/* Dijkstra's search. The fees then move so that picks stay free, and nothing costs less. */
static nq_status add_row(nq_run *run, const nq_solver *solver, const int64_t *prices,
                         nq_assignment *self, int32_t row) {
    step end = {INT64_MAX, NONE, NONE};
    int32_t settled = 0;
    self->reached.count = 0;
    leave_row(solver, prices, self, row, 0, &end);
    for (; settled < self->reached.count; settled++) {
        const line *column = nearest_column(self, settled);
        if (column->shortest.length >= end.length) {
            break;
        }
        leave_row(solver, prices, self, column->owner, column->shortest.length, &end);
        int32_t size = nq_model_group(&solver->network.model, column->owner).count;
        NQ_TRY(nq_tick(run, (uint64_t)size + (uint64_t)self->reached.count));
    }
    if (end.row == NONE) {
        return NQ_NONE;
    }
    self->fees[row] = end.length;
    for (int32_t i = 0; i < self->reached.count; i++) {
        line *column = &self->lines[self->reached.at[i]];
        int64_t slack = i < settled ? end.length - column->shortest.length : 0;
        self->fees[self->reached.at[i]] -= slack;
        self->fees[column->owner] += slack;
        column->is_reached = false;
    }
    shift_picks(self, end);
    return nq_tick(run, (uint64_t)nq_model_group(&solver->network.model, row).count);
}

nq_status nq_assignment_solve(nq_run *run, const nq_solver *solver, const int64_t *prices,
                              nq_assignment *self) {
    for (int32_t i = 0; i < self->columns.count; i++) {
        int32_t column = self->columns.at[i];
        self->lines[column] = (line){.owner = NONE};
        self->fees[column] = column < solver->network.model.exact_groups ? BONUS : 0;
    }
    for (int32_t variable = 0; variable < solver->network.model.variables; variable++) {
        self->is_picked[variable] = false;
    }
    for (int32_t i = 0; i < self->rows.count; i++) {
        int32_t row = self->rows.at[i];
        self->lines[row].pick = NONE;
        self->fees[row] = 0;
        if (solver->agenda.sizes[row] < NQ_FILLED) {
            NQ_TRY(add_row(run, solver, prices, self, row));
        }
    }
    return NQ_OK;
}
