/* A witness is one way to put the needed queens on the cells so that none touch. Only a cell that
 * is in the witness, or that attacks it, can take that room away. Two witnesses, built from
 * opposite ends, leave few cells that need the slower search for a tiling. */
#include "core/puzzle/room.h"

#include <string.h>

#include "core/puzzle/tiles.h"
#include "core/run/invariant.h"

enum { MOST_NEEDED = 2 * NQ_MAX_STARS };

/* A set of cells is large, and most boards are not. */
static void copy_cells(nq_square_set *to, const nq_square_set *from, int32_t n) {
    memcpy(to->rows, from->rows, (size_t)n * sizeof *to->rows);
}

bool nq_lacks_room(nq_reasoner *reasoner, const nq_step *step) {
    NQ_ASSERT(step->needs <= MOST_NEEDED);
    nq_square witness[MOST_NEEDED];
    return !nq_spread_queens(reasoner, &step->because, step->needs, false, witness) &&
           nq_fits_tiles(reasoner, &step->because, step->needs - 1, NULL);
}

bool nq_place_if_needed(nq_reasoner *reasoner, nq_square cell, nq_step *step) {
    nq_drop_square(&step->because, cell);
    if (!nq_lacks_room(reasoner, step)) {
        nq_add_square(&step->because, cell);
        return false;
    }
    step->places = true;
    step->settled = (nq_square_set){0};
    nq_add_square(&step->settled, cell);
    return true;
}

bool nq_place_by_tiles(nq_reasoner *reasoner, nq_step *step) {
    nq_square witness[MOST_NEEDED + 1];
    if (nq_spread_queens(reasoner, &step->because, step->needs + 1, false, witness)) {
        return false;
    }
    if (nq_spread_queens(reasoner, &step->because, step->needs, false, witness)) {
        for (int32_t i = 0; i < step->needs; i++) {
            if (nq_place_if_needed(reasoner, witness[i], step)) {
                return true;
            }
        }
        return false;
    }
    NQ_EACH_SQUARE(cell, &step->because, reasoner->puzzle->n) {
        if (nq_place_if_needed(reasoner, cell, step)) {
            return true;
        }
    }
    return false;
}

/* The last queen is crowded out by just the cells that attack all that is open to it. */
static bool keep_attackers_of_all(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    nq_drop_squares(&step->settled, &step->because, n);
    NQ_EACH_SQUARE(cell, &step->because, n) {
        if (!nq_keep_attacked(reasoner, &step->settled, cell,
                              nq_filled_by(reasoner, marks, cell))) {
            return false;
        }
    }
    return true;
}

static bool keep_spoilers(nq_reasoner *reasoner, const nq_marks *marks, const nq_square *witness,
                          nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    nq_square_set spoilers, attacked;
    memset(spoilers.rows, 0, (size_t)n * sizeof *spoilers.rows);
    for (int32_t i = 0; i < step->needs; i++) {
        copy_cells(&attacked, &step->settled, n);
        nq_keep_attacked(reasoner, &attacked, witness[i],
                         nq_filled_by(reasoner, marks, witness[i]));
        nq_add_squares(&spoilers, &attacked, n);
    }
    return nq_keep_squares(&step->settled, &spoilers, n);
}

static bool crowds_out(nq_reasoner *reasoner, const nq_marks *marks, nq_square queen,
                       const nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    int32_t needs = step->needs - nq_has_square(&step->because, queen);
    nq_square_set left, attacked;
    copy_cells(&left, &step->because, n);
    copy_cells(&attacked, &step->because, n);
    nq_keep_attacked(reasoner, &attacked, queen, nq_filled_by(reasoner, marks, queen));
    nq_drop_squares(&left, &attacked, n);
    nq_drop_square(&left, queen);
    reasoner->work += 4 * (uint64_t)n;
    return nq_fits_tiles(reasoner, &left, needs - 1, NULL);
}

bool nq_rule_out_crowding(nq_reasoner *reasoner, const nq_marks *marks, nq_step *step) {
    int32_t n = reasoner->puzzle->n;
    step->settled = marks->open;
    if (step->needs == 1) {
        return keep_attackers_of_all(reasoner, marks, step);
    }
    for (int is_backward = 0; is_backward <= 1; is_backward++) {
        nq_square witness[MOST_NEEDED];
        if (nq_spread_queens(reasoner, &step->because, step->needs, is_backward, witness) &&
            !keep_spoilers(reasoner, marks, witness, step)) {
            return false;
        }
    }
    NQ_EACH_SQUARE(queen, &step->settled, n) {
        if (!crowds_out(reasoner, marks, queen, step)) {
            nq_drop_square(&step->settled, queen);
        }
    }
    return !nq_has_no_squares(&step->settled, n);
}
