#include "core/classic/steps.h"

#include "core/run/invariant.h"

void nq_stepper_start(nq_stepper *steps, int32_t n) {
    *steps = (nq_stepper){0};
    nq_search_start(&steps->search, n);
    steps->next_queen = nq_search_place(&steps->search);
}

static nq_square topmost_attacker(const nq_stepper *steps) {
    nq_square queen = {0, steps->columns[0]};
    while (!(nq_attacked_in_row(queen, steps->at.row) >> steps->at.column & 1)) {
        queen = (nq_square){queen.row + 1, steps->columns[queen.row + 1]};
    }
    NQ_ASSERT(queen.row < steps->at.row);
    return queen;
}

static nq_stepper_event try_square(nq_stepper *steps) {
    nq_square square = steps->at;
    steps->tried++;
    if (square.row == steps->next_queen.row && square.column == steps->next_queen.column) {
        steps->columns[square.row] = square.column;
        steps->at = (nq_square){square.row + 1, 0};
        steps->next_queen = nq_search_place(&steps->search);
        return (nq_stepper_event){.action = NQ_STEPPER_PLACE, .square = square};
    }
    nq_square attacker = topmost_attacker(steps);
    steps->at.column++;
    return (nq_stepper_event){NQ_STEPPER_REJECT, square, attacker};
}

bool nq_stepper_next(nq_stepper *steps, nq_stepper_event *event) {
    int32_t n = steps->search.n;
    if (steps->at.column == n) {
        if (steps->at.row == 0) {
            return false;
        }
        nq_square queen = {steps->at.row - 1, steps->columns[steps->at.row - 1]};
        steps->at = (nq_square){queen.row, queen.column + 1};
        *event = (nq_stepper_event){.action = NQ_STEPPER_REMOVE, .square = queen};
    } else if (steps->at.row == n) {
        steps->at.column = n; /* below the board there is nothing to try */
        *event = (nq_stepper_event){.action = NQ_STEPPER_SOLUTION};
    } else {
        *event = try_square(steps);
    }
    return true;
}
