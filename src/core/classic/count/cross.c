/* This file is part of the stored schemes: see plan.h. */
#include "core/classic/count/cross.h"

#include <stdlib.h>

#include "core/run/invariant.h"

enum { NO_ORBIT = INT32_MAX };

/* From the center, in half squares. */
static int32_t offset(const nq_frame *frame, int32_t line) {
    return 2 * line - (frame->n - 1);
}

/* Where a horizontal square's orbit comes in the order. Any other square has NO_ORBIT. */
static int32_t horizontal_orbit(const nq_frame *frame, nq_square square) {
    int32_t down = abs(offset(frame, square.row));
    int32_t across = abs(offset(frame, square.column));
    return down < frame->cross && down < across ? across * NQ_COUNT_MAX_SIZE + down : NO_ORBIT;
}

nq_cross nq_halve_by_transposing(const nq_frame *frame, const nq_square *band,
                                 nq_square_set *open) {
    NQ_ASSERT(frame->cross > 0 && frame->cross <= frame->band);
    int32_t n = frame->n;
    int32_t first_orbit = NO_ORBIT;
    nq_square first = {0};
    bool has_opposite = false;
    for (int32_t i = 0; i < frame->band; i++) {
        int32_t orbit = horizontal_orbit(frame, band[i]);
        if (orbit <= first_orbit) {
            has_opposite = orbit == first_orbit && orbit != NO_ORBIT;
            first_orbit = orbit;
            first = band[i];
        }
    }
    for (int32_t column = (n - frame->cross) / 2; column < (n + frame->cross) / 2; column++) {
        for (int32_t row = 0; row < n; row++) {
            int32_t orbit = horizontal_orbit(frame, (nq_square){column, row});
            bool is_in_other_half = offset(frame, row) * offset(frame, first.row) < 0;
            if (orbit < first_orbit ||
                (orbit == first_orbit && orbit != NO_ORBIT && is_in_other_half && !has_opposite)) {
                nq_drop_square(open, (nq_square){row, column});
            }
        }
    }
    /* Only a queen at the very center leaves no horizontal one, and she is her own transpose. */
    return (nq_cross){first_orbit != NO_ORBIT, has_opposite, nq_turn(NQ_QUARTER_TURN, n, first)};
}
